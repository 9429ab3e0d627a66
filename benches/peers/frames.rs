//! A program's frames for each CPU-second, here and in peers.

use std::path::{Path, PathBuf};
use std::process::Command;

use beamrace_lab::System;

use crate::race::{ROUNDS, beamrace, is_at_hand, race, under_rules};

/// Each is timed for a short run and a long one, and the difference leaves its start-up out.
const SHORT: u64 = 120;

/// Its name, the frames to time, and its command for so many.
pub(crate) type Runner<'a> = (&'a str, u64, &'a dyn Fn(u64) -> Command);

/// Prints the speeds of the peers that are at hand, and of our three ways to run.
pub(crate) fn compare(system: System, image: &Path, frames: u64, peers: &[Runner]) {
    let ours = |line: &str, frames: u64| {
        let mut command = beamrace(&format!("{line} --frames {frames}"));
        command.arg(image);
        command
    };
    let own: [Runner; 3] = [
        ("run --full", frames, &|frames| ours("run --full", frames)),
        ("run", frames, &|frames| ours("run", frames)),
        ("check", frames, &|frames| ours(&under_rules(system), frames)),
    ];
    let peers: Vec<_> =
        peers.iter().copied().filter(|(name, _, command)| is_at_hand(name, command(SHORT))).collect();
    let runners = [&peers[..], &own].concat();
    let seconds = race(runners.iter().flat_map(|(_, frames, command)| [SHORT, SHORT + frames].map(command)));
    let speed = |at: usize| runners[at].1 as f64 / (seconds[2 * at + 1] - seconds[2 * at]);
    println!("  Frames a CPU-second, median of {ROUNDS}, and times each peer");
    for (at, (name, ..)) in runners.iter().enumerate() {
        let times: Vec<_> = (0..peers.len()).map(|peer| format!("{:6.2}", speed(at) / speed(peer))).collect();
        println!("  {name:26}{:7.0} {}", speed(at), times.join(" "));
    }
    println!("  check keeps {:.2} of run's speed", speed(runners.len() - 1) / speed(runners.len() - 2));
}

/// One of the scripts in `benches`. `BEAMRACE_PYTHON` names the interpreter, if that is not `python3`.
pub(crate) fn python(script: &str, arguments: &[&Path], frames: u64) -> Command {
    let mut command = Command::new(std::env::var_os("BEAMRACE_PYTHON").unwrap_or("python3".into()));
    command.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches").join(script));
    command.args(arguments).arg(frames.to_string());
    command
}

/// The shared library that a variable names. With none it is a file that no peer can load.
pub(crate) fn library(variable: &str) -> PathBuf {
    std::env::var_os(variable).unwrap_or(variable.into()).into()
}
