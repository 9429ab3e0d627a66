import "lib/game" as game;

game::begin();

// Breaks the nth brick of the first wall, going along its rows from the bottom. Eight of each row are used.
fn smash(n) {
    game::strike(20 + 18 * (n % 8), 5 - n / 8);
    run(1);
}

fn test_each_brick_of_a_chain_is_worth_ten_more_until_the_bat_is_touched() {
    for n in 0..11 {
        smash(n);
    }
    let chained = 10 * (9 * 10 / 2) + 2 * 90;
    assert_eq(game::decimal("score"), chained);
    game::launch(0, 80, 150, "", 0);
    run_until(|| game::rising(), 5);
    smash(11);
    assert_eq(game::decimal("score"), chained + 10);
}

fn test_the_ball_gets_faster_every_twelve_bricks_and_starts_again_when_it_is_lost() {
    for n in 0..24 {
        smash(n);
        assert_eq(peek("speed"), (n + 1) / 12 * 8);
    }
    game::lose_ball();
    game::wait_for("SERVE");
    assert_eq([peek("speed"), peek("bricksLeft")], [0, 51 - 24]);
}

fn test_the_score_carries_through_six_digits_and_stops_there() {
    for sum in [[0x09, 100000], [0x99, 999999]] {
        poke("score", sum[0]);
        poke(addr("score") + 1, 0x99);
        poke(addr("score") + 2, 0x90);
        smash(sum[0] / 0x90);
        assert_eq([game::decimal("score"), game::decimal("best")], [sum[1], sum[1]]);
    }
}

fn test_a_cleared_wall_pays_1000_and_every_other_one_starts_faster() {
    for level in 2..=5 {
        let before = game::decimal("score");
        game::launch(0, 80, 100, "up", 0);
        poke("bricksLeft", 0);
        game::wait_for("SERVE");
        assert_eq(game::decimal("score"), before + 1000);
        assert_eq([peek("level"), peek("wall"), peek("speed")], [level, level, (level - 1) / 2 * 8]);
    }
}

fn test_the_ball_serves_itself_after_four_seconds() {
    assert_near(game::wait_for("PLAY"), 240, 4);
    assert(game::rising());
}

fn test_three_lost_balls_end_the_game_and_a_late_press_does_not_skip_the_result() {
    smash(0);
    for life in 0..3 {
        game::lose_ball();
        run_until(|| !game::in_phase("LOST"));
        assert(game::in_phase(if life < 2 { "SERVE" } else { "OVER" }));
    }
    run(30);
    press("fire");
    assert(game::in_phase("OVER"));
    game::wait_for("TITLE");
    assert_eq([game::decimal("score"), game::decimal("best")], [10, 10]);
}

fn test_the_colour_switch_pauses() {
    game::launch(0, 80, 100, "", 3);
    hold("switch.bw");
    run(30);
    hold("switch.bw left");
    run(30);
    assert_eq([peek("ballX"), peek("ballY"), peek("batX")], [80, 100, 80]);
    release();
    run(2);
    assert(peek("ballY") > 100);
}
