//! `beamrace hunt`

mod bag;
mod summary;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use beamrace_lab::{Hunt, HuntOptions, Result};

use self::bag::Bag;
use self::summary::Summary;
use crate::arguments::{Building, Input, TARGET_HELP};
use crate::interrupt;
use crate::progress::Progress;
use crate::report::{Format, Verdict, count};
use crate::terminal::remark;

const DEFAULT_TIME: Duration = Duration::from_mins(1);
/// The steps of the progress bar.
const STEPS: u64 = 1000;

#[derive(clap::Args)]
#[command(after_help = "\
With neither --seconds nor --frames, it stops at the first finding or after a minute.
--seed decides every choice, the power-on seeds among them. --input gives a replay to go on from.

Example: beamrace hunt bricks -D SLOW_FINDER=1 --out slip.replay")]
pub(crate) struct Arguments {
    #[arg(help = TARGET_HELP, default_value = ".")]
    target: PathBuf,
    /// Search for this long
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: Option<Duration>,
    /// Try this many frames in all; the result is then the same on any number of threads
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// Stop at the first finding, whatever time or frames are left
    #[arg(long)]
    first: bool,
    /// Look too for a frame at whose end an expression is false
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    assert: Vec<String>,
    /// Search for a state in which an expression is true, and stop there
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    reach: Option<String>,
    /// Let a rule be, everywhere or from one label to the next
    #[arg(long, value_name = "RULE[@LABEL]")]
    allow: Vec<String>,
    /// Write the first finding's replay here, or the one that meets --reach; the others go beside it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// The cap on memory
    #[arg(long, value_name = "MIB", default_value_t = 1024, value_parser = clap::value_parser!(u32).range(256..))]
    memory: u32,
    #[command(flatten)]
    building: Building,
    #[command(flatten)]
    input: Input,
}

fn seconds(text: &str) -> Result<Duration, String> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or_else(|| "this must be a number of seconds, 0 or more".into())
}

pub(crate) fn execute(arguments: &Arguments, format: Format) -> Result<Verdict> {
    let project = arguments.building.open(&arguments.target)?;
    let program = arguments.building.build(&project)?;
    let setup = arguments.input.setup_for(&program)?;
    let mut options = HuntOptions::default();
    options.seed = setup.seed.unwrap_or_default();
    (options.assertions, options.allowed) = (arguments.assert.clone(), arguments.allow.clone());
    options.goal.clone_from(&arguments.reach);
    (options.threads, options.mebibytes) = (arguments.threads.unwrap_or(0).into(), arguments.memory as usize);
    options.fills_threads = arguments.frames.is_none();
    let mut bag = Bag::new(&project, &program, arguments)?;

    let began = Instant::now();
    let mut hunt = Hunt::new(&program, setup, &options)?;
    let interrupted = interrupt::listen();
    search(&mut hunt, &mut bag, arguments, began, interrupted)?;
    let tightest = bag.finish(&hunt)?;
    let was_interrupted = interrupted.load(Ordering::Relaxed);
    let summary = Summary { arguments, program: &program, hunt: &hunt, bag: &bag, tightest, was_interrupted };
    match format {
        Format::Json => summary.print_json(),
        Format::Text => summary.print_text(began.elapsed()),
    }
    let is_well = bag.findings().next().is_none() && (arguments.reach.is_none() || bag.goal().is_some());
    if is_well && was_interrupted {
        std::process::exit(interrupt::STATUS);
    }
    Ok(Verdict::of(is_well))
}

fn search(
    hunt: &mut Hunt,
    bag: &mut Bag,
    arguments: &Arguments,
    began: Instant,
    stop: &AtomicBool,
) -> Result<()> {
    let is_open_ended = arguments.seconds.is_none() && arguments.frames.is_none();
    let time = arguments.seconds.unwrap_or(if is_open_ended { DEFAULT_TIME } else { Duration::MAX });
    let frames = arguments.frames.unwrap_or(u64::MAX);
    let wants_one = arguments.first || (is_open_ended && arguments.reach.is_none());
    let mut progress = Progress::with_status(STEPS);
    loop {
        if hunt.has_catch() {
            let (frames, seconds) = (count(hunt.frames(), "frame"), began.elapsed().as_secs_f64());
            progress.suspend(|| {
                remark!("found something after {frames} and {seconds:.1} s; shortening its replay\n");
            });
        }
        // Once the time is up, what is left is kept as it was found.
        let hurry = AtomicBool::new(true);
        while let Some(catch) =
            hunt.next_catch(if began.elapsed() < time || bag.is_empty() { stop } else { &hurry })?
        {
            bag.add(catch)?;
        }
        let is_content = bag.goal().is_some() || (wants_one && !bag.is_empty());
        let is_spent = hunt.frames() >= frames || began.elapsed() >= time;
        if is_content
            || is_spent
            || (hunt.is_full() && arguments.reach.is_none())
            || stop.load(Ordering::Relaxed)
        {
            return Ok(());
        }
        hunt.advance(frames - hunt.frames())?;
        let done = (hunt.frames() as f64 / frames as f64).max(began.elapsed().div_duration_f64(time));
        progress.set_status((done * STEPS as f64) as u64, || status(hunt, bag));
    }
}

fn status(hunt: &Hunt, bag: &Bag) -> String {
    let mut parts = vec![
        count(hunt.frames(), "frame"),
        count(hunt.states(), "state"),
        format!("{} reached", count(hunt.instructions(), "instruction")),
    ];
    parts.extend(hunt.tightest().map(|slack| format!("tightest slack {} cycles", slack.cycles)));
    parts.extend((!bag.is_empty()).then(|| count(bag.findings().count(), "finding")));
    parts.join(", ")
}
