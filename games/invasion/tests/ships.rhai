import "lib/game" as game;

// The lines of player memory that ship n fills.
fn height(n) {
    let lines = 0;
    for line in 0..256 {
        if peek(addr("Players") + 256 * (n + 1) + line) != 0 {
            lines += 1;
        }
    }
    lines
}

// Watches a battle with a shield that never fails. Gives the hits, and the mean pace in 64ths of a pixel.
fn watch(level, speed, frames) {
    power_on();
    game::begin(level, speed);
    let hits = 0;
    let travel = 0;
    let moves = 0;
    for now in 0..frames {
        let was = [game::ship("shipState", 0), game::ship("shipX", 0), game::ship("shipY", 0)];
        poke("shield", 20);
        run(1);
        hits += (20 - peek("shield")) / 2;
        if was[0] != addr("AWAY") {
            travel += 64 * abs(game::ship("shipX", 0) - was[1]) + 32 * abs(game::ship("shipY", 0) - was[2]);
            moves += 1;
        }
    }
    #{ hits: hits, pace: travel / moves }
}

fn test_a_ship_grows_through_its_shapes_darts_about_and_recedes_to_the_reserve() {
    game::begin(1, 1);
    run_until("shipState != 0");
    let sizes = [0];
    let heights = [];
    let vectors = [];
    while game::ship("shipState", 0) != addr("AWAY") {
        let size = game::ship("shipSize", 0);
        if size != sizes[-1] {
            assert_eq(abs(size - sizes[-1]), 1);
            sizes.push(size);
        }
        let vector = [game::ship("shipDXFine", 0), game::ship("shipDYFine", 0)];
        if vector !in vectors {
            vectors.push(vector);
        }
        run_until("CockpitInterrupt");
        assert_eq(height(0), [2, 3, 5, 9, 12, 18][game::ship("shipSize", 0)]);
        run(1);
    }
    assert_eq(sizes.extract(0, 4), [0, 1, 2, 3]);
    assert_eq(sizes.extract(-4), [3, 2, 1, 0]);
    assert(vectors.len() >= 4);
    assert_eq(peek("fleet"), 99);
}

fn test_three_ships_are_seen_at_once_and_all_99_are_accounted_for() {
    game::begin(1, 3);
    let crowded = 0;
    for now in 0..900 {
        run_until("CockpitInterrupt");
        let flying = [0, 1, 2].filter(|n| game::ship("shipState", n) != 0);
        assert_eq(peek("reserve") + flying.len(), 99);
        if now % 30 == 0 && [0, 1, 2].all(|n| height(n) > 0) {
            crowded += 1;
        }
        run(1);
    }
    assert(crowded >= 15);
}

fn test_the_speed_sets_their_pace() {
    for speed in 1..=3 {
        let pace = addr(`SPEED${speed}_PACE`);
        assert_near(watch(1, speed, 900).pace, pace, pace / 10);
    }
}

fn test_the_level_sets_how_often_they_fire() {
    let hits = [1, 2, 3].map(|level| watch(level, 1, 3000).hits);
    print(`hits in 50 seconds: ${hits}`);
    assert(hits[0] > 0 && 3 * hits[0] < 2 * hits[1] && 3 * hits[1] < 2 * hits[2]);
    assert(hits[2] <= 3000 / addr("VOLLEY_TICKS"));
}
