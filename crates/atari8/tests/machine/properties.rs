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

/// Has every event worked out.
struct Listener;

impl Observer for Listener {
    const CHECKS_RULES: bool = true;
    const HEARS_EVENTS: bool = true;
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
    statements(120)
        .prop_map(|body| format!("lda #3 / sta SKCTL / lda #$2E / sta DMACTL / Loop: / {body} / jmp Loop"))
}

fn statements(most: usize) -> impl Strategy<Value = String> {
    let register = prop_oneof![4 => 0xd000..0xd020_u16, 2 => 0xd200..0xd210_u16, 3 => 0xd400..0xd410_u16];
    let statement = (register, any::<u8>(), 0..12_u8).prop_map(|(register, value, kind)| match kind {
        0..7 => format!("lda #{value} / sta {register}"),
        7 | 8 => format!("lda {register} / adc $80 / sta $80"),
        9 => format!("inc {}", u16::from(value) * 191 % 0xbe00 + 0x200),
        _ => format!("ldx #{} / dex / bpl .-1", value % 32),
    });
    prop::collection::vec(statement, 1..most).prop_map(|statements| statements.join("/"))
}

/// It sets the chips going and then waits, again and again, for handlers that note when they are entered.
fn idler() -> impl Strategy<Value = String> {
    let wait = prop::sample::select(&[
        "jmp .",
        "cli / jmp .",
        "lda $81 / Wait: cmp $81 / beq Wait",
        "cli / ldx $81 / Wait: nop / txa / eor $81 / and #6 / beq Wait",
        "Wait: cli / sei / lda $81 / and #3 / bne Wait",
        "ldx #$FF / Wait: lda $CF82,x / lda $81 / lsr / bcc Wait",
        "Wait: lda VCOUNT / bne Wait",
        "sta WSYNC / jmp .",
        ".byte 2",
    ]);
    (statements(30), any::<[u8; 4]>(), wait).prop_map(|(body, [dma, objects, nmis, irqs], wait)| {
        format!(
            "lda #3 / sta SKCTL / lda #{dma} / sta DMACTL / lda #{objects} / sta GRACTL
             lda #{nmis} / sta NMIEN / lda #{irqs} & 7 / sta IRQEN / Loop: / {body} / {wait} / jmp Loop
             Handler: pha / lda RANDOM / adc $82 / sta $82 / inc $81
             lda #0 / sta IRQEN / lda #{irqs} & 3 / sta IRQEN / pla / rti"
        )
    })
}

/// Asks all that a debugger would.
fn inspect(atari: &Atari8, (x, y): (i32, i32)) {
    let pc = atari.program_counter();
    let bytes = std::array::from_fn(|nth| atari.peek((pc + nth as u32) & 0xffff).unwrap());
    let _ = (atari.disassemble(bytes, pc), atari.views(), atari.ingredients(x, y), atari.stopped());
    let _ = atari.beam().map(|(x, y)| atari.ingredients(x + 9, y));
    assert!((0xd000..0xd500).all(|address| atari.peek(address).is_some()));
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

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn passing_over_an_idle_loop_is_the_same_as_running_it(code in idler()) {
        let mut machines = vec![bare(&code, &[]); 4];
        let (mut passed, mut stepped) = (Output::full(), Output::full());
        let [mut every, mut some] =
            [false, true].map(|lets_idling_pass| Counter { lets_idling_pass, instructions: 0, breaches: Breaches::default() });
        for _ in 0..3 {
            frame(&mut machines[0], &mut stepped, &mut Hiccups(u32::MAX, 0));
            frame(&mut machines[1], &mut passed, &mut Unwatched);
            frame(&mut machines[2], &mut Output::default(), &mut every);
            frame(&mut machines[3], &mut Output::default(), &mut some);
            for other in &machines[1..] {
                prop_assert!(*other == machines[0]);
            }
            prop_assert!(passed.picture == stepped.picture && every.breaches.0 == some.breaches.0);
        }
    }

    /// Opcodes that jam are mostly left out, or few programs would get far.
    #[test]
    fn any_bytes_run_alike_and_can_be_inspected(
        start in statements(20),
        bytes in prop::collection::vec(any::<u8>(), 1..500),
        may_jam in prop::bool::weighted(0.2),
        interval in 500..5000_u32,
        pixel in (-8..240, -8..320),
    ) {
        let kept = bytes.iter().filter(|&byte| may_jam || byte & 15 != 2);
        let noise: Vec<_> = kept.map(|byte| format!(".byte {byte}")).collect();
        let code = format!("lda #$2E / sta DMACTL / {start} / Handler: / {} / jmp Handler", noise.join("/"));
        let mut machines = vec![bare(&code, &[]); 3];
        for _ in 0..2 {
            frame(&mut machines[0], &mut Output::default(), &mut Unwatched);
            frame(&mut machines[1], &mut Output::default(), &mut Listener);
            let (output, hiccups) = (&mut Output::full(), &mut Hiccups(interval, 0));
            while machines[2].run(output, hiccups) == Stop::Paused {
                inspect(&machines[2], pixel);
            }
            inspect(&machines[0], pixel);
            prop_assert!(machines[0] == machines[1] && machines[0] == machines[2]);
        }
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
