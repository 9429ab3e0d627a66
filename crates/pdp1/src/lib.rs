//! A DEC PDP-1 with a Type 30 display, light pen, typewriter, paper tape and Spacewar! control boxes.
//!
//! Behaviour follows DEC's handbook, and where that is silent, Angelo Papenhoff's pulse-level model and
//! simh. Left out: the PDP-1D's extra instructions, the sixteen-channel sequence break, the Type 33 symbol
//! generator and the drum.

mod arithmetic;
mod console;
mod description;
mod display;
mod events;
mod frames;
mod inout;
mod machine;
mod paper;
mod processor;
mod read_in;
mod settings;
mod shift;
pub mod tape;
mod typewriter;
mod views;

pub use machine::Pdp1;
pub use settings::{SettingError, Settings};

use beamrace_machine::Nanos;

/// One memory cycle.
const CYCLE: Nanos = Nanos::micros(beamrace_pdp1_isa::CYCLE_MICROS as u64);
