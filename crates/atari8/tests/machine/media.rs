//! Executables, disks, tapes and cartridges.

use beamrace_atari8::Atari8;
use beamrace_atari8::media::{self, Medium, Segment};
use beamrace_machine::{Controls, Machine, Output, Unwatched};

use crate::{OUR_OS, assemble, bytes_at, memory, program, settings};

const DONE: &str = "lda #$5A / sta $600 / jmp .";

/// Runs until the program has done [`DONE`], and gives the frames that took.
fn boot(file: &[u8], given: &[(&str, &str)]) -> (Atari8, usize) {
    let mut atari = Atari8::load(Medium::read(file, true).unwrap(), OUR_OS.clone(), &settings(given));
    let frames = (1..3000).find(|&frame| {
        atari.set_controls(&Controls::default());
        atari.run(&mut Output::default(), &mut Unwatched);
        frame > 5 && atari.peek(0x600) == Some(0x5a)
    });
    (atari, frames.expect("it boots"))
}

/// A routine that is called while it loads, and then overwritten by the program, which spans several blocks.
fn in_two_stages() -> Vec<Segment> {
    let init = Segment { address: 0x2e2, bytes: vec![0, 0x20] };
    let table = Segment { address: 0x3000, bytes: (0..=255).collect() };
    [program("lda #$11 / sta $601 / rts"), vec![init, table], program(DONE)].concat()
}

#[test]
fn an_executable_a_disk_and_a_tape_load_the_same_program_at_either_speed() {
    let (segments, loader) =
        (in_two_stages(), |name: &str| assemble(&format!("include {name}-loader.asm")).image);
    let disk = media::write_boot_disk(&loader("disk"), &segments).unwrap();
    let tape = media::write_boot_tape(&loader("tape"), &segments).unwrap();
    assert_eq!(disk[..7], [0x96, 0x02, 0x80, 0x16, 0x80, 0, 0]);
    for (file, least_real_frames) in [(media::write_executable(&segments), 0), (disk, 20), (tape, 20 * 50)] {
        for (sio, tv) in [("fast", "ntsc"), ("real", "ntsc"), ("real", "pal")] {
            let (atari, frames) = boot(&file, &[("sio", sio), ("tv", tv)]);
            assert_eq!(atari.peek(0x601), Some(0x11));
            assert_eq!(memory::<256>(&atari, 0x3000), std::array::from_fn(|at| at as u32));
            assert!(if sio == "fast" { frames < 60 } else { frames > least_real_frames }, "{sio}: {frames}");
        }
    }
}

#[test]
fn a_cartridge_of_either_size_is_initialised_and_run_bare_or_with_a_header() {
    for start in [0x8000, 0xa000] {
        let code =
            format!("Run: {DONE} / Init: inc $601 / rts / org $BFFA / .word Run / .byte 0, 4 / .word Init");
        let rom = bytes_at(start, &code);
        for file in [media::write_car(&rom), rom] {
            let (atari, _) = boot(&file, &[]);
            assert_eq!((atari.peek(0x601), atari.peek(0x6a)), (Some(1), Some(u32::from(start >> 8))));
        }
    }
}

#[test]
fn a_sector_that_is_written_reads_back() {
    let command = |letter: char, buffer: &str| {
        format!(
            "lda #1 / sta DUNIT / lda #'{letter} / sta DCOMND / lda #<{buffer} / sta DBUFLO / lda #>{buffer}
             sta DBUFHI / lda #100 / sta DAUX1 / lda #0 / sta DAUX2 / jsr DSKINV"
        )
    };
    let code = format!("{} / {} / sty $601 / {DONE}", command('P', "$2000"), command('R', "$3000"));
    let disk = media::write_boot_disk(&assemble("include disk-loader.asm").image, &program(&code)).unwrap();
    for sio in ["fast", "real"] {
        let (atari, _) = boot(&disk, &[("sio", sio)]);
        assert_eq!((atari.peek(0x601), memory::<128>(&atari, 0x3000)), (Some(1), memory(&atari, 0x2000)));
    }
}

#[test]
fn a_broken_file_is_refused_with_its_cause() {
    let cases: [(&[u8], &str); 6] = [
        (b"hello", "these 5 bytes are no executable"),
        (b"\xff\xff\x10\x20\x00\x20\xea", "at byte 2 runs backwards, from $2010 to $2000"),
        (b"\x96\x02\0\0\0\x02\0\0\0\0\0\0\0\0\0\0", "sectors of 128 or 256 bytes"),
        (b"FUJI\0\0\0\0data\x84\0\0\0", "chunk at byte 8 is cut short"),
        (b"CART\0\0\0\x0c\0\0\0\0\0\0\0\0", "type 12 are not supported"),
        (b"CART\0\0\0\x01\0\0\0\0\0\0\0\0", "has 8192 bytes, and this has 0"),
    ];
    for (file, cause) in cases {
        let error = Medium::read(file, true).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
