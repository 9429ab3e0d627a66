import "lib/game" as game;

game::begin();
game::launch(0, 80, 130, "up", 0);

fn test_multi_makes_three_balls_that_go_different_ways() {
    game::give("MULTI");
    let headings = game::span(0, 2).map(|n| peek(addr("heading") + n));
    headings.sort();
    headings.dedup();
    assert_eq([peek("ballCount"), headings.len(), game::decimal("score")], [3, 3, 50]);
}

fn test_wide_stretches_the_bat_until_its_time_is_up() {
    game::give("WIDE");
    run(2);
    assert_eq(game::bat(), game::span(80 - 14, 80 + 13));
    poke("wideTicks", 1);
    run(6);
    assert_eq(game::bat(), game::span(80 - 8, 80 + 7));
}

fn test_slow_takes_off_three_steps_of_speed_if_there_are_so_many() {
    poke("speed", 5 * 8);
    for step in [2, 0] {
        game::give("SLOW");
        assert_eq(peek("speed"), step * 8);
    }
}

fn test_a_fireball_ploughs_through_all_six_rows() {
    game::give("FIRE");
    game::launch(0, 18, 60, "up", 0);
    run_until(|| !game::rising(), 40);
    assert_eq(peek("ballY"), addr("BALL_MIN_Y"));
    assert(peek("bricksLeft") <= 51 - 6);
}

fn test_a_heart_is_a_life_up_to_five() {
    for expected in [4, 5, 5] {
        game::give("LIFE");
        assert_eq(peek("lives"), expected);
    }
}

fn test_a_capsule_that_misses_the_bat_brings_nothing() {
    poke("capsule", addr("LIFE"));
    poke("capsuleX", 20);
    poke("capsuleY", 140);
    run_until("capsule == 0", 30);
    assert_eq([peek("lives"), game::decimal("score")], [3, 0]);
}

fn test_a_long_time_with_no_hit_brings_a_multi_from_the_roof() {
    poke("drought", addr("DROUGHT_TICKS") - 1);
    run_until("capsule != 0", 4);
    assert_eq([peek("capsule"), peek("capsuleY")], [addr("MULTI"), 0]);
}
