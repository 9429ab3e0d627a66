//! A program's frames for each CPU-second, here and in peers.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::common::{ROUNDS, race};

/// Each is timed for a short run and a long one, and the difference leaves its start-up out.
const SHORT: u64 = 120;

/// Its name, the frames to time, and its command for so many.
pub(crate) type Runner<'a> = (&'a str, u64, &'a dyn Fn(u64) -> Command);

pub(crate) fn beamrace(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_beamrace"));
    command.args(line.split(' '));
    command
}

pub(crate) fn build(target: &Path, image: PathBuf) -> PathBuf {
    let built = beamrace("build -o").arg(&image).arg(target).output().expect("it was just compiled");
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    image
}

/// A target built as `image`, and then the programs named on the command line.
pub(crate) fn programs(target: &Path, image: PathBuf) -> impl Iterator<Item = PathBuf> {
    let named = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).map(PathBuf::from);
    [build(target, image)].into_iter().chain(named)
}

/// Prints the speeds of the peers and of our three ways to run. `check` works out the `rules`, but lets them be.
pub(crate) fn compare(program: &Path, frames: u64, rules: &str, peers: &[Runner]) {
    let ours = |line: &str, frames: u64| {
        let mut command = beamrace(&format!("{line} --frames {frames}"));
        command.arg(program);
        command
    };
    let check = format!("check --allow {}", rules.replace(' ', " --allow "));
    let own: [Runner; 3] = [
        ("run --full", frames, &|frames| ours("run --full", frames)),
        ("run", frames, &|frames| ours("run", frames)),
        ("check", frames, &|frames| ours(&check, frames)),
    ];
    let runners = [peers, &own].concat();
    let seconds = race(runners.iter().flat_map(|(_, frames, command)| [SHORT, SHORT + frames].map(command)));
    let speed = |at: usize| runners[at].1 as f64 / (seconds[2 * at + 1] - seconds[2 * at]);
    println!("  Frames a CPU-second, median of {ROUNDS}, and times each peer");
    for (at, (name, ..)) in runners.iter().enumerate() {
        let times: Vec<_> = (0..peers.len()).map(|peer| format!("{:6.2}", speed(at) / speed(peer))).collect();
        println!("  {name:16}{:7.0} {}", speed(at), times.join(" "));
    }
}

/// One of the scripts in this folder. `BEAMRACE_PYTHON` names the interpreter, if that is not `python3`.
pub(crate) fn python(script: &str, files: &[&Path], frames: u64) -> Command {
    let mut command = Command::new(std::env::var_os("BEAMRACE_PYTHON").unwrap_or("python3".into()));
    command.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches").join(script));
    command.args(files).arg(frames.to_string());
    command
}
