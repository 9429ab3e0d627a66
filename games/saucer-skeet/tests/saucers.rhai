import "lib/game" as game;

run(2);

fn test_they_are_half_a_screen_apart() {
    game::park(-300, 100);
    run(1);
    let lower = game::dots_near(points(), -300, 100 - 512, 34).filter(|dot| dot.intensity > -2);
    let upper = game::dots_near(points(), -300, 100, 34).filter(|dot| dot.intensity > -2);
    assert_eq(upper.len(), 30);
    for (dot, n) in lower {
        assert_eq(dot.x, upper[n].x);
        assert_near(dot.y, upper[n].y, 1);
    }
}

fn test_legs_go_in_all_eight_directions_at_one_speed() {
    let directions = #{};
    let lengths = #{};
    for leg in 0..150 {
        poke("legtime", 0);
        run(1);
        if peek("gait") == addr("moving") {
            let dx = game::at("ufodx");
            let dy = game::at("ufody");
            assert_near(hypot(dx, dy), 1.5, 0.03);
            let eighths = atan(dx, dy) * 4 / PI() + 8;
            assert_near(eighths, round(eighths), 0.01);
            directions[`${round(eighths) % 8}`] = true;
            lengths[`${peek("legtime")}`] = true;
        }
    }
    assert_eq(directions.len(), 8);
    assert(lengths.len() > 30);
}

fn test_the_short_stop_leaves_the_band_turning() {
    run_until("gait == 0");
    run_until("gait == 1", 20000);
    let spin = peek("bandturn");
    let place = [peek("ufox"), peek("ufoy")];
    while peek("gait") == addr("halted") {
        assert_eq([peek("ufox"), peek("ufoy")], place);
        run(1);
    }
    assert_eq(peek("gait"), addr("moving"));
    assert_eq(peek("bandturn"), spin);
    assert_eq(abs(signed(spin)), 128);
}

fn test_the_long_stop_slows_stops_and_reverses_the_band() {
    run_until("gait == 2", 20000);
    let place = [peek("ufox"), peek("ufoy")];
    let slow = signed(peek("bandturn"));
    assert_eq(abs(slow), 64);
    run_until("gait == 3");
    assert_eq(signed(peek("bandturn")), 0);
    run_until("gait == 4");
    assert_eq(signed(peek("bandturn")), -slow);
    assert_eq([peek("ufox"), peek("ufoy")], place);
    run_until("gait == 0");
    assert_eq(signed(peek("bandturn")), -2 * slow);
}

fn band() {
    game::dots_near(points(), -300, 100, 34).filter(|dot| dot.intensity == -1).map(|dot| dot.x)
}

fn test_the_band_of_dots_goes_round() {
    game::park(-300, 100);
    poke("band", 0);
    run(1);
    let first = band();
    assert_eq(first.len(), 8);
    run(6);
    for (x, n) in band() {
        assert(x >= first[n] && x <= 26);
    }
    assert(band()[4] > first[4] + 3);
    run(6);
    assert_eq(band(), first);
}

fn test_they_come_back_well_to_the_side_of_the_rocket() {
    for x in range(-500, 500, 7) {
        game::place("shipx", x);
        call_routine("muster");
        assert(abs(game::apart(game::at("ufox"), x)) > 255.0);
    }
}
