//! The files that programs come in: executables, disks, tapes and cartridges.

mod cartridge;
mod disk;
mod executable;
mod tape;

pub use cartridge::{cartridge_rom, write_car};
pub use disk::{Disk, write_boot_disk};
pub(crate) use executable::{INITAD, RUNAD};
pub use executable::{Segment, read_executable, write_executable};
pub use tape::{Record, write_boot_tape};

use crate::Error;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Medium {
    Executable(Vec<Segment>),
    Disk(Disk),
    Tape(Vec<Record>),
    /// 8K or 16K of ROM.
    Cartridge(Vec<u8>),
}

impl Medium {
    /// Tells the format by its first bytes. A bare ROM has no such mark, and may start as an executable does, so
    /// the caller says if one is expected.
    pub fn read(file: &[u8], may_be_bare_rom: bool) -> Result<Self, Error> {
        match file {
            [b'C', b'A', b'R', b'T', ..] => cartridge::read_car(file).map(Self::Cartridge),
            _ if may_be_bare_rom && cartridge::SIZES.contains(&file.len()) => {
                Ok(Self::Cartridge(file.into()))
            }
            [0xff, 0xff, ..] => read_executable(file).map(Self::Executable),
            [0x96, 0x02, ..] => Disk::read(file).map(Self::Disk),
            [b'F', b'U', b'J', b'I', ..] => tape::read(file).map(Self::Tape),
            _ => Err(Error(format!(
                "these {} bytes are no executable (XEX), disk (ATR), tape (CAS) or 8K or 16K cartridge",
                file.len()
            ))),
        }
    }
}

/// The serial bus's sum, with each carry added back in.
pub(crate) fn checksum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, &byte| {
        let (sum, carry) = sum.overflowing_add(byte);
        sum + u8::from(carry)
    })
}

fn word(file: &[u8], at: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*file.get(at..)?.first_chunk()?))
}

/// A boot loader and the executable that it reads, which ends with an empty header, in blocks of 128 bytes.
fn boot_blocks(loader: &[u8], segments: &[Segment]) -> Result<Vec<u8>, Error> {
    let kept = [(0x400, 0x480), (0x700, 0x700 + loader.len())];
    for segment in segments {
        let (start, end) = (usize::from(segment.address), usize::from(segment.address) + segment.bytes.len());
        if let Some((from, to)) = kept.iter().find(|(from, to)| start < *to && *from < end) {
            let last = to - 1;
            return Err(Error(format!(
                "the bytes from ${start:04X} reach ${from:04X}-${last:04X}, which the boot loader uses"
            )));
        }
    }
    let mut bytes = [loader, &write_executable(segments), &[0; 4]].concat();
    bytes.resize(bytes.len().next_multiple_of(128), 0);
    Ok(bytes)
}
