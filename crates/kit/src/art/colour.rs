//! The TMS9918A's sixteen colours.

use crate::statements::{number, unknown};

pub(crate) const CLEAR: u8 = 0;

/// The names, and the red, green and blue that a PNG's pixels are matched with.
const COLOURS: [(&str, u32); 16] = [
    ("clear", 0x000000),
    ("black", 0x000000),
    ("green", 0x21C842),
    ("light-green", 0x5EDC78),
    ("blue", 0x5455ED),
    ("light-blue", 0x7D76FC),
    ("dark-red", 0xD4524D),
    ("cyan", 0x42EBF5),
    ("red", 0xFC5554),
    ("light-red", 0xFF7978),
    ("yellow", 0xD4C154),
    ("light-yellow", 0xE6CE80),
    ("dark-green", 0x21B03B),
    ("magenta", 0xC95BBA),
    ("grey", 0xCCCCCC),
    ("white", 0xFFFFFF),
];

/// From a name or a number.
pub(super) fn parse(word: &str) -> Result<u8, String> {
    let names = COLOURS.map(|(name, _)| name);
    let found = names.iter().position(|name| *name == word).map(|it| it as u8);
    found
        .or_else(|| number(word, "", 0..=15).ok().map(|it| it as u8))
        .ok_or_else(|| unknown(word, "a colour", &names))
}

pub(crate) fn name(colour: u8) -> &'static str {
    COLOURS[usize::from(colour)].0
}

/// Remembers recent matches, since a picture has few colours and many pixels.
#[derive(Default)]
pub(super) struct Matcher([Option<(u32, u8)>; 32]);

impl Matcher {
    #[inline]
    pub(super) fn nearest(&mut self, rgb @ [red, green, blue]: [u8; 3]) -> u8 {
        let key = u32::from_le_bytes([red, green, blue, 0]);
        match &mut self.0[(key.wrapping_mul(0x9e3779b1) >> 27) as usize] {
            Some((known, colour)) if *known == key => *colour,
            slot => slot.insert((key, nearest(rgb))).1,
        }
    }
}

#[cold]
fn nearest(rgb: [u8; 3]) -> u8 {
    let distance = |colour: &u8| -> u32 {
        let [_, known @ ..] = COLOURS[usize::from(*colour)].1.to_be_bytes();
        known.iter().zip(rgb).map(|(known, given)| u32::from(known.abs_diff(given)).pow(2)).sum()
    };
    (1..16).min_by_key(distance).unwrap_or(CLEAR)
}

/// A set of colours.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Colours(u16);

impl Colours {
    pub(crate) fn with<'a>(self, more: impl IntoIterator<Item = &'a u8>) -> Self {
        Self(more.into_iter().fold(self.0, |set, colour| set | 1 << colour))
    }

    pub(crate) fn of<'a>(all: impl IntoIterator<Item = &'a u8>) -> Self {
        Self::default().with(all)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether one byte of a colour table can hold them.
    pub(crate) fn fit(self) -> bool {
        // Taking out the lowest twice is quicker than counting, for a processor with no such instruction.
        let rest = self.0 & self.0.wrapping_sub(1);
        rest & rest.wrapping_sub(1) == 0
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = u8> {
        (0..16).filter(move |colour| self.0 >> colour & 1 == 1)
    }

    /// That byte. The lower colour is the background, so clear and black are the zeros of a pattern.
    pub(crate) fn byte(self) -> u8 {
        self.0.checked_ilog2().map_or(CLEAR, |highest| (highest << 4 | self.0.trailing_zeros()) as u8)
    }
}
