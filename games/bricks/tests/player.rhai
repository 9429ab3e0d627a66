import "lib/game" as game;

// Nothing is poked, and the hardware rules are on, as in every test.
fn clear_the_first_wall(controls_for) {
    game::begin();
    while !game::in_phase("CLEARED") {
        assert(peek("lives") > 0 && frame < 3 * 3600);
        hold(controls_for.call(game::aim()));
        press(if game::in_phase("SERVE") && peek("ticks") > 2 { "fire" } else { "" });
    }
    run(1);
    for row in 0..6 {
        assert_eq(game::pixels_of(0, game::line_of(row)).len(), 144);
    }
    game::wait_for("SERVE");
    assert_eq(peek("level"), 2);
    assert(game::decimal("score") >= 51 * 10 + 1000);
}

fn test_a_player_clears_the_first_wall_with_the_stick() {
    clear_the_first_wall(|x| {
        let off = x - peek("batX");
        if off > 1 { "right" } else if off < -1 { "left" } else { "" }
    });
}

fn test_a_player_clears_the_first_wall_with_the_paddle() {
    clear_the_first_wall(|x| `paddle=${128 + (x - 80) * 8 / 11}`);
}
