import "lib/game" as game;

game::empty_battle();

fn readout() {
    run(3);
    game::text(addr("Readout"), 20)
}

fn test_a_kill_adds_one_to_the_shield_and_takes_one_from_the_fleet() {
    game::park(0, 80, 96);
    game::tap("fire");
    assert_eq(readout(), "SHIELD 21   FLEET 98");
}

fn test_one_shot_takes_every_ship_under_the_crosshair_and_no_other() {
    game::park(0, 80 - 9, 96 + 11);
    game::park(1, 80 + 9, 96 - 11);
    game::park(2, 80 + 10, 96);
    game::tap("fire");
    assert_eq(readout(), "SHIELD 22   FLEET 97");
    assert_eq(game::ship("shipState", 2), addr("DARTING"));
}

fn test_a_hit_takes_two_and_zero_is_survived() {
    poke("shield", 4);
    game::take_hit();
    assert_eq(readout(), "SHIELD  2   FLEET 99");
    game::take_hit();
    assert_eq(readout(), "SHIELD  0   FLEET 99");
    assert(game::in_phase("BATTLE"));
}

fn test_killing_a_charging_ship_stops_its_shot() {
    game::park(0, 80, 96);
    poke("shipCharge", 6);
    game::tap("fire");
    run(60);
    assert_eq(peek("shield"), 21);
}

fn test_below_zero_is_lost_and_the_ending_counts_the_repelled() {
    poke("fleet", 62);
    poke("shots", 74);
    poke("shield", 1);
    game::take_hit();
    assert(game::in_phase("LOST"));
    game::wait_for("ENDING");
    game::assert_sign(30, "HAS FALLEN");
    game::assert_sign(62, "37 REPELLED");
    game::assert_sign(addr("RANK_LINE"), "CADET");
    assert_eq(game::text(addr("digits"), 3), " 50", "the aim");
}

fn test_the_last_kill_wins_and_is_remembered_for_its_level_and_speed() {
    poke("level", 2);
    poke("speed", 3);
    poke("fleet", 1);
    poke("shield", 118);
    game::park(0, 80, 96);
    game::tap("fire");
    assert_eq(readout(), "SHIELD 119  FLEET  0");
    game::wait_for("ENDING");
    game::assert_sign(30, "IS SAFE!");
    game::assert_sign(62, "99 REPELLED");
    game::assert_sign(addr("RANK_LINE"), "CAPTAIN");       // 99 * 4 points / 80
    assert_eq([peek(addr("best") + 5), peek("best")], [99, 0]);

    game::tap("fire");
    assert(game::in_phase("ENDING"), "a player who is still firing would miss it");
    run(addr("DEAF_TICKS"));
    game::tap("fire");
    assert(game::in_phase("TITLE"));
}

fn test_start_pauses_and_option_gives_up() {
    game::park(0, 40, 40);
    poke("shipCharge", 30);
    game::tap("start");
    hold("left fire");
    run(200);
    assert_eq([peek("shield"), peek("sightX"), peek("shots"), loudness()], [20, 80, 0, 0]);
    assert_eq(game::text(addr("Dashboard") + 7, 6), "PAUSED");
    game::tap("start");
    run(40);
    assert_eq(peek("shield"), 18);
    game::tap("option");
    game::wait_for("TITLE");
    assert_eq(peek("speed"), 1);
}
