//! The ColecoVision: a Z80, the TMS9918A and the SN76489, with the MegaCart and the Super Game Module.
//!
//! The source of our BIOS is in `firmware`; whoever has an assembler builds it and hands it in as [`Firmware`].

mod board;
mod bus;
mod cartridge;
mod controllers;
mod description;
mod dispatch;
mod firmware;
mod idle;
mod machine;
mod memory;
mod rules;
mod settings;
mod sound;
mod television;
mod usual;
mod vdp;
mod views;

use beamrace_machine::Unseen;
pub use cartridge::is_cartridge;
pub use firmware::{FIRMWARE_SOURCE, Firmware};
pub use machine::{Coleco, VDP_WINDOW};
pub use settings::Settings;

/// A file or a setting that the console does not take.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);
