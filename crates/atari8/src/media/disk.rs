//! ATR: a header of 16 bytes, then the sectors.

use super::{Segment, boot_blocks, word};
use crate::Error;

const HEADER: usize = 16;
const SMALL: usize = 128;
const BOOT_SECTORS: usize = 3;
const SINGLE_DENSITY_SECTORS: usize = 720;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disk {
    bytes: Vec<u8>,
    sector_size: usize,
    /// The first three sectors hold 128 bytes on any disk. This is how far apart they lie, and where the fourth is.
    boot_spacing: usize,
    fourth: usize,
}

impl Disk {
    pub(super) fn read(file: &[u8]) -> Result<Self, Error> {
        if file.len() < HEADER {
            return Err(Error("this disk's header is cut off".into()));
        }
        let (Some(sector_size @ (128 | 256)), Some(bytes)) =
            (word(file, 4).map(usize::from), file.get(HEADER..))
        else {
            return Err(Error("this disk's header does not give sectors of 128 or 256 bytes".into()));
        };
        if bytes.len() < SMALL {
            return Err(Error("this disk has no sector, so it is cut off".into()));
        }
        // Of the double-density images that leave room for three whole sectors, some still pack them.
        let has_room = bytes.len().is_multiple_of(sector_size);
        let is_packed = !has_room
            || bytes.get(3 * SMALL..6 * SMALL).is_some_and(|rest| rest.iter().all(|&byte| byte == 0));
        Ok(Self {
            bytes: bytes.into(),
            sector_size,
            boot_spacing: if is_packed { SMALL } else { sector_size },
            fourth: BOOT_SECTORS * if has_room { sector_size } else { SMALL },
        })
    }

    /// They count from 1.
    pub(crate) fn sector(&self, number: u16) -> Option<&[u8]> {
        let (start, length) = match usize::from(number.checked_sub(1)?) {
            index @ ..BOOT_SECTORS => (index * self.boot_spacing, SMALL),
            index => (self.fourth + (index - BOOT_SECTORS) * self.sector_size, self.sector_size),
        };
        self.bytes.get(start..start + length)
    }
}

/// How many more bytes the header promises than there are.
pub(super) fn missing_bytes(file: &[u8]) -> usize {
    let [_, _, low, middle, _, _, high, ..] = *file else { return 0 };
    (HEADER + 16 * u32::from_le_bytes([low, middle, high, 0]) as usize).saturating_sub(file.len())
}

/// A single-density disk, or a longer one if need be, that boots `loader`, which then reads the segments.
pub fn write_boot_disk(loader: &[u8], segments: &[Segment]) -> Result<Vec<u8>, Error> {
    let mut sectors = boot_blocks(loader, segments)?;
    sectors.resize(sectors.len().max(SINGLE_DENSITY_SECTORS * SMALL), 0);
    let [low, middle, high, _] = (sectors.len() as u32 / 16).to_le_bytes();
    Ok([&[0x96, 0x02, low, middle, SMALL as u8, 0, high][..], &[0; HEADER - 7], &sectors].concat())
}
