//! The ColecoVision: a Z80, the TMS9918A and the SN76489, with the MegaCart and the Super Game Module.
//!
//! The source of our BIOS is in `firmware`; whoever has an assembler builds it and hands it in as [`Firmware`].

mod board;
mod cartridge;
mod controllers;
mod description;
mod firmware;
mod machine;
mod memory;
mod rules;
mod settings;
mod sound;
mod television;
mod vdp;

pub use cartridge::is_cartridge;
pub use firmware::{FIRMWARE_SOURCE, Firmware};
pub use machine::{Coleco, VDP_WINDOW};
pub use settings::Settings;

/// A file or a setting that the console does not take.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// State that is kept up only for the sound or the rules. No program can read it, so it is left out of equality.
#[derive(Clone, Debug, Default)]
struct Unseen<T>(T);

impl<T> PartialEq for Unseen<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for Unseen<T> {}
