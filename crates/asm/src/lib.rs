//! Assemblers: each dialect over one set of sources, diagnostics, symbols and line maps.
//!
//! Assembling always gives a result together with its errors, so that one mistake does not hide the rest.
//! Nothing here reads a file.

mod common;
pub mod dasm_dialect;
mod debug_info;
mod diagnostic;
pub mod limits;
pub mod macro_dialect;
mod source;
pub mod z80_dialect;

pub use debug_info::{DebugInfo, Extent, Place, Symbol, SymbolKind};
pub use diagnostic::{Diagnostic, Diagnostics, Severity};
pub use source::{Sources, Span};

/// What a dialect makes of its sources.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Assembly {
    /// Addresses and their words, in rising order. Not to be used if there are errors.
    pub words: Vec<(u32, u32)>,
    /// From the first byte made to the last, with the gaps filled. Empty if the machine's word is not a byte.
    pub image: Vec<u8>,
    pub start: u32,
    pub debug_info: DebugInfo,
    pub listing: String,
    pub diagnostics: Diagnostics,
    /// The lines that the source asks to have printed.
    pub echoes: Vec<String>,
    /// Its banks and stretches of RAM, in a dialect that knows their sizes.
    pub areas: Vec<Area>,
}

/// A bank or a stretch of RAM, and how many of its bytes are taken.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Area {
    pub name: String,
    pub used: u32,
    pub size: u32,
}
