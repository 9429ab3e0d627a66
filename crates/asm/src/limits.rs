//! The limits that keep any source from hanging the assembler or filling memory.

pub const MACRO_LEVELS: usize = 64;
pub const EXPRESSION_LEVELS: usize = 256;
pub const OUTPUT_WORDS: usize = 16 << 20;
/// Characters read in one pass, counting macro bodies and repeats each time they are expanded.
pub const EXPANDED_CHARACTERS: usize = 64 << 20;
pub const PASSES: usize = 4;
/// Of each severity. Any more are only counted.
pub const DIAGNOSTICS_SHOWN: usize = 200;

/// The DASM and Z80 dialects take as many passes as their values need to settle, up to this.
pub const SETTLING_PASSES: usize = 32;
/// Lines read in one pass, counted as [`EXPANDED_CHARACTERS`] are.
pub const EXPANDED_LINES: usize = 2 << 20;
/// Characters read in all passes together.
pub const SETTLING_CHARACTERS: usize = 4 * EXPANDED_CHARACTERS;
/// The length of one line once a macro's arguments are in it.
pub const EXPANDED_LINE_LENGTH: usize = 64 << 10;
pub const SYMBOLS: usize = 1 << 20;
pub const INCLUDE_FOLDERS: usize = 64;
/// Different files asked for, whether or not they are found.
pub const INCLUDED_FILES: usize = 4096;
/// Steps taken to check all the assertions of one program.
pub const ASSERTION_STEPS: usize = 2 << 20;
pub const ASSERTIONS: usize = 64 << 10;
/// Lines, names, numbers and signs in all the files of a Z80 program.
pub const TOKENS: usize = 4 << 20;
/// Banks and RAM areas together.
pub const AREAS: usize = 1024;
