import "lib/game" as game;

fn test_start_4_reads_the_control_boxes_and_not_the_test_word() {
    power_on(#{ start: 4, "test-word": 0o240001 });
    run(5);
    assert_eq(peek("phase"), addr("attract"));
    press("p2.fire");
    run(1);
    assert_eq([game::doing("tank1"), game::doing("tank2")], ["nothing", "drive"]);
}

fn test_start_5_reads_both_ends_of_the_test_word_and_not_the_boxes() {
    power_on(#{ start: 5, "test-word": 0o240003 });
    hold("left p2.left");
    run(8);
    assert(game::vehicle("tank1").heading > 100 && game::vehicle("tank1").x == -330);
    assert(game::vehicle("tank2").x < 310 && game::vehicle("tank2").y.abs() < 1);
}

fn test_it_fits_under_the_loader_and_starts_from_core_that_another_program_has_used() {
    assert(addr("memend") <= 0o7751);
    for address in addr("memory")..4096 {
        poke(address, 0o525252);
    }
    run(60);
    assert_picture("title");
}

fn test_it_is_silent_until_something_happens() {
    game::begin("fire");
    run(30);
    assert_eq(loudness(), 0);
    press("fire");
    assert(loudness() > 5000);
}
