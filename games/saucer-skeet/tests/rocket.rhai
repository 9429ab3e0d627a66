import "lib/game" as game;

game::begin_alone();

fn test_right_turns_clockwise_and_left_back() {
    hold("right");
    run(10);
    assert_eq(peek("angle"), 10 * peek("turn"));
    hold("left");
    run(20);
    assert_near(game::heading(), 360 - 24.6, 0.1);
}

fn test_the_sine_is_right_at_every_step() {
    for step in 0..256 {
        let sine = signed(call_routine("sine", step * 1024).result) / 131072.0;
        assert_near(sine, sin(step * PI() / 128), 0.00001, `step ${step}`);
    }
}

fn test_the_outline_turns_as_one_piece() {
    let upright = call_routine("hull").points;
    assert_eq(upright.len(), 26);
    assert_near(upright[0].y, 32, 1, "the nose");
    for step in range(0, 256, 11) {
        let angle = step * PI() / 128;
        poke("angle", step * 1024);
        call_routine("orient");
        for (dot, n) in call_routine("hull").points {
            let was = upright[n];
            assert_near(dot.x, was.x * cos(angle) + was.y * sin(angle), 2.5);
            assert_near(dot.y, was.y * cos(angle) - was.x * sin(angle), 2.5);
        }
    }
}

fn test_thrust_is_damped_towards_top_speed() {
    game::face(90);
    hold("up");
    for frames in 1..=200 {
        run(1);
        // Each frame closes a 32nd of the gap to 4 points a frame, less a little lost to rounding.
        assert_near(game::at("shipdx"), 4 * (1 - (31.0 / 32) ** frames), 0.13);
    }
    assert_eq(signed(peek("shipdy")), 0);
}

fn test_it_coasts_without_thrust() {
    hold("up");
    run(30);
    release();
    let speed = peek("shipdy");
    run(100);
    assert(speed > 500);
    assert_eq(peek("shipdy"), speed);
}

fn test_it_wraps_at_every_edge() {
    for way in [-1, 1] {
        for axis in ["x", "y"] {
            game::place("ship" + axis, 510 * way);
            game::place("shipd" + axis, 4 * way);
        }
        run(1);
        assert_near(game::at("shipx"), -510 * way, 0.01);
        assert_near(game::at("shipy"), -510 * way, 0.01);
    }
}

fn test_the_flame_shows_only_under_thrust_and_flickers() {
    let lengths = #{};
    for frames in 0..40 {
        hold(if frames < 10 { "" } else { "up" });
        run(1);
        let behind = game::dots_near(points(), game::at("shipx"), game::at("shipy") - 36, 20);
        let flame = behind.filter(|dot| dot.intensity == 0).len();
        assert_eq(flame > 0, frames >= 10);
        lengths[`${flame}`] = true;
    }
    assert(lengths.len() >= 4);
}

fn test_flags_1_2_and_3_show_active_thrust_and_fire() {
    for trial in [["", false, false], ["up", true, false], ["fire", false, true], ["up fire", true, true]] {
        hold(trial[0]);
        run(1);
        assert_eq([game::lit(1), game::lit(2), game::lit(3)], [true, trial[1], trial[2]]);
    }
    call_routine("crash");
    run(1);
    assert_eq([game::lit(1), game::lit(2), game::lit(3)], [false, false, false]);
}

fn test_thrust_alone_stirs_the_random_numbers() {
    let before = peek("seed");
    hold("left fire");
    run(5);
    assert_eq(peek("seed"), before);
    press("up");
    assert_ne(peek("seed"), before);
}

fn test_a_wreck_spins_ever_faster_clockwise_then_hides_then_flies_on() {
    game::place("shipx", 200);
    call_routine("crash");
    hold("left up");
    let last_step = 0.0;
    for frames in 0..peek("spinning") {
        let before = game::heading();
        run(1);
        let step = (game::heading() - before + 360) % 360;
        assert(step > last_step && step < 90, `a step of ${step} after ${last_step}`);
        last_step = step;
    }
    run(1);
    assert_eq(game::dots_near(points(), 200, 0, 40).filter(|dot| dot.intensity > 0), []);
    assert_eq(run_until(|| game::lit(1)), peek("hiding"));
    assert_eq(game::at("shipx"), 200);
    assert_near(game::heading(), 357.5, 0.1, "as it was, but for one frame of left");
}
