import "lib/game" as game;

fn end_the_round_at(ours, theirs) {
    game::begin_alone();
    poke("score", ours);
    poke("rivals", theirs);
    poke("clock", 1);
    run_until("frames == 0");
    run(1);
}

fn test_attract_mode_shows_the_title_and_waits_for_fire() {
    run(30);
    assert_picture("title");
    hold("left up");
    run(600);
    assert_eq(peek("phase"), addr("attract"));
    assert(!game::lit(1));
    press("fire");
    assert_eq([peek("phase"), peek("clock")], [addr("playing"), 99]);
}

fn test_a_round_lasts_99_seconds() {
    game::begin_alone();
    let began = cycles();
    run_until("phase != 1", 7000);
    assert_near((cycles() - began) * 0.000005, 99, 1.2);
}

fn test_a_lead_earns_extended_play_against_quicker_saucers() {
    end_the_round_at(5, 4);
    assert_eq([peek("phase"), peek("clock"), peek("level")], [addr("playing"), 99, 1]);
    assert_eq([peek("score"), peek("rivals")], [5, 5]);
    assert_eq(peek("gunrate"), peek("reload") - peek("hurry"));
    run_until("away == 0 && gait == 0");
    assert_near(hypot(game::at("ufodx"), game::at("ufody")), 2, 0.03);
}

fn test_a_tie_or_a_loss_ends_the_game_with_a_last_spin() {
    for theirs in [7, 8] {
        power_on();
        end_the_round_at(7, theirs);
        assert_eq(peek("phase"), addr("over"));
        hold("fire");
        run(100);
        assert_eq(peek("phase"), addr("over"), "fire does not cut the spin short");
        run(60);
        assert_eq(peek("phase"), addr("attract"), "nor does it skip the result");
        release();
        run(1);
        press("fire");
        assert_eq(peek("phase"), addr("playing"));
    }
}

fn test_a_gun_tuned_to_be_quick_never_stops_firing() {
    poke("reload", 5);
    end_the_round_at(5, 4);
    assert_eq(peek("gunrate"), 0);
    run_until("shotlife > 0", 200);
}

fn test_the_best_score_outlasts_a_worse_game() {
    end_the_round_at(12, 20);
    run_until("phase == 0");
    end_the_round_at(3, 20);
    assert_eq(peek("best"), 12);
}

fn test_every_number_shows_its_own_figures() {
    run(1);
    let glyphs = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    for number in 0..100 {
        set_reg("io", addr("ourdigits"));
        call_routine("figures", number);
        assert_eq(peek(addr("ourdigits") + 1), addr(if number < 10 { "blank" } else { glyphs[number / 10] }));
        assert_eq(peek(addr("ourdigits") + 3), addr(glyphs[number % 10]));
    }
}

fn test_scores_stop_at_99() {
    game::begin_with_saucer(0, 0);
    poke("score", 99);
    poke("rivals", 99);
    run_until("wreck > 0", 1);
    assert_eq([peek("score"), peek("rivals")], [99, 99]);
}
