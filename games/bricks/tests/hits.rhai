import "lib/game" as game;

fn standing(x, row) {
    game::colour_at(x, game::line_of(row)) != 0
}

fn test_a_hit_erases_one_whole_brick_and_no_other() {
    game::begin();
    game::strike(24, 5); // cells 3 to 8
    poke("ballY", 100);
    poke("capsule", 0);
    run(2);
    for line in -3..=2 {
        assert_eq(game::pixels_of(0, game::line_of(5) + line), game::span(7 + 3 * 3, 7 + 3 * 9 - 1));
    }
    assert_eq([peek("bricksLeft"), game::decimal("score")], [50, 10]);
    game::strike(24, 4);
    assert_eq(peek("bricksLeft"), 49);
}

fn test_three_hits_leave_the_bitmap_at_once_and_the_screen_one_a_frame() {
    game::begin();
    let places = [24, 80, 130];
    for n in 0..3 {
        game::launch(n, places[n], game::line_of(5) + 4, "up", 0);
    }
    run_until("bricksLeft < 51", 2);
    // Bricks 1, 4 and 7 of the row's nine, counted from 0.
    let bitmap = peek(addr("solid") + 5) + 256 * peek(addr("solid") + 13);
    assert_eq([peek("queued"), bitmap], [3, 0b101101101]);
    for left in [2, 1, 0] {
        run(1);
        assert_eq([peek("queued"), places.filter(|x| standing(x + 4, 5)).len()], [left, left]);
    }
}

fn test_a_ball_that_meets_a_bricks_end_turns_across() {
    game::begin();
    game::strike(24, 5);
    game::launch(0, 33, game::line_of(5) + 2, "up", 7);
    run_until("bricksLeft == 49", 3);
    assert(game::leftward() && game::rising());
}

fn test_a_tough_brick_cracks_and_then_breaks() {
    game::begin_on(2);
    let whole = peek("bricksLeft");
    for colour in [0x1C, 0] {
        game::launch(0, 78, addr("WALL_TOP") - 2, "", 0);
        run(6);
        assert_eq(game::colour_at(72, game::line_of(0)), colour);
    }
    assert_eq(peek("bricksLeft"), whole - 1);
}

fn test_steel_never_breaks() {
    game::begin_on(6);
    let whole = peek("bricksLeft");
    for fire in [0, 0, 0, 50] {
        poke("fireTicks", fire);
        game::strike(80, 7);
        run(4);
        assert(standing(70, 7));
    }
    assert_eq([peek("bricksLeft"), game::decimal("score")], [whole, 0]);
}
