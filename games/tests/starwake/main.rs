//! Starwake's two replays, which are too long for its scripts. Its generators meet their model in beamrace-kit's tests.

use beamrace_games::GAMES;
use beamrace_lab::{BuildOptions, Project, Replay, Rules, Runner, Setup};
use beamrace_machine::Output;

/// Plays a replay under the rules. Gives those that were broken, and the bytes of these variables at the end.
fn check(defines: &[&str], replay: &str, variables: &[&str]) -> (Vec<&'static str>, Vec<u32>) {
    let mut options = BuildOptions::default();
    options.defines = defines.iter().map(ToString::to_string).collect();
    let game = GAMES.iter().find(|game| game.name == "starwake").unwrap();
    let program = Project::bundled(game).unwrap().build(&options).unwrap();
    let mut setup = Setup::default();
    setup.replay = Replay::parse("replay", replay, program.description()).unwrap();
    let frames = setup.replay.length();
    let mut runner = Runner::new(&program, setup, Rules::On).unwrap();
    for _ in 0..frames {
        runner.run_frame(&mut Output::default()).unwrap();
    }
    let peek = |name: &&str| runner.session().peek(program.address_of(name).unwrap()).unwrap();
    (
        runner.findings().iter().map(|finding| finding.rule.name).collect(),
        variables.iter().map(peek).collect(),
    )
}

/// Only the ending offers a fourth ship to one who has not touched the keypad.
#[test]
fn the_controls_alone_finish_the_game_on_easy_with_no_finding_or_dropped_frame() {
    let replay = include_str!("../../starwake/easy.replay");
    assert!(!replay.contains("poke") && !replay.contains("key."));
    assert_eq!(check(&[], replay, &["stage", "shipsOffered", "lateFrames"]), (vec![], vec![4, 4, 0]));
}

#[test]
fn the_specimen_goes_quiet_in_the_second_stage() {
    let replay = include_str!("../../starwake/stall.replay");
    assert_eq!(check(&["NAIVE_SPACING=1"], replay, &["stage"]), (vec!["assertion"], vec![1]));
}
