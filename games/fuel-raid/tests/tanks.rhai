import "lib/game" as game;

game::begin("fire p2.fire");
run(60);

fn test_each_player_turns_their_own_tank_finely_at_first() {
    hold("left p2.right");
    run(1);
    assert_near(game::vehicle("tank1").heading, 90 - 1.8, 0.1);
    run(9);
    assert_near(game::vehicle("tank1").heading, 90 - 3 * 1.76 - 7 * 5.27, 0.1);
    assert_near(game::vehicle("tank2").heading, 270 + 3 * 1.76 + 7 * 5.27, 0.1);
}

fn test_a_tank_drives_where_it_points_and_stops_at_once() {
    for heading in range(0, 360, 25) {
        game::stage("tank1", "drive", 0, 200, heading);
        hold("up");
        run(10);
        release();
        run(2);
        let tank = game::vehicle("tank1");
        assert_near(tank.x, 60 * sin(heading.to_float().to_radians()), 0.3);
        assert_near(tank.y, 200 + 60 * cos(heading.to_float().to_radians()), 0.3);
    }
}

fn test_a_tank_stays_on_the_screen() {
    game::stage("tank1", "drive", -400, 400, 315);
    hold("up");
    run(40);
    assert_eq([game::vehicle("tank1").x, game::vehicle("tank1").y], [-466.0, 466.0]);
}

fn test_a_tank_has_four_shells_in_the_air_and_no_more() {
    game::stage("tank1", "drive", -450, 300, 90);
    hold("fire");
    for expected in [1, 2, 3, 4, 4] {
        run(7);
        assert_eq([game::shells("tank1"), game::shells("tank2")], [expected, 0]);
    }
    assert_eq(points().filter(|dot| abs(dot.y - 300) <= 1 && dot.x > -400).len(), 4);
    release();
    run(50);
    assert_eq(game::shells("tank1"), 0);
}

fn test_tapping_fires_faster_than_holding() {
    for tap in 0..3 {
        press("p2.fire");
        run(1);
    }
    assert_eq(game::shells("tank2"), 3);
}

fn test_the_players_cannot_shoot_each_other_or_the_cells() {
    hold("fire p2.fire");
    for n in 0..60 {
        run(1);
        assert(game::vehicle("tank1").whole && game::vehicle("tank2").whole);
    }
    assert_eq(peek("stock"), 8);
}

fn test_the_players_collide_explode_and_come_back() {
    hold("up p2.up");
    run_until(|| !game::vehicle("tank1").whole, 60);
    assert_eq([game::doing("tank1"), game::doing("tank2")], ["wreck", "wreck"]);
    assert_near(game::vehicle("tank1").x, -15, 7);
    hold("fire");
    assert_eq(run_until(|| game::vehicle("tank1").whole || game::shells("tank1") > 0), 62);
    assert_eq([game::vehicle("tank1").x, game::vehicle("tank2").x], [-330.0, 330.0]);
    assert_eq(peek("score"), 0);
}

fn test_ramming_kills_both_and_scores() {
    game::target("thief3", 250, 0);
    hold("p2.up");
    run_until(|| !game::vehicle("tank2").whole, 20);
    assert_eq([game::doing("thief3"), game::doing("tank1"), peek("score")], ["wreck", "drive", 1]);
}

fn test_a_second_player_joins_by_pressing_fire() {
    power_on();
    game::begin("fire");
    run(30);
    assert_eq(game::doing("tank2"), "nothing");
    press("p2.fire");
    assert_eq(game::doing("tank2"), "drive");
}
