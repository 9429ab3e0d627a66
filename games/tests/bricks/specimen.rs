//! The build with the slow finder, and the replay that shows its fault.

use std::collections::BTreeSet;

use beamrace_lab::{Replay, Rules, Runner, Session, Setup};
use beamrace_machine::{Output, Stop, Unwatched};

use crate::{Variables, build, player};

const SLOW: &str = "SLOW_FINDER=1";
/// 262 lines and a half.
const TOO_LONG: u64 = 262 * 76 + 38;

type Balls = Vec<(u32, u32)>;

/// Plays a replay under the rules. Gives those that were broken, and where the balls were in each long frame.
fn check(defines: &[&str], replay: &str) -> (BTreeSet<&'static str>, Vec<Balls>) {
    let program = build(defines);
    let mut setup = Setup::default();
    setup.replay = Replay::parse("replay", replay, program.description()).unwrap();
    let frames = setup.replay.length();
    let mut runner = Runner::new(&program, setup, Rules::On).unwrap();
    let mut slips = Vec::new();
    for frame in 0..frames {
        let length = runner.run_frame(&mut Output::default()).unwrap();
        if frame > 0 && runner.session().cycles(length) > TOO_LONG {
            slips.push(runner.session().balls());
        }
    }
    (runner.findings().iter().map(|finding| finding.rule.name).collect(), slips)
}

#[test]
fn the_replay_slips_only_the_specimen_and_only_with_three_balls_high_and_to_the_right() {
    let replay = include_str!("../../bricks/slip.replay");
    assert_eq!(check(&[], replay), Default::default());

    let (rules, slips) = check(&[SLOW], replay);
    assert_eq!(rules, ["line-count", "timer-overrun"].into());
    assert!(!slips.is_empty());
    for balls in slips {
        // The middle of the field, and that of the picture.
        assert!(balls.len() == 3 && balls.iter().all(|&(x, y)| x > 80 && y < 84), "{balls:?}");
    }
}

/// Its calls go deeper into the stack than the game's. Attract mode brings hits, and three balls.
#[test]
fn the_specimen_has_no_other_fault() {
    let (rules, _) = check(&[SLOW], "beamrace-replay 1\nframes 1800\n");
    assert!(rules.is_subset(&["line-count", "timer-overrun"].into()), "{rules:?}");
}

#[test]
fn a_player_with_only_the_stick_meets_the_slip_too() {
    let mut game = Session::power_on(build(&[SLOW]), &Setup::default()).unwrap();
    let slipped = (0..30_000).any(|frame| {
        let stop = game.run(&player::controls(&game), &mut Output::default(), &mut Unwatched);
        matches!(stop, Stop::FrameEnd(length) if frame > 0 && game.cycles(length) > TOO_LONG)
    });
    assert!(slipped && game.is_in("PLAY"));
    println!("the specimen slips in frame {} of play, with balls at {:?}", game.frame(), game.balls());
    assert_eq!(game.balls().len(), 3);
}
