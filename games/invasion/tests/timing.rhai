import "lib/game" as game;

// The busiest game: the fastest ships firing all the time, and a shield that lasts until the last 10 are gone.
// The ticks must keep step with the frames throughout, and no picture may begin before it is ready.
fn keeps_step(tv, ticks_in_five_frames) {
    power_on(#{ tv: tv });
    game::begin(3, 3);
    poke("fleet", 10);
    poke("reserve", 10);
    let first = game::word("ticks");
    game::play(|frames| {
        poke("shield", 20);
        assert_near(game::word("ticks") - first, frames * ticks_in_five_frames / 5, 1);
    });
    assert(game::in_phase("WON"));
    game::wait_for("ENDING");
    run(10);
    assert_eq(peek("lateFrames"), 0);
}

fn test_no_frame_is_dropped_on_ntsc() {
    keeps_step("ntsc", 5);
}

fn test_no_frame_is_dropped_on_pal_and_the_pace_is_the_same() {
    keeps_step("pal", 6);
}

fn test_a_late_picture_would_be_counted() {
    game::begin(1, 1);
    run_until("FrameReady");
    poke("drawn", 1);
    run_until("MainLoop");
    assert_eq(peek("lateFrames"), 1);
    poke("lateFrames", 0);
}
