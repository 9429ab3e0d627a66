//! How long a step back takes after ten minutes of play, with the picture that the window then shows.
//!
//! `cargo bench --bench debugger`

use std::time::Instant;

use beamrace_games::GAMES;
use beamrace_lab::debugger::{Debugger, Direction, Stride};
use beamrace_lab::{BuildOptions, Moment, Project, Setup};
use beamrace_machine::{Controls, Output};
use fastrand::Rng;

const FRAMES: u64 = 10 * 60 * 60;
const TRIALS: usize = 40;

/// Gives an order, and the milliseconds until it has been carried out and the picture drawn.
fn timed(debugger: &mut Debugger, order: impl FnOnce(&mut Debugger)) -> f64 {
    let began = Instant::now();
    order(debugger);
    while debugger.work().is_none() {}
    std::hint::black_box(debugger.sight());
    began.elapsed().as_secs_f64() * 1e3
}

fn median_and_slowest(mut times: Vec<f64>) -> String {
    times.sort_by(f64::total_cmp);
    format!("{:.1}, {:.1}", times[times.len() / 2], times[times.len() - 1])
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("Milliseconds: the median and the slowest");
    println!("| Game | A step back | A jump to any moment | Running back to power-on |\n|---|---|---|---|");
    for game in GAMES {
        let program = Project::bundled(game)?.build(&BuildOptions::default())?;
        let (machine, mut dice) = (program.description(), Rng::with_seed(1));
        let mut debugger = Debugger::new(program, Setup::default())?;
        let mut held = Controls::default();
        for frame in 0..FRAMES {
            if frame % 16 == 0 {
                let names = [["left", "right", ""], ["up", "down", ""], ["fire", "fire", ""]]
                    .map(|it| it[dice.usize(..3)]);
                held = Controls::parse(&names.join(" "), machine)?;
            }
            debugger.play(&held, &mut Output::default(), false, |_| {}).map_err(|halt| halt.account)?;
        }
        let (mut steps, mut jumps) = (Vec::new(), Vec::new());
        for _ in 0..TRIALS {
            for stride in [Stride::Instruction, Stride::Instruction, Stride::Over, Stride::Frame] {
                steps.push(timed(&mut debugger, |it| it.go(stride, Direction::Backward)));
            }
            let frame = dice.u64(60..FRAMES);
            // Half of the jumps land on a snapshot, where the frames just behind have yet to be run again.
            let frame = if dice.bool() { frame } else { frame - frame % 60 };
            jumps.push(timed(&mut debugger, |it| it.go_to(Moment::after(frame))));
        }
        timed(&mut debugger, |it| it.go_to(Moment::after(FRAMES)));
        debugger.rules().to_vec().into_iter().for_each(|(rule, _)| debugger.stop_on_rule(rule.name, false));
        let whole = timed(&mut debugger, |it| it.go(Stride::Continue, Direction::Backward));
        println!(
            "| {} | {} | {} | {whole:.0} |",
            game.name,
            median_and_slowest(steps),
            median_and_slowest(jumps)
        );
    }
    #[cfg(target_os = "linux")]
    {
        use nix::sys::resource::{UsageWho, getrusage};
        println!("Peak memory: {} MiB", getrusage(UsageWho::RUSAGE_SELF)?.max_rss() >> 10);
    }
    Ok(())
}
