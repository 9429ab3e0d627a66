//! What is particular to the Atari 2600 on the command line.

use serde_json::json;

use crate::{Desk, desk_with};

/// Frames of `LINES` lines, counted in `count`.
const FRAMES: &str = "\tprocessor 6502
\tinclude \"vcs.h\"
\tinclude \"macro.h\"
LINES = 262
count = $80
\torg $F000
Start\tCLEAN_START
Frame\tVERTICAL_SYNC
\tinc count
\tldx #LINES/2-2
Line\tsta WSYNC
\tsta WSYNC
\tstx COLUBK
\tdex
\tbne Line
\tjmp Frame
\torg $FFFC
\t.word Start, Start
";

fn png_size(bytes: &[u8]) -> [u32; 2] {
    [16, 20].map(|at| u32::from_be_bytes(bytes[at..at + 4].try_into().unwrap()))
}

#[test]
fn a_source_or_an_image_tells_its_machine_whatever_the_case_of_its_extension() {
    let desk = desk_with("GAME.ASM", &FRAMES.replace('\n', "\r\n"));
    for image in ["a.a26", "b.BIN", "c.4K"] {
        desk.json(0, &format!("build GAME.ASM -o {image}"));
        assert_eq!(desk.read(image).len(), 4096);
        let report = desk.json(0, &format!("check {image} --frames 20 --print count"));
        // The first frame ends at the first sync, before anything is counted.
        assert_eq!(report["values"]["count"], 19, "{image}");
    }
    assert!(desk.run("build GAME.ASM -o a.rim").stderr.contains(".a26"));
}

#[test]
fn the_television_is_told_from_the_frames_unless_it_is_named() {
    let desk = desk_with("a.asm", FRAMES);
    for (flags, height) in
        [("", 228), ("-D LINES=312", 274), ("--tv pal", 274), ("-D LINES=312 --tv ntsc", 228)]
    {
        desk.json(0, &format!("run a.asm --frames 5 --native --screenshot a.png {flags}"));
        assert_eq!(png_size(&desk.read("a.png")), [160, height], "{flags}");
    }
}

#[test]
fn a_finding_names_the_source_line_of_a_source_and_of_its_image() {
    let desk = desk_with("a.asm", &FRAMES.replace("stx COLUBK", "lda 13\n\tsta COLUBK"));
    desk.json(0, "build a.asm");
    for target in ["a.asm", "build/a.a26"] {
        let findings = &desk.json(1, &format!("check {target} --frames 5"))["findings"];
        assert_eq!((&findings[0]["rule"], &findings[0]["line"]), (&json!("undriven-read"), &json!(13)));
        assert_eq!(findings.as_array().unwrap().len(), 1);
    }
}

#[test]
fn a_header_beside_the_source_wins_over_one_on_the_path_and_that_over_ours() {
    let desk = desk_with("a.asm", "\tprocessor 6502\n\tinclude \"vcs.h\"\n\torg $F800\n\tds 2048, WSYNC\n");
    let first_byte = |flags: &str| {
        desk.json(0, &format!("build a.asm -o a.a26 {flags}"));
        desk.read("a.a26")[0]
    };
    desk.write("headers/vcs.h", "WSYNC = 7\n");
    assert_eq!([first_byte(""), first_byte("-I headers")], [2, 7]);
    desk.write("vcs.h", "WSYNC = 9\n");
    assert_eq!(first_byte("-I headers"), 9);
}

#[test]
fn an_image_that_cannot_be_run_is_refused_with_the_cause() {
    let desk = Desk::new();
    let mut arm = vec![0; 32 << 10];
    arm[..8].copy_from_slice(b"DPC+DPC+");
    for (name, image, flags, cause) in [
        ("arm.bin", arm, "", "not supported"),
        ("dpc.a26", vec![0; 10 << 10], "", "not supported"),
        ("empty.a26", vec![], "", "0 bytes"),
        ("odd.a26", vec![0; 5000], "", "5000 bytes"),
        ("small.f6", vec![0; 4096], "", "no F6 cartridge"),
        ("plain.a26", vec![0; 4096], "--cart E0", "no E0 cartridge"),
    ] {
        desk.write(name, image);
        let reply = desk.run(&format!("run {name} --frames 1 {flags}"));
        assert!(reply.status == 2 && reply.stderr.contains(name), "{name}: {}", reply.stderr);
        assert!(reply.stderr.contains(cause), "{name}: {}", reply.stderr);
    }
}

#[test]
fn gen_writes_an_include_and_a_wall_that_cannot_fit_leaves_the_last_one() {
    let wall = |row: &str| format!("a = $36, b = $56\nwall One\n|{}|\n|{row}|\n", "aaaabbbb".repeat(6));
    let desk = desk_with("walls.txt", &wall(&"aaaaaabbbbbb".repeat(4)));
    assert_eq!(desk.json(0, "gen bricks walls.txt")["output"], "walls.inc");
    let good = desk.read("walls.inc");
    desk.write("walls.txt", wall(&format!("aaaab{}", "a".repeat(43))));
    let reply = desk.run("gen bricks walls.txt");
    assert_eq!(reply.status, 2);
    for part in ["walls.txt:4", "row 2", "brick 2"] {
        assert!(reply.stderr.contains(part), "{}", reply.stderr);
    }
    assert_eq!(desk.read("walls.inc"), good);
}

#[test]
fn a_lone_source_that_is_no_whole_cartridge_is_built_with_a_warning() {
    let desk = desk_with("part.asm", "\tprocessor 6502\n\torg $F800\n\tlda #1\n\trts\n");
    let reply = desk.run("build part.asm -o part.bin");
    assert!(reply.status == 0 && reply.stderr.contains("3 bytes"), "{}", reply.stderr);
    assert_eq!(desk.read("part.bin"), [0xa9, 1, 0x60]);
}

#[test]
fn a_source_that_makes_no_cartridge_is_told_what_it_lacks() {
    let desk = Desk::new();
    desk.run("new vcs game");
    let source = desk.text("game/main.asm");
    let without_vectors = source[..source.find("org $FFF").unwrap()].to_owned();
    for (text, advice) in [(source.replace("seg.u", "seg"), "`seg.u`"), (without_vectors, "its vectors")] {
        desk.write("game/main.asm", text);
        let reply = desk.run("build game");
        assert!(reply.status == 2 && reply.stderr.contains(advice), "{}", reply.stderr);
    }
}
