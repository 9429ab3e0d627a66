//! The 2600 against Stella 6.7: pictures, RAM and line counts.

use std::fmt::Write;

use beamrace_lab::{BuildOptions, Project, Session, Setup};
use beamrace_machine::{Controls, Output, Unwatched};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::{Desk, peer, seeded};

const WIDTH: usize = 160;
/// Stella's buffer has this many rows whatever the television.
const STELLA_ROWS: usize = 320;
const REPEATABLE: &str = "-video software -audio.enabled 0 -plr.ramrandom 0 -plr.cpurandom 0 -plr.bankrandom 0 -plr.tv.jitter 0 -lc JOYSTICK";

#[derive(PartialEq)]
struct Frame {
    pixels: Vec<u8>,
    ram: Vec<u8>,
    lines: u64,
}

/// Stella's own snapshot is blank when it is scripted, but each saved state ends with the picture and a count.
fn last_picture(states: &[u8]) -> &[u8] {
    let after = |at: usize| at + 4 + u32::from_le_bytes(states[at..at + 4].try_into().unwrap()) as usize;
    let mut at = after(0) + 2;
    let mut end = at;
    for _ in 0..u16::from_le_bytes([states[at - 2], states[at - 1]]) {
        end = after(at);
        at = after(end) + 8;
    }
    &states[end - 4 - WIDTH * STELLA_ROWS..end - 4]
}

/// `script` is for Stella's debugger, and runs the frames.
fn stella(image: &[u8], script: &str) -> Frame {
    let desk = Desk::new();
    desk.write("cart.a26", image);
    let report = "a {_scanEnd&$ff}\nx {_scanEnd/$100}\ndump $80 $ff 3\nsaveAllStates\nexitRom\n";
    desk.write("autoexec.script", format!("{script}\n{report}"));
    let home = desk.path("").display().to_string();
    let (settings, home_is) = (format!("{REPEATABLE} -debug cart.a26"), format!("HOME={home}"));
    let mut arguments = vec![
        &home_is,
        "SDL_VIDEODRIVER=dummy",
        "SDL_AUDIODRIVER=dummy",
        "stella",
        "-basedir",
        &home,
        "-userdir",
        &home,
    ];
    arguments.extend(settings.split(' '));
    peer(&desk, "env", &arguments);
    let saved = |folder: &str, extension: &str| {
        let mut paths = std::fs::read_dir(desk.path(folder))
            .expect("Debian's stella is needed")
            .map(|entry| entry.unwrap().path());
        std::fs::read(
            paths
                .find(|path| path.extension().is_some_and(|it| it == extension))
                .expect("Stella saves its state"),
        )
        .unwrap()
    };
    let (states, dump) = (saved("state", "sta"), String::from_utf8(saved("", "dump")).unwrap());
    let rows: Vec<Vec<_>> = dump
        .lines()
        .filter_map(|line| {
            Some(line.split_once(':')?.1.split([' ', '-']).filter(|it| !it.is_empty()).collect())
        })
        .collect();
    let byte = |text: &&str| u8::from_str_radix(text, 16).unwrap();
    Frame {
        pixels: last_picture(&states)[..WIDTH * 228].to_vec(),
        ram: rows[..8].iter().flatten().map(byte).collect(),
        lines: u64::from(byte(&rows[8][3])) + 256 * u64::from(byte(&rows[8][4])),
    }
}

/// Our frames, with these controls from each frame number on.
fn ours(image: &[u8], held: &[(u64, &str)]) -> impl Iterator<Item = Frame> {
    let desk = Desk::new();
    desk.write("cart.a26", image);
    let program =
        Project::open(&desk.path("cart.a26"), None, &[]).unwrap().build(&BuildOptions::default()).unwrap();
    let (mut session, mut output) = (Session::power_on(program, &Setup::default()).unwrap(), Output::drawn());
    std::iter::repeat_with(move || {
        let names = held.iter().rfind(|(from, _)| *from <= session.frame()).map_or("", |(_, names)| names);
        let start = session.time();
        session.run(&Controls::parse(names, session.description()).unwrap(), &mut output, &mut Unwatched);
        Frame {
            pixels: output.picture.as_ref().unwrap().raster.as_ref().unwrap().pixels.clone(),
            ram: (0x80..0x100).map(|address| session.peek(address).unwrap() as u8).collect(),
            lines: (session.cycles(session.time() - start) + 38) / 76,
        }
    })
}

fn build(source: &str) -> Vec<u8> {
    let desk = Desk::new();
    desk.write("k.asm", source);
    desk.json(0, "build k.asm -o k.a26");
    desk.read("k.a26")
}

/// Every frame is the same: a cleared TIA, then `body`, with the whole held to 262 lines by counting.
fn frame_of(body: &str, lines: usize) -> Vec<u8> {
    let clear =
        " ldx #$2C\nClear sta WSYNC\n sta 0,x\n dex\n cpx #3\n bne Clear\n sta GRP0\n sta GRP1\n sta WSYNC\n";
    let place = " sta RESP0\n sta RESP1\n sta RESM0\n sta RESM1\n sta RESBL\n sta CXCLR\n sta WSYNC\n";
    build(&format!(
        " processor 6502\n include \"vcs.h\"\n include \"macro.h\"\n org $F000\nStart CLEAN_START\nFrame VERTICAL_SYNC\n\
         {clear}{place}{body} ldx #{}\nRest sta WSYNC\n dex\n bne Rest\n jmp Frame\n\
         Pause24 jsr Pause12\nPause12 rts\n org $FFFC\n .word Start,Start\n",
        262 - 47 - lines
    ))
}

fn pause(cycles: u32) -> String {
    let (long, rest) = if cycles % 12 == 1 { (cycles / 12 - 1, 13) } else { (cycles / 12, cycles % 12) };
    let sleep = if rest > 0 { format!(" SLEEP {rest}\n") } else { String::new() };
    [" jsr Pause24\n".repeat(long as usize / 2), " jsr Pause12\n".repeat(long as usize % 2), sleep].concat()
}

/// Rows of three lines: two stores to any register on any cycle, then a collision register into RAM.
fn wild_kernel() -> impl Strategy<Value = Vec<u8>> {
    const ROWS: usize = 60;
    let register = prop_oneof![8 => 0x04..0x15_u8, 8 => 0x1b..0x28_u8, 1 => 0x28..0x2a_u8, 3 => Just(0x2a), 1 => Just(0x2b)];
    let store = (2..36_u32, register, any::<u8>());
    prop::collection::vec((store.clone(), store, 0..8_u8), ROWS).prop_map(|rows| {
        let mut body = String::new();
        for (row, (first, second, latch)) in rows.into_iter().enumerate() {
            for (wait, register, value) in [first, second] {
                let wait = if wait == 35 { 0 } else { wait.min(33) };
                write!(body, "{} lda #{value}\n sta {register}\n", pause(wait)).unwrap();
            }
            write!(
                body,
                " sta WSYNC\n SLEEP 3\n sta WSYNC\n lda {latch}\n sta CXCLR\n sta {}\n sta WSYNC\n",
                0x80 + row
            )
            .unwrap();
        }
        frame_of(&body, 3 * ROWS)
    })
}

/// Timer writes and reads at odd moments, with each read kept in RAM.
fn timer_kernel() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec((2..50_u32, 0..8_u8, 0..6_u8), 100).prop_map(|steps| {
        let mut body = " lda #9\n sta T1024T\n sta T1024T\n".to_owned();
        for (index, (wait, kind, value)) in steps.into_iter().enumerate() {
            let step = match kind {
                0..3 => format!(" lda #{value}\n sta TIM1T+{kind}"),
                _ => format!(" lda INTIM+{}\n sta {}", kind & 1, 0x80 + index),
            };
            writeln!(body, "{}{step}\n sta WSYNC", pause(wait)).unwrap();
        }
        frame_of(&body, 100)
    })
}

/// How each of so many programs differs, for those that do.
fn differences(programs: impl Strategy<Value = Vec<u8>>, count: u32) -> Vec<String> {
    let mut runner = TestRunner::new(seeded(count));
    let differs = |case: u32| {
        let image = programs.new_tree(&mut runner).unwrap().current();
        let (theirs, mine) = (stella(&image, "frame #8"), ours(&image, &[]).nth(8).unwrap());
        let first = |a: &[u8], b: &[u8]| a.iter().zip(b).position(|(a, b)| a != b);
        let pixel = first(&theirs.pixels, &mine.pixels).map(|at| (at % WIDTH, at / WIDTH));
        let byte = first(&theirs.ram, &mine.ram);
        (theirs != mine).then(|| {
            format!("case {case}: pixel {pixel:?}, RAM {byte:?}, lines {} and {}", theirs.lines, mine.lines)
        })
    };
    (0..count).filter_map(differs).collect()
}

#[test]
#[ignore = "needs stella"]
fn stores_to_any_register_on_any_cycle_draw_and_collide_alike() {
    // Stella shapes a ball that is started just before an HMOVE by the pulses of the HMOVE before.
    let differences = differences(wild_kernel(), 100);
    println!("{differences:#?}");
    assert!(differences.len() <= 5);
}

#[test]
#[ignore = "needs stella"]
fn the_timer_reads_alike() {
    assert_eq!(differences(timer_kernel(), 20), [""; 0]);
}

/// Stella counts start-up's frames differently, so the frame to compare is the one of ours with the same RAM.
#[test]
#[ignore = "needs stella"]
fn bricks_and_the_template_show_the_same_frames() {
    let desk = Desk::new();
    for line in ["build bricks", "new vcs game", "build game"] {
        desk.json(0, line);
    }
    let cases = [("", ""), ("joy0Fire 0\njoy0Right 0\n", "fire right")];
    for image in ["build/bricks.a26", "game/build/game.a26"].map(|name| desk.read(name)) {
        for ((script, held), frames) in
            cases.iter().flat_map(|case| [100, 700, 2500].map(|frames| (case, frames)))
        {
            let theirs = stella(&image, &format!("{script}frame #{frames}"));
            let is_matched = ours(&image, &[(0, held)]).skip(frames - 6).take(12).any(|mine| mine == theirs);
            assert!(is_matched && theirs.lines == 262, "frame {frames} with `{held}`");
        }
    }
}
