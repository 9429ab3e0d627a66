//! Replays and rewinding, on the template project.

use std::sync::Arc;

use beamrace_lab::{BuildOptions, Program, Project, Replay, Rules, Runner, Setup, Timeline};
use beamrace_machine::{Controls, Output};
use proptest::prelude::*;

const NAMES: &[&str] =
    &["left", "right", "up", "fire", "p2.up", "key.a", "switch.sense2", "pen=-3:40", "paddle=7"];

fn template() -> Arc<Program> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/templates/pdp1");
    Project::open(folder.as_ref(), None, &[]).unwrap().build(&BuildOptions::default()).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn rewinding_retraces_the_run_and_its_replay_repeats_it(
        legs in prop::collection::vec((prop::sample::subsequence(NAMES, 0..3), 1..150_usize, 0..40_usize), 1..6),
    ) {
        let program = template();
        let machine = program.description();
        let mut timeline = Timeline::new(program.clone(), Setup::default()).unwrap();
        let mut output = Output::default();
        let mut history = vec![timeline.session().clone()];
        for (names, forward, back) in legs {
            let controls = Controls::parse(&names.join(" "), machine).unwrap();
            for _ in 0..forward {
                timeline.advance(&controls, &mut output, |_| {});
                history.push(timeline.session().clone());
            }
            for _ in 0..back {
                let moved = timeline.step_back(&mut output).is_some();
                prop_assert_eq!(moved, history.len() > 2);
                history.truncate(history.len() - usize::from(moved));
                prop_assert!(Some(timeline.session()) == history.last());
            }
        }

        let mut setup = Setup::default();
        setup.replay = Replay::parse("saved", &timeline.replay().to_text(machine), machine).unwrap();
        prop_assert!(!setup.replay.is_foreign_to(&program));
        let frames = setup.replay.length();
        let mut runner = Runner::new(&program, setup, Rules::On).unwrap();
        for _ in 0..frames {
            runner.run_frame(&mut output).unwrap();
        }
        prop_assert!(*runner.session() == *timeline.session());
    }
}

#[test]
fn a_replay_plays_back_then_hands_over() {
    let program = template();
    let mut setup = Setup::default();
    setup.replay =
        Replay::parse("written", "beamrace-replay 1\nframes 5\n2 up\n", program.description()).unwrap();
    let mut timeline = Timeline::new(program.clone(), setup).unwrap();
    let left = Controls::parse("left", program.description()).unwrap();
    for frame in 0..7 {
        assert_eq!(timeline.is_playing_back(), frame < 5);
        timeline.advance(&left, &mut Output::default(), |_| {});
    }
    assert!(timeline.replay().to_text(program.description()).ends_with("frames 7\n2 up\n5 left\n"));
}
