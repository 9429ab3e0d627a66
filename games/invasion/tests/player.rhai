import "lib/game" as game;

// Nothing is poked, and the hardware rules are on, as in every test.

fn test_the_simple_player_wins_at_level_1_and_speed_1() {
    game::begin(1, 1);
    let frames = game::play(|frames| ());
    print(`won in ${frames} frames, with a shield of ${peek("shield")}`);
    assert(game::in_phase("WON"));
    game::wait_for("ENDING");
    game::assert_sign(30, "IS SAFE!");
    game::assert_sign(62, "99 REPELLED");
}

fn test_the_simple_player_loses_at_level_3_and_speed_3() {
    game::begin(3, 3);
    let frames = game::play(|frames| ());
    let repelled = 99 - peek("fleet");
    print(`lost in ${frames} frames, having repelled ${repelled}`);
    assert(game::in_phase("LOST") && repelled > 0);
    game::wait_for("ENDING");
    game::assert_sign(30, "HAS FALLEN");
    game::assert_sign(62, `${if repelled < 10 { " " } else { "" }}${repelled} REPELLED`);
}
