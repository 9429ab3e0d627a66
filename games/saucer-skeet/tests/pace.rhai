// The manifest's budget fails any test in which a frame is late. These add that none is early.

import "lib/game" as game;

fn play_evenly(frames) {
    for n in 0..frames {
        run(1);
        assert(frame_cycles() > 3180 && frame_cycles() <= 3333);
    }
}

fn test_frames_are_even_through_a_whole_game_and_attract_mode() {
    run(1);
    play_evenly(200);
    for leg in 0..70 {
        hold(["fire up", "fire left", "up right", "fire up left", ""][leg % 5]);
        play_evenly(83);
    }
    release();
    poke("rivals", 99);
    play_evenly(1000);
    assert_eq([peek("phase"), peek("played") > 0], [addr("attract"), true]);
}

fn test_the_busiest_frames_keep_the_rate() {
    // All at once: thrust, a steered torpedo, a new leg at top speed, the gun, a tick of the clock,
    // the widest figures, and in turn a kill, a ramming and a hit by a shot.
    game::begin_alone();
    hold("up left fire switch.sense1 switch.sense2");
    run(3);
    let start = snapshot();
    for event in ["nothing", "kill", "ram", "shot"] {
        for clock in [89, 9, 1] {
            for phase in 0..16 {
                restore(start);
                poke("score", 88);
                poke("rivals", 87);
                poke("clock", clock);
                call_routine("newround");
                poke("clock", clock);
                poke("level", addr("toplevel"));
                poke("tick", phase);
                poke("count", phase * 9973);
                game::park(if event == "ram" { 0 } else { 300 }, 0);
                for name in ["legtime", "gunwait", "frames", "gait"] {
                    poke(name, 0);
                }
                game::place("torpx", if event == "kill" { 300 } else { 310 });
                game::place("torpy", if event == "kill" { 0 } else { 100 });
                game::place("shotx", 0);
                game::place("shoty", if event == "shot" { 6 } else { 200 });
                poke("shotlife", if event == "shot" || phase % 4 < 2 { 50 } else { 0 });
                play_evenly(4);
            }
        }
    }
}
