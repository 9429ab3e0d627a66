import "lib/game" as game;

game::begin("fire");
run(60);
game::stage("tank1", "drive", -466, -466, 0);

fn lone_thief() {
    game::stage("thief1", "choose", 300, 200, 0);
    run(1);
    game::goal("thief1")
}

fn shoot(name) {
    let pirate = game::vehicle(name);
    game::stage("tank1", "drive", pirate.x.to_int(), pirate.y.to_int() - 70, 0);
    press("fire");
    run_until(|| !game::vehicle(name).whole, 4);
}

fn test_waves_of_two_and_three_come_from_the_edges() {
    let edges = #{};
    for round in 0..24 {
        game::wave(round % 12);
        assert_eq(game::pirates().len(), 2 + round % 2);
        for name in game::pirates() {
            let pirate = game::vehicle(name);
            assert_near(max(abs(pirate.x), abs(pirate.y)), 505, 1);
            edges[`${(pirate.heading / 90).round().to_int() % 4}`] = true;
        }
    }
    assert_eq(edges.len(), 4);
    press("p2.fire");
    game::wave(0);
    assert_eq(game::pirates().len(), 3, "against two players");
}

fn test_a_pirate_drives_up_turns_hooks_and_tows_a_cell_away() {
    let n = lone_thief();
    let home = game::cell(n);
    run_until(|| game::doing("thief1") == "pivot", 250);
    let halted = game::vehicle("thief1");
    assert(hypot(halted.x - home[0], halted.y - home[1]) < 50);
    run_until(|| game::doing("thief1") == "hook", 20);
    let turned = game::vehicle("thief1");
    assert_near(abs(turned.heading - halted.heading), 180, 0.1);
    assert_eq([turned.x, turned.y, game::cell(n)], [halted.x, halted.y, home]);
    run(60);
    let towing = game::vehicle("thief1");
    assert(game::distance(towing, halted) > 90);
    assert_near(hypot(towing.x - game::cell(n)[0], towing.y - game::cell(n)[1]), 50, 2);
    run_until(|| peek("stock") == 7, 400);
    poke("spare", 5000);
    assert_eq([game::claim(n), peek("thief1"), call_routine("cells").points.len()], [-1, 0, 7 * 12]);
}

fn test_a_cell_stays_where_its_thief_fell_and_can_be_stolen_from_there() {
    let n = lone_thief();
    run_until(|| game::doing("thief1") == "tow", 300);
    run(80);
    shoot("thief1");
    let fell = game::cell(n);
    assert(hypot(fell[0], fell[1]) > 100);
    run(40);
    assert_eq([game::cell(n), game::claim(n), peek("stock")], [fell, 0, 8]);
    game::stage("tank1", "drive", -466, -466, 0);
    for other in 0..8 {
        poke(addr("claims") + other, if other == n { 0 } else { -1 });
    }
    assert_eq(lone_thief(), n);
    run_until(|| game::cell(n) != fell, 400);
}

fn test_the_fastest_pirate_reaches_a_cell_from_any_side() {
    poke("bonus", 9);
    game::wave(10);
    game::clear_field();
    let start = snapshot();
    for x in [-60, -25, 0, 30, 80] {
        for heading in [0, 100, 190, 280] {
            restore(start);
            game::stage("thief1", "seek", x, 60, heading);
            poke(addr("thief1") + 5, addr("fuelx") + 1);
            run_until(|| game::doing("thief1") == "pivot", 30);
        }
    }
}

fn test_a_pirate_with_no_cell_to_take_goes_for_a_tank() {
    for n in 0..8 {
        poke(addr("claims") + n, 1);
    }
    lone_thief();
    assert_eq(game::doing("thief1"), "chase");
}

fn test_six_kinds_have_their_own_shape_speed_and_worth() {
    let shapes = #{};
    let last_speed = 0.0;
    for kind in 0..6 {
        game::wave(2 * kind);
        game::clear_field();
        game::stage("thief1", "seek", 0, 400, 180);
        poke(addr("thief1") + 5, addr("fuelx") + 1);
        run(10);
        let speed = (400 - game::vehicle("thief1").y) / 10;
        assert(speed > last_speed + 0.5);
        last_speed = speed;
        game::target("thief1", 300, 300);
        run(1);
        let dots = game::dots_near(300, 300, 40);
        assert(dots.len() >= 14);
        shapes[dots.to_string()] = true;
        let before = peek("score");
        shoot("thief1");
        assert_eq(10 * (peek("score") - before), 10 * (kind + 1));
        game::stage("tank1", "drive", -466, -466, 0);
    }
    assert_eq(shapes.len(), 6);
}

fn test_only_the_dearer_kinds_have_lasers_and_they_are_short() {
    let start = snapshot();
    for kind in 0..6 {
        for range in [120, 160] {
            restore(start);
            game::wave(2 * kind);
            game::clear_field();
            game::stage("tank1", "drive", 300, range, 0);
            game::target("thief2", 300, 0);
            run(20);
            assert_eq(game::vehicle("tank1").whole, kind < 2 || range == 160, `kind ${kind} at ${range}`);
        }
    }
}

fn test_a_laser_warns_first_and_can_be_dodged() {
    game::wave(4);
    game::clear_field();
    game::stage("tank1", "drive", 300, 100, 90);
    game::target("thief1", 300, 0);
    run_until("beam > 0", 4);
    run(3);
    hold("up");
    run(7);
    assert(game::dots_near(300, 80, 50).filter(|dot| dot.intensity == 3).len() >= 5, "the beam is seen");
    run(10);
    assert(game::vehicle("tank1").whole);
}

fn test_a_decoy_comes_from_the_other_side_attacks_and_runs_while_the_rest_steal() {
    game::wave(4);
    assert_eq(game::doing("thief2"), "choose");
    game::stage("tank1", "drive", 0, 0, 0);
    game::wave(6);
    assert_near(abs(game::vehicle("thief1").heading - game::vehicle("thief2").heading), 180, 0.1);
    run(2);
    assert_eq([game::doing("thief1"), game::doing("thief2")], ["seek", "chase"]);
    poke("thief1", 0);
    run_until(|| game::doing("thief2") == "flee", 160);
    assert(game::distance(game::vehicle("thief2"), #{ x: 0.0, y: 0.0 }) < 150);
    run_until(|| game::doing("thief2") != "flee", 45);
    assert(game::distance(game::vehicle("thief2"), #{ x: 0.0, y: 0.0 }) > 200);
}

fn test_an_explosion_spreads_and_does_not_wrap_round_the_screen() {
    game::target("thief1", 300, 300);
    shoot("thief1");
    run(16);
    assert_eq(game::dots_near(300, 300, 25).len(), 0);
    assert_eq(game::dots_near(300, 300, 70).filter(|dot| dot.intensity == 3).len(), 15);
    game::target("thief2", 480, 0);
    shoot("thief2");
    run(16);
    assert_eq(game::dots_near(-490, 0, 80).len(), 0);
}
