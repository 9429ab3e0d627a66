//! The Atari 8-bit with programs that cc65 and dasm build.

use crate::{Desk, peer, reference_folder};

fn tool(desk: &Desk, line: &str) {
    let words: Vec<_> = line.split(' ').collect();
    peer(desk, words[0], &words[1..]);
}

/// The text on the operating system's screen, at the end of a run in which no rule is broken.
fn screen_after(desk: &Desk, run: &str) -> String {
    let cells = (0..40 * 24).map(|cell| format!("peek(peek(88)+256*peek(89)+{cell})"));
    let prints: String = cells.flat_map(|cell| [" --print ".into(), cell]).collect();
    let report = desk.json(0, &format!("check {run}{prints}"));
    let codes =
        report["values"].as_object().unwrap().values().map(|code| code.as_u64().unwrap() as u8 & 0x7f);
    codes.map(|code| char::from(if code < 0x40 { code + 0x20 } else { code })).collect()
}

#[test]
#[ignore = "needs cc65"]
fn cc65s_samples_run_on_our_operating_system() {
    let desk = Desk::new();
    desk.write("keys.replay", "beamrace-replay 1\n60 key.space\n64\n");
    for (sample, input, text) in [("hello", "", "Hello world!"), ("sieve", "--input keys.replay", " 31 ")] {
        desk.write("sample.c", std::fs::read(format!("/usr/share/cc65/samples/{sample}.c")).unwrap());
        tool(&desk, "cl65 -t atari -O -o sample.xex sample.c");
        let screen = screen_after(&desk, &format!("sample.xex --frames 600 {input}"));
        assert!(screen.contains(text), "{sample}: {screen}");
    }
}

/// The figures are atari800's, on Altirra's operating system. Our vertical blank takes a few cycles fewer.
#[test]
#[ignore = "needs cc65 and the reference folder"]
fn the_starfield_study_leaves_the_peers_cycles() {
    const FRAMES: u64 = 1000;
    let desk = Desk::new();
    desk.write("study.s", std::fs::read(reference_folder().join("../studies/starfield.s")).unwrap());
    for (mode, order, moves, tv, theirs) in [
        (14, 0, 0, "ntsc", 6245),
        (2, 0, 0, "ntsc", 6249),
        (13, 0, 0, "ntsc", 6289),
        (13, 2, 0, "ntsc", 21_582),
        (13, 0, 1, "ntsc", 5130),
        (13, 0, 0, "pal", 11_538),
    ] {
        let defines = format!("-DMODE={mode} -DFIFTH=1 -DORDER={order} -DGPRI=1 -DMOVE={moves} -DPAD=0");
        tool(&desk, &format!("ca65 {defines} study.s"));
        tool(&desk, "ld65 -t none -o study.xex study.o");
        // A turn of its idle loop takes 8 cycles, and each carry 7 more.
        let cycles_after = |frames: u64| {
            let turns = "peek(128)+256*peek(129)+65536*peek(130)";
            let report =
                desk.json(0, &format!("check study.xex --tv {tv} --frames {frames} --print {turns}"));
            let turns = report["values"][turns].as_u64().unwrap();
            8 * turns + 7 * (turns >> 8) + 7 * (turns >> 16)
        };
        let ours = (cycles_after(50 + FRAMES) - cycles_after(50) + FRAMES / 2) / FRAMES;
        println!("mode {mode}, order {order}, move {moves}, {tv}: {ours} cycles, and atari800 {theirs}");
        assert!(ours.abs_diff(theirs) <= 8);
    }
}

#[test]
#[ignore = "needs dasm"]
fn dasm_builds_the_same_bytes_for_invasion_and_the_template() {
    for from in ["invasion", "atari8"] {
        let desk = Desk::new();
        desk.json(0, &format!("new {from} ."));
        desk.json(0, "build -o ours.xex");
        // In its second format, each run of bytes follows its address and its length.
        tool(&desk, "dasm main.asm -f2 -Ibuild -otheirs.bin");
        let (mut theirs, file) = (std::collections::BTreeMap::new(), desk.read("theirs.bin"));
        let mut rest = &file[..];
        while let [low, high, short, long, more @ ..] = rest {
            let (bytes, after) = more.split_at(u16::from_le_bytes([*short, *long]).into());
            theirs.extend((u16::from_le_bytes([*low, *high])..).zip(bytes.iter().copied()));
            rest = after;
        }
        let segments = beamrace_atari8::media::read_executable(&desk.read("ours.xex")).unwrap();
        let mut ours: std::collections::BTreeMap<_, _> =
            segments.iter().flat_map(|it| (it.address..).zip(it.bytes.iter().copied())).collect();
        // The address to start at is added to a source that gives none.
        ours.retain(|address, _| theirs.contains_key(address) || !(0x2e0..0x2e2).contains(address));
        assert!(ours == theirs && !ours.is_empty(), "{from}");
    }
}
