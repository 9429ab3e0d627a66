import "lib/game" as game;

// Nothing is poked, and the hardware rules are on, as in every test.

fn test_the_simple_player_wins_at_level_1_and_speed_1() {
    game::launch(1, 1);
    game::wait_for("BATTLE");
    let frames = game::play(|frames| ());
    print(`won in ${frames} frames, with a shield of ${peek("shield")}`);
    assert(game::in_phase("WON"));
    game::wait_for("ENDING");
    game::assert_sign("VERDICT", "IS SAFE!");
    game::assert_sign("COUNT", "99 REPELLED");
    assert_near(60 * peek("minutes") + peek("seconds"), frames / 60, 1);
}

fn test_the_simple_player_loses_at_level_3_and_speed_3() {
    game::launch(3, 3);
    game::wait_for("BATTLE");
    let frames = game::play(|frames| ());
    let repelled = 99 - peek("fleet");
    print(`lost in ${frames} frames, having repelled ${repelled}`);
    assert(game::in_phase("LOST") && repelled > 0);
    game::wait_for("ENDING");
    game::assert_sign("VERDICT", "HAS FALLEN");
    game::assert_sign("COUNT", `${if repelled < 10 { " " } else { "" }}${repelled} REPELLED`);
}
