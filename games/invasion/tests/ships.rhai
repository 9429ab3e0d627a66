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
fn watch(level, speed, ticks) {
    poke("level", level);
    poke("speed", speed);
    poke("shield", 20);
    let hits = 0;
    let travel = 0;
    let moves = 0;
    let was = [addr("AWAY")];
    game::simulate(ticks, |tick| {
        hits += (20 - peek("shield")) / 2;
        poke("shield", 20);
        if was[0] != addr("AWAY") {
            travel += 64 * abs(peek("shipX") - was[1]) + 32 * abs(peek("shipY") - was[2]);
            moves += 1;
        }
        was = [peek("shipState"), peek("shipX"), peek("shipY")];
    });
    #{ hits: hits, pace: travel / moves }
}

// Gives what `watch` sees at each of three settings, all from the same start.
fn compare(settings, ticks) {
    game::begin(1, 1);
    let start = snapshot();
    settings.map(|it| {
        restore(start);
        watch(it[0], it[1], ticks)
    })
}

fn test_a_ship_grows_through_its_shapes_darts_about_and_recedes_to_the_reserve() {
    game::begin(1, 1);
    run_until("shipState != 0");
    run_until("Frame");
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
        call_routine("ShowSprites");
        assert_eq(height(0), [2, 3, 5, 9, 12, 18][size]);
        for tick in 0..addr("GROW_TICKS") / 2 {
            call_routine("MoveShips");
        }
    }
    assert_eq(sizes.extract(0, 4), [0, 1, 2, 3]);
    assert_eq(sizes.extract(-4), [3, 2, 1, 0]);
    assert(vectors.len() >= 4);
    assert_eq(peek("fleet"), 99);
}

fn test_three_ships_are_seen_at_once_and_all_99_are_accounted_for() {
    game::begin(1, 3);
    let crowded = 0;
    game::simulate(900, |tick| {
        let flying = [0, 1, 2].filter(|n| game::ship("shipState", n) != 0);
        assert_eq(peek("reserve") + flying.len(), 99);
        if tick % 30 == 0 {
            call_routine("ShowSprites");
            crowded += if [0, 1, 2].all(|n| height(n) > 0) { 1 } else { 0 };
        }
    });
    assert(crowded >= 15);
}

fn test_the_speed_sets_their_pace() {
    for (seen, n) in compare([[1, 1], [1, 2], [1, 3]], 600) {
        let pace = addr(`SPEED${n + 1}_PACE`);
        assert_near(seen.pace, pace, pace / 10);
    }
}

fn test_the_level_sets_how_often_they_fire() {
    let hits = compare([[1, 1], [2, 1], [3, 1]], 1800).map(|it| it.hits);
    print(`hits in 30 seconds: ${hits}`);
    assert(hits[0] > 0 && 3 * hits[0] < 2 * hits[1] && 3 * hits[1] < 2 * hits[2]);
    assert(hits[2] <= 1800 / addr("VOLLEY_TICKS"));
}
