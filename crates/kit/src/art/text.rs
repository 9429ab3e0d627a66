//! Reads the format of art.
//!
//! ```text
//! ink # white                 ; what a character stands for; hex digits and `.` need no ink
//! sprite Spark
//! |.#.|#.#|                   ; two frames
//! |#7#|.7.|
//! sprite Ship from ships.png frames 3
//! ```

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::colour::{self, CLEAR};
use super::options::MOST_FRAMES;
use super::picture::LONGEST_SIDE;
use super::{Drawing, Options, Picture};
use crate::statements::{Names, Words, label, quoted, read_lines, unknown, unless_mistaken};
use crate::{Files, Mistake};

/// Of all the PNGs that one text names, and again of all that it types or cuts from them.
const MOST_PIXELS: usize = 2 * LONGEST_SIDE * LONGEST_SIDE;

/// What differs between sprites and tiles.
pub(crate) struct Format {
    /// The start of the labels for the whole file, unless `name` gives another.
    pub(crate) name: &'static str,
    /// The keywords that set a number, each with its range.
    pub(crate) settings: &'static [(&'static str, RangeInclusive<i32>)],
    /// The keywords that begin a drawing, each with its own options.
    pub(crate) kinds: &'static [(&'static str, &'static [&'static str])],
}

pub(crate) struct Sheet {
    pub(crate) name: String,
    /// The value and the line of those that were given.
    settings: BTreeMap<&'static str, (usize, u32)>,
    pub(crate) drawings: Vec<Drawing>,
}

impl Sheet {
    pub(crate) fn setting(&self, keyword: &str) -> Option<usize> {
        self.settings.get(keyword).map(|(value, _)| *value)
    }

    pub(crate) fn mistake(&self, keyword: &str, message: &str) -> Vec<Mistake> {
        vec![Mistake {
            line: self.settings.get(keyword).map_or(1, |(_, line)| *line),
            message: message.into(),
        }]
    }
}

pub(crate) fn parse(text: &str, format: &Format, files: Files) -> Result<Sheet, Vec<Mistake>> {
    let digits = ('0'..='9').chain('A'..='F').zip(0..).map(|(digit, colour)| (digit, vec![colour]));
    let mut reader = Reader {
        format,
        sheet: Sheet { name: format.name.into(), settings: BTreeMap::new(), drawings: Vec::new() },
        inks: digits.chain([('.', vec![CLEAR]), (' ', vec![CLEAR])]).collect(),
        names: Names::default(),
        typed: Vec::new(),
        is_skipping: false,
    };
    let mut mistakes = read_lines(text, |line, statement| reader.read(line, statement));
    let Reader { mut sheet, typed, .. } = reader;
    if mistakes.is_empty() {
        let sprite_size = sheet.setting("size").unwrap_or(16);
        let mut cutter = Cutter { files, pictures: BTreeMap::new(), unpacked: 0, cut: 0, sprite_size };
        for (drawing, typed) in sheet.drawings.iter_mut().zip(&typed) {
            mistakes.extend(cutter.cut(drawing, typed).err().map(|message| drawing.mistake(message)));
        }
        if typed.is_empty() {
            let message = format!("there is nothing to draw; start with `{} NAME`", format.kinds[0].0);
            mistakes.push(Mistake { line: 1, message });
        }
    }
    unless_mistaken(sheet, mistakes)
}

#[derive(Default)]
struct Typed {
    picture: Picture,
    /// From one bar to the next.
    frame_width: usize,
}

struct Reader<'a> {
    format: &'a Format,
    sheet: Sheet,
    /// An ink with several colours takes the next on each row.
    inks: BTreeMap<char, Vec<u8>>,
    names: Names,
    /// The rows of each drawing.
    typed: Vec<Typed>,
    /// Whether the rows belong to a drawing that was refused.
    is_skipping: bool,
}

impl Reader<'_> {
    fn read(&mut self, line: u32, statement: &str) -> Result<(), String> {
        if let Some(row) = statement.strip_prefix('|') {
            return if self.is_skipping { Ok(()) } else { self.row(line, row) };
        }
        let mut words = Words(statement);
        let keyword = words.next().unwrap_or_default();
        let Format { settings, kinds, .. } = self.format;
        if keyword == "ink" {
            self.ink(words)
        } else if keyword == "name" {
            self.sheet.name = label(words.after(keyword)?)?;
            words.end()
        } else if let Some((keyword, range)) = settings.iter().find(|(known, _)| *known == keyword) {
            match self.sheet.settings.insert(keyword, (words.number_after(keyword, range.clone())?, line)) {
                Some((_, earlier)) => Err(format!("`{keyword}` was set on line {earlier}")),
                None => words.end(),
            }
        } else {
            self.is_skipping = true;
            let Some((kind, own)) = kinds.iter().find(|(known, _)| *known == keyword) else {
                let known =
                    kinds.iter().map(|it| it.0).chain(["ink", "name"]).chain(settings.iter().map(|it| it.0));
                return Err(unknown(keyword, "a keyword", &known.collect::<Vec<_>>()));
            };
            let (name, options) = (self.names.claim(words.after(kind)?)?, Options::parse(words, own)?);
            let (frames, corners, row_lines) = Default::default();
            self.sheet.drawings.push(Drawing { line, kind, name, options, frames, corners, row_lines });
            self.typed.push(Typed::default());
            self.is_skipping = false;
            Ok(())
        }
    }

    fn ink(&mut self, mut words: Words) -> Result<(), String> {
        let word = words.after("ink")?;
        let letter = word.parse().ok().filter(|it| *it != '|');
        let letter =
            letter.ok_or_else(|| format!("an ink is one character but `|`, not {}", quoted(word)))?;
        words.clone().after(word)?;
        self.inks.insert(letter, words.map(colour::parse).collect::<Result<_, _>>()?);
        Ok(())
    }

    fn row(&mut self, line: u32, row: &str) -> Result<(), String> {
        let (Some(drawing), Some(typed)) = (self.sheet.drawings.last_mut(), self.typed.last_mut()) else {
            return Err(format!("a row must follow a line such as `{} NAME`", self.format.kinds[0].0));
        };
        if drawing.options.from.is_some() {
            return Err(format!("`{}` comes from a PNG, so it has no rows", drawing.name));
        }
        let row = row.split(';').next().unwrap_or_default().trim_end();
        let row = row.strip_suffix('|').ok_or("a row must end with `|`")?;
        let Typed { picture, frame_width } = typed;
        let letters = || row.chars().filter(|letter| *letter != '|');
        let widths = || row.split('|').map(|part| part.chars().count());
        if picture.height == 0 {
            (picture.width, *frame_width) = (letters().count(), widths().next().unwrap_or_default());
        }
        let y = picture.height;
        picture.height += 1;
        drawing.row_lines.push(line);
        if let Some(width) = widths().find(|width| width != frame_width) {
            return Err(format!("this row has {width} pixels between bars, and the first has {frame_width}"));
        }
        if letters().count() != picture.width {
            return Err(format!(
                "this row has {} pixels, and the first has {}",
                letters().count(),
                picture.width
            ));
        }
        for letter in letters() {
            let ink = self.inks.get(&letter);
            let ink = ink.ok_or_else(|| format!("{} has no `ink` line", quoted(&letter.to_string())))?;
            picture.pixels.push(ink[y % ink.len()]);
        }
        Ok(())
    }
}

struct Cutter<'a> {
    files: Files<'a>,
    pictures: BTreeMap<String, Result<Picture, String>>,
    /// The pixels so far.
    unpacked: usize,
    cut: usize,
    sprite_size: usize,
}

impl Cutter<'_> {
    fn load(&mut self, file: &str) -> Result<(), String> {
        if self.pictures.contains_key(file) {
            return Ok(());
        }
        within_limit(self.unpacked)?;
        let unpack =
            |bytes: Vec<u8>| Picture::from_png(&bytes).map_err(|cause| format!("{}: {cause}", quoted(file)));
        let picture = (self.files)(file).and_then(unpack);
        self.unpacked += picture.as_ref().map_or(0, |it| it.pixels.len());
        self.pictures.insert(file.into(), picture);
        Ok(())
    }

    /// Fills in the drawing's frames, from left to right and then downwards.
    fn cut(&mut self, drawing: &mut Drawing, typed: &Typed) -> Result<(), String> {
        let options = &drawing.options;
        let mut picture = &typed.picture;
        if let Some(file) = &options.from {
            self.load(file)?;
            picture = self.pictures[file].as_ref()?;
        } else if picture.pixels.is_empty() {
            return Err(format!("`{}` needs rows between bars, or `from FILE`", drawing.name));
        }
        let (left, top) = options.at;
        let room = (picture.width.saturating_sub(left), picture.height.saturating_sub(top));
        let area = options.area.unwrap_or(room);
        if area.0 > room.0 || area.1 > room.1 || area.0 * area.1 == 0 {
            return Err(format!(
                "`at` and `area` go outside the picture, which is {}x{}",
                picture.width, picture.height
            ));
        }
        let is_png_sprite = options.from.is_some() && drawing.kind == "sprite";
        let (width, height) = options.frame.unwrap_or(match drawing.kind {
            "font" => (8, 8),
            _ if is_png_sprite => (self.sprite_size.min(area.0), self.sprite_size.min(area.1)),
            _ if options.from.is_some() => area,
            _ => (typed.frame_width.min(area.0), area.1),
        });
        if !area.0.is_multiple_of(width) || !area.1.is_multiple_of(height) {
            return Err(format!(
                "{}x{} pixels do not divide into frames of {width}x{height}",
                area.0, area.1
            ));
        }
        let (across, all) = (area.0 / width, area.0 / width * (area.1 / height));
        let frames = options.frames.unwrap_or(all);
        if frames > all.min(MOST_FRAMES) {
            return Err(format!(
                "{frames} frames are too many: the picture has {all}, and the limit is {MOST_FRAMES}"
            ));
        }
        self.cut += frames * width * height;
        within_limit(self.cut)?;

        // A sheet of sprites with no alpha is taken to have its background in the corner.
        let corner = || (is_png_sprite && !picture.pixels.contains(&CLEAR)).then(|| picture.at(0, 0));
        let clear = options.clear.or_else(corner);
        drawing.corners =
            (0..frames).map(|n| (left + n % across * width, top + n / across * height)).collect();
        let frame = |&(left, top): &(usize, usize)| {
            Picture::from_fn(if options.mirror { 2 * width } else { width }, height, |x, y| {
                let colour = picture.at(left + x.min(2 * width - 1 - x), top + y);
                if Some(colour) == clear { CLEAR } else { colour }
            })
        };
        drawing.frames = drawing.corners.iter().map(frame).collect();
        Ok(())
    }
}

fn within_limit(pixels: usize) -> Result<(), String> {
    if pixels > MOST_PIXELS {
        Err(format!("this file's art is over the limit of {MOST_PIXELS} pixels"))
    } else {
        Ok(())
    }
}
