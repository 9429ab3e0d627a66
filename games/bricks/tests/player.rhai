import "lib/game" as game;

// Nothing is poked, and the hardware rules are on, as in every test.
fn test_a_player_clears_the_first_wall_with_the_stick() {
    game::begin();
    while !game::in_phase("CLEARED") {
        assert(peek("lives") > 0 && frame < 3 * 3600);
        if game::in_phase("SERVE") {
            press("fire");
        }
        game::steer();
    }
    run(1);
    for row in 0..6 {
        assert_eq(game::pixels_of(0, game::line_of(row)).len(), 144);
    }
    game::wait_for("SERVE");
    assert_eq(peek("level"), 2);
    assert(game::decimal("score") >= 51 * 10 + 1000);
}
