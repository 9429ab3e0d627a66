//! What must hold for any program.

use std::ops::ControlFlow;

use beamrace_machine::{Call, Machine, Nanos, Observer, Output, Stop, Unwatched};
use beamrace_vcs::{Settings, Vcs};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{Breaches, bare, framed_source, power_on, run};

/// Pauses before every so-manyth instruction.
struct Hiccups(u32, u32);

impl Observer for Hiccups {
    fn instruction(&mut self, _: u32, _: Nanos) -> ControlFlow<()> {
        self.1 += 1;
        if self.1.is_multiple_of(self.0) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// Stores to any TIA register but VSYNC, with the collision latches folded into RAM between them.
fn kernel() -> impl Strategy<Value = Vec<u8>> {
    let statement = (1..0x2d_u8, any::<u8>(), 0..12_u8).prop_map(|(register, value, kind)| match kind {
        0..8 => vec![0xa9, value, 0x85, register],
        8 => vec![0xa5, register % 8, 0x65, 0x80, 0x85, 0x80],
        _ => vec![0xea; usize::from(value % 16)],
    });
    prop::collection::vec(statement, 1..200).prop_map(|statements| {
        let mut image = [statements.concat(), vec![0x4c, 0x00, 0xf0]].concat();
        image.resize(4092, 0);
        [image, vec![0x00, 0xf0, 0, 0]].concat()
    })
}

fn frame(vcs: &mut Vcs, output: &mut Output, observer: &mut impl Observer) {
    output.clear();
    while vcs.run(output, observer) == Stop::Paused {}
}

/// Asks all that a debugger does.
fn inspect(vcs: &Vcs) {
    let (pc, (x, y)) = (vcs.program_counter(), vcs.beam().unwrap());
    let words = std::array::from_fn(|nth| vcs.peek((pc + nth as u32) & 0xffff).unwrap());
    vcs.disassemble(words, pc);
    vcs.views();
    for (x, y) in [(x, y), (x + 1, y), (159, y), (0, y + 1), (80, 511), (-1, -1)] {
        vcs.ingredients(x, y);
    }
    for address in [0, 0x284, 0x1000, 0x1080, 0x1400, 0x1900, 0x1ff8, 0xffff, 0x1_0000] {
        let _ = (vcs.peek(address), vcs.locate(address), vcs.ram_cell(address), vcs.is_unset(address));
    }
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn drawn_watched_paused_and_plain_runs_agree(image in kernel(), interval in 2..40_u32) {
        let mut machines = [(); 4].map(|()| power_on(&image, &[("tv", "ntsc"), ("cart", "4K")]));
        let (mut whole, mut pieces) = (Output::full(), Output::full());
        for _ in 0..2 {
            let [plain, drawn, watched, paused] = &mut machines;
            frame(plain, &mut Output::default(), &mut Unwatched);
            frame(drawn, &mut whole, &mut Unwatched);
            frame(watched, &mut Output::default(), &mut Breaches::default());
            frame(paused, &mut pieces, &mut Hiccups(interval, 0));
            prop_assert!(machines.iter().all(|machine| *machine == machines[0]));
            prop_assert!(whole.picture == pieces.picture);
            prop_assert_eq!(&whole.sound.as_ref().unwrap().samples, &pieces.sound.as_ref().unwrap().samples);
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 16, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_bytes_run_in_any_scheme(bytes in prop::collection::vec(any::<u8>(), 1021), seed: u64) {
        let schemes = [
            ("2K", 2), ("2KSC", 2), ("4K", 4), ("4KSC", 4), ("CV", 2), ("CV", 4), ("F8", 8), ("F8SC", 8), ("F6", 16), ("F6SC", 16),
            ("F4", 32), ("F4SC", 32), ("E0", 8), ("E7", 8), ("E7", 12), ("E7", 16), ("FA", 12), ("3F", 6), ("3E", 16), ("auto", 32),
        ];
        for (scheme, size) in schemes {
            // An opcode that jams ends the trial soon, so few trials have any.
            let image: Vec<_> = bytes.iter().map(|&byte| byte | u8::from(byte & 15 == 2 && !seed.is_multiple_of(8))).cycle().take(size << 10).collect();
            let mut settings = Settings::default();
            settings.seed = seed;
            settings.set("cart", scheme).unwrap();
            settings.set("tv", "pal").unwrap();
            let mut watched = Vcs::load(&image, &settings).unwrap();
            let (mut plain, mut paused) = (watched.clone(), watched.clone());
            frame(&mut watched, &mut Output::full(), &mut Breaches::default());
            frame(&mut plain, &mut Output::default(), &mut Unwatched);
            let mut hiccups = Hiccups(500 + seed as u32 % 500, 0);
            while paused.run(&mut Output::default(), &mut hiccups) == Stop::Paused {
                inspect(&paused);
            }
            prop_assert!(watched == plain && paused == plain, "{}", scheme);
        }
    }
}

#[test]
fn a_routine_called_from_outside_costs_the_frame_nothing() {
    let mut vcs =
        power_on(&bare(&framed_source("", "org $F800 / asl / ldx #99 / Spin: dex / bne Spin / rts")), &[]);
    run(&mut vcs, 3);
    let mut breaches = Breaches::default();
    let returned = vcs.call(
        Call { address: 0xf800, argument: Some(21), limit: Nanos::SECOND },
        &mut Output::default(),
        &mut breaches,
    );
    let returned = returned.unwrap();
    assert_eq!((returned.result, returned.took), (42, vcs.cycle() * (6 + 2 + 2 + 99 * 5 - 1 + 6)));
    assert_eq!(vcs.run(&mut Output::default(), &mut breaches), Stop::FrameEnd(vcs.cycle() * (262 * 76)));
    assert_eq!(breaches.0, []);
}
