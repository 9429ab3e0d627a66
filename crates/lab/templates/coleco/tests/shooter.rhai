// Each function named test_... starts from power-on, under the hardware rules. These lines run first.
run(30);

fn start() {
    press("fire");
    run(2);
}

// Puts a diving raider in the last slot, this far above the ship.
fn raider_above(pixels) {
    let raider = addr("raiderList") + (addr("RAIDERS") - 1) * addr("ACTOR");
    poke(raider + addr("STATE"), addr("FLYING"));
    poke(raider + addr("POS_Y"), shipY - pixels);
    poke(raider + addr("POS_X"), peek("shipX"));
}

fn test_the_title_plays_its_tune_until_fire_starts_a_game() {
    assert_eq(lives, 0);
    assert(loudness() > 0);
    start();
    assert_eq(lives, 3);
}

fn test_the_stick_moves_the_ship_as_far_as_the_edge() {
    start();
    hold("right");
    run(2);
    let before = shipX;
    run(10);
    assert_eq(shipX, before + 20);
    run(50);
    assert_eq(shipX, addr("RIGHTMOST"));
}

fn test_a_shot_downs_a_raider_and_scores() {
    start();
    raider_above(80);
    press("fire");
    run_until("score == 1", 20);
    assert_eq(lives, 3);
}

fn test_three_rammings_end_the_game() {
    start();
    for left in [2, 1, 0] {
        raider_above(20);
        run_until(`lives == ${left}`, 40);
    }
    assert_eq(score, 0);
}
