use std::ops::ControlFlow;

use beamrace_coleco::{Coleco, Settings};
use beamrace_machine::{Nanos, Observer, Output, Unwatched};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{Watcher, bios, frame};

/// Pauses once in so many instructions.
struct Hiccups(u32, u32);

impl Observer for Hiccups {
    fn instruction(&mut self, _: u32, _: Nanos) -> ControlFlow<()> {
        self.1 += 1;
        if self.1.is_multiple_of(self.0) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// A loop that works every chip. The NMI reads the status.
fn kernel() -> impl Strategy<Value = Vec<u8>> {
    let port = || prop::sample::select(&[0xbe_u8, 0xbf, 0xff, 0x50, 0x51, 0x52, 0x80]);
    let step = prop_oneof![
        8 => (any::<u8>(), port()).prop_map(|(value, port)| vec![0x3e, value, 0xd3, port]),
        4 => (any::<u8>(), 0x80..0x88_u8).prop_map(|(value, to)| vec![0x3e, value, 0xd3, 0xbf, 0x3e, to, 0xd3, 0xbf]),
        4 => (port(), any::<u8>()).prop_map(|(port, low)| vec![0xdb, port, 0x32, low, 0x70]),
        3 => any::<u8>().prop_map(|rounds| vec![0x06, rounds, 0x10, 0xfe]),
        1 => prop::collection::vec(0..0xc0_u8, 1..3),
    ];
    let header = [0x55, 0xaa, 0xc3, 0x00, 0x90];
    prop::collection::vec(step, 1..40).prop_map(move |steps| {
        let mut image = [&header[..], &steps.concat(), &[0, 0, 0xc3, 0x05, 0x80]].concat();
        image.resize(0x1000, 0);
        [image, vec![0xdb, 0xbf, 0xed, 0x45]].concat()
    })
}

fn agree(image: &[u8], seed: u64, interval: u32) -> Result<(), TestCaseError> {
    let mut settings = Settings::default();
    settings.seed = seed;
    settings.set("sprite-limit", ["on", "off"][seed as usize % 2]).unwrap();
    let mut machines = vec![Coleco::load(image, bios(), &settings).unwrap(); 4];
    let (mut whole, mut pieces) = (Output::full(), Output::full());
    for _ in 0..3 {
        frame(&mut machines[0], &mut Output::default(), &mut Unwatched);
        frame(&mut machines[1], &mut whole, &mut Unwatched);
        frame(&mut machines[2], &mut Output::default(), &mut Watcher::default());
        frame(&mut machines[3], &mut pieces, &mut Hiccups(interval, 0));
        for other in &machines[1..] {
            prop_assert!(*other == machines[0]);
        }
        prop_assert!(whole.picture == pieces.picture);
        prop_assert!(whole.sound.as_ref().unwrap().samples == pieces.sound.as_ref().unwrap().samples);
    }
    Ok(())
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn drawn_watched_paused_and_plain_runs_agree(image in kernel(), seed: u64, interval in 2..40_u32) {
        agree(&image, seed, interval)?;
    }

    #[test]
    fn they_agree_on_any_bytes_too(bytes in prop::collection::vec(any::<u8>(), 0..600), seed: u64) {
        agree(&[&[0x55, 0xaa], &bytes[..]].concat(), seed, 7)?;
    }
}
