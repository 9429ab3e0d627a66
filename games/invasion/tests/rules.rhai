import "lib/game" as game;

game::empty_battle();
poke("shield", 20);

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
    game::finish();
    game::assert_sign("VERDICT", "HAS FALLEN");
    game::assert_sign("COUNT", "37 REPELLED");
    game::assert_sign("RANK", "RANK: CADET");
    game::assert_sign("AIM", "AIM    50%");
}

fn test_the_last_kill_wins_and_is_remembered_for_its_level_and_speed() {
    poke("level", 2);
    poke("speed", 3);
    poke("fleet", 1);
    poke("shield", 118);
    poke("minutes", 2);
    poke("seconds", 7);
    game::park(0, 80, 96);
    game::tap("fire");
    assert_eq(readout(), "SHIELD 119  FLEET  0");
    game::finish();
    game::assert_sign("VERDICT", "IS SAFE!");
    game::assert_sign("COUNT", "99 REPELLED");
    game::assert_sign("RANK", "RANK: CAPTAIN");       // 99 * 4 points / 80
    game::assert_sign("TIME", "TIME  2:07");
    game::assert_sign("RECORD", "NEW RECORD");

    game::tap("fire");
    assert(game::in_phase("ENDING"), "a player who is still firing would miss it");
    run(addr("DEAF_TICKS"));
    game::tap("fire");
    game::wait_for("TITLE");
    game::assert_sign("BEST", "BEST  2:07");
    game::tap("up");
    game::assert_sign("BEST", "BEST     0");
}

fn test_the_last_kill_wins_though_a_fatal_bolt_is_about_to_land() {
    poke("fleet", 1);
    poke("shield", 0);
    game::park(0, 80, 96);
    run_until("Frame");
    poke("bolt", 1);
    poke("held", addr("KEY_FIRE"));
    call_routine("BattleTick");
    assert(game::in_phase("WON"));
}

fn test_a_record_is_more_repelled_or_a_quicker_win() {
    run_until("Frame");
    let games = [
        [0, 0, 9, false], [40, 0, 50, true], [40, 0, 30, false], [39, 0, 10, false],
        [99, 2, 10, true], [99, 2, 10, false], [99, 3, 0, false], [99, 1, 59, true], [98, 0, 30, false],
    ];
    let best = [0, 0, 0];
    for it in games {
        poke("repelled", it[0]);
        poke("fleet", 99 - it[0]);
        poke("minutes", it[1]);
        poke("seconds", it[2]);
        call_routine("KeepRecord");
        if it[3] {
            best = it.extract(0, 3);
        }
        assert_eq([peek("bestCount"), peek("bestMinutes"), peek("bestSeconds")], best);
    }
}

fn test_the_clock_stops_at_9_59() {
    poke("minutes", 8);
    poke("seconds", 59);
    game::simulate(60, |tick| ());
    assert_eq([peek("minutes"), peek("seconds")], [9, 0]);
    poke("seconds", 58);
    for tick in 0..180 {
        call_routine("RunClock");
    }
    assert_eq([peek("minutes"), peek("seconds")], [9, 59]);
}

fn test_start_pauses_and_option_gives_up() {
    game::park(0, 40, 40);
    poke("shipCharge", 30);
    game::tap("start");
    hold("left fire");
    run(60);
    assert_eq([peek("shield"), peek("sightX"), peek("shots"), loudness()], [20, 80, 0, 0]);
    assert_eq(game::text(addr("Dashboard") + 7, 6), "PAUSED");
    game::tap("start");
    run(40);
    assert_eq(peek("shield"), 18);
    game::tap("option");
    game::wait_for("TITLE");
    assert_eq(peek("speed"), 1);
}
