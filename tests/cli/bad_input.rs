use crate::common::Desk;
use crate::counter_project;

#[test]
fn bad_input_exits_2_and_names_the_place_and_the_cause() {
    let desk = counter_project("");
    desk.json(0, "build p");
    desk.write("text.rim", "not a tape");
    desk.write("huge.mac", vec![b'\n'; (16 << 20) + 1]);
    desk.write("what.xyz", "what");
    desk.write("typo.replay", "beamrace-replay 1\n\n5 lfet\n");
    desk.write("order.replay", "beamrace-replay 1\n5\n4\n");
    desk.write("future.replay", "beamrace-replay 2\n");
    desk.write("other.replay", "beamrace-replay 1\nset sense 9\n");
    desk.write("poke.replay", "beamrace-replay 1\npoke 1 4096 5\n");
    desk.write("p/tests/t.rhai", "run(1);\nlet = ;");
    for (line, parts) in [
        ("run saucer-skete --frames 1", ["saucer-skete", "did you mean `saucer-skeet`"]),
        ("run text.rim --frames 1", ["text.rim", "this is text"]),
        ("build huge.mac", ["huge.mac", "16 MiB"]),
        ("run what.xyz --frames 1", ["what.xyz", "--machine"]),
        ("run p --machine c64 --frames 1", ["c64", "pdp1"]),
        ("run p", ["--frames", "required"]),
        ("run p --input typo.replay", ["typo.replay:3", "did you mean `left`"]),
        ("run p --input order.replay", ["order.replay:3", "must rise"]),
        ("run p --input future.replay", ["future.replay:1", "version 1"]),
        ("run p --input other.replay", ["other.replay:2", "`sense` cannot be `9`"]),
        ("run p --input poke.replay", ["poke.replay:2", "no memory"]),
        ("run p --frames 1 --punch p/main.mac", ["main.mac", "will not be replaced"]),
        ("test p --junit p/beamrace.toml", ["beamrace.toml", "will not be replaced"]),
        ("run p --frames 1 --hold jump", ["--hold", "`jump` is not a control"]),
        ("run p --frames 1 --test-word 8", ["--test-word", "octal"]),
        ("run p --frames 1 --start 10000", ["start", "memory ends"]),
        ("run p --frames 1 --frame-at lop", ["--frame-at", "did you mean `loop`"]),
        ("run p --frames 999999999999 --print cuont", ["--print `cuont`", "did you mean `count`"]),
        ("run p --frames 1 --print peek(4096)", ["--print", "no memory"]),
        ("run p --frames 1 --print 1/0", ["--print", "zero"]),
        ("run p --frames 1 --assert count", ["--assert", "true or false"]),
        ("run p --frames 1 --screenshot a.jpg", ["a.jpg", ".png"]),
        ("check p --allow hnag", ["hnag", "did you mean `hang`"]),
        ("build p -o p/main.mac", ["main.mac", "will not be replaced"]),
        ("build p -o other.mac", ["other.mac", ".rim"]),
        ("build p/build/p.rim", ["p.rim", "built already"]),
        ("test p", ["t.rhai:2", "name of a variable"]),
        ("new pdp1 p", ["p:", "not empty"]),
        ("new pdp q", ["pdp", "did you mean `pdp1`"]),
    ] {
        let reply = desk.run(line);
        assert_eq!((reply.status, reply.stdout.as_str()), (2, ""), "{line}");
        assert!(parts.iter().all(|part| reply.stderr.contains(part)), "{line}: {}", reply.stderr);
    }
}

#[test]
fn a_mistake_in_the_manifest_is_placed_by_line() {
    for (more, parts) in [
        ("sorces = []", ["line 5", "did you mean `sources`"]),
        ("[check]\nasert = []", ["line 6", "did you mean `assert`"]),
        ("[[generate]]\nknid = 1", ["line 6", "did you mean `kind`"]),
        ("[settings]\nsence = 1", ["beamrace.toml:6", "did you mean `sense`"]),
        ("[check]\nassert = [\"count <\"]", ["beamrace.toml:6", "count <"]),
        ("[check]\nallow = [\"hang@nowhere\"]", ["beamrace.toml:6", "nowhere"]),
        ("[check.budget]\nwrok = 5", ["beamrace.toml:6", "did you mean `work`"]),
        ("[controls]\njump = \"jump\"", ["beamrace.toml:6", "not a control"]),
    ] {
        let reply = counter_project(more).run("build p");
        assert!(
            reply.status == 2 && parts.iter().all(|part| reply.stderr.contains(part)),
            "{more}: {}",
            reply.stderr
        );
    }
}

#[test]
fn a_budget_that_cannot_be_judged_is_not_passed_in_silence() {
    let desk = counter_project("[check.budget]\nframe = 100\nheld = 1\n");
    assert!(desk.run("check p").stderr.contains("`held` was never called"));
    desk.write("p/beamrace.toml", desk.text("p/beamrace.toml").replace("frame-at", "about"));
    assert!(desk.json(2, "check p")["error"].as_str().unwrap().contains("needs `frame-at`"));
}

#[test]
fn a_damaged_png_is_refused_by_both_of_its_readers() {
    let chunk = |body: &[u8]| {
        [&(body.len() as u32 - 4).to_be_bytes(), body, &crc32fast::hash(body).to_be_bytes()].concat()
    };
    // Eight pixels square, from a palette of four bytes.
    let chunks = [
        &b"IHDR\0\0\0\x08\0\0\0\x08\x08\x03\0\0\0"[..],
        b"PLTE\0\0\0\0",
        b"IDAT\x78\x9c\x63\x60\xa0\x0e\0\0\0\x48\0\x01",
        b"IEND",
    ];
    let desk = counter_project("");
    desk.write("p/tests/t.rhai", "run(1); assert_picture(\"a\");");
    let odd_palette = [&b"\x89PNG\r\n\x1a\n"[..], &chunks.map(chunk).concat()].concat();
    for (png, cause) in [(&odd_palette[..], "palette"), (b"\x89PNX\r\n\x1a\n", "signature")] {
        desk.write("p/tests/pictures/a.png", png);
        for (line, status) in [("gen tiles p/tests/pictures/a.png", 2), ("test p", 1)] {
            let reply = desk.run(line);
            let said = reply.stdout + reply.stderr.as_str();
            assert!(
                reply.status == status && said.contains("a.png") && said.contains(cause),
                "{line}: {said}"
            );
        }
    }
}

#[test]
fn a_generator_that_cannot_write_all_of_its_files_replaces_none() {
    let desk = counter_project("");
    desk.write("w.txt", "kind Dart period 16..28\ndifficulties Easy\nstage Belt length 600 seed 1\non Easy generators 1 count 4..7 kinds Dart\n");
    desk.write("w.inc", "the last good one");
    desk.write("w-belt.png/in-the-way", "");
    assert!(desk.run("gen waves w.txt").stderr.contains("w-belt.png"));
    assert_eq!(desk.text("w.inc"), "the last good one");
}

#[test]
fn two_generators_may_not_make_one_file() {
    let desk =
        counter_project(&"[[generate]]\nkind = \"outline\"\nfrom = \"a.txt\"\nto = \"a.mac\"\n".repeat(2));
    let reply = desk.run("build p");
    assert!(reply.status == 2 && reply.stderr.contains("beamrace.toml:12"), "{}", reply.stderr);
}

/// Each machine's template, built in one of its formats.
const IMAGES: [(&str, &str, &str); 6] = [
    ("pdp1", "rim", "PDP-1"),
    ("vcs", "a26", "Atari 2600"),
    ("atari8", "xex", "Atari 800XL"),
    ("atari8", "atr", "Atari 800XL"),
    ("atari8", "cas", "Atari 800XL"),
    ("coleco", "col", "ColecoVision"),
];

/// Has `a.rim` and so on, and a project named for each machine.
fn desk_of_images() -> Desk {
    let desk = Desk::new();
    for (machine, extension, _) in IMAGES {
        desk.run(&format!("new {machine} {machine}"));
        desk.json(0, &format!("build {machine} -o a.{extension}"));
    }
    desk
}

#[track_caller]
fn says(desk: &Desk, status: Option<i32>, line: &str, parts: &[&str]) {
    let reply = desk.run(line);
    let is_right =
        status.is_none_or(|it| it == reply.status) && parts.iter().all(|it| reply.stderr.contains(it));
    assert!(is_right, "{line}: {}: {}", reply.status, reply.stderr);
}

#[test]
fn an_image_that_is_empty_cut_off_or_for_another_machine_is_called_so() {
    let desk = desk_of_images();
    for (machine, extension, title) in IMAGES {
        let (whole, name) = (format!("a.{extension}"), &format!("b.{extension}"));
        let (image, run) = (desk.read(&whole), &format!("run {name} --frames 1"));
        assert_eq!(desk.run(&format!("run {whole} --frames 1")).stderr, "");
        desk.write(name, "");
        says(&desk, Some(2), run, &[name, "empty"]);
        // Those that have enough to load only get a warning.
        desk.write(name, &image[..if machine == "coleco" { 20 } else { image.len() / 2 - 3 }]);
        says(&desk, None, run, &[name, "cut "]);
        for (other, extension, _) in IMAGES.iter().filter(|(other, ..)| *other != machine) {
            let (name, advice) = (&format!("c.{extension}"), &format!("--machine {machine}"));
            desk.write(name, &image);
            says(&desk, None, &format!("run {name} --frames 1"), &[name, title, advice]);
            says(&desk, None, &format!("run {whole} --machine {other} --frames 1"), &[&whole, title, advice]);
        }
    }
}

#[test]
fn a_file_of_one_kind_that_is_given_as_another_is_called_what_it_is() {
    let desk = desk_of_images();
    desk.write("a.replay", "beamrace-replay 1\n5 fire\n");
    for (from, to, line, cause) in [
        ("coleco/art/logo.png", "b.a26", "run b.a26 --frames 1", "a PNG picture"),
        ("coleco/art/logo.png", "b.png", "run b.png --frames 1", "a PNG picture"),
        ("coleco/art/logo.png", "b.z80", "build b.z80", "a PNG picture"),
        ("coleco/art/logo.png", "b.txt", "gen tiles b.txt", "a PNG picture"),
        ("coleco/art/tiles.txt", "b.png", "gen tiles b.png", "text, not a PNG"),
        ("a.replay", "b.col", "run b.col --frames 1", "a replay"),
        ("a.replay", "b.mac", "build b.mac", "a replay"),
        ("vcs/main.asm", "b.xex", "run b.xex --frames 1", "source for the Atari 2600"),
        ("vcs/main.asm", "b.asm", "build b.asm --machine coleco", "source for the Atari 2600"),
        ("pdp1/main.mac", "b.z80", "build b.z80", "source for the PDP-1"),
        ("a.col", "b.asm", "build b.asm", "a built program for the ColecoVision, not source"),
        ("a.col", "b.xyz", "run b.xyz --frames 1", "`coleco`"),
        ("a.col", "b.replay", "run a.col --input b.replay", "ColecoVision, not a replay"),
        ("a.col", "b.names", "run a.col --frames 1 --symbols b.names", "ColecoVision, not a symbol file"),
        ("a.sym", "b.replay", "run a.col --input b.replay", "a symbol file, not a replay"),
        ("a.xex", "b.bios", "run a.col --frames 1 --firmware b.bios", "8192 bytes"),
        ("a.xex", "b.bios", "run a.a26 --frames 1 --firmware b.bios", "has no firmware"),
    ] {
        desk.write(to, desk.read(from));
        says(&desk, Some(2), line, &[to, cause]);
    }
}

#[test]
fn a_text_that_is_empty_or_cut_off_is_called_so() {
    let desk = counter_project("");
    for (name, text, line, cause) in [
        ("a.asm", "", "build a.asm", "empty"),
        ("a.z80", "\n", "build a.z80", "the file is empty"),
        ("a.txt", "", "gen music a.txt", "empty"),
        ("a.png", "", "gen tiles a.png", "empty"),
        ("a.rom", "", "run a.rom --frames 1", "empty"),
        ("q/beamrace.toml", "", "build q", "empty"),
        ("a.replay", "", "run p --input a.replay", "empty"),
        ("a.replay", "beamrace-replay 1\n5 le", "run p --input a.replay", "cut off"),
        ("a.sym", "", "build p --symbols a.sym", "empty"),
        ("a.sym", "beamrace-symbols 1\nlabel 01", "build p --symbols a.sym", "cut off"),
    ] {
        desk.write(name, text);
        says(&desk, Some(2), line, &[name, cause]);
    }
    desk.write("a.png", b"\x89PNG\r\n\x1a\n\0\0");
    says(&desk, Some(2), "gen tiles a.png", &["a.png", "cut off"]);
}

#[test]
fn a_path_through_a_folder_that_is_yet_to_be_made_replaces_nothing_either() {
    let desk = counter_project("");
    let manifest = desk.text("p/beamrace.toml");
    says(&desk, Some(2), "new pdp1 typo/../p", &["not empty"]);
    says(&desk, Some(2), "profile p --html typo/../p/beamrace.toml", &["will not be replaced"]);
    assert_eq!(desk.text("p/beamrace.toml"), manifest);
}

#[test]
fn atari_bytes_that_wrap_round_the_largest_address_are_refused() {
    let desk = Desk::new();
    desk.write("a.asm", " processor 6502\n org $ffffffff\n nop\n nop\n");
    says(&desk, Some(2), "build a.asm --machine atari8", &["a.asm", "run past $FFFF"]);
}

#[test]
fn a_cartridge_that_starts_as_a_tape_would_end_is_still_a_cartridge() {
    let desk = Desk::new();
    desk.run("new vcs p");
    desk.json(0, "build p -o a.bin");
    desk.write("b.bin", [&[0xb0, 0x80, 0x80], &desk.read("a.bin")[3..]].concat());
    assert_eq!(desk.json(0, "run b.bin --frames 1 --print signed(255)")["values"]["signed(255)"], -1);
}

#[test]
fn a_bare_atari_cartridge_is_named_as_one_and_a_short_one_is_cut_off() {
    let (desk, rom) = (Desk::new(), [vec![0xea; 8186], vec![0, 0xa0, 0, 4, 0, 0xa0]].concat());
    let car = beamrace_atari8::media::write_car(&rom);
    for (name, image, cause) in
        [("a.xex", &rom[..], ".rom"), ("a.rom", &rom[..5000], "cut off"), ("a.car", &car[..5000], "cut off")]
    {
        desk.write(name, image);
        says(&desk, Some(2), &format!("run {name} --frames 1"), &[name, cause]);
    }
}
