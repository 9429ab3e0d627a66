//! Telling a cartridge's scheme. An image does not say, so its size and the addresses in its code must.

use std::fmt;
use std::ops::RangeInclusive;

use super::{K, PAGE};
use crate::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Banking {
    Plain2K,
    Plain4K,
    F8,
    F6,
    F4,
    Fa,
    E0,
    E7,
    ThreeF,
    ThreeE,
    Cv,
}

const NAMES: [(Banking, &str); 11] = [
    (Banking::Plain2K, "2K"),
    (Banking::Plain4K, "4K"),
    (Banking::F8, "F8"),
    (Banking::F6, "F6"),
    (Banking::F4, "F4"),
    (Banking::Fa, "FA"),
    (Banking::E0, "E0"),
    (Banking::E7, "E7"),
    (Banking::ThreeF, "3F"),
    (Banking::ThreeE, "3E"),
    (Banking::Cv, "CV"),
];

/// `lda`, `sta`, `bit`, `nop`, `cmp`, `ldx`, `ldy`, `stx` and `sty`, with a plain address.
const TOUCHES: &[u8] = &[0xad, 0x8d, 0x2c, 0x0c, 0xcd, 0xae, 0xac, 0x8e, 0x8c];
const INDEXED_TOUCHES: &[u8] = &[0xbd, 0xb9, 0x9d, 0x99, 0x1c, 0xdd, 0xd9];
const STORES: &[u8] = &[0x8d, 0x9d, 0x99];

/// How a cartridge switches banks, and whether it has a Superchip's 128 bytes of RAM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scheme {
    pub(super) banking: Banking,
    pub(crate) superchip: bool,
}

impl Scheme {
    /// Takes `F8`, `F8SC` and so on in either case, and Stella's file extensions such as `f8s`.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_uppercase();
        let (banking, rest) =
            NAMES.iter().find_map(|(banking, known)| Some((*banking, name.strip_prefix(known)?)))?;
        let superchip = matches!(rest, "S" | "SC") && banking.takes_superchip();
        (superchip || rest.is_empty()).then_some(Self { banking, superchip })
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", NAMES[self.banking as usize].1, if self.superchip { "SC" } else { "" })
    }
}

impl Banking {
    fn takes_superchip(self) -> bool {
        matches!(self, Self::Plain2K | Self::Plain4K | Self::F8 | Self::F6 | Self::F4)
    }

    fn fits(self, size: usize) -> bool {
        match self {
            Self::Plain2K => size == 2 * K,
            Self::Plain4K | Self::Cv => size == 2 * K || size == 4 * K,
            Self::F8 | Self::E0 => size == 8 * K,
            Self::F6 => size == 16 * K,
            Self::F4 => size == 32 * K,
            Self::Fa => size == 12 * K,
            Self::E7 => [8 * K, 12 * K, 16 * K].contains(&size),
            Self::ThreeF | Self::ThreeE => size.is_multiple_of(2 * K) && (4 * K..=512 * K).contains(&size),
        }
    }
}

/// The size of an image once what may be left off is put back: a small ROM's mirrors, or the unused last vector.
fn full_size(size: usize) -> usize {
    match size {
        _ if size >= 64 && size.is_power_of_two() => size.max(2 * K),
        _ if size % (2 * K) == 2 * K - 2 => size + 2,
        _ => size,
    }
}

/// Whether some cartridge is this many bytes, be it one that is supported or not.
pub fn is_cartridge_sized(size: usize) -> bool {
    size > 0 && full_size(size).is_multiple_of(K)
        || is_dpc_sized(size)
        || size.is_multiple_of(8448) && size > 0
}

fn is_dpc_sized(size: usize) -> bool {
    (10 * K..=10 * K + 256).contains(&size)
}

/// The scheme, and the whole ROM.
pub(super) fn identify(image: &[u8], told: Option<Scheme>) -> Result<(Scheme, Vec<u8>), Error> {
    let size = image.len();
    let rom: Vec<u8> = image.iter().copied().cycle().take(full_size(size)).collect();
    let hint = if is_cartridge_sized(size) { "" } else { ", so it may be cut off" };
    if let Some(scheme) = told {
        let fits = scheme.banking.fits(rom.len());
        return fits
            .then_some((scheme, rom))
            .ok_or_else(|| Error(format!("no {scheme} cartridge has {size} bytes{hint}")));
    }
    if let Some(chip) = unsupported_chip(image) {
        return Err(Error(format!("this cartridge needs {chip}, which is not supported")));
    }
    let Some(banking) = banking(&rom) else {
        let known = NAMES.map(|(_, name)| name).join(", ");
        return Err(Error(format!(
            "an image of {size} bytes like this is no supported cartridge ({known}){hint}; `--cart` names the scheme"
        )));
    };
    Ok((Scheme { banking, superchip: banking.takes_superchip() && has_superchip(&rom) }, rom))
}

fn occurrences(rom: &[u8], text: &[u8]) -> usize {
    rom.windows(text.len()).filter(|bytes| *bytes == text).count()
}

/// The ARM drivers carry their names, and start with a loader whose words give them away.
fn unsupported_chip(image: &[u8]) -> Option<&'static str> {
    let (size, start) = (image.len(), &image[..image.len().min(K)]);
    let has_loader =
        [[0xa0, 0xc1, 0x1f, 0xe0], [0x00, 0x80, 0x02, 0xe0]].iter().any(|it| occurrences(start, it) > 0);
    match size {
        _ if is_dpc_sized(size) && occurrences(image, &[0x85, 0x3f]) < 2 => Some("the DPC chip"),
        1.. if size.is_multiple_of(8448) => Some("a Supercharger"),
        _ if size < 24 * K => None,
        _ if occurrences(image, b"DPC+") >= 2 => Some("an ARM processor (DPC+)"),
        _ if occurrences(image, b"CDF") >= 3 || occurrences(image, b"PLUSCDFJ") > 0 => {
            Some("an ARM processor (CDF)")
        }
        _ if occurrences(&image[..4 * K], b"BUS") >= 2 => Some("an ARM processor (BUS)"),
        _ => has_loader.then_some("an ARM processor"),
    }
}

/// How many runs of three bytes read as one of these instructions on the cartridge, at one of these offsets.
fn accesses(rom: &[u8], opcodes: &[u8], offsets: &RangeInclusive<u16>) -> usize {
    let aims = |bytes: &&[u8]| {
        bytes[2] & 0x10 != 0 && offsets.contains(&(u16::from_le_bytes([bytes[1], bytes[2]]) & 0xfff))
    };
    rom.windows(3).filter(|bytes| opcodes.contains(&bytes[0])).filter(aims).count()
}

/// Data can look like an access by chance, so the scheme with the most to show wins, and the usual one on a tie.
fn banking(rom: &[u8]) -> Option<Banking> {
    let touches = |offsets| accesses(rom, TOUCHES, &offsets);
    let any_touches = |offsets| accesses(rom, TOUCHES, &offsets) + accesses(rom, INDEXED_TOUCHES, &offsets);
    let stores_to = |address: u8| {
        [0x85, 0x86, 0x84].iter().map(|&opcode| occurrences(rom, &[opcode, address])).sum::<usize>()
    };
    let (bank_selects, ram_selects) = (stores_to(0x3f), stores_to(0x3e));
    let is_tigervision = rom.len() > 4 * K
        && occurrences(rom, &[0x85, 0x3f]) + occurrences(rom, &[0x86, 0x3f]) >= 2
        || rom.len() > 32 * K && bank_selects > 0;
    let tigervision = if is_tigervision { bank_selects } else { 0 };
    let fills_cv_ram =
        accesses(rom, &STORES[1..], &(0x3ff..=0x400)) > 0 || accesses(rom, STORES, &(0x400..=0x7ff)) >= 12;
    let starts_high = rom.len() >= 3 && rom[rom.len() - 3] & 0x18 == 0x18;
    let has_no_low_code =
        rom.len() == 2 * K || rom.get(K..2 * K).is_some_and(|low| low.iter().all(|&byte| byte == low[0]));
    let evidence = [
        (Banking::ThreeF, tigervision),
        (Banking::ThreeE, if ram_selects > 0 && is_tigervision { tigervision + ram_selects } else { 0 }),
        (Banking::Cv, 2 * usize::from(fills_cv_ram && starts_high && has_no_low_code)),
        (Banking::E0, 2 * touches(0xfe0..=0xff7)),
        (Banking::E7, 2 * touches(0xfe0..=0xfeb) + usize::from(is_small_e7(rom))),
        (Banking::Plain4K, 1),
        (Banking::Plain2K, 1),
        (Banking::F8, 1 + 2 * any_touches(0xff8..=0xff9)),
        (Banking::F6, 1 + 2 * any_touches(0xff6..=0xff9)),
        (Banking::F4, 1 + 2 * any_touches(0xff4..=0xffb)),
        (Banking::Fa, 1 + 2 * any_touches(0xff8..=0xffa)),
    ];
    let fitting = evidence.into_iter().filter(|&(banking, score)| score > 0 && banking.fits(rom.len()));
    // E0 has all of E7's addresses, so E7 needs more than a tie to win at 8K.
    let fitting =
        fitting.filter(|&(banking, _)| banking != Banking::E7 || rom.len() > 8 * K || is_small_e7(rom));
    fitting.max_by_key(|&(_, score)| score).map(|(banking, _)| banking)
}

/// An 8K E7 cartridge switches with $FE4 to $FE7, and never touches the rest of E0's addresses.
fn is_small_e7(rom: &[u8]) -> bool {
    let touches = |offsets| accesses(rom, TOUCHES, &offsets);
    rom.len() == 8 * K && touches(0xfe4..=0xfe7) > 0 && touches(0xfe0..=0xfe3) + touches(0xfec..=0xff7) == 0
}

/// The ROM under the two windows cannot be read, so a dump or an assembler fills both alike. A small cartridge
/// with padding there is common, so it must also store to the RAM or carry the mark `SC`.
fn has_superchip(rom: &[u8]) -> bool {
    let is_hidden = rom.chunks(4 * K).all(|bank| bank[..PAGE] == bank[PAGE..2 * PAGE]);
    let is_used =
        || accesses(rom, STORES, &(0..=0x7f)) > 0 && accesses(rom, &[0xad, 0xbd, 0xb9], &(0x80..=0xff)) > 0;
    is_hidden && (rom.len() > 4 * K || rom[rom.len() - 6..].starts_with(b"SC") || is_used())
}
