//! Projects, loading, replays, scripts and checks: all that beamrace does without a window or a terminal.
//!
//! A [`Project`] builds a [`Program`]. A [`Session`] is that program on its machine, a [`Runner`] drives a
//! session under rules and expressions, and a [`Timeline`] drives one for a person who may rewind.
//! A [`Hunt`] searches for input that breaks a rule, a [`Profiler`] measures where the time goes, and a
//! [`debugger::Debugger`] stops and steps a timeline.

mod calls;
mod capture;
mod check;
mod coverage;
pub mod debugger;
mod error;
mod expression;
pub mod files;
mod generate;
mod hunt;
mod includes;
mod machines;
mod manifest;
mod profile;
mod program;
mod project;
mod replay;
mod runner;
mod sandbox;
mod scaffold;
pub mod script;
mod session;
mod symbol_file;
mod timeline;
mod waits;

pub use beamrace_asm::{Place, Severity};
pub use beamrace_kit::{Generated, Generator};
pub use capture::{Capture, CaptureRequest, save_image, save_screenshot};
pub use check::Finding;
pub use coverage::Coverage;
pub use error::{Error, Messages, Result};
pub use expression::Expression;
pub use generate::{generate_file, generator_named};
pub use hunt::{Catch, Hunt, HuntOptions};
pub use machines::System;
pub use manifest::Blurb;
pub use profile::{FrameTime, LineTime, Profile, Profiler, RoutineTime, Times};
pub use program::Program;
pub use project::{BuildOptions, Bundle, Project};
pub use replay::Replay;
pub use runner::{Rules, Runner};
pub use scaffold::scaffold;
pub use session::{Session, Setup};
pub use timeline::{Breach, FrameMark, Moment, Timeline};
pub use waits::{Limit, Slack};
