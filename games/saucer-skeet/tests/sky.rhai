import "lib/game" as game;

game::begin_alone();
game::place("shipdx", 2);
game::place("shipdy", -1);

// How far the first star of the near and of the far layer move in 40 frames.
fn travel() {
    let stars = || {
        let both = [];
        for frames in 0..2 {
            run(1);
            both += points().filter(|dot| dot.intensity < -1);
        }
        assert_eq(both.len(), 32);
        [both.find(|dot| dot.intensity == -2), both.find(|dot| dot.intensity == -3)]
    };
    let before = stars.call();
    run(38);
    stars.call().map(|dot, n| [game::apart(dot.x, before[n].x), game::apart(dot.y, before[n].y)])
}

fn check_travel(x, y) {
    for (moved, layer) in travel() {
        assert_near(moved[0], x / (layer + 1), 1);
        assert_near(moved[1], y / (layer + 1), 1);
    }
}

fn test_the_stars_drift_whatever_the_rocket_does() {
    check_travel(-3.75, 0.0);
}

fn test_sense_switch_1_slides_them_against_the_rocket() {
    hold("switch.sense1");
    check_travel(-20.0, 10.0);
}

fn test_sense_switch_2_slides_them_twice_as_far() {
    hold("switch.sense1 switch.sense2");
    check_travel(-40.0, 20.0);
}
