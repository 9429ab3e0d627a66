//! The 2600 beside Stella and ale-py, as whole processes, in frames for each CPU-second.
//!
//! `cargo bench --bench vcs -- [CARTRIDGE]...` runs Bricks, and any cartridges that are named.
//! `BEAMRACE_PYTHON` names a Python that has ale-py, if `python3` does not.

mod common;

use std::path::{Path, PathBuf};
use std::process::Command;

use common::{ROUNDS, race};

/// Each is timed for a short run and a long one, and the difference leaves its start-up out.
const SHORT: u64 = 60;
const STELLA_FRAMES: u64 = 3_000;
const FRAMES: u64 = 30_000;

/// ale-py takes only cartridges whose names it knows. Its rules for this one never end a game or press a button.
const ALE_NAME: &str = "tetris.bin";

/// Its name, its frames, and its command for so many.
type Runner<'a> = (&'a str, u64, &'a dyn Fn(u64) -> Command);

fn beamrace(line: &str, cartridge: &Path, frames: u64) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_beamrace"));
    command.args(line.split(' ')).arg(cartridge).args(["--frames", &frames.to_string()]);
    command
}

fn stella(cartridge: &Path, frames: u64) -> Command {
    let mut command = Command::new("stella");
    command.arg("-profile").arg(format!("{}:{}", cartridge.display(), frames / 60));
    command
}

fn ale(cartridge: &Path, frames: u64) -> Command {
    let mut command = Command::new(std::env::var_os("BEAMRACE_PYTHON").unwrap_or("python3".into()));
    command
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/ale.py"))
        .arg(cartridge)
        .arg(frames.to_string());
    command
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let bricks = folder.path().join("bricks.bin");
    Command::new(env!("CARGO_BIN_EXE_beamrace")).args(["build", "bricks", "-o"]).arg(&bricks).output()?;
    let named = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).map(PathBuf::from);
    let rules = [
        "line-count",
        "timer-overrun",
        "undriven-read",
        "uninitialized-read",
        "stack-overflow",
        "cart-ram-port",
    ];
    let check = format!("check --allow {}", rules.join(" --allow "));
    for path in [bricks].into_iter().chain(named) {
        let cartridge = &folder.path().join(ALE_NAME);
        std::fs::copy(&path, cartridge)?;
        let runners: [Runner; 5] = [
            ("stella -profile", STELLA_FRAMES, &|frames| stella(cartridge, frames)),
            ("ale-py", FRAMES, &|frames| ale(cartridge, frames)),
            ("run --full", FRAMES, &|frames| beamrace("run --full", cartridge, frames)),
            ("run", FRAMES, &|frames| beamrace("run", cartridge, frames)),
            ("check", FRAMES, &|frames| beamrace(&check, cartridge, frames)),
        ];
        let seconds = race::<10>(std::array::from_fn(|at| {
            let (_, frames, command) = runners[at / 2];
            command(SHORT + frames * (at % 2) as u64)
        }));
        let speed = |at: usize| runners[at].1 as f64 / (seconds[2 * at + 1] - seconds[2 * at]);
        println!("{}, median of {ROUNDS}", path.file_name().unwrap_or_default().display());
        for (at, (name, ..)) in runners.iter().enumerate() {
            let (stella, ale) = (speed(at) / speed(0), speed(at) / speed(1));
            println!(
                "  {name:16}{:7.0} frames a CPU-second, {stella:5.1} times Stella, {ale:.2} times ale-py",
                speed(at)
            );
        }
    }
    Ok(())
}
