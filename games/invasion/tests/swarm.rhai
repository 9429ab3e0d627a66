import "lib/game" as game;

// Takes the lettering and the planet away. The title would go on drawing its ships, so it becomes an ending.
fn bare() {
    run_until("Frame");
    poke("phase", addr("ENDING"));
    for n in 0..16 * 192 {
        poke(addr("Screen") + n, 0);
    }
    run(2);
}

fn count_stars() {
    bare();
    run_until("PosterInterrupt");
    let tables = [];
    for layer in 0..8 {
        let load = addr(`SwarmLayer${layer}`);
        tables.push(peek(load + 1) + 256 * peek(load + 2));
    }
    run(1);

    // Every star shows on its line, or on the next if the beam had passed it. The last line's next is the first,
    // a frame later, so those stars may have moved.
    for table in tables {
        for line in 0..191 {
            let x = peek(table + 192 - line) - 48;
            assert(game::swarm(x, line) != 0 || game::swarm(x, line + 1) != 0);
        }
    }

    // On each line, 28 pairs of stars meet one time in 160: about 34 in all, give or take 20 since they repeat.
    let lit = game::lit("SWARM_TOP").len();
    print(`${lit} pixels are lit`);
    assert(lit <= 1536 && lit >= 1536 - 34 - 3 * 20);
}

fn test_the_title_has_1536_stars() {
    game::title();
    count_stars();
}

fn test_so_has_an_ending() {
    game::empty_battle();
    poke("fleet", 0);
    run(2);
    game::finish();
    count_stars();
}

// From swarm.txt: layer n goes one left and one down every n frames, and each pair shares a colour.
fn test_every_layer_moves_down_as_well_as_across_at_its_own_speed() {
    game::title();
    bare();
    for (colour, pair) in [0x98, 0x76, 0x84, 0x62] {
        let stars = game::lit("SWARM_TOP").filter(|it| it[2] == colour);
        let n = 2 * pair + 1;
        run(n * (n + 1));
        let followers = |moves| stars.filter(|it| {
            it[1] + moves < 192 && game::swarm((it[0] + 160 - moves) % 160, it[1] + moves) == colour
        }).len();

        // Of a layer's 192, some leave at the foot, some are hidden, and some drop a line.
        assert(followers.call(n + 1) > 144);
        assert(followers.call(n) > 144);
        assert(followers.call(n + 2) < 48);
    }
}
