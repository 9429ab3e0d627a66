import "lib/game" as game;

game::begin();

fn place(name) {
    peek(name) + peek(`${name}Fine`) / 256.0
}

fn test_every_angle_has_the_same_speed_on_the_screen() {
    let degrees = [12, 21, 30, 38, 45, 52, 58, 64];
    for step in [0, 7] {
        poke("speed", step * 8);
        for angle in 0..8 {
            game::launch(0, 20, 80, "", angle);
            run(8);
            // A pixel is 12/7 as wide as a line is tall.
            let across = (place("ballX") - 20.5) / 8 * 12 / 7;
            let down = (place("ballY") - 80.5) / 8;
            assert_near(hypot(across, down), (addr("SLOWEST") + step * addr("SPEED_STEP")) / 256.0, 0.03);
            assert_near(atan(across, down).to_degrees(), degrees[angle], 0.5);
        }
    }
}

fn test_the_further_out_on_the_bat_the_flatter_the_bounce() {
    // The bat's half is 8 pixels, with 2 of grace, so 11 distances share the 8 angles.
    for offset in -10..=10 {
        game::launch(0, 80 + offset, addr("BALL_ON_BAT") - 1, "", 0);
        run(1);
        assert(game::rising(), `${offset}`);
        assert_eq([peek("heading") % 8, game::leftward()], [abs(offset) * 8 / 11, offset < 0]);
    }
}

fn test_a_ball_beyond_the_bat_is_lost() {
    game::launch(0, 91, addr("BALL_ON_BAT") - 1, "", 0);
    game::wait_for("LOST");
    assert_eq(peek("lives"), 2);
}

fn test_the_sides_and_the_roof_turn_a_ball() {
    game::launch(0, 12, 100, "left", 7);
    run_until(|| !game::leftward(), 6);
    assert_eq(peek("ballX"), addr("BALL_MIN_X"));
    game::launch(0, 148, 100, "", 7);
    run_until(|| game::leftward(), 6);
    assert_eq(peek("ballX"), addr("BALL_MAX_X"));
    game::launch(0, 80, 8, "up", 0);
    run_until(|| !game::rising(), 6);
    assert_eq(peek("ballY"), addr("BALL_MIN_Y"));
}

fn test_a_life_goes_only_with_the_last_ball() {
    game::launch(0, 10, 160, "", 0);
    game::launch(1, 100, 120, "up", 0);
    game::launch(2, 150, 160, "left", 0);
    run(8);
    assert_eq([peek("ballCount"), peek("lives")], [1, 3]);
    assert_near(peek("ballX"), 102, 1);
}

fn test_a_ball_that_breaks_nothing_is_shaken_out_of_its_angle() {
    let angles = [];
    for bounce in 0..16 {
        game::launch(0, 80, 3, "up", 0);
        run(2);
        angles.push(peek("heading") % 8);
    }
    let steady = addr("STALE_BOUNCES");
    assert(angles.extract(0, steady).all(|angle| angle == 0));
    assert(angles.extract(steady).filter(|angle| angle != 0).len() >= 5);
}
