//! The Atari 8-bit beside atari800, as whole processes, in frames for each CPU-second.
//!
//! `cargo bench --bench atari8 -- [PROGRAM]...` runs Invasion, and any programs that are named.
//! `BEAMRACE_ATARI800` lists the peers: builds of libatari800 as shared libraries, parted as in `PATH`.

mod common;

use std::path::{Path, PathBuf};
use std::process::Command;

use common::{ROUNDS, race};

/// Each is timed for a short run and a long one, and the difference leaves its start-up out.
const SHORT: u64 = 100;
const FRAMES: u64 = 10_000;
const CHECK: &str = "check --allow interrupt-clobber --allow interrupt-nesting --allow uninitialized-read";

fn beamrace(line: &str, program: &Path, frames: u64) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_beamrace"));
    command.args(line.split(' ')).arg(program).args(["--frames", &frames.to_string()]);
    command
}

fn atari800(library: &Path, program: &Path, frames: u64) -> Command {
    let mut command = Command::new("python3");
    command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/atari800.py"));
    command.arg(library).arg(program).arg(frames.to_string());
    command
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let libraries = std::env::var_os("BEAMRACE_ATARI800").ok_or("BEAMRACE_ATARI800 names no libatari800")?;
    let folder = tempfile::tempdir()?;
    let invasion = folder.path().join("invasion.xex");
    Command::new(env!("CARGO_BIN_EXE_beamrace")).args(["build", "invasion", "-o"]).arg(&invasion).output()?;
    let named = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).map(PathBuf::from);
    for program in [invasion].into_iter().chain(named) {
        for library in std::env::split_paths(&libraries) {
            let seconds = race::<8>(std::array::from_fn(|at| {
                let frames = SHORT + FRAMES * (at % 2) as u64;
                match [None, Some("run --full"), Some("run"), Some(CHECK)][at / 2] {
                    None => atari800(&library, &program, frames),
                    Some(line) => beamrace(line, &program, frames),
                }
            }));
            let speed = |at: usize| FRAMES as f64 / (seconds[2 * at + 1] - seconds[2 * at]);
            println!("{} beside {}, median of {ROUNDS}", program.display(), library.display());
            for (at, name) in ["atari800", "run --full", "run", "check"].into_iter().enumerate() {
                let times = speed(at) / speed(0);
                println!("  {name:12}{:7.0} frames a CPU-second, {times:.2} times atari800", speed(at));
            }
        }
    }
    Ok(())
}
