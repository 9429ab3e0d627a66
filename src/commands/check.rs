//! `beamrace check`

use beamrace_lab::{CaptureRequest, Result, Rules};

use super::headless::{Headless, Plan};
use crate::report::{Format, Verdict};

/// A minute, at sixty frames a second.
const DEFAULT_FRAMES: u64 = 3600;

#[derive(clap::Args)]
#[command(after_help = "Example: beamrace check saucer-skeet --hold fire,left --assert 'score < 100'")]
pub(crate) struct Arguments {
    /// How many frames to run [default: 3600, or the length of the replay if that is more]
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// Let a rule be, everywhere or from one label to the next
    #[arg(long, value_name = "RULE[@LABEL]")]
    allow: Vec<String>,
    #[command(flatten)]
    headless: Headless,
}

pub(crate) fn execute(arguments: &Arguments, format: Format) -> Result<Verdict> {
    let plan = Plan {
        frames: arguments.frames,
        least_frames: DEFAULT_FRAMES,
        rules: Rules::On,
        allowed: &arguments.allow,
        capture: CaptureRequest::default(),
    };
    arguments.headless.execute(&plan, format)
}
