//! beamrace's generators. Each turns what a person can draw or write into an ordinary include file, and has
//! a Rust model of what it emits. They know no files and no emulators.

mod art;
pub mod bricks;
mod indexed_png;
pub mod music;
pub mod outline;
pub mod sprites;
pub mod starfield;
mod statements;
pub mod tiles;
pub mod waves;
mod zilog;

/// One kind of `beamrace gen`.
#[derive(Debug)]
pub struct Generator {
    pub name: &'static str,
    pub about: &'static str,
    /// Of its output, with no dot.
    pub extension: &'static str,
    /// Takes text with LF endings, and gives the source or all the mistakes in the order of their lines.
    pub generate: fn(&str) -> Result<Generated, Vec<Mistake>>,
}

/// Gives the bytes of a file that a text names, or the reason why not.
pub type Files<'a> = &'a mut dyn FnMut(&str) -> Result<Vec<u8>, String>;

/// What the generators of art can do besides reading a text that stands alone.
struct Painter {
    name: &'static str,
    with_files: fn(&str, Files) -> Result<Generated, Vec<Mistake>>,
    /// The text that a PNG stands for, given a label and its width and height.
    implied_text: fn(&str, usize, usize) -> String,
}

static PAINTERS: &[Painter] = &[
    Painter { name: "sprites", with_files: sprites::generate, implied_text: sprites::implied_text },
    Painter { name: "tiles", with_files: tiles::generate, implied_text: tiles::implied_text },
];

impl Generator {
    fn painter(&self) -> Option<&Painter> {
        PAINTERS.iter().find(|painter| painter.name == self.name)
    }

    /// As [`Generator::generate`], for a text that may name PNG files.
    pub fn generate_with(&self, text: &str, files: Files) -> Result<Generated, Vec<Mistake>> {
        self.painter().map_or_else(|| (self.generate)(text), |painter| (painter.with_files)(text, files))
    }

    /// Takes a PNG alone. The labels are made from `stem`, its file's name with no extension.
    pub fn generate_from_png(&self, stem: &str, png: &[u8]) -> Result<Generated, String> {
        let painter =
            self.painter().ok_or_else(|| format!("`{}` reads text, and this is a PNG", self.name))?;
        let picture = art::Picture::from_png(png)?;
        let text = (painter.implied_text)(&statements::label_from(stem), picture.width, picture.height);
        (painter.with_files)(&text, &mut |_| Ok(png.to_vec())).map_err(|mut all| all.swap_remove(0).message)
    }
}

fn no_files(_: &str) -> Result<Vec<u8>, String> {
    Err("this text was given with no files".into())
}

fn count(n: usize, noun: &str) -> String {
    format!("{n} {noun}{}", if n == 1 { "" } else { "s" })
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    pub source: String,
    /// One line for the user.
    pub summary: String,
    /// For the user to look at. A build does not need them.
    pub files: Vec<ExtraFile>,
}

/// A file that goes beside the source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExtraFile {
    /// What follows the stem of the source's name, such as `-belt.png`.
    pub ending: String,
    pub bytes: Vec<u8>,
}

/// Something wrong with a generator's input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Counted from 1.
    pub line: u32,
    pub message: String,
}

pub static GENERATORS: &[Generator] = &[
    Generator {
        name: "bricks",
        about: "Turns walls drawn as text into row code and bitmaps for the Atari 2600",
        extension: "inc",
        generate: bricks::generate,
    },
    Generator {
        name: "outline",
        about: "Turns SVG paths or dots drawn as text into code that plots them on the PDP-1",
        extension: "mac",
        generate: outline::generate,
    },
    Generator {
        name: "starfield",
        about: "Turns a list of layers into a kernel and a mover of stars for the Atari 8-bit computers",
        extension: "inc",
        generate: starfield::generate,
    },
    Generator {
        name: "sprites",
        about: "Turns a PNG or text art into layered sprites for the ColecoVision",
        extension: "inc",
        generate: |text| sprites::generate(text, &mut no_files),
    },
    Generator {
        name: "tiles",
        about: "Turns a PNG or text art into tiles, colours and name maps for the ColecoVision",
        extension: "inc",
        generate: |text| tiles::generate(text, &mut no_files),
    },
    Generator {
        name: "music",
        about: "Turns a score into tunes, effects and their player for the ColecoVision",
        extension: "inc",
        generate: music::generate,
    },
    Generator {
        name: "waves",
        about: "Turns a list of stages into tables for enemy generators, and draws where they will spawn",
        extension: "inc",
        generate: waves::generate,
    },
];
