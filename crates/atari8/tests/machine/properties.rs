//! What must hold for any program and any file.

use std::ops::ControlFlow;

use beamrace_atari8::Atari8;
use beamrace_atari8::media::{self, Medium, Segment};
use beamrace_machine::{Call, Machine, Nanos, Observer, Output, Stop, Unwatched, Violation};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{Breaches, OUR_OS, STARTED, bare, hosted, run, settings};

/// Pauses before every so-manyth instruction.
struct Hiccups(u32, u32);

impl Observer for Hiccups {
    fn instruction(&mut self, _: u32, _: Nanos) -> ControlFlow<()> {
        self.1 += 1;
        if self.1.is_multiple_of(self.0) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// Counts the instructions that it is told of.
struct Counter {
    lets_idling_pass: bool,
    instructions: u32,
    breaches: Breaches,
}

impl Observer for Counter {
    const CHECKS_RULES: bool = true;

    fn instruction(&mut self, _: u32, _: Nanos) -> ControlFlow<()> {
        self.instructions += 1;
        ControlFlow::Continue(())
    }

    fn lets_idling_pass(&self) -> bool {
        self.lets_idling_pass
    }

    fn violation(&mut self, violation: Violation) {
        self.breaches.violation(violation);
    }
}

#[test]
fn only_a_loop_that_changes_nothing_passes_unheard_and_the_run_is_the_same() {
    for (code, is_idle) in [
        ("jmp .", true),
        ("Again: lda RTCLOK+2 / Wait: cmp RTCLOK+2 / beq Wait / inc $80 / jmp Again", true),
        ("Wait: lda VCOUNT / bne Wait / inc $80 / jmp Wait", false),
        ("Wait: inx / jmp Wait", false),
        ("Wait: sta $80 / jmp Wait", false),
    ] {
        let [(heard, every), (passed, some)] = [false, true].map(|lets_idling_pass| {
            let mut atari = hosted(code, &[]);
            let mut counter = Counter { lets_idling_pass, instructions: 0, breaches: Breaches::default() };
            for number in 0..STARTED + 4 {
                counter.instructions *= u32::from(number > STARTED);
                frame(&mut atari, &mut Output::default(), &mut counter);
            }
            (atari, counter)
        });
        assert!(heard == passed && every.breaches.0 == some.breaches.0, "{code}");
        assert_eq!(some.instructions * 10 < every.instructions, is_idle, "{code}");
    }
}

/// A loop of stores to the chips, with reads of them folded into RAM. The display list is wherever it is pointed,
/// which is mostly at the noise of power-on.
fn kernel() -> impl Strategy<Value = String> {
    let register = prop_oneof![4 => 0xd000..0xd020_u16, 2 => 0xd200..0xd210_u16, 3 => 0xd400..0xd410_u16];
    let statement = (register, any::<u8>(), 0..12_u8).prop_map(|(register, value, kind)| match kind {
        0..7 => format!("lda #{value} / sta {register}"),
        7 | 8 => format!("lda {register} / adc $80 / sta $80"),
        9 => format!("inc {}", u16::from(value) * 191 % 0xbe00 + 0x200),
        _ => format!("ldx #{} / dex / bpl .-1", value % 32),
    });
    prop::collection::vec(statement, 1..120).prop_map(|statements| {
        format!("lda #3 / sta SKCTL / lda #$2E / sta DMACTL / Loop: / {} / jmp Loop", statements.join("/"))
    })
}

fn frame(atari: &mut Atari8, output: &mut Output, observer: &mut impl Observer) {
    output.clear();
    while atari.run(output, observer) == Stop::Paused {}
}

proptest! {
    #![proptest_config(Config { cases: 800, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn drawn_watched_paused_and_plain_runs_agree(code in kernel(), interval in 2..40_u32) {
        let mut machines = vec![bare(&code, &[]); 4];
        let (mut whole, mut pieces) = (Output::full(), Output::full());
        for _ in 0..3 {
            frame(&mut machines[0], &mut Output::default(), &mut Unwatched);
            frame(&mut machines[1], &mut whole, &mut Unwatched);
            frame(&mut machines[2], &mut Output::default(), &mut Breaches::default());
            frame(&mut machines[3], &mut pieces, &mut Hiccups(interval, 0));
            for other in &machines[1..] {
                prop_assert!(*other == machines[0]);
            }
            prop_assert!(whole.picture == pieces.picture);
            prop_assert!(whole.sound.as_ref().unwrap().samples == pieces.sound.as_ref().unwrap().samples);
        }
    }

    #[test]
    fn any_bytes_after_any_mark_are_refused_or_run(
        mark in prop::sample::select(vec![&b"\xff\xff\0\x20\xff\x20"[..], b"\x96\x02\0\0\x80\0", b"FUJI\0\0\0\0data\x84\0", b"CART"]),
        bytes in prop::collection::vec(any::<u8>(), 0..400),
        sio in prop::sample::select(&["fast", "real"]),
    ) {
        if let Ok(medium) = Medium::read(&[mark, &bytes].concat(), true) {
            let mut watched = Atari8::load(medium, OUR_OS.clone(), &settings(&[("sio", sio)]));
            let mut plain = watched.clone();
            for _ in 0..STARTED {
                frame(&mut watched, &mut Output::default(), &mut Breaches::default());
                frame(&mut plain, &mut Output::default(), &mut Unwatched);
            }
            prop_assert!(watched == plain);
        }
    }

    #[test]
    fn an_executable_reads_back_as_written_and_then_starts_at_its_first_byte(
        parts in prop::collection::vec((0x400..0xff00_u16, prop::collection::vec(any::<u8>(), 1..256)), 1..5),
    ) {
        let mut segments: Vec<_> = parts.into_iter().map(|(address, bytes)| Segment { address, bytes }).collect();
        let read = media::read_executable(&media::write_executable(&segments)).unwrap();
        segments.push(Segment { address: 0x2e0, bytes: segments[0].address.to_le_bytes().into() });
        prop_assert_eq!(read, segments);
    }
}

#[test]
fn a_routine_called_from_outside_costs_the_frame_nothing() {
    let mut atari = hosted("jmp . / asl / ldx #99 / Spin: dex / bne Spin / rts", &[]);
    run(&mut atari, STARTED);
    let (mut untouched, call) =
        (atari.clone(), Call { address: 0x2003, argument: Some(21), limit: Nanos::SECOND });
    let returned = atari.call(call, &mut Output::default(), &mut Unwatched).unwrap();
    assert_eq!((returned.result, returned.took), (42, atari.cycle() * (6 + 2 + 2 + 99 * 5 - 1 + 6)));
    assert!(run(&mut atari, 1).picture == run(&mut untouched, 1).picture);
    assert_eq!(atari.time(), untouched.time());
}
