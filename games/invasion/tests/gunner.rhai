import "lib/game" as game;

game::empty_battle();

fn bitmap_is_clear() {
    for n in 0..40 * 96 {
        if peek(addr("Screen") + n) != 0 {
            return false;
        }
    }
    true
}

// Whether a line has this colour within three pixels of x.
fn has(colour, x, line) {
    [-3, -2, -1, 0, 1, 2, 3].some(|off| game::sky(x + off, line) == colour)
}

fn test_the_crosshair_creeps_and_then_runs() {
    hold("right down");
    run(10);
    release();
    run(2);
    let x = 80 + 4 * 1 + 6 * 2;
    let y = 96 + 4 * 2 + 6 * 3;
    assert_eq([peek("sightX"), peek("sightY")], [x, y]);
    assert_eq(game::sky(x, y), addr("SIGHT_COLOUR"));
}

fn test_it_stops_at_the_edges_and_leaves_no_trail() {
    for corner in [["left up", "SIGHT_LEFT", "SIGHT_TOP"], ["right down", "SIGHT_RIGHT", "SIGHT_BOTTOM"]] {
        hold(corner[0]);
        run(90);
        assert_near(peek("sightX"), addr(corner[1]), 1);
        assert_near(peek("sightY"), addr(corner[2]), 2);
        for line in 0..256 {
            let near = abs(line - addr("SKY_TOP") - peek("sightY")) <= 6;
            assert(near || peek(addr("Players") + line) == 0);
        }
    }
}

fn test_two_beams_run_from_the_guns_to_the_crosshair_and_are_rubbed_out() {
    poke("sightX", 120);
    poke("sightY", 70);
    game::tap("fire");
    let ink = game::sky(addr("LEFT_GUN") + 1, 191);
    for line in [80, 100, 130, 160, 190] {
        for gun in [addr("LEFT_GUN"), addr("RIGHT_GUN")] {
            assert(ink != 0 && has(ink, 120 + (gun - 120) * (line - 70) / (190 - 70), line));
        }
    }
    run(addr("RELOAD_TICKS"));
    assert(bitmap_is_clear());
}

fn test_the_timer_routine_pulses_the_laser() {
    game::tap("fire");
    let colours = [];
    for now in 0..5 {
        let colour = game::sky(addr("RIGHT_GUN") + 1, 191);
        if colour != 0 && colour !in colours {
            colours.push(colour);
        }
        run(1);
    }
    assert(colours.len() >= 2);
}

fn test_a_held_button_fires_at_the_reload_rate() {
    hold("fire");
    run(10 * addr("RELOAD_TICKS"));
    assert_eq(peek("shots"), 10);
}

fn test_a_bolt_is_drawn_from_the_ship_to_the_cockpit_and_the_sky_flashes() {
    game::park(0, 40, 40);
    poke("shipCharge", 1);
    run(2);
    for line in [60, 100, 140, 190] {
        let x = 41 + (60 - 40) * (line - 40) / (190 - 40);
        assert([0x4A, 0x2E, 0x48, 0x3C].some(|ink| has(ink, x, line)));
    }
    run_until(|| pixel(0, 100) != 0, 8);
    run(20);
    assert_eq(pixel(0, 100), 0);
    assert(bitmap_is_clear());
}

fn test_a_charging_ship_flashes_red_and_at_the_last_white_too() {
    game::park(0, 40, 40);
    poke("shipCharge", addr("CHARGE_TICKS"));
    let colours = [];
    for now in 0..addr("CHARGE_TICKS") - 2 {
        run(1);
        colours.push(game::sky(40, 38));
    }
    let early = colours.extract(2, 16);
    assert(addr("CHARGE_COLOUR") in early && addr("WHITE") !in early);
    assert(addr("WHITE") in colours.extract(-8));
}

fn test_an_explosion_throws_sparks_and_leaves_nothing() {
    game::park(0, 80, 96);
    game::tap("fire");
    run(12);
    assert_eq(game::ship("shipState", 0), addr("EXPLODING"));
    assert(!bitmap_is_clear());
    run(40);
    assert(bitmap_is_clear());
    for line in 0..256 {
        assert_eq(peek(addr("Players") + 256 + line), 0);
    }
}
