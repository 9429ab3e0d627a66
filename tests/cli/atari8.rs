//! What is particular to the Atari 8-bit on the command line.

use serde_json::json;

use crate::{Desk, desk_with};

const PROGRAM: &str = "\tprocessor 6502
\tinclude \"atari.h\"
mark = $600
\torg $2000
Start\tlda #42
\tsta mark
Spin\tjmp Spin
";

fn mark_after(desk: &Desk, run: &str) -> serde_json::Value {
    desk.json(0, &format!("check {run} --frames 60 --print peek(0x600)"))["values"]["peek(0x600)"].take()
}

#[test]
fn a_source_builds_to_an_executable_a_disk_and_a_tape_that_all_boot() {
    let desk = desk_with("GAME.ASM", &PROGRAM.replace('\n', "\r\n"));
    for (image, start) in [("a.xex", &b"\xff\xff\x00\x20"[..]), ("b.ATR", b"\x96\x02"), ("c.Cas", b"FUJI")] {
        desk.json(0, &format!("build GAME.ASM -o {image}"));
        assert!(desk.read(image).starts_with(start), "{image}");
        assert_eq!(mark_after(&desk, image), 42, "{image}");
    }
    desk.json(0, "build GAME.ASM -o AUTORUN.SYS");
    assert_eq!(desk.read("AUTORUN.SYS"), desk.read("a.xex"));
    assert!(desk.run("build GAME.ASM -o a.rim").stderr.contains(".xex"));
}

#[test]
fn invasion_boots_from_each_of_its_images() {
    let desk = Desk::new();
    for image in ["a.xex", "b.atr", "c.cas"] {
        desk.json(0, &format!("build invasion -o {image}"));
        let report = desk.json(0, &format!("check {image} --frames 400 --print peek(0x22F)"));
        // The game has turned on the players and missiles, which the operating system leaves off.
        assert_ne!(report["values"]["peek(0x22F)"].as_u64().unwrap() & 0x0c, 0, "{image}");
    }
}

#[test]
fn a_source_with_a_cartridges_vectors_builds_to_one() {
    let vectors = "Init\trts\n\torg $BFFA\n\t.word Start\n\t.byte 0, 4\n\t.word Init\n";
    let desk = desk_with("a.asm", &(PROGRAM.replace("$2000", "$A000") + vectors));
    let image = desk.json(0, "build a.asm")["image"].take();
    assert!(desk.read(image.as_str().unwrap()).starts_with(b"CART\0\0\0\x01"));
    desk.json(0, "build a.asm -o a.rom");
    assert_eq!([mark_after(&desk, "build/a.car"), mark_after(&desk, "a.rom")], [42, 42]);
}

#[test]
fn a_program_where_the_boot_loader_lies_is_refused_and_the_last_disk_kept() {
    let desk = desk_with("a.asm", &PROGRAM.replace("$2000", "$0780"));
    desk.write("a.atr", "the last good one");
    let reply = desk.run("build a.asm -o a.atr");
    assert!(reply.status == 2 && reply.stderr.contains("$0700-$07FF"), "{}", reply.stderr);
    assert_eq!(desk.text("a.atr"), "the last good one");
}

#[test]
fn a_call_that_our_firmware_lacks_names_its_line_and_the_users_own_firmware_is_taken() {
    let desk = desk_with("a.asm", &PROGRAM.replace("sta mark", "jsr $D9AA"));
    let finding = desk.json(1, "check a.asm --frames 30")["findings"][0].take();
    assert_eq!((&finding["rule"], &finding["line"]), (&json!("hang"), &json!(6)));
    assert!(["$D9AA", "--firmware"].iter().all(|word| finding["message"].as_str().unwrap().contains(word)));

    // lda #7, sta $600, and round again.
    let mut rom = vec![0xa9, 7, 0x8d, 0x00, 0x06, 0x4c, 0x00, 0xc0];
    rom.resize(0x3ffc, 0);
    desk.write("os.rom", [rom, vec![0x00, 0xc0, 0, 0]].concat());
    assert_eq!(mark_after(&desk, "a.asm --firmware os.rom"), 7);
    let reply = desk.run("run a.asm --frames 1 --firmware a.asm");
    assert!(reply.status == 2 && reply.stderr.contains("16384"), "{}", reply.stderr);
}
