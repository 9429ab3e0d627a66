// Staging that the tests share.

fn word(name) { peek(name) + 256 * peek(addr(name) + 1) }

fn poke_word(name, value) {
    poke(name, value % 256);
    poke(addr(name) + 1, value / 256);
}

fn tap(control) {
    press(control);
    run(1);
}

// Runs until the scene whose routine this is has been loaded.
fn await_scene(routine) {
    for i in 0..60 {
        let is_lit = (peek(0x204001) & addr("VDP_DISPLAY")) != 0;
        if is_lit && word("scene") == addr(routine) && word("opener") == 0 { run(2); return; }
        run(1);
    }
    throw `${routine} did not open`;
}

fn open(opener, routine) {
    poke_word("opener", addr(opener));
    run(2);
    await_scene(routine);
}

// From the title, goes straight to a stage, counted from 0.
fn start(number, level, craft) {
    poke("stage", number);
    poke("difficulty", addr(level));
    poke("shipType", craft);
    open("OpenGame", "Play");
}

// Holds the stage at its start, with no generator running, for some 250 frames.
fn calm() { poke("phase", addr("GAME_OVER")); poke_word("timer", 0); poke_word("message", 0); }

fn await_phase(name, most) { run_until(`phase == ${addr(name)}`, most); }

// Skips the waves and most of the warning.
fn meet_boss() {
    poke("phase", addr("WARNING"));
    poke_word("timer", 195);
    poke_word("message", 0);
    for row in 0..23 { call_routine("ShortenWalls"); }
    call_routine("Hush");
    await_phase("FIGHT", 120);
    run(2);
}

fn object(list, number) { addr(list) + number * addr("OBJECT") }
fn get(at, field) { peek(at + addr(field)) }
fn set(at, field, value) { poke(at + addr(field), value); }

fn count(list, slots) {
    let busy = 0;
    for slot in 0..slots { if peek(object(list, slot)) != 0 { busy += 1; } }
    busy
}

// Makes an enemy, as MakeEnemy does.
fn enemy(slot, kind, x, y) {
    let at = object("enemies", slot);
    for field in 0..addr("OBJECT") { poke(at + field, 0); }
    let record = addr("Kinds") + 8 * (addr(kind) - 1);
    set(at, "KIND", addr(kind));
    set(at, "POS_X", x);
    set(at, "POS_Y", y);
    for field in ["SHAPE", "INK", "TRIM", "TRIM_INK", "ENERGY"] { set(at, field, get(record, "KIND_" + field)); }
    at
}

// Puts a still shot there.
fn shot(x, y, harm) {
    let at = object("shots", 5);
    for field in 0..addr("OBJECT") { poke(at + field, 0); }
    set(at, "KIND", addr("STRAIGHT"));
    set(at, "POS_X", x);
    set(at, "POS_Y", y);
    set(at, "ENERGY", harm);
    set(at, "EXTRA", 11);
}

fn strike(at, harm) {
    shot(get(at, "POS_X"), get(at, "POS_Y"), harm);
    run(2);
}

// A row of the name table. The font's names are its characters.
fn row(number) {
    let text = "";
    let glyphs = " !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_";
    for column in 0..32 {
        let name = peek(0x200000 + addr("NAME_TABLE") + 32 * number + column);
        text += if name >= 32 && name < 96 { glyphs[name - 32] } else { ' ' };
    }
    text
}
