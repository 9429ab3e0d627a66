//! What a file really is, for a message about one that is not what it was given as.

use std::fmt::Display;

use super::System;
use crate::{Error, files, replay, symbol_file};

const SIGNATURES: [(&[u8], &str); 6] = [
    (b"\x89PNG", "a PNG picture"),
    (b"GIF8", "a GIF picture"),
    (b"RIFF", "a WAV recording"),
    (b"PK\x03\x04", "a ZIP archive"),
    (b"\x1f\x8b\x08", "a gzip archive"),
    (b"7z\xbc\xaf", "a 7-Zip archive"),
];
/// Those whose images have the surest marks come first.
const SYSTEMS: [System; 4] = [System::Atari8, System::Coleco, System::Pdp1, System::Vcs];
/// Enough to tell text from anything else.
const SAMPLE: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Identity {
    Empty,
    /// No machine runs it.
    Foreign(&'static str),
    Image(System),
    /// Bytes of no known kind.
    Binary,
    Replay,
    Symbols,
    Source(System),
    Text,
}

impl Identity {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        if let Some((_, name)) = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)) {
            return Self::Foreign(name);
        }
        if !is_text(&files::text(&bytes[..bytes.len().min(SAMPLE)])) {
            let system = SYSTEMS.into_iter().find(|system| (system.toolchain().has_image_marks)(bytes));
            return system.map_or(Self::Binary, Self::Image);
        }
        match files::text(bytes).trim_start() {
            "" => Self::Empty,
            text if text.starts_with(replay::MAGIC) => Self::Replay,
            text if text.starts_with(symbol_file::HEADER) => Self::Symbols,
            text => {
                let system = System::ALL.iter().find(|system| (system.toolchain().has_source_marks)(text));
                system.map_or(Self::Text, |&system| Self::Source(system))
            }
        }
    }

    pub(crate) fn is_binary(self) -> bool {
        matches!(self, Self::Foreign(_) | Self::Image(_) | Self::Binary)
    }

    /// Says that it is this, and not what is `wanted`.
    pub(crate) fn instead_of(self, wanted: &str) -> String {
        let it = match self {
            Self::Empty => return "the file is empty".into(),
            Self::Foreign(name) => format!("is {name}"),
            Self::Image(system) => {
                format!("looks like a built program for the {}", system.description().title)
            }
            Self::Binary => "is binary data".into(),
            Self::Replay => "is a replay".into(),
            Self::Symbols => "is a symbol file".into(),
            Self::Source(system) => format!("looks like source for the {}", system.description().title),
            Self::Text => "is text".into(),
        };
        format!("this {it}, not {wanted}")
    }

    /// A parser's refusal of a text, unless the file is plainly something else. Then that is said in its place.
    pub(crate) fn explain(self, refusal: Error, file: impl Display, wanted: &str) -> Error {
        if self == Self::Text { refusal } else { Error::at(file, self.instead_of(wanted)) }
    }
}

/// Old sources have form feeds, a closing ^Z, and a few bytes of some other encoding.
fn is_text(text: &str) -> bool {
    let is_odd = |letter: &char| letter.is_control() && !letter.is_whitespace() && *letter != '\x1a';
    let strays = text.chars().filter(is_odd).count() * 8 + text.matches('\u{fffd}').count();
    strays * 4 <= text.chars().count()
}

impl System {
    /// What may be wrong with an image even if it loads, and the code of that warning.
    pub(crate) fn doubt(self, image: &[u8]) -> Option<(&'static str, String)> {
        let shortfall =
            || (self.toolchain().shortfall)(image).map(|sign| format!("the file may be cut off: {sign}"));
        self.misfit(image).map(|said| ("wrong-file", said)).or_else(|| Some(("cut-off", shortfall()?)))
    }

    /// Why these bytes are no image for this machine, if they are plainly something else.
    pub(super) fn misfit(self, image: &[u8]) -> Option<String> {
        let wanted = format!("a built program for the {}", self.description().title);
        match Identity::of(image) {
            Identity::Binary => None,
            Identity::Empty => Some(format!("the file is empty ({} bytes)", image.len())),
            Identity::Image(_) | Identity::Text if (self.toolchain().has_image_marks)(image) => None,
            found @ Identity::Image(system) => {
                let said = found.instead_of(&format!("for the {}", self.description().title));
                Some(format!("{said}; it runs with `--machine {}`", system.description().name))
            }
            found => Some(found.instead_of(&wanted)),
        }
    }
}
