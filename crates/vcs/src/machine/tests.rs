//! The quick ways to run an instruction, beside the one that takes each cycle by itself.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

#[derive(Debug, Default, PartialEq)]
struct Breaches(Vec<Violation>);

impl Observer for Breaches {
    const CHECKS_RULES: bool = true;

    fn violation(&mut self, violation: Violation) {
        self.0.push(violation);
    }
}

/// Rich in the bytes that address hotspots and cartridge RAM, and with no opcode that jams.
fn byte() -> impl Strategy<Value = u8> {
    let telling =
        prop::sample::select(vec![0x10, 0x11, 0x14, 0x3e, 0x3f, 0x85, 0x8d, 0xe7, 0xf8, 0xf9, 0xff]);
    prop_oneof![2 => any::<u8>().prop_map(|byte| byte | u8::from(byte & 15 == 2)), 1 => telling]
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn known_code_runs_as_it_does_a_cycle_at_a_time(bytes in prop::collection::vec(byte(), 1021), seed: u64) {
        for (scheme, size) in [("4K", 4), ("CV", 4), ("F8SC", 8), ("E0", 8), ("E7", 16), ("FA", 12), ("3F", 8), ("3E", 8)] {
            let image: Vec<_> = bytes.iter().copied().cycle().take(size << 10).collect();
            let settings = Settings { seed, scheme: Scheme::named(scheme), television: Some(Television::Ntsc), ..Settings::default() };
            let [mut plain, mut watched, mut slow] = [(); 3].map(|()| Vcs::load(&image, &settings).unwrap());
            let (outlets, mut found, mut found_slowly) = (&mut Outlets::default(), Breaches::default(), Breaches::default());
            plain.finish_frame(outlets, &mut Unwatched);
            watched.prepare::<Breaches>();
            watched.finish_frame(outlets, &mut found);
            let mut inspector = Inspector::new(&slow.board, true, None);
            while slow.board.cycles < slow.board.frame_end {
                inspector.step_slowly(&mut slow.board, outlets, &mut slow.cpu);
                inspector.report(&mut found_slowly);
            }
            for vcs in [&mut plain, &mut watched, &mut slow] {
                vcs.board.settle(outlets);
            }
            prop_assert!(plain == slow && watched == slow, "{}", scheme);
            prop_assert!(found == found_slowly, "{}", scheme);
        }
    }
}
