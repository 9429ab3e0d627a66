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
            _ if cartridge::has_trailer(file) => {
                Err(Error("this looks like a bare cartridge, whose name must end in .rom".into()))
            }
            _ => Err(Error(format!(
                "these {} bytes are no executable (XEX), disk (ATR), tape (CAS) or 8K or 16K cartridge{}",
                file.len(),
                if may_be_bare_rom || file.len() < 4 { ", so they may be cut off" } else { "" }
            ))),
        }
    }
}

/// Whether a file bears the marks of one of these formats, which another machine's would hardly do by chance.
pub fn has_marks(file: &[u8]) -> bool {
    let starts_itself = |segment: &Segment| segment.covers(RUNAD) || segment.covers(INITAD);
    match file {
        [b'C', b'A', b'R', b'T', ..] | [b'F', b'U', b'J', b'I', ..] => true,
        [0x96, 0x02, ..] => matches!(word(file, 4), Some(128 | 256)),
        _ if cartridge::has_trailer(file) => true,
        [0xff, 0xff, ..] => {
            executable::read(file).is_ok_and(|(all, missing)| missing == 0 && all.iter().any(starts_itself))
        }
        _ => false,
    }
}

/// How many bytes an executable or a disk lacks at its end, by its own headers. It loads all the same.
pub fn missing_bytes(file: &[u8]) -> usize {
    match file {
        _ if cartridge::has_trailer(file) => 0,
        [0xff, 0xff, ..] => executable::read(file).map_or(0, |(_, missing)| missing),
        [0x96, 0x02, ..] => disk::missing_bytes(file),
        _ => 0,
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
