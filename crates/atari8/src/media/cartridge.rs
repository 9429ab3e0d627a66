//! Plain cartridges, bare or as CAR: a header of 16 bytes with the type and a sum, then the ROM.

use super::Segment;
use crate::Error;

/// Of CAR's types 1 and 2.
pub(super) const SIZES: [usize; 2] = [8 << 10, 16 << 10];
const END: usize = 0xc000;
const HEADER: usize = 16;

pub(super) fn read_car(file: &[u8]) -> Result<Vec<u8>, Error> {
    let (header, rom) =
        file.split_at_checked(HEADER).ok_or_else(|| Error("this cartridge's header is cut off".into()))?;
    let kind = u32::from_be_bytes([header[4], header[5], header[6], header[7]]);
    match SIZES.get((kind as usize).wrapping_sub(1)) {
        Some(&size) if size == rom.len() => Ok(rom.into()),
        Some(size) => {
            let hint = if rom.len() < *size { ", so it is cut off" } else { "" };
            Err(Error(format!(
                "a cartridge of type {kind} has {size} bytes, and this has {}{hint}",
                rom.len()
            )))
        }
        None => {
            Err(Error(format!("cartridges of type {kind} are not supported, only plain 8K and 16K ones")))
        }
    }
}

/// Whether a bare ROM ends as the operating system expects: a zero, flags, and a vector into the slot.
pub(super) fn has_trailer(rom: &[u8]) -> bool {
    const FLAGS: u8 = 0x85;
    SIZES.contains(&rom.len()) && matches!(rom, [.., 0, flags, _, 0x80..0xc0] if flags & !FLAGS == 0)
}

/// The smallest ROM that holds the segments.
pub fn cartridge_rom(segments: &[Segment]) -> Result<Vec<u8>, Error> {
    let lies_in = |size: &usize| {
        segments.iter().all(|it| {
            usize::from(it.address) >= END - size && usize::from(it.address) + it.bytes.len() <= END
        })
    };
    let size =
        SIZES.into_iter().find(lies_in).filter(|_| segments.iter().any(|segment| segment.covers(0xbfff)));
    let size = size.ok_or_else(|| {
        let first = segments.iter().map(|it| it.address).min().unwrap_or_default();
        let last = segments.iter().map(|it| usize::from(it.address) + it.bytes.len() - 1).max().unwrap_or_default();
        Error(format!("a cartridge's bytes lie from $8000 or $A000, and end with its vectors at $BFFF, but these lie from ${first:04X} to ${last:04X}"))
    })?;
    let mut rom = vec![0xff; size];
    for Segment { address, bytes } in segments {
        rom[usize::from(*address) + size - END..][..bytes.len()].copy_from_slice(bytes);
    }
    Ok(rom)
}

pub fn write_car(rom: &[u8]) -> Vec<u8> {
    let (kind, sum) = ((rom.len() / SIZES[0]) as u32, rom.iter().map(|&byte| u32::from(byte)).sum::<u32>());
    [&b"CART"[..], &kind.to_be_bytes(), &sum.to_be_bytes(), &[0; 4], rom].concat()
}
