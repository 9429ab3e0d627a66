//! Sprites for the TMS9918A.
//!
//! One of the chip's sprites has one colour. So a frame is cut into squares, and each colour in a square becomes a
//! [`Layer`]. Layers of the same shape share a pattern, whatever their colours.

mod emit;

use crate::art::colour::{self, CLEAR, Colours};
use crate::art::{self, Drawing, Format, LONE_PICTURE};
use crate::statements::unless_mistaken;
use crate::{Files, Generated, Mistake, count};

const FORMAT: Format = Format {
    name: "Sprites",
    settings: &[("size", 8..=16), ("first", 0..=255)],
    kinds: &[("sprite", &["layers"])],
};

/// The chip shows no more on a line.
const SPRITES_A_LINE: usize = 4;
const SPRITES: usize = 32;
/// Of eight bytes each, in the pattern table.
const NAMES: usize = 256;
const LONGEST_SIDE: usize = 128;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sprites {
    name: String,
    /// 8 or 16.
    pub size: usize,
    /// The name of the first pattern. They belong at eight times this in the pattern table.
    pub first: usize,
    pub patterns: Vec<u8>,
    pub sprites: Vec<Sprite>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sprite {
    pub name: String,
    pub width: usize,
    pub height: usize,
    pub frames: Vec<Vec<Layer>>,
}

/// An entry of the sprite attribute table, placed from the frame's top left.
#[derive(Clone, Copy, Debug)]
pub struct Layer {
    pub y: u8,
    pub x: u8,
    pub pattern: u8,
    pub colour: u8,
}

/// Gives the sprites, or every mistake.
pub fn parse(text: &str, files: Files) -> Result<Sprites, Vec<Mistake>> {
    let sheet = art::parse(text, &FORMAT, files)?;
    let (size, first) = (sheet.setting("size").unwrap_or(16), sheet.setting("first").unwrap_or(0));
    if size % 8 != 0 {
        return Err(sheet.mistake("size", "`size` is 8 or 16"));
    }
    if size == 16 && first % 4 != 0 {
        return Err(sheet.mistake("first", "a 16x16 pattern takes four names, so `first` is a multiple of 4"));
    }
    let mut set = Sprites { name: sheet.name, size, first, patterns: Vec::new(), sprites: Vec::new() };
    let mistakes = sheet.drawings.iter().filter_map(|drawing| set.add(drawing).err()).collect();
    unless_mistaken(set, mistakes)
}

impl Sprites {
    fn pattern_bytes(&self) -> usize {
        self.size * self.size / 8
    }

    fn add(&mut self, drawing: &Drawing) -> Result<(), Mistake> {
        let (width, height) = (drawing.frames[0].width, drawing.frames[0].height);
        if width.max(height) > LONGEST_SIDE {
            return Err(drawing
                .mistake(format!("a frame is {width}x{height}, and the limit is {LONGEST_SIDE} each way")));
        }
        let frames =
            (0..drawing.frames.len()).map(|frame| self.layers(drawing, frame)).collect::<Result<_, _>>()?;
        self.sprites.push(Sprite { name: drawing.name.clone(), width, height, frames });
        Ok(())
    }

    fn layers(&mut self, drawing: &Drawing, frame: usize) -> Result<Vec<Layer>, Mistake> {
        let (picture, size) = (&drawing.frames[frame], self.size);
        let most = drawing.options.layers.unwrap_or(SPRITES_A_LINE);
        let mut layers = Vec::new();
        for top in (0..picture.height).step_by(size) {
            let above = layers.len();
            for left in (0..picture.width).step_by(size) {
                let square = || (0..size * size).map(|at| (left + at % size, top + at / size));
                let mut colours = Colours::default();
                let mut needed = layers.len() - above;
                for (x, y) in square() {
                    let colour = picture.at(x, y);
                    if colour != CLEAR && colours.iter().all(|seen| seen != colour) {
                        colours = colours.with([&colour]);
                        needed += 1;
                    }
                    if needed > most {
                        let (colour, limit) = (colour::name(colour), count(most, "sprite"));
                        let fault = format!(
                            "is {colour}, which needs more than {limit} on a line; `layers` sets that limit"
                        );
                        return Err(drawing.mistake_at(frame, (x, y), &fault));
                    }
                }
                // The fullest layer comes first, since the chip drops the last ones from a crowded line.
                let mut colours: Vec<u8> = colours.iter().collect();
                colours.sort_by_cached_key(|colour| {
                    square().filter(|&(x, y)| picture.at(x, y) != *colour).count()
                });
                for colour in colours {
                    // The left half from the top down, and then the right.
                    let byte = |at: usize| {
                        let (x, y) = (left + at / size * 8, top + at % size);
                        (x..x + 8).fold(0, |bits, x| bits << 1 | u8::from(picture.at(x, y) == colour))
                    };
                    let pattern: Vec<u8> = (0..self.pattern_bytes()).map(byte).collect();
                    let pattern = self.share(&pattern).ok_or_else(|| {
                        let room = count((NAMES - self.first) * 8 / pattern.len(), "pattern");
                        drawing.mistake(format!(
                            "frame {frame} of `{}` does not fit: there is room for {room}",
                            drawing.name
                        ))
                    })?;
                    layers.push(Layer { y: top as u8, x: left as u8, pattern, colour });
                }
            }
        }
        if layers.len() > SPRITES {
            return Err(drawing.mistake(format!(
                "frame {frame} needs {} sprites, and the chip has {SPRITES}",
                layers.len()
            )));
        }
        Ok(layers)
    }

    /// The name of a pattern, which is added if it is new. None if the table is full.
    fn share(&mut self, pattern: &[u8]) -> Option<u8> {
        let known = self.patterns.chunks(pattern.len()).position(|it| it == pattern);
        let offset = known.map_or(self.patterns.len(), |index| index * pattern.len());
        let name = u8::try_from(self.first + offset / 8).ok()?;
        if known.is_none() {
            self.patterns.extend(pattern);
        }
        Some(name)
    }
}

pub(crate) fn implied_text(name: &str, width: usize, height: usize) -> String {
    let is_small = |side: usize| side % 16 == 8;
    let size = if is_small(width) || is_small(height) { 8 } else { 16 };
    format!("name {name}\nsize {size}\nsprite {name} from '{LONE_PICTURE}'")
}

pub(crate) fn generate(text: &str, files: Files) -> Result<Generated, Vec<Mistake>> {
    let set = parse(text, files)?;
    let frames = set.sprites.iter().map(|sprite| sprite.frames.len()).sum();
    let patterns = set.patterns.len() / set.pattern_bytes();
    let counts = [(set.sprites.len(), "sprite"), (frames, "frame"), (patterns, "pattern")];
    Ok(Generated {
        files: Vec::new(),
        source: emit::Include(&set).to_string(),
        summary: counts.map(|(n, noun)| count(n, noun)).join(", "),
    })
}
