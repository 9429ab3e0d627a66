import "lib/game" as game;

// The colour of a lit brick in each row of the demo's wall, from walls.txt.
const LIT = [0x4C, 0x2C, 0x1C, 0xCC, 0xAC, 0x8C, 0x6C, 0x5C];

run(1);
press("select");
run_until("ballCount == 3");

fn lit(row) {
    game::pixels_of(global::LIT[row], game::line_of(row))
}

fn cells(first, last) {
    game::span(7 + 3 * first, 9 + 3 * last)
}

fn test_bricks_light_up_over_the_bat_in_rows_1_3_and_5() {
    run(10);
    // Pixel 80 is in cell 24.
    assert_eq(game::span(0, 7).map(|row| lit(row)), [cells(24, 27), [], cells(24, 26), [], cells(24, 27), [], [], []]);
    poke("batX", 45); // cell 12
    run(6);
    assert_eq([lit(0), lit(2), lit(4)], [cells(12, 15), cells(11, 15), cells(12, 15)]);
}

fn test_a_brick_lights_up_under_each_ball_and_goes_out_again() {
    for step in 0..4 {
        for n in 0..3 {
            game::launch(n, 36 + 48 * n, game::line_of(6) - 1 + 7 * (n % 2), "up", 7);
        }
        poke("phase", addr("DEMO"));
        run(1);
    }
    // The balls are in cells 9, 25 and 41, and cover their rows' middle lines, so look at the lowest.
    let low = |row| game::pixels_of(global::LIT[row], game::line_of(row) + 2);
    assert_eq([low.call(6), low.call(7)], [cells(8, 15) + game::span(7 + 3 * 40, 151), cells(24, 28)]);
    for n in 0..3 {
        poke(addr("ballY") + n, 140);
    }
    run(4);
    assert_eq([lit(6), lit(7)], [[], []]);
}

fn test_the_demo_breaks_nothing_and_select_leaves_it() {
    run(600);
    for row in 0..8 {
        assert_eq(game::pixels_of(0, game::line_of(row)), []);
    }
    press("select");
    assert(game::in_phase("TITLE"));
}
