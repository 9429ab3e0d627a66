import "lib/game" as game;

// The first wall's two lowest rows, from walls.txt.
const ROWS = [
    [4, "ccccccCCCCCCccccccCCCCCCccccccCCCCCCccccccCCCCCC", #{ c: 0xA6, C: 0xAA }],
    [5, "BBBbbbbbbBBBBBBbbbbbbBBBBBBbbbbbbBBBBBBbbbbbbBBB", #{ b: 0x84, B: 0x88 }],
];

fn test_a_row_is_a_light_edge_five_lines_of_face_and_mortar() {
    game::begin();
    run(1);
    for row in global::ROWS {
        let top = addr("WALL_TOP") + 7 * row[0];
        for x in 8..152 {
            let face = row[2][row[1][min((x - 7) / 3, 47)].to_string()];
            let column = game::span(0, 6).map(|line| game::colour_at(x, top + line));
            assert_eq(column, [face + 4, face, face, face, face, face, 0], `pixel ${x}`);
        }
    }
}

// A write that came late would move part of a ball by a line, first at the far left.
fn test_three_balls_are_whole_on_every_line_of_the_field() {
    game::begin_on(4);
    hold("switch.bw");
    for turn in 0..3 {
        for n in 0..3 {
            game::launch(n, [9, 12, 151][(n + turn) % 3], 2, "", 0);
        }
        run(1);
        for y in range(2, addr("BAT_TOP") - 1, 3) {
            for n in 0..3 {
                poke(addr("ballY") + n, y);
            }
            run(1);
            for line in max(y - 3, 0)..=y + 2 {
                for x in [8, 9, 11, 12, 150, 151] {
                    let is_on = line >= y - 2 && line <= y + 1;
                    assert_eq(game::colour_at(x, line) == 0x0E, is_on, `ball ${y}, pixel ${x}, line ${line}`);
                }
            }
        }
    }
}

fn test_each_ball_can_be_drawn_at_every_pixel() {
    game::begin();
    hold("switch.bw");
    for x in 9..=151 {
        for n in 0..3 {
            game::launch(n, x, 90 + 10 * n, "", 0);
        }
        run(2);
        for n in 0..3 {
            let white = [-2, -1, 0, 1].map(|by| game::colour_at(x + by, 90 + 10 * n) == 0x0E);
            assert_eq(white, [false, true, true, false], `ball ${n} at ${x}`);
        }
    }
}
