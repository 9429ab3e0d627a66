//! The Atari 2600: a 6507, the TIA, the RIOT and a cartridge, with the rules that a program can break on them.

mod board;
mod cartridge;
mod console;
mod description;
mod machine;
mod processor;
mod riot;
mod rules;
mod settings;
mod television;
mod tia;
mod views;
mod wait;

pub use cartridge::{Scheme, is_cartridge_sized};
pub use machine::Vcs;
pub use settings::Settings;

/// A program need not send VSYNC, so a frame also ends after this many lines.
const LONGEST_FRAME: u32 = 512;

/// An image or a setting that no console takes.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);
