//! beamrace's generators. Each turns text that a person can draw or write into an ordinary include file, and has
//! a Rust model of what it emits. They know no files and no emulators.

pub mod bricks;
pub mod starfield;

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

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    pub source: String,
    /// One line for the user.
    pub summary: String,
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
        name: "starfield",
        about: "Turns a list of layers into a kernel and a mover of stars for the Atari 8-bit computers",
        extension: "inc",
        generate: starfield::generate,
    },
];
