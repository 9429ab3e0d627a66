import "lib/game" as game;

// From sky.txt: layer n, counted from 1, has every eighth line and moves every n frames.
const COLOURS = [0x0E, 0x9C, 0x1A, 0x88, 0x06, 0x74, 0x02, 0x80];

// With the crosshair off the screen, there is nothing but stars.
game::empty_battle();
poke("sightX", 250);
run(2);

// The column of each line's star.
fn find_stars() {
    let stars = game::lit("SKY_TOP");
    assert_eq(stars.len(), 192);
    assert(stars.all(|star, line| star[1] == line), "one on each line");
    stars.map(|star| star[0])
}

fn test_there_are_192_stars_in_eight_layers_of_24_by_luminance() {
    let layers = [0, 0, 0, 0, 0, 0, 0, 0];
    for (x, line) in find_stars() {
        layers[7 - (game::sky(x, line) & 14) / 2] += 1;
    }
    assert_eq(layers, [24, 24, 24, 24, 24, 24, 24, 24]);
}

// Long enough for the slowest layer to move eight times, and for many stars to wrap round.
fn test_each_star_of_layer_n_moves_one_pixel_left_every_n_frames() {
    let stars = find_stars();
    let moved = [];
    moved.pad(192, 0);
    for now in 1..=64 {
        run(1);
        for line in 0..192 {
            let n = line % 8 + 1;
            let colour = global::COLOURS[n - 1];
            if game::sky(stars[line], line) == colour {
                assert(now - moved[line] < n);
                continue;
            }
            stars[line] = (stars[line] + 159) % 160;
            assert_eq(game::sky(stars[line], line), colour);
            assert(moved[line] == 0 || now - moved[line] == n);
            moved[line] = now;
        }
    }
    assert_eq(find_stars(), stars);
}

// The strokes take nearly every spare cycle. A few more, and every later star would slip a line.
fn test_the_longest_beam_leaves_every_star_on_its_line() {
    poke("sightX", 80);
    poke("sightY", addr("SIGHT_TOP"));
    hold("fire");
    for now in 0..addr("RELOAD_TICKS") {
        run_until("CockpitInterrupt");
        let columns = [];
        for line in 24..192 {
            columns.push(peek(addr("SkyDraw") + line * addr("SKY_LINE_BYTES") + 1) - 48);
        }
        run(1);
        for (x, n) in columns {
            assert_eq(game::sky(x, n + 24), global::COLOURS[n % 8]);
        }
    }
}
