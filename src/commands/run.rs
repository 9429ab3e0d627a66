//! `beamrace run`

use std::path::PathBuf;

use beamrace_lab::{CaptureRequest, Result, Rules};

use super::headless::{Headless, Plan};
use crate::report::{Format, Verdict};

#[derive(clap::Args)]
#[command(
    after_help = "Example: beamrace run saucer-skeet --frames 300 --hold fire,up --screenshot skeet.png"
)]
pub(crate) struct Arguments {
    /// How many frames to run [default: the length of the replay]
    #[arg(long, value_name = "N", required_unless_present = "replay")]
    frames: Option<u64>,
    /// Write the screen after the last frame
    #[arg(long, value_name = "F.png")]
    screenshot: Option<PathBuf>,
    /// Write the whole run as a moving picture
    #[arg(long, value_name = "F.gif")]
    record: Option<PathBuf>,
    /// Write the sound
    #[arg(long, value_name = "F.wav")]
    audio: Option<PathBuf>,
    /// Write the tape that the program punches
    #[arg(long, value_name = "FILE", help_heading = "PDP-1")]
    punch: Option<PathBuf>,
    /// Keep one pixel per hardware pixel, with no effects
    #[arg(long)]
    native: bool,
    /// Draw every frame and mix all sound, as play does
    #[arg(long)]
    full: bool,
    #[command(flatten)]
    headless: Headless,
}

pub(crate) fn execute(arguments: Arguments, format: Format) -> Result<Verdict> {
    let mut capture = CaptureRequest::default();
    capture.screenshot = arguments.screenshot;
    capture.film = arguments.record;
    capture.audio = arguments.audio;
    capture.punch = arguments.punch;
    capture.native = arguments.native;
    capture.full = arguments.full;
    let plan = Plan { frames: arguments.frames, least_frames: 0, rules: Rules::Off, allowed: &[], capture };
    arguments.headless.execute(&plan, format)
}
