// The manifest's budget fails any test in which a frame takes over a thirtieth of a second. These add that none is early.

import "lib/game" as game;

fn run_evenly() {
    run(1);
    assert(frame_cycles() > 6150);
}

// How many frames the game lasts, up to a limit.
fn play(limit, keys) {
    for n in 0..limit {
        if peek("phase") != addr("playing") {
            return n;
        }
        hold(keys.call());
        run_evenly();
    }
    limit
}

fn test_a_defender_outlasts_an_idle_player_three_times_over() {
    run(1);
    press("fire");
    let start = snapshot();
    let idle = play(4000, || "");
    assert(idle < 2500);
    restore(start);
    assert_eq(play(3 * idle, || game::defend("tank1", "")), 3 * idle);
    assert(peek("stock") >= 4 && peek("bonus") >= 2);
}

fn test_a_whole_two_player_game_breaks_no_rule() {
    run(1);
    press("fire p2.fire");
    play(2500, || game::defend("tank1", "") + game::defend("tank2", "p2."));
    assert(peek("bonus") >= 1);
    // Then they tire, and only mill about.
    let moves = ["up left fire p2.up", "up p2.right p2.fire", "right p2.up p2.left", "up p2.up"];
    play(8000, || moves[frame / 37 % 4]);
    assert_eq([peek("phase"), peek("stock")], [addr("over"), 0]);
    release();
    run_until(|| peek("phase") == addr("attract"), 160);
}

fn test_two_tanks_three_pirates_and_eight_cells_are_all_drawn_in_every_frame() {
    game::begin("fire p2.fire");
    game::wave(11);
    game::stage("tank1", "drive", -330, -330, 0);
    game::stage("tank2", "drive", 330, -330, 0);
    for n in 1..=3 {
        game::stage(`thief${n}`, "choose", 200 * n - 400, 450, 180);
    }
    hold("up left fire p2.up p2.right p2.fire");
    for n in 0..30 {
        run_evenly();
        let lit = |intensity| points().filter(|dot| dot.intensity == intensity).len();
        assert_eq([lit.call(2), lit.call(1)], [19 + 20, 3 * 16]);
        assert_eq(game::dots_near(0, 0, 80).filter(|dot| dot.intensity == 0).len(), 8 * 12);
    }
}

fn test_the_busiest_frames_keep_the_rate() {
    // Both tanks turn, drive and fire all their shells, at three of the costliest pirates, one with its laser lit.
    game::begin("fire p2.fire");
    poke("bonus", 9);
    poke("score", 8880);
    game::wave(11);
    let start = snapshot();
    for state in ["choose", "seek", "chase", "flee", "tow"] {
        for gap in [20, 45, 110, 300] {
            restore(start);
            game::stage("tank1", "drive", -200, -400, 0);
            game::stage("tank2", "drive", 200, -400, 0);
            for tap in 0..3 {
                press("fire p2.fire");
                press("p2.fire");
                run(1);
            }
            for n in 0..3 {
                let name = `thief${n + 1}`;
                game::stage(name, state, [-200, 200, -185][n], gap - 400, 180);
                poke(addr(name) + 5, addr("fuelx") + n);
            }
            poke("watch", addr("thief1"));
            poke("beam", 21);
            hold("up left fire p2.up p2.right p2.fire");
            for n in 0..12 {
                run_evenly();
            }
            release();
        }
    }
}
