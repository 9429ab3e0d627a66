//! The Atari 800XL: a 6502, ANTIC, GTIA, POKEY and the PIA, with a disk drive and a tape recorder on its serial bus.
//!
//! Timing follows Avery Lee's Acid800 tests and the behaviour of his emulator, Altirra. The source of our operating
//! system is in `firmware`; whoever has an assembler builds it and hands it in as [`Firmware`].

mod antic;
mod board;
mod bus;
mod clock;
mod console;
mod description;
mod firmware;
mod gtia;
mod holds;
mod idle;
mod keyboard;
mod machine;
pub mod media;
mod memory;
mod pia;
mod pokey;
mod rules;
mod settings;
mod sio;
mod television;
mod views;

use beamrace_machine::Unseen;
pub use firmware::{FIRMWARE_SOURCE, Firmware};
pub use machine::Atari8;
pub use settings::Settings;

/// Cycles in a line. Each is two colour clocks.
const LINE: u32 = 114;
/// The cycle of something that is not going to happen.
const NEVER: u64 = u64::MAX;

/// A file or a setting that the computer does not take.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// A bit for each cycle of a line, and for a few beyond its end.
type Cycles = u128;

#[inline]
fn cycles_before(end: u32) -> Cycles {
    (1 << end) - 1
}

/// For each set of eight things, a 1 in the byte of each.
static EACH_BIT: [u64; 256] = {
    let (mut table, mut entry) = ([0; 256], 0);
    while entry < 8 * 256 {
        table[entry / 8] |= (((entry / 8) >> (entry % 8) & 1) as u64) << (8 * (entry % 8));
        entry += 1;
    }
    table
};
