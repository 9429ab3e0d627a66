import "lib/game" as game;

fn test_the_title_builds_a_wall_and_waits_for_fire() {
    run(40);
    assert_picture("title");
    hold("left");
    run(300);
    assert(game::in_phase("TITLE"));
    press("fire");
    assert(game::in_phase("INTRO"));
    assert_eq([peek("lives"), peek("level"), game::decimal("score")], [3, 1, 0]);
}

fn test_left_alone_the_game_plays_itself_in_silence_and_scores_nothing() {
    assert_near(run_until("attract != 0"), 4 * addr("TITLE_TICKS"), 4);
    game::wait_for("PLAY");
    let whole = peek("bricksLeft");
    let loudest = 0;
    while game::in_phase("PLAY") {
        run(1);
        loudest = max(loudest, loudness());
        if peek("bricksLeft") <= whole - 5 {
            break;
        }
    }
    assert(game::in_phase("PLAY"));
    assert_eq([loudest, game::decimal("best")], [0, 0]);
    press("fire");
    assert_eq([peek("attract"), peek("wall"), peek("lives")], [0, 1, 3]);
}

fn test_reset_starts_again_in_mid_game_but_select_does_nothing() {
    game::begin();
    game::strike(24, 5);
    press("select");
    assert(game::in_phase("PLAY"));
    press("start");
    game::wait_for("SERVE");
    assert_eq([game::decimal("score"), game::decimal("best"), peek("bricksLeft")], [0, 10, 51]);
}
