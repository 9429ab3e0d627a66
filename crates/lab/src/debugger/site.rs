//! Where a breakpoint is, and how a person writes that.

use std::fmt;

use beamrace_asm::Place;

use crate::{Error, Result};

/// What a program must do to memory to stop at a watchpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Read,
    Write,
    Access,
}

const TRIGGERS: [(Trigger, &str); 3] =
    [(Trigger::Read, "read"), (Trigger::Write, "write"), (Trigger::Access, "access")];

/// Addresses are kept as they were written, so that a label follows its code into the next build.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Site {
    Line(Place),
    /// A label or an address. `$F123@$1123` is that address only with that byte of the image in it.
    Code(String),
    /// With no x, the start of the line.
    Beam {
        x: Option<i32>,
        y: i32,
    },
    Memory {
        trigger: Trigger,
        address: String,
        length: u32,
    },
}

impl Site {
    /// Reads what `Display` writes, and after ` if ` a condition.
    pub fn parse(text: &str) -> Result<(Self, Option<&str>)> {
        let (text, condition) =
            text.split_once(" if ").map_or((text, None), |(site, it)| (site, Some(it.trim())));
        let text = text.trim();
        let refuse = || {
            let forms = "FILE:LINE, a label, an address, `beam [X,]Y`, or `read`, `write` or `access` and ADDRESS [LENGTH]";
            Error::new(format!("`{text}` is no breakpoint: write {forms}"))
        };
        let line = text.rsplit_once(':').and_then(|(file, line)| Some((file.into(), line.parse().ok()?)));
        let words: Vec<_> =
            text.split(|it: char| it == ',' || it.is_whitespace()).filter(|it| !it.is_empty()).collect();
        let number = |word: &str| {
            let hexadecimal = word.strip_prefix('$').or(word.strip_prefix("0x"));
            let number = hexadecimal.map_or(word.parse(), |digits| i32::from_str_radix(digits, 16));
            number.ok().filter(|number| number.unsigned_abs() <= 1 << 16).ok_or_else(refuse)
        };
        let site = match (line, &words[..]) {
            (Some((file, line)), _) => Self::Line(Place { file, line }),
            (_, [code]) => Self::Code((*code).into()),
            (_, ["beam", y]) => Self::Beam { x: None, y: number(y)? },
            (_, ["beam", x, y]) => Self::Beam { x: Some(number(x)?), y: number(y)? },
            (_, [verb, address, rest @ ..]) if rest.len() < 2 => Self::Memory {
                trigger: TRIGGERS.iter().find(|(_, name)| name == verb).ok_or_else(refuse)?.0,
                address: (*address).into(),
                length: u32::try_from(rest.first().map_or(Ok(1), |it| number(it))?)
                    .ok()
                    .filter(|&it| it > 0)
                    .ok_or_else(refuse)?,
            },
            _ => return Err(refuse()),
        };
        Ok((site, condition))
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(place) => write!(f, "{place}"),
            Self::Code(name) => f.write_str(name),
            Self::Beam { x: None, y } => write!(f, "beam {y}"),
            Self::Beam { x: Some(x), y } => write!(f, "beam {x},{y}"),
            Self::Memory { trigger, address, length } => {
                write!(f, "{} {address}", TRIGGERS[*trigger as usize].1)?;
                if *length == 1 { Ok(()) } else { write!(f, " {length}") }
            }
        }
    }
}
