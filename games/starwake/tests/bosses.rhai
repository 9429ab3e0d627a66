import "lib/game" as game;
game::await_scene("RunTitle");

// The pixels that are lit in a band of the boss, clear of its guns.
fn lit(from) {
    let count = 0;
    for x in from..from + 16 { for y in 24..36 { if pixel(bossX + x, y) > 1 { count += 1; } } }
    count
}

fn beat(number) {
    game::start(number, "HARD", 3);
    game::meet_boss();
    poke("grace", 255);
    poke("power", 2);
    hold("fire");
    run_until(|| game::count("bullets", 10) > 0, 120);
    release();

    let whole = game::get(addr("core"), "ENERGY");
    game::strike(addr("core"), 9);
    assert_eq(game::get(addr("core"), "ENERGY"), whole, "the core is shuttered");
    let wing = lit(2);
    game::strike(addr("leftGun"), 255);
    run(20);
    assert(3 * lit(2) < wing && 2 * lit(88) > wing, "one wing is gone");
    game::strike(addr("rightGun"), 255);
    hold("fire");
    run(90);
    release();
    assert_eq([bossDamage, game::get(addr("core"), "SHAPE")], [3, addr("Core_PATTERN") + 4], "the core is open");
    assert(3 * lit(88) < wing, "both wings are gone");
    game::strike(addr("core"), 255);
    assert_eq(phase, addr("WRECK"));
    run(6);
    game::poke_word("timer", 198);
    run(3);
    assert_eq(phase, addr(if number % 2 == 1 { "BONUS" } else { "DEPARTURE" }));
}

fn test_the_crusher() {
    beat(0);
    game::poke_word("timer", 218);
    run(3);
    game::await_scene("Play");
    assert(game::row(10).contains("STAGE 2"));
}

fn test_the_manta() { beat(1); }
fn test_the_queen() { beat(2); }
fn test_the_anvil() { beat(3); }
fn test_the_star_eater() { beat(4); }

fn test_a_boss_glides_two_pixels_at_a_time() {
    game::start(0, "EASY", 0);
    game::meet_boss();
    let edges = [];
    for step in 0..8 {
        run(2);
        let x = 0;
        while pixel(x, 3) != addr("WHITE") { x += 1; }
        edges.push(x);
    }
    for step in 1..8 { assert_eq(edges[step] - edges[step - 1], 2); }
}

fn bonus_round() {
    game::start(1, "MEDIUM", 1);
    call_routine("ScatterGems");
    poke("phase", addr("BONUS"));
}

// The fastest ship meets a gem head on and off centre, with the nine others still there, at each turn of the slots.
fn test_no_gem_can_be_flown_through() {
    bonus_round();
    let start = snapshot();
    for gem in 0..10 {
        restore(start);
        let at = game::object("bullets", gem);
        game::set(at, "POS_X", 128 + 20);
        game::set(at, "POS_Y", 172 - 13);
        game::set(at, "SPEED_X", -24);
        game::set(at, "SPEED_Y", 0);
        hold("right");
        run(8);
        assert_eq([peek(at), gemsTaken], [0, 1]);
    }
}

fn test_four_gems_are_tested_in_a_frame_and_all_ten_earn_a_ship() {
    bonus_round();
    for gem in 0..10 {
        game::set(game::object("bullets", gem), "POS_X", shipX);
        game::set(game::object("bullets", gem), "POS_Y", shipY);
    }
    for taken in [4, 8, 10] {
        run(1);
        assert_eq(gemsTaken, taken);
    }
    assert_eq(lives, 4);
}

fn test_the_bonus_round_shows_its_time_running_out() {
    bonus_round();
    game::poke_word("timer", 340);
    run(2);
    assert(game::row(23).contains("[[[[]]]]]]"), game::row(23));
    game::poke_word("timer", 538);
    run(3);
    assert_eq([phase, lives, game::count("bullets", 10)], [addr("DEPARTURE"), 3, 0]);
}
