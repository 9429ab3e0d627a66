import "lib/game" as game;

// The number that a sign shows, given the place of its last figure.
fn shown(last, figures) {
    let glyphs = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"].map(|it| addr(it));
    let number = 0;
    for n in range(figures - 1, -1, -1) {
        let glyph = peek(addr(last) + 1 - 2 * n);
        number = number * 10 + max(0, glyphs.index_of(glyph));
    }
    number
}

fn ram_a_pirate() {
    game::stage("tank1", "drive", -300, 0, 0);
    game::target("thief1", -300, 10);
    run(2);
}

fn end_the_game() {
    game::clear_field();
    poke("stock", 1);
    game::stage("thief1", "tow", 530, 0, 90);
    poke(addr("thief1") + 5, addr("fuelx"));
    poke("fuelx", 491 * 128);
    run_until(|| peek("phase") == addr("over"), 3);
}

fn test_attract_mode_raids_in_silence_with_no_tank_and_starts_over() {
    run(60);
    assert_picture("title");
    assert_eq([game::pirates().len(), peek("tank1"), peek("tank2")], [3, 0, 0]);
    run_until(|| { assert_eq(loudness(), 0); peek("stock") < 8 });
    run_until("stock == 8");
    assert_eq([peek("phase"), peek("score")], [addr("attract"), 0]);
}

fn test_after_the_sixth_kind_the_bonus_rises_and_the_first_comes_back_faster() {
    game::begin("fire");
    let first_speed = peek("speed");
    game::wave(11);
    for name in game::pirates() {
        poke(name, 0);
    }
    run(2);
    assert_eq([peek("notice"), shown("newbonus", 2), shown("extraend", 2)], [addr("raised"), 10, 10]);
    run_until("raiding != 0", 80);
    assert_eq(peek("speed"), first_speed + 64);
    ram_a_pirate();
    assert_eq(shown("scoreend", 5), 10 + 10);
}

fn test_the_score_carries_and_stops_at_99990() {
    game::begin("fire");
    for pair in [[9, 100], [1233, 12340], [9999, 99990]] {
        poke("score", pair[0]);
        ram_a_pirate();
        assert_eq(shown("scoreend", 5), pair[1]);
    }
}

fn test_the_game_ends_with_the_last_cell_and_keeps_the_best_score() {
    run(1);
    for scores in [[123, 1240], [45, 1240], [200, 2010]] {
        game::begin("fire");
        assert_eq([peek("score"), shown("scoreend", 5), peek("stock")], [0, 0, 8]);
        poke("score", scores[0]);
        ram_a_pirate();
        end_the_game();
        assert_eq(shown("bestend", 5), scores[1]);
        press("fire");
        assert_eq(peek("notice"), addr("gameover"), "a late shot starts no game");
        run(50);
    }
    run_until(|| peek("phase") == addr("attract"), 110);
    run(1);
    assert_eq(peek("remark"), addr("topscore"));
}
