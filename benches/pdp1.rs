//! The PDP-1 beside simh, as whole processes, in instructions for each CPU-second.
//!
//! `BEAMRACE_REFERENCE=folder cargo bench --bench pdp1`

mod common;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use beamrace_lab::{BuildOptions, Project, Session, Setup};
use beamrace_machine::{Controls, Nanos, Observer, Output};
use common::{ROUNDS, race};

const FRAMES: u64 = 200_000;
const FRAME_ADDRESS: &str = "0355";
const DRAWN_FRAMES: u64 = 20_000;

struct Instructions(u64);

impl Observer for Instructions {
    fn instruction(&mut self, _: u32, _: Nanos) -> ControlFlow<()> {
        self.0 += 1;
        ControlFlow::Continue(())
    }
}

fn beamrace(verb: &str, tape: &Path, frames: u64, flags: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_beamrace"));
    command
        .arg(verb)
        .arg(tape)
        .args(["--frame-at", FRAME_ADDRESS, "--frames", &frames.to_string()])
        .args(flags);
    command
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder =
        std::env::var_os("BEAMRACE_REFERENCE").ok_or("set BEAMRACE_REFERENCE to the reference folder")?;
    let tape = PathBuf::from(folder).join("pdp1/computer-space-0.1.rim");
    let mut setup = Setup::default();
    setup.set("frame-at", FRAME_ADDRESS, "benchmark");
    let mut session =
        Session::power_on(Project::open(&tape, None, &[])?.build(&BuildOptions::default())?, &setup)?;
    let mut instructions = Instructions(0);
    while session.frame() < FRAMES {
        session.run(&Controls::default(), &mut Output::default(), &mut instructions);
    }

    // simh gets no breakpoint while it is timed, since having one slows it.
    let script = tempfile::NamedTempFile::new()?;
    let boot = format!("set cpu mdv\nattach -r ptr {}\nbreak 4\nboot ptr\nnobreak 4", tape.display());
    std::fs::write(&script, format!("{boot}\nstep {}\nquit\n", instructions.0))?;
    let mut simh = Command::new("pdp1");
    simh.arg(script.path());
    let printed = String::from_utf8(simh.stdin(Stdio::null()).output()?.stdout)?;
    assert!(printed.contains("Step expired"), "simh stopped early: {printed}");
    let [simh, run, check, full] = race([
        simh,
        beamrace("run", &tape, FRAMES, &[]),
        beamrace("check", &tape, FRAMES, &["--allow", "display-overlap"]),
        beamrace("run", &tape, DRAWN_FRAMES, &["--full"]),
    ])[..] else {
        unreachable!("four commands ran")
    };

    println!("{} instructions of Computer Space 0.1, median of {ROUNDS}", instructions.0);
    for (name, seconds) in [("simh", simh), ("beamrace run", run), ("beamrace check", check)] {
        let millions = instructions.0 as f64 / seconds / 1e6;
        println!("{name:15} {millions:6.1} million a CPU-second, {:.2} times simh", simh / seconds);
    }
    let machine_seconds = session.time().seconds() * DRAWN_FRAMES as f64 / FRAMES as f64;
    println!("run --full      {:6.1} times the real machine's speed", machine_seconds / full);
    Ok(())
}
