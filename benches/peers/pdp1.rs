//! The PDP-1 beside simh, in instructions for each CPU-second.

use std::ops::ControlFlow;
use std::path::Path;
use std::process::{Command, Stdio};

use beamrace_lab::{BuildOptions, Project, Session, Setup, System};
use beamrace_machine::{Controls, Nanos, Observer, Output};

use crate::Outcome;
use crate::race::{ROUNDS, beamrace, race, under_rules};

/// Each is a sixtieth of a second.
const FRAMES: u64 = 100_000;
const DRAWN_FRAMES: u64 = 6_000;

struct Instructions(u64);

impl Observer for Instructions {
    fn instruction(&mut self, _: u32, _: Nanos) -> ControlFlow<()> {
        self.0 += 1;
        ControlFlow::Continue(())
    }
}

pub(crate) fn compare(tape: &Path, folder: &Path) -> Outcome {
    let program = Project::open(tape, None, &[])?.build(&BuildOptions::default())?;
    let (mut session, mut instructions) = (Session::power_on(program, &Setup::default())?, Instructions(0));
    let start = session.program_counter();
    while session.frame() < FRAMES {
        session.run(&Controls::default(), &mut Output::default(), &mut instructions);
    }

    // simh gets no breakpoint while it is timed, since having one slows it.
    let script = folder.join("simh.txt");
    let boot = format!(
        "set cpu mdv\nattach -r ptr {}\nbreak {start:o}\nboot ptr\nnobreak {start:o}",
        tape.display()
    );
    std::fs::write(&script, format!("{boot}\nstep {}\nquit\n", instructions.0))?;
    let mut simh = Command::new("pdp1");
    let trial = simh.arg(script).stdin(Stdio::null()).output();
    let simh =
        trial.is_ok_and(|it| String::from_utf8_lossy(&it.stdout).contains("Step expired")).then_some(simh);
    if simh.is_none() {
        println!("  simh is not at hand, or does not run this");
    }
    let ours = [("run --full", DRAWN_FRAMES), ("run", FRAMES), (&under_rules(System::Pdp1), FRAMES)].map(
        |(line, frames)| {
            let mut command = beamrace(&format!("{line} --frames {frames}"));
            command.arg(tape);
            command
        },
    );
    let seconds = race(ours.into_iter().chain(simh));
    println!("  Million instructions a CPU-second, median of {ROUNDS}, and times simh");
    for (name, took) in ["run", "check", "simh"].into_iter().zip(&seconds[1..]) {
        let times = seconds.get(3).map(|simh| format!("{:6.2}", simh / took)).unwrap_or_default();
        println!("  {name:26}{:7.0} {times}", instructions.0 as f64 / took / 1e6);
    }
    println!("  check keeps {:.2} of run's speed", seconds[1] / seconds[2]);
    println!(
        "  run --full is {:.0} times as fast as the real machine",
        DRAWN_FRAMES as f64 / 60.0 / seconds[0]
    );
    Ok(())
}
