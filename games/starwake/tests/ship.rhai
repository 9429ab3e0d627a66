import "lib/game" as game;
game::await_scene("RunTitle");

fn fly(craft) {
    game::start(0, "MEDIUM", craft);
    game::calm();
}

fn give(kind, age) {
    let at = addr("capsule");
    game::set(at, "KIND", addr(kind));
    game::set(at, "POS_X", shipX);
    game::set(at, "POS_Y", shipY);
    game::set(at, "AGE", age);
    run(1);
}

fn ram() {
    poke("grace", 0);
    game::enemy(0, "DART", shipX, shipY);
    run(1);
}

fn test_the_ships_have_their_own_speeds() {
    for (sixteenths, craft) in [32, 46, 23] {
        fly(craft);
        hold("left up");
        run(16);
        release();
        assert_eq([128 - shipX, 172 - shipY], [sixteenths, sixteenths]);
    }
}

fn test_capsules_choose_the_weapon_and_raise_it_to_the_third_level() {
    fly(0);
    for volley in [1, 2, 3, 3] {
        game::tap("fire");
        assert_eq(game::count("shots", 6), volley);
        run(26);
        give("ARMS", 0);
    }
    give("ARMS", 64);
    for (harm, level) in [2, 3, 4] {
        poke("power", level);
        game::tap("fire2");
        assert_eq(game::get(addr("shots"), "ENERGY"), harm);
        run(26);
    }
    give("LIFE", 0);
    assert_eq(lives, 4);
}

fn test_the_secret_ships_hit_what_the_others_miss() {
    for it in [[0, 178, 0], [3, 178, 0x10], [0, 142, 0], [4, 142, 0x10]] {
        fly(it[0]);
        game::enemy(0, "DUD", it[1], 30);
        game::tap("fire");
        run(45);
        assert_eq(score, it[2]);
    }
}

fn test_a_shield_takes_one_hit_and_a_lost_ship_costs_a_level() {
    fly(0);
    give("ARMOUR", 0);
    give("ARMS", 0);
    ram();
    assert_eq([shield, lives, power], [0, 3, 1]);
    ram();
    assert_eq([lives, power], [2, 0]);
    run(91);
    assert(ship == 1 && grace > 100);
}

fn test_the_last_ship_ends_the_game_and_the_high_score_stays() {
    game::start(0, "MEDIUM", 0);
    poke("lives", 1);
    ram();
    run(95);
    assert(game::row(10).contains("GAME OVER"));
    game::poke_word("timer", 415);
    game::await_scene("RunTitle");
    assert(game::row(23).contains("HI 0000050"));
}

fn test_star_pauses_in_silence() {
    game::start(0, "MEDIUM", 0);
    game::tap("key.star");
    let before = timer;
    hold("left");
    run(30);
    assert_eq([shipX, timer], [128, before]);
    assert(game::row(23).contains("PAUSED") && loudness() < 0.01);
    game::tap("key.star");
    assert(shipX < 128);
}

fn test_hash_mutes_the_music_but_not_the_effects() {
    for fitted in ["on", "off"] {
        power_on(#{ sgm: fitted });
        game::await_scene("RunTitle");
        fly(0);
        game::tap("key.hash");
        run(30);
        let hush = loudness();
        game::tap("fire");
        assert(hush < 0.01 && loudness() > 0.02, `${hush} and ${loudness()}`);
    }
}
