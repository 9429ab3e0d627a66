import "lib/game" as game;

fn loudest(frames) {
    let most = 0;
    for now in 0..frames {
        run(1);
        most = max(most, loudness());
    }
    most
}

// A battle with the beat and the launch's noise stopped.
fn hush() {
    game::empty_battle();
    poke(addr("tune") + 2 * addr("BEAT_VOICE") + 1, 0);
    poke(addr("tune") + 2 * addr("BLAST_VOICE") + 1, 0);
    run_until(|| loudness() == 0, 60);
}

fn test_the_title_tunes_four_voices_come_round_together_after_eight_bars() {
    game::title();
    let places = || [0, 2, 4, 6].map(|x| [peek(addr("tune") + x), peek(addr("noteTicks") + x)]);
    assert(loudest(5) > 0);
    run_until("Frame");
    let first = places.call();
    for tick in 0..8 * 8 * addr("EIGHTH") {
        call_routine("PlaySounds");
    }
    assert_eq(places.call(), first);
}

fn test_the_laser_sounds_and_stops() {
    hush();
    press("fire");
    assert(loudest(10) > 0);
    run(60);
    assert_eq(loudest(5), 0);
}

fn test_an_explosion_is_louder_and_longer_than_the_laser() {
    hush();
    press("fire");
    let laser = loudest(60);
    game::park(0, 80, 96);
    press("fire");
    assert(loudest(20) > laser);
    assert(loudest(5) > 0);
    run(90);
    assert_eq(loudest(5), 0);
}

fn test_a_ship_is_heard_charging_before_it_fires() {
    hush();
    poke("level", 3);
    game::park(0, 40, 40);
    poke("shipTimer", 1);
    run_until("shipCharge != 0");
    assert(loudest(10) > 0);
    assert_eq(peek("shield"), addr("FIRST_SHIELD"));
}
