import "lib/game" as game;

fn test_start_4_reads_either_control_box_and_not_the_test_word() {
    for player in ["", "p2."] {
        power_on(#{ start: 4, "test-word": 0o240000 });
        run(5);
        assert_eq(peek("phase"), addr("attract"));
        hold(`${player}fire ${player}left ${player}up`);
        run(3);
        assert(game::lit(2) && game::lit(3) && game::heading() > 350.0);
    }
}

fn test_start_5_reads_the_test_word_and_not_the_boxes() {
    power_on(#{ start: 5, "test-word": 0o240000 });
    hold("left up");
    run(5);
    assert_eq([game::lit(1), game::lit(2), game::lit(3)], [true, false, true]);
    assert_eq(peek("angle"), 3 * peek("turn"));
}

fn test_a_constant_at_the_start_of_memory_tunes_the_game() {
    game::begin_alone();
    poke(6, 1000);
    press("right");
    assert_eq(peek("angle"), 1000);
}

fn test_it_starts_from_core_that_another_program_has_used() {
    for address in addr("memory")..4096 {
        poke(address, 0o525252);
    }
    run(30);
    assert_picture("title");
}

fn test_it_is_silent_until_something_happens() {
    game::begin_alone();
    run(90);
    assert_eq(loudness(), 0);
    press("fire");
    assert(loudness() > 5000);
}
