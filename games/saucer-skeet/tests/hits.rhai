import "lib/game" as game;

game::begin_with_saucer(300, 200);

// Every whole point of offset, out to beyond the box on all sides, against the octagon's formula.
fn check_grid(hit_box) {
    let limits = [0, 1, 2].map(|n| peek(addr(hit_box) + n) / 256);
    let inside = 0;
    for dx in -limits[0] - 4..=limits[0] + 4 {
        for dy in -limits[1] - 4..=limits[1] + 4 {
            poke("offx", dx * 256);
            poke("offy", dy * 256);
            let hit = abs(dx) < limits[0] && abs(dy) < limits[1] && abs(dx) + abs(dy) - limits[1] < limits[2];
            assert_eq(call_routine("touch", addr(hit_box)).skipped == 1, hit, `at ${dx}, ${dy}`);
            inside += if hit { 1 } else { 0 };
        }
    }
    assert(inside < (2 * limits[0] - 1) * (2 * limits[1] - 1), "the corners are cut off");
}

fn test_the_ramming_box_is_its_octagon() {
    check_grid("rambox");
}

fn test_the_torpedo_box_is_its_octagon() {
    check_grid("killbox");
}

fn test_the_shot_box_is_its_octagon() {
    check_grid("shotbox");
}

fn test_the_rocket_is_hit_about_its_geometric_centre() {
    // The middle is six points ahead of the centre of rotation, and the box reaches 46 to the side.
    let start = snapshot();
    for trial in [[90, 51, 1], [90, 53, 0], [270, 39, 1], [270, 41, 0]] {
        restore(start);
        game::face(trial[0]);
        game::park(trial[1], 0);
        run(1);
        assert_eq(peek("rivals"), trial[2], `heading ${trial[0]}, saucer at ${trial[1]}`);
    }
}

fn test_ramming_either_saucer_is_a_point_each() {
    let start = snapshot();
    for y in [10, -502] {
        restore(start);
        game::park(0, y);
        run(1);
        assert_eq([peek("score"), peek("rivals")], [1, 1]);
        assert(peek("wreck") > 0);
        assert_near(game::at("bursty"), 10, 0.1);
    }
}

fn test_a_torpedo_scores_and_the_saucers_come_back() {
    game::park(20, 200);
    press("fire");
    run_until("score == 1", 40);
    assert_eq([peek("rivals"), peek("torplife")], [0, 0]);
    assert_eq(run_until("away == 0"), addr("absence"));
}

fn test_boxes_reach_across_the_edge_of_the_screen() {
    game::place("shipx", 500);
    game::park(-500, 0);
    run(1);
    assert_eq(peek("rivals"), 1);
}

fn test_the_explosion_swells_shrinks_and_is_round() {
    game::place("bursty", 200);
    call_routine("kill");
    let radii = [];
    for age in 0..addr("blasttime") {
        let sparks = game::dots_near(call_routine("burst").points, 300, 200, 500);
        assert_eq(sparks.len(), 24);
        radii.push(sparks.reduce(|most, dot| max(most, dot.distance), 0.0));
    }
    assert(radii[0] < 20.0 && radii[18] > 90.0 && radii[47] < 10.0);

    // At its widest, a square cloud would reach 41% further on the diagonals than on the axes.
    let reach = [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
    for sample in 0..100 {
        poke("blast", 30);
        for dot in game::dots_near(call_routine("burst").points, 300, 200, 500) {
            let sector = round(atan(dot.x.to_float(), dot.y.to_float()) * 4 / PI() + 8).to_int() % 8;
            reach[sector] = max(reach[sector], dot.distance);
        }
    }
    for radius in reach {
        assert_near(radius, 96, 3);
    }
}
