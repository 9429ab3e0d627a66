import "lib/game" as game;

game::begin_alone();

fn course() {
    atan(game::at("torpdx"), game::at("torpdy")).to_degrees()
}

fn test_it_leaves_the_centre_of_rotation_at_six_points_a_frame() {
    game::place("shipx", -100);
    game::place("shipy", 50);
    game::face(45);
    press("fire");
    run(9);
    assert_near(game::at("torpx"), -100 + 60 / sqrt(2.0), 0.5);
    assert_near(game::at("torpy"), 50 + 60 / sqrt(2.0), 0.5);
    assert_eq(game::dots_near(points(), game::at("torpx"), game::at("torpy"), 2).len(), 1);
}

fn test_there_is_one_at_a_time() {
    hold("fire");
    for frames in 1..=peek("fuse") {
        run(1);
        assert_eq(peek("torplife"), peek("fuse") - frames);
    }
    run(1);
    assert_near(game::at("torpy"), 6, 0.1);
}

fn test_it_is_steered_only_while_the_rocket_turns() {
    press("fire");
    game::face(90);
    run(10);
    assert_near(course(), 0, 0.1);
    hold("right");
    run(5);
    release();
    let steered = course();
    assert(steered > 30.0 && steered < game::heading());
    run(10);
    assert_eq(course(), steered);
}

fn test_sense_switch_3_makes_it_follow_always() {
    hold("switch.sense3");
    press("fire");
    game::face(90);
    run(50);
    assert_near(course(), 90, 1);
}
