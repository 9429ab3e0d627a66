//! How soon `hunt` finds each specimen's fault, beside random play that is given as many frames.
//!
//! `cargo bench --bench hunt -- [NAME]...` tries those whose names hold any NAME, or all.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use beamrace_games::GAMES;
use beamrace_lab::{BuildOptions, Hunt, HuntOptions, Program, Project, Replay, Result, Rules, Runner, Setup};
use beamrace_machine::Output;
use fastrand::Rng;
use rayon::prelude::*;

const SEEDS: u64 = 10;
const LIMIT: Duration = Duration::from_secs(30);

/// The seconds and frames that it took, and whether it found anything within the limit.
fn hunt(program: &Arc<Program>, seed: u64) -> Result<(f64, u64, bool)> {
    let mut options = HuntOptions::default();
    options.seed = seed;
    let began = Instant::now();
    let mut hunt = Hunt::new(program, Setup::default(), &options)?;
    while !hunt.has_catch() && began.elapsed() < LIMIT {
        hunt.advance(u64::MAX)?;
    }
    Ok((began.elapsed().as_secs_f64(), hunt.frames(), hunt.has_catch()))
}

/// Holds a random move of the first stick for up to 16 frames, and now and then any other control with it.
fn random_replay(program: &Program, frames: u64, dice: &mut Rng) -> Result<Replay> {
    let machine = program.description();
    let keys = machine.keys.iter().map(|(name, _)| format!("key.{name}"));
    let switches =
        machine.switch_names().filter(|name| *name != "mus-dis").map(|name| format!("switch.{name}"));
    let buttons = if machine.octal { &[][..] } else { &["fire2", "start", "select"] };
    let groups: [Vec<_>; 3] =
        [keys.collect(), switches.collect(), buttons.iter().map(|&it| it.into()).collect()];
    let (mut lines, mut frame) = (vec!["beamrace-replay 1".to_owned()], 0);
    while frame < frames {
        let stick =
            [["left", "right", ""], ["up", "down", ""], ["fire", "", ""]].map(|it| it[dice.usize(..3)]);
        let group = &groups[dice.usize(..groups.len())];
        let other = dice.choice(group).filter(|_| dice.u8(..16) == 0).cloned().unwrap_or_default();
        let paddle = if dice.u8(..4) == 0 { format!("paddle={}", dice.u8(..)) } else { String::new() };
        lines.push(format!("{frame} {} {other} {paddle}", stick.join(" ")));
        frame += dice.u64(1..=16);
    }
    Replay::parse("random", &lines.join("\n"), machine)
}

fn random_play_finds(program: &Arc<Program>, seed: u64, frames: u64) -> Result<bool> {
    let mut setup = Setup::default();
    (setup.seed, setup.replay) = (Some(seed), random_replay(program, frames, &mut Rng::with_seed(seed))?);
    let (mut runner, mut output) = (Runner::new(program, setup, Rules::On)?, Output::default());
    while runner.findings().is_empty() && runner.session().frame() < frames {
        runner.run_frame(&mut output)?;
    }
    Ok(!runner.findings().is_empty())
}

fn main() -> std::result::Result<(), Box<dyn std::error::Error>> {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let specimens = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("specimens"))?;
    let mut targets: Vec<_> =
        specimens.flatten().map(|it| (it.path(), None)).filter(|it| it.0.is_dir()).collect();
    targets.sort();
    targets.extend(
        [("bricks", "SLOW_FINDER"), ("starwake", "NAIVE_SPACING")]
            .map(|(game, flag)| (PathBuf::from(game), Some(flag))),
    );

    println!(
        "| Program | Seeds found | Median s | Slowest s | Median frames | Random play finds |\n|---|---|---|---|---|---|"
    );
    for (target, define) in targets {
        let mut options = BuildOptions::default();
        options.defines.extend(define.map(String::from));
        let program = Project::open(&target, None, GAMES)?.build(&options)?;
        if !wanted.is_empty() && !wanted.iter().any(|part| program.name().contains(part)) {
            continue;
        }
        let mut hunts = (1..=SEEDS).map(|seed| hunt(&program, seed)).collect::<Result<Vec<_>>>()?;
        let plays =
            hunts.par_iter().enumerate().map(|(at, hunt)| random_play_finds(&program, at as u64 + 1, hunt.1));
        let by_chance = plays.collect::<Result<Vec<_>>>()?.into_iter().filter(|&found| found).count();
        hunts.sort_by(|one, other| one.0.total_cmp(&other.0));
        let (found, (median, frames, _), slowest) =
            (hunts.iter().filter(|hunt| hunt.2).count(), hunts[hunts.len() / 2], hunts[hunts.len() - 1].0);
        println!("| `{}` | {found} | {median:.1} | {slowest:.1} | {frames} | {by_chance} |", program.name());
    }
    Ok(())
}
