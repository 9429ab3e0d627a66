//! Waits for the timer end as if every turn had been run.

use std::ops::ControlFlow;

use beamrace_machine::{Event, Hold, Machine, Nanos, Observer, Output, Unwatched, Violation};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::{framed, power_on};

#[derive(Default)]
struct Witness {
    lets_idling_pass: bool,
    instructions: u32,
    halted: Nanos,
    slacks: Vec<i64>,
    violations: Vec<Violation>,
}

impl Observer for Witness {
    const CHECKS_RULES: bool = true;
    const HEARS_EVENTS: bool = true;

    fn instruction(&mut self, _: u32, _: Nanos) -> ControlFlow<()> {
        self.instructions += 1;
        ControlFlow::Continue(())
    }

    fn lets_idling_pass(&self) -> bool {
        self.lets_idling_pass
    }

    fn event(&mut self, event: Event) {
        match event {
            Event::Held(Hold::Halt, time) => self.halted += time,
            Event::TimerWait { cycles } => self.slacks.push(cycles),
            _ => {}
        }
    }

    fn violation(&mut self, violation: Violation) {
        self.violations.push(violation);
    }
}

/// Runs so many frames with no observer, with one that hears every turn and with one that does not.
fn compare(image: &[u8], frames: usize) -> [Witness; 2] {
    let mut machines = [(); 3].map(|()| power_on(image, &[("tv", "ntsc"), ("cart", "4K")]));
    let [mut every, mut some] =
        [false, true].map(|lets_idling_pass| Witness { lets_idling_pass, ..Witness::default() });
    for _ in 0..frames {
        let ([plain, heard, passed], output) = (&mut machines, &mut Output::default());
        let stop = heard.run(output, &mut every);
        assert_eq!([plain.run(output, &mut Unwatched), passed.run(output, &mut some)], [stop; 2]);
        assert!(plain == heard && passed == heard);
    }
    assert_eq!(
        (&some.slacks, &some.violations, every.halted),
        (&every.slacks, &every.violations, Nanos::ZERO)
    );
    [every, some]
}

/// Perhaps sets the timer, and then loops on a read of the RIOT. Some of these loops are no plain waits.
fn wait() -> impl Strategy<Value = Vec<u8>> {
    let set = prop::option::weighted(0.8, (any::<u8>(), 0x94..=0x97_u8));
    let read = (
        select(vec![0xad, 0xad, 0xae, 0xac, 0xaf, 0x2c, 0xcd, 0xec, 0x6d, 0x4d]),
        select(vec![0x84, 0x84, 0x85, 0x80]),
    );
    let test = prop::option::of((select(vec![0xc9, 0xe0, 0xc0, 0x29, 0x09, 0x49, 0x69, 0xa9]), any::<u8>()));
    let branch = select(vec![0xd0, 0xd0, 0xd0, 0x10, 0x10, 0x30, 0x50, 0x70, 0x90, 0xb0, 0xf0]);
    (set, 0..40_usize, read, test, branch).prop_map(|(set, delay, (read, register), test, branch)| {
        let mut code: Vec<_> =
            set.into_iter().flat_map(|(value, timer)| [0xa9, value, 0x8d, timer, 2]).collect();
        code.extend(std::iter::repeat_n(0xea, delay).chain([read, register, 2]));
        code.extend(test.into_iter().flat_map(<[u8; 2]>::from));
        code.extend([branch, if test.is_some() { 0xf9 } else { 0xfb }]);
        code
    })
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// The code starts late in a page, so that some branches cross into the one before.
    #[test]
    fn any_loop_on_the_timer_ends_as_it_does_turn_by_turn(waits in prop::collection::vec(wait(), 1..5), start in 0xc0..=0xff_u8) {
        let mut image = [vec![0; start.into()], waits.concat(), vec![0x4c, start, 0xf0]].concat();
        image.resize(4092, 0);
        image.extend([start, 0xf0, 0, 0]);
        compare(&image, 3);
    }
}

#[test]
fn the_turns_left_out_are_told_as_a_halt() {
    let image = framed("");
    let [every, some] = compare(&image, 3);
    let (left_out, cycle) =
        (u64::from(every.instructions - some.instructions), power_on(&image, &[]).cycle());
    // A turn is three instructions and nine cycles.
    assert_eq!(some.halted, cycle * (left_out * 3));
    assert!(left_out > 2_000);
}
