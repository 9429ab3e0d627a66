use std::ops::ControlFlow;

use beamrace_machine::{Controls, LONGEST_INSTRUCTION, Machine, Nanos, Observer, Output, Stop, Unwatched};
use beamrace_pdp1::{Pdp1, tape};
use beamrace_pdp1_isa::{CYCLE_MICROS, timing};
use proptest::prelude::*;

use crate::{run, seeded, settings};

fn signed(word: u32) -> i64 {
    Pdp1::DESCRIPTION.signed(word)
}

/// Watches the rules and the events, and pauses before every so many instructions.
struct Fidget {
    every: u32,
    seen: u32,
}

impl Observer for Fidget {
    const CHECKS_RULES: bool = true;
    const HEARS_EVENTS: bool = true;

    fn instruction(&mut self, _: u32, _: Nanos) -> ControlFlow<()> {
        self.seen += 1;
        if self.seen.is_multiple_of(self.every) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// Instructions that mostly keep a random program alive and busy with its devices.
fn lively_word() -> impl Strategy<Value = u32> {
    let in_out =
        [0o720007, 0o724007, 0o730007, 0o720003, 0o720005, 0o720001, 0o720055, 0o720011, 0o610001, 0o760016];
    prop_oneof![
        4 => (prop::sample::select(vec![0o02, 0o06, 0o20, 0o22, 0o24, 0o40, 0o42, 0o46, 0o54, 0o56]), 0o100..0o200_u32)
            .prop_map(|(code, address)| code << 12 | address),
        2 => 0o640000..0o720000_u32,
        2 => prop::sample::select(in_out.to_vec()),
        1 => (0..0o10000_u32).prop_map(|bits| 0o760000 | bits & !0o400),
    ]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn add_and_sub_are_signed_arithmetic(a in 0..0o1000000_u32, b in 0..0o1000000_u32) {
        for (name, exact) in [("add", signed(a) + signed(b)), ("sub", signed(a) - signed(b))] {
            let rig = run(&format!("lac ({a:o}; {name} ({b:o}"));
            prop_assert_eq!(rig.register("overflow") == 1, exact.abs() > 0o377777);
            prop_assert_eq!((signed(rig.register("ac")) - exact) % 0o777777, 0);
        }
    }

    #[test]
    fn mul_is_the_product_and_div_undoes_it(a in 0..0o1000000_u32, b in 1..0o777777_u32) {
        let rig = run(&format!("lac ({a:o}; mul ({b:o}; dac \\high; dio \\low; div ({b:o}; hlt"));
        let sign = if rig.word("high") >> 17 == 0 { 0 } else { 0o777777 };
        let magnitude = i64::from(rig.word("high") ^ sign) << 17 | i64::from((rig.word("low") ^ sign) >> 1);
        prop_assert_eq!(if sign == 0 { magnitude } else { -magnitude }, signed(a) * signed(b));
        prop_assert_eq!((signed(rig.register("ac")), signed(rig.register("io"))), (signed(a), 0));
    }

    #[test]
    fn the_listings_times_are_the_machines(code in 0..0o100_u32, low in 0o300..0o400_u32) {
        let word = code << 12 | low;
        if let Some(time) = timing(word).filter(|time| !time.may_be_longer) {
            let mut machine = Pdp1::load(tape::punch_read_in(&[(4, word)], 4).into(), &settings(&[])).unwrap();
            machine.run(&mut Output::default(), &mut Fidget { every: 2, seen: 0 });
            prop_assert_eq!(machine.time(), Nanos::micros((time.cycles * CYCLE_MICROS).into()));
        }
    }

    /// A word that stops the machine is passed over with the CONTINUE lever.
    #[test]
    fn any_words_run(
        program in prop::collection::vec(prop_oneof![30 => 0..0o1000000_u32, 1 => Just(0o724074)], 509),
        memory in prop::sample::select(vec!["4", "8", "64"]),
        multiply in prop::sample::select(vec!["mul-div", "mus-dis"]),
        every in 2..300_u32,
    ) {
        let words: Vec<_> = (0..0o10000).zip(program.into_iter().cycle()).collect();
        let settings = settings(&[("memory", memory), ("multiply", multiply), ("speaker", "1,6")]);
        let mut plain = Pdp1::load(tape::punch_read_in(&words, 4).into(), &settings).unwrap();
        let (mut watched, mut output) = (plain.clone(), Output::full());
        for names in ["start key.a", "pen=0:0"].repeat(10) {
            let controls = Controls::parse(names, Pdp1::DESCRIPTION).unwrap();
            plain.set_controls(&controls);
            watched.set_controls(&controls);
            plain.run(&mut Output::default(), &mut Unwatched);
            let mut fidget = Fidget { every, seen: 0 };
            loop {
                let stop = watched.run(&mut output, &mut fidget);
                let (pc, (x, y)) = (watched.program_counter(), watched.beam().unwrap());
                watched.disassemble([watched.peek(pc).unwrap_or_default(); LONGEST_INSTRUCTION], pc);
                let _ = (watched.views(), watched.ingredients(x, y), watched.stopped());
                if stop != Stop::Paused {
                    break;
                }
            }
            prop_assert!(plain == watched);
        }
    }

    #[test]
    fn watching_pausing_drawing_and_cloning_change_nothing(
        program in prop::collection::vec(lively_word(), 40),
        every in 2..50_u32,
        by_label: bool,
    ) {
        let words: Vec<_> = (3..).zip(program.into_iter().chain([0o600004; 2])).collect();
        let settings = settings(&[("speaker", "6"), ("frame-at", "4")][..=usize::from(by_label)]);
        let mut plain = Pdp1::load(tape::punch_read_in(&words, 4).into(), &settings).unwrap();
        let (mut drawn, mut watched) = (plain.clone(), plain.clone());
        let (mut drawn_output, mut watched_output) = (Output::full(), Output::full());
        for names in ["", "left key.a", "pen=0:0 switch.sense1", "key.b", "reset", ""] {
            let controls = Controls::parse(names, Pdp1::DESCRIPTION).unwrap();
            for machine in [&mut plain, &mut drawn, &mut watched] {
                machine.set_controls(&controls);
            }
            plain.run(&mut Output::default(), &mut Unwatched);
            drawn.run(&mut drawn_output, &mut Unwatched);
            let mut fidget = Fidget { every, seen: 0 };
            while watched.run(&mut watched_output, &mut fidget) == Stop::Paused {}
            watched = watched.clone();
            prop_assert!(plain == drawn && plain == watched);
        }
        prop_assert_eq!(drawn_output.picture, watched_output.picture);
        prop_assert_eq!(drawn_output.typed, watched_output.typed);
        prop_assert_eq!(drawn_output.sound.unwrap().samples, watched_output.sound.unwrap().samples);
    }
}
