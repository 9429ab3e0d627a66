// Each function named test_... starts from power-on, under the hardware rules.

run_until("Frame");
run(2);

fn test_the_joystick_moves_the_face() {
    let before = faceX;
    hold("right");
    run(10);
    assert_eq(faceX, before + 10);
}

fn test_touching_the_dot_scores_and_beeps() {
    poke("faceX", dotX - 3);
    poke("faceY", dotY - 4);
    run_until("score == 1", 5);
    run(1);
    assert(loudness() > 0);
}
