//! Concise FIO-DEC, the six-bit code of the typewriter.
//!
//! Signs that ASCII lacks are spelt as macro1 spells them: `#` implies, `!` or, `&` and, `^` up arrow,
//! `` ` `` right arrow, `*` times and `@` centre dot.

pub const LOWER_CASE: u8 = 0o72;
pub const UPPER_CASE: u8 = 0o74;

const UNUSED: u8 = 0;
/// Sixteen codes a row, in lower and upper case.
const CHARACTERS: [[&[u8; 16]; 4]; 2] = [
    [b" 123456789\0\0\0\0\0\0", b"0/stuvwxyz\0,\0\0\t\0", b"@jklmnopqr\0\0-)|(", b"\0abcdefghi\0.\0\x08\0\n"],
    [
        b" \"'~#!&<>^\0\0\0\0\0\0",
        b"`?STUVWXYZ\0=\0\0\t\0",
        b"_JKLMNOPQR\0\0+]|[",
        b"\0ABCDEFGHI\0*\0\x08\0\n",
    ],
];

/// What a code types in this case.
pub fn character(code: u8, upper_case: bool) -> Option<char> {
    let code = usize::from(code & 0o77);
    let byte = CHARACTERS[usize::from(upper_case)][code / 16][code % 16];
    (byte != UNUSED).then_some(char::from(byte))
}

/// The code that types a character in this case.
pub fn code(wanted: char, upper_case: bool) -> Option<u8> {
    (0..64).find(|&code| character(code, upper_case) == Some(wanted))
}
