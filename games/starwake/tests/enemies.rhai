import "lib/game" as game;
game::await_scene("RunTitle");

fn arena(level) {
    game::start(0, level, 0);
    game::calm();
}

fn test_easy_drops_all_spawns_but_two_and_the_others_all_but_six() {
    for it in [["EASY", 2], ["MEDIUM", 6]] {
        arena(it[0]);
        for offer in 0..8 { set_reg("c", 100); call_routine("Spawn", 0); }
        assert_eq(game::count("enemies", 6), it[1]);
    }
}

fn test_each_kind_has_a_path_of_its_own() {
    arena("MEDIUM");
    poke("grace", 255);
    let start = snapshot();
    let ends = [];
    for kind in ["DART", "SAUCER", "ROCK", "HAWK", "MINE", "SPINNER", "GUNSHIP", "BEAMER"] {
        restore(start);
        let at = game::enemy(0, kind, 70, 10);
        run(48);
        let end = [game::get(at, "POS_X"), game::get(at, "POS_Y")];
        assert(peek(at) == addr(kind) && !ends.contains(end), kind);
        ends.push(end);
    }
}

// The ship is half as far across as it is down.
fn test_easy_fires_in_eight_directions_and_medium_aims() {
    for it in [["EASY", 1.0], ["MEDIUM", 0.5]] {
        arena(it[0]);
        game::set(game::enemy(3, "GUNSHIP", 68, 52), "AGE", 47);
        run(1);
        let bullet = game::object("bullets", 3);
        let slope = 1.0 * game::get(bullet, "SPEED_X") / game::get(bullet, "SPEED_Y");
        assert(abs(slope - it[1]) < 0.05, `${slope}`);
    }
}

fn test_a_beam_between_two_pods_is_deadly() {
    arena("MEDIUM");
    game::set(game::enemy(0, "BEAMER", 104, 150), "SPEED_Y", 13);
    run_until("lives == 2", 30);
    assert_eq(enemies, addr("BEAMER"));
}

fn test_either_pod_can_be_destroyed_and_leaves_the_other_a_dud() {
    arena("MEDIUM");
    let start = snapshot();
    for it in [[40, 88], [88, 40]] {
        restore(start);
        let at = game::enemy(0, "BEAMER", 40, 60);
        game::set(at, "SPEED_Y", 13);
        for x in [88, 40] {
            run(1);
            assert_eq([game::get(at, "POS_X"), bullets], [x, addr("BEAM")]);
        }
        game::shot(it[0], 60, 2);
        run(20);
        assert_eq([peek(at), game::get(at, "POS_X"), bullets], [addr("DUD"), it[1], 0]);
    }
}

fn test_no_sprite_of_a_crowded_line_stays_hidden() {
    arena("MEDIUM");
    for slot in 0..6 { game::enemy(slot, "GUNSHIP", 40 + 30 * slot, 60); game::set(game::object("enemies", slot), "AGE", 49); }
    run(2);
    let seen = [0, 0, 0, 0, 0, 0];
    for turn in 0..12 {
        run(1);
        for slot in 0..6 { if pixel(40 + 30 * slot - 5, 41) == addr("LIGHT_BLUE") { seen[slot] += 1; } }
    }
    assert(seen.all(|it| it >= 2 && it < 12), `${seen}`);
}

fn test_every_seventh_kill_leaves_a_capsule() {
    arena("MEDIUM");
    for kill in 0..7 {
        assert_eq(capsule, 0);
        game::strike(game::enemy(0, "DART", 60, 60), 1);
    }
    assert_eq([capsule, score], [addr("ARMS"), 0x35]);
}

// With -D NAIVE_SPACING=1, the manifest's assertion on `quiet` fails this test.
fn test_the_second_stage_never_goes_quiet() {
    game::start(1, "MEDIUM", 0);
    for turn in 0..7 {
        poke("grace", 255);
        run(200);
    }
    assert(game::word("distance") > 1230 && game::word("quiet") < 107);
}

// Wherever the ship is, a bullet on easy goes straight across, straight up or down, or at 45 degrees.
fn test_easy_has_all_eight_directions_and_no_other() {
    arena("EASY");
    let gunship = game::enemy(0, "GUNSHIP", 128, 110);
    let ways = [];
    for step in 0..40 {
        let angle = step * PI() / 20;
        poke("shipX", 128 + to_int(70 * sin(angle)));
        poke("shipY", 110 + to_int(70 * cos(angle)));
        poke("bullets", 0);
        set_reg("ix", gunship);
        call_routine("Fire");
        let across = signed(game::get(addr("bullets"), "SPEED_X"));
        let down = signed(game::get(addr("bullets"), "SPEED_Y"));
        assert(across * down == 0 || abs(across) == abs(down));
        assert(across * sin(angle) + down * cos(angle) > 20, "it is towards the ship");
        if !ways.contains([across, down]) { ways.push([across, down]); }
    }
    assert_eq(ways.len(), 8);
}

fn test_six_enemies_have_a_shot_each() {
    arena("MEDIUM");
    for slot in 0..6 { game::set(game::enemy(slot, "GUNSHIP", 40 + 30 * slot, 40), "AGE", 47); }
    for frames in [1, 20] {
        run(frames);
        assert_eq([game::count("bullets", 6), game::count("bullets", 10)], [6, 6]);
    }
}

fn test_a_dud_neither_fires_nor_beams() {
    arena("HARD");
    game::enemy(0, "DUD", 60, 20);
    for turn in 0..70 {
        run(1);
        assert_eq([enemies, game::count("bullets", 10)], [addr("DUD"), 0]);
    }
}
