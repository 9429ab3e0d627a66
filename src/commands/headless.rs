//! What `run` and `check` have in common: so many frames with no window, then a report.

use std::path::PathBuf;
use std::sync::atomic::Ordering;

use beamrace_lab::{Capture, CaptureRequest, Result, Rules, Runner};
use serde_json::{Map, json};

use crate::arguments::{Building, Input, TARGET_HELP};
use crate::interrupt;
use crate::progress::Progress;
use crate::report::{self, Format, GOOD, Verdict};
use crate::terminal::say;

/// Reading the clock after every frame would show in the speed of a run that draws nothing.
const FRAMES_PER_UPDATE: u64 = 16;
/// Bytes kept of what the machine types.
const TYPED_LIMIT: usize = 16 << 20;

#[derive(clap::Args)]
pub(crate) struct Headless {
    #[arg(help = TARGET_HELP, default_value = ".")]
    target: PathBuf,
    /// Print an expression's value after the last frame, such as 'peek("score")'
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    print: Vec<String>,
    /// Fail unless an expression is true at the end of every frame
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    assert: Vec<String>,
    #[command(flatten)]
    building: Building,
    #[command(flatten)]
    input: Input,
}

pub(crate) struct Plan<'a> {
    pub(crate) frames: Option<u64>,
    /// Without `frames`, the run is as long as the replay, but no shorter than this.
    pub(crate) least_frames: u64,
    pub(crate) rules: Rules,
    pub(crate) allowed: &'a [String],
    pub(crate) capture: CaptureRequest,
}

impl Headless {
    pub(crate) fn execute(&self, plan: &Plan, format: Format) -> Result<Verdict> {
        let project = self.building.open(&self.target)?;
        let program = self.building.build(&project)?;
        plan.capture.punch.iter().try_for_each(|path| project.guard_inputs(path))?;
        let setup = self.input.setup_for(&program)?;
        let frames = plan.frames.unwrap_or(setup.replay.length().max(plan.least_frames));
        let mut runner = Runner::new(&program, setup, plan.rules)?;
        plan.allowed.iter().try_for_each(|rule| runner.allow(rule))?;
        self.assert.iter().try_for_each(|text| runner.assert(text, "--assert"))?;
        let expressions: Vec<_> =
            self.print.iter().map(|text| runner.compile(text, "--print")).collect::<Result<_>>()?;

        let mut capture = plan.capture.clone();
        capture.blank_raster = runner.session().blank_raster();
        let typed = run_frames(&mut runner, frames, Capture::new(&capture)?)?;
        let mut values = Map::new();
        for (text, expression) in self.print.iter().zip(&expressions) {
            values.insert(text.clone(), runner.evaluate(expression)?);
        }
        if let Some(stop) = runner.session().stopped().filter(|_| plan.rules == Rules::Off) {
            report::warning(&format!("at {}, {}", program.describe_address(stop.address), stop.message));
        }
        for name in runner.uncalled_routines().filter(|_| plan.rules == Rules::On) {
            report::warning(&format!("`{name}` was never called, so its budget was not tried"));
        }
        if plan.capture.audio.is_some() && !runner.session().has_sound() {
            report::warning("nothing is wired to a loudspeaker, so the sound is silence");
        }

        let findings = runner.findings();
        if format == Format::Json {
            let mut object =
                json!({ "frames": frames, "values": values, "findings": report::findings_json(findings) });
            if !typed.is_empty() {
                object["typed"] = typed.into();
            }
            say!("{object}");
        } else {
            if !typed.is_empty() {
                say!("{}", typed.trim_end_matches('\n'));
            }
            values.iter().for_each(|(text, value)| say!("{text} = {value}"));
            for finding in findings {
                say!("{}\n", report::finding_text(finding, &program));
            }
            if !findings.is_empty() {
                say!("{} in {}", report::count(findings.len(), "finding"), report::count(frames, "frame"));
            } else if plan.rules == Rules::On {
                say!("{GOOD}No rule was broken{GOOD:#} in {}", report::count(frames, "frame"));
            }
        }
        Ok(Verdict::of(findings.is_empty()))
    }
}

/// Gives what the machine typed.
fn run_frames(runner: &mut Runner, frames: u64, mut capture: Capture) -> Result<String> {
    let mut progress = Progress::new(frames, "frames");
    let mut typed = String::new();
    let interrupted = interrupt::listen();
    for frame in 0..frames {
        if interrupted.load(Ordering::Relaxed) {
            drop((capture, progress));
            std::process::exit(interrupt::STATUS);
        }
        let length = runner.run_frame(&mut capture.output)?;
        capture.add_frame(length)?;
        if typed.len() < TYPED_LIMIT {
            typed += &capture.output.typed;
        }
        if frame % FRAMES_PER_UPDATE == 0 {
            progress.set(frame);
        }
    }
    capture.finish()?;
    Ok(typed)
}
