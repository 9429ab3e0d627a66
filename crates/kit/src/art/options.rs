//! The words that follow a drawing's name.

use super::colour;
use super::picture::LONGEST_SIDE;
use crate::statements::{Words, number, quoted, unknown};

/// Those that say where the frames are, which every kind of drawing has.
const COMMON: [&str; 7] = ["from", "at", "area", "frame", "frames", "mirror", "clear"];
pub(super) const MOST_FRAMES: usize = 256;

#[derive(Default)]
pub(crate) struct Options {
    pub(super) from: Option<String>,
    pub(super) at: (usize, usize),
    pub(super) area: Option<(usize, usize)>,
    pub(super) frame: Option<(usize, usize)>,
    pub(super) frames: Option<usize>,
    pub(super) mirror: bool,
    pub(super) clear: Option<u8>,
    pub(crate) layers: Option<usize>,
    pub(crate) paper: u8,
    /// The pixels from one view to the next, across and down; 0 for no shifting.
    pub(crate) shift: (usize, usize),
    pub(crate) wrap: bool,
    pub(crate) streamed: bool,
    pub(crate) characters: Option<String>,
}

impl Options {
    /// `own` are the options of this kind of drawing alone.
    pub(super) fn parse(mut words: Words, own: &[&str]) -> Result<Self, String> {
        let mut it = Self::default();
        let known = [&COMMON, own].concat();
        while let Some(word) = words.next() {
            match known.contains(&word).then_some(word) {
                Some("from") => it.from = Some(words.after(word)?.into()),
                Some("at") => it.at = pair(word, words.after(word)?, ',')?,
                Some("area") => it.area = Some(pair(word, words.after(word)?, 'x')?),
                Some("frame") => it.frame = Some(pair(word, words.after(word)?, 'x')?),
                Some("frames") => it.frames = Some(words.number_after(word, 1..=MOST_FRAMES as i32)?),
                Some("mirror") => it.mirror = true,
                Some("clear") => it.clear = Some(colour::parse(words.after(word)?)?),
                Some("layers") => it.layers = Some(words.number_after(word, 1..=32)?),
                Some("paper") => it.paper = colour::parse(words.after(word)?)?,
                Some("shift") => it.shift = pair(word, words.after(word)?, ',')?,
                Some("wrap") => it.wrap = true,
                Some("streamed") => it.streamed = true,
                Some("characters") => it.characters = Some(words.after(word)?.into()),
                _ => return Err(unknown(word, "an option here", &known)),
            }
        }
        Ok(it)
    }
}

/// A size, as `16x8`, which is never 0; or a place, as `0,8`.
fn pair(option: &str, word: &str, between: char) -> Result<(usize, usize), String> {
    let (across, down) = word
        .split_once(between)
        .ok_or_else(|| format!("`{option}` takes two numbers, as in `4{between}2`, not {}", quoted(word)))?;
    let range = i32::from(between == 'x')..=LONGEST_SIDE as i32;
    let part = |text| number(text, &format!("each part of `{option}`"), range.clone()).map(|it| it as usize);
    Ok((part(across)?, part(down)?))
}
