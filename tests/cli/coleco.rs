//! What is particular to the ColecoVision on the command line.

use serde_json::json;

use crate::{Desk, desk_with};

const PROGRAM: &str = "\tinclude \"coleco.inc\"
mark\tequ $7000
\torg $8000
\tdb $55,$AA
\tdw 0,0,0,0,Start
Start:\tld sp,$7400
\tld a,42
\tld (mark),a
Spin:\tinc hl
\tjr Spin
";

/// Each switched bank has a routine at $C000, and the second reads RAM that was never written.
const MEGACART: &str = "\tinclude \"coleco.inc\"
\tMEGACART 128
\tRAM_AREA Variables,$7000,256
noise:\tds 64
\tROM_FIXED
\tdb $55,$AA
\tdw 0,0,0,0,Start
Start:\tld sp,$7400
Again:\tld a,(Sound.switch)
\tcall Sound
\tld a,(Faulty.switch)
\tcall Faulty
\tjr Again
\tROM_BANK 1
Sound:\tld a,$9F
\tout ($FF),a
\tret
\tROM_BANK 2
Faulty:\tld a,(noise)
\tout ($FF),a
\tret
";

fn mark_after(desk: &Desk, run: &str) -> serde_json::Value {
    desk.json(0, &format!("run {run} --frames 9 --print peek(0x7000)"))["values"]["peek(0x7000)"].take()
}

#[test]
fn a_source_or_an_image_tells_its_machine_even_with_a_size_and_an_extension_that_others_use() {
    let desk = desk_with("GAME.ASM", &format!("{PROGRAM}\tds $A000-$\n").replace('\n', "\r\n"));
    for image in ["a.col", "b.ROM", "c.bin"] {
        desk.json(0, &format!("build GAME.ASM -o {image}"));
        assert_eq!((desk.read(image).len(), mark_after(&desk, image)), (8192, json!(42)), "{image}");
    }
    assert!(desk.run("build GAME.ASM -o a.xex").stderr.contains(".col"));
}

#[test]
fn build_shows_how_full_each_area_is_and_a_finding_knows_its_bank() {
    let desk = desk_with("a.asm", MEGACART);
    let areas = desk.json(0, "build a.asm")["areas"].take();
    assert!(areas.as_array().unwrap().contains(&json!({ "name": "Variables", "used": 64, "size": 256 })));
    assert!(desk.run("build a.asm").stdout.contains("64 of   256 bytes ( 25%),   192 free"));
    for target in ["a.asm", "build/a.col"] {
        let finding = desk.json(1, &format!("check {target} --frames 5"))["findings"][0].take();
        let expected = [json!("uninitialized-read"), json!(19), json!(2 * 16384)];
        assert_eq!(["rule", "line", "offset"].map(|key| finding[key].clone()), expected, "{target}");
    }
}

#[test]
fn a_call_that_our_bios_lacks_is_named_and_the_users_own_bios_is_taken() {
    let desk = desk_with("a.asm", &PROGRAM.replace("ld a,42", "call $1FFA"));
    let finding = desk.json(1, "check a.asm --frames 9")["findings"][0].take();
    assert_eq!((&finding["rule"], &finding["line"]), (&json!("hang"), &json!(7)));
    assert!(["PUTOBJ", "--firmware"].iter().all(|word| finding["message"].as_str().unwrap().contains(word)));

    // ld a,7, ld ($7000),a, and round again.
    let mut rom = vec![0x3e, 7, 0x32, 0x00, 0x70, 0x18, 0xf9];
    rom.resize(8192, 0);
    desk.write("bios.rom", rom);
    assert_eq!(mark_after(&desk, "a.asm --firmware bios.rom"), 7);
}

/// Each counts its own checks of a group of calls, and ends in a jump to itself.
#[test]
fn our_bios_passes_each_cartridge_of_checks() {
    let (desk, folder) = (Desk::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/coleco_bios"));
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let sources: Vec<_> = paths.filter(|path| path.extension().is_some_and(|it| it == "asm")).collect();
    assert!(!sources.is_empty());
    for path in sources {
        let text = std::fs::read_to_string(&path).unwrap();
        let checks: u32 = text.lines().next().unwrap().trim_start_matches("; checks: ").parse().unwrap();
        let prints = "--print peek(0x7000) --print peek(0x7001)";
        let line = format!(
            "check '{}' --machine coleco --frames 150 --seed 1 --allow hang {prints}",
            path.display()
        );
        let expected = json!({ "peek(0x7000)": checks, "peek(0x7001)": 0 });
        assert_eq!(desk.json(0, &line)["values"], expected, "{}", path.display());
    }
}

#[test]
fn a_rendered_tune_has_the_pitches_of_its_score_on_either_television() {
    const PLAY: &str = "\tcall MusicInit\n\tld hl,Scale_Tune\n\tcall MusicPlay
Wait:\tin a,($BF)\n\trla\n\tcall c,MusicFrame\n\tjr Wait
MusicRam equ $7100\n\tinclude \"scale.inc\"\n";
    let desk = desk_with("a.asm", &PROGRAM.replace("Spin:", &format!("{PLAY}Spin:")));
    // Each note lasts half a second. They are so many semitones from the A of 440 Hz.
    desk.write(
        "scale.txt",
        "instrument Plain volume 15\ntune Scale tempo 120\n1: Plain a2:4 c4 f#4 a4 bb5 c6\n",
    );
    let semitones = [-24.0, -9.0, -3.0, 0.0, 13.0, 15.0];
    desk.json(0, "gen music scale.txt");
    for tv in ["ntsc", "pal"] {
        desk.json(0, &format!("run a.asm --frames 200 --tv {tv} --audio a.wav"));
        let wav = hound::WavReader::open(desk.path("a.wav")).unwrap();
        let samples: Vec<i16> = wav.into_samples().map(Result::unwrap).collect();
        for (note, semitones) in samples.chunks(24_000).zip(semitones) {
            let is_rise = |&at: &usize| note[at - 1] < 0 && note[at] >= 0;
            let rises: Vec<_> = (6_000..20_000).filter(is_rise).collect();
            let hertz = 48_000.0 * (rises.len() - 1) as f64 / (rises[rises.len() - 1] - rises[0]) as f64;
            let cents = 1200.0 * (hertz / 440.0).log2() - 100.0 * semitones;
            assert!(cents.abs() < 10.0, "{tv}: {hertz} Hz for {semitones}");
        }
    }
}
