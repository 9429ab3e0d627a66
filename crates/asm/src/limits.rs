//! The limits that keep any source from hanging the assembler or filling memory.

pub const MACRO_LEVELS: usize = 64;
pub const EXPRESSION_LEVELS: usize = 256;
pub const OUTPUT_WORDS: usize = 16 << 20;
/// Characters read in one pass, counting macro bodies and repeats each time they are expanded.
pub const EXPANDED_CHARACTERS: usize = 64 << 20;
pub const PASSES: usize = 4;
/// Of each severity. Any more are only counted.
pub const DIAGNOSTICS_SHOWN: usize = 200;
