import "lib/game" as game;
game::await_scene("RunTitle");

fn test_the_stick_chooses_a_ship_and_a_difficulty_and_fire_starts() {
    run(20);
    assert(loudness() > 0);
    for control in ["left", "up"] { game::tap(control); }
    assert(game::row(17).contains("BASTION") && game::row(19).contains("HARD"));
    game::tap("fire");
    game::await_scene("Play");
    assert_eq([shipType, difficulty, lives, shield], [2, 2, 3, 1]);
    assert(game::row(10).contains("STAGE 1"));
}

fn test_the_keypad_has_the_secret_ships() {
    game::tap("key.7");
    assert(game::row(17).contains("WISP"));
    game::tap("key.9");
    assert(game::row(17).contains("NOVA"));
    assert_eq(shipsOffered, 5);
}

fn test_attract_mode_alternates_self_play_in_another_ship_with_information() {
    let flown = [];
    for routine in ["Play", "RunInfo", "Play"] {
        game::poke_word("timer", 40 * 60 - 10);
        run(8);
        assert_eq(game::word("scene"), addr("RunTitle"));
        game::await_scene(routine);
        if routine == "Play" {
            flown.push(shipType);
            run_until("score > 0", 600);
            assert_eq(best, 0, "self-play sets no record");
        } else {
            assert(game::row(13).contains("BEAMER"));
        }
        game::tap("fire");
        game::await_scene("RunTitle");
    }
    assert_eq(flown, [0, 1]);
}

fn test_there_are_seven_endings() {
    let endings = [["EASY", 1, "THE STAR"], ["MEDIUM", 1, "THE CITADEL"], ["HARD", 0, "KESTREL"], ["HARD", 1, "NEEDLE"],
                   ["HARD", 2, "BASTION"], ["HARD", 3, "WISP"], ["HARD", 4, "NOVA"]];
    for (it, number) in endings {
        poke("shipsOffered", 3);
        game::start(4, it[0], it[1]);
        poke("phase", addr("DEPARTURE"));
        game::poke_word("timer", 219);
        game::await_scene("RunEnding");
        run(48);
        assert_eq(ending, number);
        assert(game::row(17).contains(it[2]), game::row(17));
        assert_eq(shipsOffered, min(4 + number, 5));
    }
    run(420);
    assert(game::row(21).contains("IT IS MORNING.") && game::row(23).contains("THE END"));
    assert_eq([ship, aura], [0, 0], "Nova is in the sun");
    game::tap("fire");
    game::await_scene("RunTitle");
}
