import "lib/game" as game;
game::await_scene("RunTitle");

// Asks the AY itself, with OUT ($50),A, IN A,($52) and RET in the far end of the stack.
fn ay_volume() {
    let at = addr("RAM_START") + addr("RAM_SIZE") - addr("STACK");
    for (code, i) in [0xD3, 0x50, 0xDB, 0x52, 0xC9] { poke(at + i, code); }
    [8, 9, 10].reduce(|sum, register| sum + call_routine(at, register).result, 0)
}

fn shoot() {
    run(20);
    assert_eq(ay_volume(), 0);
    game::tap("fire");
}

fn test_effects_are_on_the_ay_until_hash_moves_them_to_the_sn() {
    game::start(0, "MEDIUM", 0);
    game::calm();
    for on_ay in [true, false, true] {
        shoot();
        assert_eq(ay_volume() > 0, on_ay);
        assert(loudness() > 0.02);
        game::tap("key.hash");
    }
}

fn loudest(frames) {
    let most = 0.0;
    for i in 0..frames { run(1); most = max(most, loudness()); }
    most
}

fn test_muting_outlasts_a_new_scene_and_a_pause() {
    game::tap("key.hash");
    game::start(0, "MEDIUM", 0);
    for twice in 0..2 { game::tap("key.star"); }
    run(20);
    assert(loudest(30) < 0.01);
    game::tap("key.hash");
    assert(loudest(30) > 0.02);
}

// The next tune to start is this one, and it is heard.
fn expect_tune(name) {
    run_until("MusicPlay", 200);
    assert_eq(reg("hl"), addr(name + "_Tune"), name);
    run(12);
    assert(loudest(12) > 0.02, name);
}

fn test_each_scene_has_its_tune() {
    poke("difficulty", addr("MEDIUM"));
    for number in 0..5 {
        poke("stage", number);
        game::poke_word("opener", addr("OpenGame"));
        expect_tune(`Stage${number + 1}`);
    }
    poke("phase", addr("WARNING"));
    game::poke_word("timer", 195);
    expect_tune("Boss");
    poke("lives", 0);
    poke("ship", 0);
    poke("absence", 1);
    expect_tune("GameOver");
    for name in ["Ending", "Title"] {
        game::poke_word("opener", addr("Open" + name));
        expect_tune(name);
    }
}
