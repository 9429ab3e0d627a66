//! The operating system's ROM.

use std::collections::BTreeSet;
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use crate::Error;

/// In DASM's dialect: `os/main.asm`, `disk-loader.asm` and `tape-loader.asm`, with what they include.
pub static FIRMWARE_SOURCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/firmware");

pub(crate) const ROM_START: u16 = 0xc000;
const XL_SIZE: usize = 16 << 10;
/// The ROM of a 400 or 800 starts at $D800.
const OLD_SIZE: usize = 10 << 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Firmware {
    pub(crate) rom: Arc<[u8]>,
    /// Where a program may enter it, if it is a replacement that has only some of Atari's.
    entries: Option<Arc<BTreeSet<u16>>>,
}

impl Firmware {
    /// The user's own: 16K for an XL or XE, or 10K for a 400 or 800.
    pub fn whole(image: &[u8]) -> Result<Self, Error> {
        if ![XL_SIZE, OLD_SIZE].contains(&image.len()) {
            let size = image.len();
            return Err(Error(format!(
                "an operating system has {XL_SIZE} or {OLD_SIZE} bytes, and this has {size}"
            )));
        }
        let rom = std::iter::repeat_n(0xff, XL_SIZE - image.len()).chain(image.iter().copied()).collect();
        Ok(Self { rom, entries: None })
    }

    /// A replacement. A program that calls it anywhere but at one of `entries`, or meets a jam in it, is stopped.
    pub fn partial(image: &[u8], entries: BTreeSet<u16>) -> Result<Self, Error> {
        Ok(Self { entries: Some(entries.into()), ..Self::whole(image)? })
    }

    pub(crate) fn is_partial(&self) -> bool {
        self.entries.is_some()
    }

    pub(crate) fn lacks(&self, address: u16) -> bool {
        self.entries.as_ref().is_some_and(|entries| !entries.contains(&address))
    }
}
