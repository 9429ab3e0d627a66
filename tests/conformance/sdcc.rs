//! A ColecoVision program in C, built by SDCC.

use serde_json::json;

use crate::{Desk, tool};

const START_UP: &str = "\t.globl _main
\t.area _HEADER (ABS)
\t.org 0x8000
\t.db 0x55, 0xAA
\t.dw 0, 0, 0, 0, start
start:\tld sp, #0x7400
\tjp _main
";

const PROGRAM: &str = "__sfr __at 0xFF sound;
unsigned char volume;
unsigned int total;

static void fade(void) {
    sound = 0x90 | (volume & 15);
}

void main(void) {
    total = 0;
    for (unsigned char n = 1; n <= 100; n++) total += n;
    for (;;) fade();
}
";

#[test]
#[ignore = "needs sdcc"]
fn a_c_program_runs_and_a_finding_names_its_c_line() {
    let desk = Desk::new();
    desk.write("start.s", START_UP);
    desk.write("game.c", PROGRAM);
    tool(&desk, "sdasz80 -o start.s");
    tool(&desk, "sdcc -mz80 --debug -c game.c");
    tool(
        &desk,
        "sdcc -mz80 --debug --no-std-crt0 --code-loc 0x8100 --data-loc 0x7000 -o game.ihx start.rel game.rel",
    );
    tool(&desk, "makebin -s 65536 game.ihx all.bin");
    desk.write("game.col", &desk.read("all.bin")[0x8000..]);
    for symbols in ["game.noi", "game.map"] {
        let report =
            desk.json(0, &format!("run game.col --frames 9 --symbols {symbols} --print peek(\"_total\")"));
        assert_eq!(report["values"]["peek(\"_total\")"], 5050 % 256, "{symbols}");
    }
    let finding =
        desk.json(1, "check game.col --frames 9 --symbols game.cdb --allow hang")["findings"][0].take();
    let expected = [json!("uninitialized-read"), json!("game.c"), json!(6)];
    assert_eq!(["rule", "file", "line"].map(|key| finding[key].clone()), expected);
}
