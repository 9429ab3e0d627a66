import "lib/game" as game;

// The largest sample in the next frames.
fn loudest(frames) {
    let most = 0;
    for n in 0..frames {
        run(1);
        most = max(most, loudness());
    }
    most
}

fn test_the_title_has_a_tune_that_ends() {
    assert(loudest(60) > 2000);
    run_until("nextNote == 0", 400);
    run(30);
    assert_eq(loudest(60), 0);
}

fn test_flight_is_silent_and_each_kind_of_bounce_is_heard() {
    game::begin();
    for shot in [[80, 145, ""], [10, 100, "left"], [80, 66, "up"]] {
        game::launch(0, 80, 80, "", 7);
        run(40);
        game::launch(0, shot[0] + 2, shot[1], shot[2], 4);
        assert_eq(loudest(2), 0);
        assert(loudest(10) > 2000, `${shot}`);
    }
}

// A note's low five bits are its divider, less one.
fn test_a_chain_climbs_the_pentatonic_scale_in_tune() {
    for (semitones, link) in [0, 2, 4, 7, 9, 12, 16, 19, 21] {
        let note = peek_note(link);
        let hertz = 3579545.0 / 114 / 2 / (note % 32 + 1);
        assert_near(1200 * ln(hertz / 523.25) / ln(2.0), 100 * semitones, 20);
    }
}

fn peek_note(link) {
    run_until("PlaySounds");
    peek(addr("BrickSounds") + link * addr("BRICK_SOUND_SIZE") + 1)
}
