// Run these with `beamrace test`. Each function gets a machine of its own.

fn test_the_cross_moves_four_points_a_frame() {
    run(1);
    hold("up");
    run(10);
    assert_eq(signed(peek("y")), 10 * 4 * 256);
}

fn test_reaching_the_dot_scores_and_moves_it() {
    let before = peek("dotx");
    hold("right");
    run_until("score == 1", 60);
    assert_ne(peek("dotx"), before);
    assert_eq(points().len(), 5);
}
