//! What a machine shows a debugger, as data: instructions, the chips' state, and what a pixel is made of.

use std::ops::{Range, RangeInclusive};

use crate::Raster;

/// The most words that an instruction has on any machine.
pub const LONGEST_INSTRUCTION: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Instruction {
    pub text: String,
    /// In words.
    pub length: u32,
    /// The fewest and the most, leaving out waits for a device. `None` for one that stops the processor.
    pub cycles: Option<RangeInclusive<u32>>,
    /// The address that it names, and how `text` writes that.
    pub operand: Option<(u32, String)>,
    /// Whether it writes there, where a chip may have one register for writing and another for reading.
    pub is_store: bool,
}

impl Instruction {
    pub fn new(text: String, length: u32, cycles: Option<RangeInclusive<u32>>) -> Self {
        Self { text, length, cycles, operand: None, is_store: false }
    }
}

/// A stretch of the addresses that [`crate::Machine::peek`] reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    pub name: &'static str,
    pub addresses: Range<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub title: &'static str,
    pub body: ViewBody,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ViewBody {
    /// Short values, which may stand side by side.
    Registers(Vec<Reading>),
    /// Entries whose order matters, one to a line.
    Listing(Vec<Reading>),
    Picture(Raster),
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    pub name: String,
    pub value: String,
    /// The address that a write to it has in an [`crate::Event`].
    pub address: Option<u32>,
    /// Whether the chip is working on this entry.
    pub is_current: bool,
}

impl View {
    pub fn registers(title: &'static str, readings: impl IntoIterator<Item = Reading>) -> Self {
        Self { title, body: ViewBody::Registers(readings.into_iter().collect()) }
    }
}

impl Reading {
    pub fn new(name: impl Into<String>, value: impl std::fmt::Display) -> Self {
        Self { name: name.into(), value: value.to_string(), address: None, is_current: false }
    }

    pub fn byte(name: impl Into<String>, value: u8) -> Self {
        Self::new(name, format_args!("${value:02X}"))
    }

    pub fn word(name: impl Into<String>, value: u16) -> Self {
        Self::new(name, format_args!("${value:04X}"))
    }

    #[must_use]
    pub fn at(self, address: impl Into<u32>) -> Self {
        Self { address: Some(address.into()), ..self }
    }
}

/// A register or a byte of memory that has a part in a pixel.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ingredient {
    pub what: String,
    pub address: u32,
    /// If the chip shows a copy of it, the address at which a write makes that copy.
    pub copied_by: Option<u32>,
}

impl Ingredient {
    pub fn new(what: impl Into<String>, address: impl Into<u32>) -> Self {
        Self { what: what.into(), address: address.into(), copied_by: None }
    }
}
