import "lib/game" as game;

// The article's table, from its octal, and the way each cell points.
const LAYOUT = [[-50, 60, -1], [0, 40, -1], [50, 60, 1], [-30, 0, -1], [30, 0, 1], [-50, -60, -1], [0, -40, 1], [50, -60, 1]];

fn sorted(dots) {
    let keys = dots.map(|dot| dot[0] * 1024 + dot[1]);
    keys.sort();
    keys
}

fn test_eight_triangles_stand_as_in_the_article() {
    game::begin("fire");
    let expected = [];
    for cell in global::LAYOUT {
        for dot in [[-8, 0], [-8, 6], [-8, 12], [-8, 18], [-2, 12], [4, 6], [10, 0], [4, -6], [-2, -12], [-8, -18], [-8, -12], [-8, -6]] {
            expected.push([cell[0] + cell[2] * dot[0], cell[1] + dot[1]]);
        }
    }
    poke("spare", 5000);
    assert_eq(sorted(call_routine("cells").points.map(|dot| [dot.x, dot.y])), sorted(expected));
}

fn test_a_new_game_copies_the_starting_table() {
    run(400);
    assert_ne(peek("stock"), 0);
    assert([0, 1, 2, 3, 4, 5, 6, 7].some(|n| game::claim(n) != 0), "attract mode has disturbed the cells");
    press("fire");
    for n in 0..8 {
        assert_eq(game::cell(n), [global::LAYOUT[n][0], global::LAYOUT[n][1]]);
        assert_eq(game::claim(n), 0);
    }
    assert_eq(peek("stock"), 8);
}
