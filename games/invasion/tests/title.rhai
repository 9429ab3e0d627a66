import "lib/game" as game;

game::title();

fn skip_to_last_second(limit) {
    poke("ticks", 256 - 60);
    poke(addr("ticks") + 1, addr(limit) - 1);
}

fn test_the_title_waits_for_fire() {
    run_until("ticks == 30");
    assert_picture("title");
    assert(game::in_phase("TITLE"));
    press("fire");
    game::wait_for("LAUNCH");
    assert_eq([peek("fleet"), peek("shield"), peek("demo")], [99, addr("FIRST_SHIELD"), 0]);
}

fn test_the_stick_and_the_console_keys_set_level_and_speed_from_1_to_3() {
    let steps = [
        ["up", 2, 1], ["select", 3, 1], ["up", 1, 1], ["down", 3, 1], ["down", 2, 1],
        ["right", 2, 2], ["option", 2, 3], ["right", 2, 1], ["left", 2, 3],
    ];
    for step in steps {
        game::tap(step[0]);
        game::assert_sign("LEVEL", `LEVEL    ${step[1]}`);
        game::assert_sign("SPEED", `SPEED    ${step[2]}`);
    }
    game::tap("start");
    game::wait_for("LAUNCH");
    assert_eq([peek("level"), peek("speed")], [2, 3]);
}

fn test_option_held_from_power_on_to_turn_basic_off_does_not_set_the_speed() {
    power_on();
    hold("option");
    game::title();
    assert_eq(peek("speed"), 1);
}

fn test_left_alone_the_game_plays_itself_in_silence_and_sets_no_record() {
    skip_to_last_second("TITLE_TIME");
    assert_near(run_until("demo != 0"), 60, 2);
    game::wait_for("BATTLE");
    assert_eq(game::text(addr("Dashboard") + 8, 4), "DEMO");
    let loudest = 0;
    while peek("fleet") > 96 {
        loudest = max(loudest, loudness());
        run(1);
    }
    skip_to_last_second("DEMO_TIME");
    game::wait_for("TITLE");
    assert_eq([loudest, peek("bestCount"), peek("demo")], [0, 0, 0]);
}

fn test_fire_takes_over_from_the_demonstration() {
    skip_to_last_second("TITLE_TIME");
    run_until("demo != 0 && fleet == 98");
    game::tap("fire");
    game::wait_for("LAUNCH");
    assert_eq([peek("demo"), peek("fleet"), peek("shield")], [0, 99, addr("FIRST_SHIELD")]);
}
