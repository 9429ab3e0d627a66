//! Stepping both ways.

use beamrace_lab::debugger::{Debugger, Reason, Stride};
use beamrace_lab::{Moment, Replay, Rules, Runner, Setup, System};
use beamrace_machine::{Controls, Output};
use proptest::prelude::*;

use crate::{COUNTER, add, back, built, finish, forward, go_to, lawless, line, peek, template};

fn setup_with(system: System, replay: &str) -> Setup {
    let mut setup = Setup::default();
    setup.replay = Replay::parse("test", replay, system.description()).unwrap();
    setup
}

fn look_at_everything(debugger: &mut Debugger) {
    debugger.sight();
    let _ = (
        debugger.stack(),
        debugger.session().views(),
        debugger.pixel(80, 100),
        debugger.evaluate("peek(644)"),
    );
    debugger.instructions_before(debugger.session().program_counter(), 5);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 6, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// The steps begin a little before a frame's end, so that they cross it, and with it an interrupt.
    #[test]
    fn so_many_steps_forward_and_back_restore_each_machine_exactly(
        seed in 0..9_u64, frames in 1..70_u64, lead in 0..30_usize, steps in 1..60_usize,
    ) {
        for &system in System::ALL {
            let setup = setup_with(system, &format!("beamrace-replay 1\nseed {seed}\nframes 99\n9 fire\n20 left up\n"));
            let mut debugger = Debugger::new(template(system), setup.clone()).unwrap();
            go_to(&mut debugger, Moment::after(frames));
            (0..lead).for_each(|_| _ = back(&mut debugger, Stride::Instruction));
            let mut trail = Vec::new();
            for _ in 0..steps {
                trail.push((debugger.moment(), debugger.session().clone(), debugger.stack().len()));
                forward(&mut debugger, Stride::Instruction);
                prop_assert!(debugger.moment() > trail[trail.len() - 1].0);
            }
            look_at_everything(&mut debugger);
            while let Some((moment, session, depth)) = trail.pop() {
                back(&mut debugger, Stride::Instruction);
                prop_assert_eq!((debugger.moment(), debugger.stack().len()), (moment, depth));
                prop_assert!(*debugger.session() == session, "{system:?} at {moment:?}");
            }

            // None of it has changed the run.
            look_at_everything(&mut debugger);
            go_to(&mut debugger, Moment::after(80));
            let mut runner = Runner::new(debugger.program(), setup, Rules::Off).unwrap();
            (0..80).for_each(|_| _ = runner.run_frame(&mut Output::default()).unwrap());
            prop_assert!(*debugger.session() == *runner.session(), "{system:?}");
        }
    }
}

#[test]
fn steps_go_into_over_and_out_of_routines_both_ways() {
    let mut debugger = lawless(built(System::Vcs, COUNTER));
    let mut walk = |moves: &[(bool, Stride, &str)]| {
        for &(is_forward, stride, expected) in moves {
            (if is_forward { forward } else { back })(&mut debugger, stride);
            assert_eq!(line(&debugger), expected, "{stride:?}");
        }
        debugger.stack().into_iter().map(|frame| frame.name).collect::<Vec<_>>()
    };
    let stack = walk(&[
        (true, Stride::Over, "Frame VERTICAL_SYNC"),
        (true, Stride::Into, "jsr Outer"),
        (true, Stride::Over, "Lines ldx #0"),
        (false, Stride::Into, "Back rts"),
        (false, Stride::Over, "jsr Inner"),
        (true, Stride::Into, "Inner lda count"),
    ]);
    assert_eq!(stack, ["Inner", "Outer+2", "Frame+9"]);
    let stack = walk(&[(true, Stride::Out, "Back rts"), (false, Stride::Out, "jsr Outer")]);
    assert_eq!(stack.len(), 1);

    debugger.set_mark(true);
    forward(&mut debugger, Stride::Over);
    let cycles = 6 + 5 + 6 + 3 + 4 + 6 + 6;
    assert_eq!((debugger.cycles_since_mark(), debugger.cycles_since_last_stop()), (Some(cycles), cycles));
    assert_eq!(back(&mut debugger, Stride::Continue).reason, Reason::PowerOn);
    assert_eq!(debugger.moment(), Moment::default());
}

#[test]
fn the_beam_is_stepped_by_lines_and_frames() {
    for system in [System::Vcs, System::Atari8] {
        let mut debugger = lawless(template(system));
        go_to(&mut debugger, Moment::after(30));
        add(&mut debugger, "beam 10");
        forward(&mut debugger, Stride::Continue);
        let row = |debugger: &Debugger| debugger.session().beam().unwrap().1;
        let first = debugger.moment();
        for expected in 11..15 {
            forward(&mut debugger, Stride::Scanline);
            assert_eq!(row(&debugger), expected, "{system:?}");
        }
        (0..4).for_each(|_| _ = back(&mut debugger, Stride::Scanline));
        assert_eq!((debugger.moment(), row(&debugger)), (first, 10));
        back(&mut debugger, Stride::Instruction);
        assert_eq!(row(&debugger), 9);
        back(&mut debugger, Stride::Frame);
        assert_eq!(debugger.moment(), Moment::after(30));
        debugger.remove_breakpoint(1);
        for (is_forward, frames) in [(false, 29), (true, 30), (true, 31)] {
            (if is_forward { forward } else { back })(&mut debugger, Stride::Frame);
            assert_eq!(debugger.moment(), Moment::after(frames));
        }
    }
}

#[test]
fn a_machine_that_has_halted_is_stepped_by_frames() {
    let mut debugger = lawless(built(System::Pdp1, "halt\ngo,\thlt\nstart go\n"));
    (0..3).for_each(|_| _ = forward(&mut debugger, Stride::Instruction));
    assert_eq!(debugger.moment(), Moment::after(3));
    (0..3).for_each(|_| _ = back(&mut debugger, Stride::Instruction));
    assert_eq!(line(&debugger), "go, hlt");
}

#[test]
fn an_edit_is_part_of_the_run_from_its_moment_on() {
    let mut debugger = lawless(built(System::Vcs, COUNTER));
    go_to(&mut debugger, Moment::after(200));
    let (unedited, count) = (peek(&debugger, "count"), debugger.address_of("count").unwrap());
    go_to(&mut debugger, Moment { frame: 70, step: 300 });
    let old = peek(&debugger, "count");
    debugger.set_memory(count, i64::from(old) + 10).unwrap();
    assert!(!debugger.timeline().is_repeatable());
    back(&mut debugger, Stride::Instruction);
    assert_eq!(peek(&debugger, "count"), old);
    go_to(&mut debugger, Moment::after(5));
    go_to(&mut debugger, Moment::after(200));
    assert_eq!(peek(&debugger, "count"), unedited + 10);

    go_to(&mut debugger, Moment::after(60));
    debugger.set_memory(count, 0).unwrap();
    go_to(&mut debugger, Moment::after(100));
    assert_eq!(peek(&debugger, "count"), old + 10 + 29);
    go_to(&mut debugger, Moment::after(65));
    debugger.take_over();
    go_to(&mut debugger, Moment::after(100));
    assert_eq!(peek(&debugger, "count"), 40);
    let mut setup = Setup::default();
    setup.replay = debugger.timeline().replay();
    let mut runner = Runner::new(debugger.program(), setup, Rules::Off).unwrap();
    (0..100).for_each(|_| _ = runner.run_frame(&mut Output::default()).unwrap());
    assert!(debugger.timeline().is_repeatable() && *runner.session() == *debugger.session());
    assert!(debugger.set_memory(0x02, 1).is_err() && debugger.set_register(1, 256).is_err());
}

#[test]
fn going_back_keeps_the_inputs_until_the_player_takes_over() {
    let mut debugger = lawless(template(System::Vcs));
    let machine = debugger.session().description();
    let play = |debugger: &mut Debugger, names: &str| {
        let held = Controls::parse(names, machine).unwrap();
        (0..20).for_each(|_| _ = debugger.play(&held, &mut Output::default(), false, |_| {}).unwrap());
        peek(debugger, "faceX")
    };
    let start = play(&mut debugger, "");
    let right = play(&mut debugger, "right");
    go_to(&mut debugger, Moment::after(20));
    assert!(right > start && play(&mut debugger, "left") == right);
    go_to(&mut debugger, Moment::after(20));
    debugger.take_over();
    assert!(play(&mut debugger, "left") < start);
}

#[test]
fn a_replay_lands_on_what_its_last_frame_is_the_first_to_break() {
    let setup = setup_with(
        System::Vcs,
        "beamrace-replay 1\nframes 90\npause 90\nassert count < 3\nassert count != 89\n",
    );
    let mut debugger = Debugger::new(built(System::Vcs, COUNTER), setup).unwrap();
    assert!(debugger.go_to_bad_frame());
    assert!(finish(&mut debugger).account.contains("`count != 89` is false"));
    assert_eq!(debugger.moment(), Moment::after(90));
    let marks: Vec<_> = (2..4)
        .map(|frame| debugger.timeline().mark(frame).unwrap())
        .map(|it| (it.cycles, it.breaks_rule))
        .collect();
    assert_eq!(marks, [(262 * 76, false), (262 * 76, true)]);
}

#[test]
fn a_step_back_by_lines_comes_to_the_start_of_a_macro() {
    let mut debugger = lawless(built(System::Vcs, COUNTER));
    let moments = [(); 3].map(|()| (debugger.moment(), forward(&mut debugger, Stride::Over)).0);
    for moment in moments.into_iter().rev() {
        back(&mut debugger, Stride::Over);
        assert_eq!(debugger.moment(), moment);
    }
}

#[test]
fn a_rebuild_on_the_way_goes_on_to_the_same_frame_and_a_saved_replay_drops_an_old_pause() {
    let setup = setup_with(System::Vcs, "beamrace-replay 1\nframes 10\npause 10\n");
    let mut debugger = Debugger::new(built(System::Vcs, COUNTER), setup.clone()).unwrap();
    go_to(&mut debugger, Moment::after(50));
    for _ in 0..2 {
        debugger = debugger.rebuilt(debugger.program().clone(), setup.clone(), true).unwrap();
        debugger.work();
    }
    finish(&mut debugger);
    assert_eq!((debugger.moment(), debugger.timeline().replay().pause()), (Moment::after(50), None));
}
