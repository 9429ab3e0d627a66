//! Paper tape formats.
//!
//! A word is three frames of six bits, high part first; frames without the eighth hole are leader.
//! A read-in tape is pairs of `dio address` and a word, then `jmp start`. A block tape, which Macro punches,
//! reads in a loader that way and follows it with blocks of `dio first`, `dio last+1`, the words and a
//! checksum, then `jmp start`.

use beamrace_pdp1_isa::{ADDRESS, instruction, op, opcode};

use crate::arithmetic;

pub(crate) const BINARY_HOLE: u8 = 0o200;
/// A block tape cannot load words from here up: its loader is there.
pub const LOADER_ADDRESS: u32 = 0o7751;
const BLOCK_WORDS: u32 = 0o100;
const LEADER_FRAMES: usize = 120;
const GAP_FRAMES: usize = 5;

/// The block loader. Its two variables, `sum` and `end`, are the last two words of memory.
#[rustfmt::skip]
const LOADER: [u32; 21] = [
    0o730002, // next, rpb
    0o327761, //       dio put   / `dio first`, or the closing `jmp start`
    0o642000, //       spi
    0o607761, //       jmp put   / only the jump is negative
    0o327776, //       dio sum
    0o730002, //       rpb
    0o327777, //       dio end
    0o730002, // word, rpb
    0o000000, // put,  0
    0o217761, //       lac i put
    0o407776, //       add sum
    0o247776, //       dac sum
    0o447761, //       idx put
    0o527777, //       sas end
    0o607760, //       jmp word
    0o407776, //       add sum   / AC is `dio last+1`, the one word not yet summed
    0o730002, //       rpb
    0o327777, //       dio end
    0o527777, //       sas end
    0o760400, //       hlt       / the checksum is wrong
    0o607751, //       jmp next
];

/// Why a tape cannot be loaded. Places are counted in frames, which are the bytes of the file.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TapeError {
    #[error(
        "the tape is blank, or cut off in its leader: no frame has the eighth hole that marks a binary word"
    )]
    Blank,
    #[error(
        "this is not a PDP-1 tape: the word ending at byte {at} is {word:06o}, where `dio` or `jmp` belongs"
    )]
    NotReadIn { at: usize, word: u32 },
    #[error("the tape is cut off: it ends at byte {at}, before its closing `jmp`")]
    CutOff { at: usize },
    #[error("the tape is damaged: a block header ending at byte {at} is {word:06o}")]
    BadHeader { at: usize, word: u32 },
    #[error("the tape is damaged: the block for 0{first:o}, ending at byte {at}, fails its checksum")]
    Checksum { at: usize, first: u32 },
    #[error("the tape's loader stopped at byte {at}; a block may have been loaded on top of it")]
    LoaderStopped { at: usize },
}

/// The next binary word at or after `position`, which moves past it.
pub(crate) fn read_word(tape: &[u8], position: &mut usize) -> Option<u32> {
    (0..3).try_fold(0, |word, _| {
        loop {
            let frame = *tape.get(*position)?;
            *position += 1;
            if frame & BINARY_HOLE != 0 {
                return Some(word << 6 | u32::from(frame & 0o77));
            }
        }
    })
}

fn checksum(words: impl IntoIterator<Item = u32>) -> u32 {
    words.into_iter().fold(0, |sum, word| arithmetic::add(sum, word).0)
}

/// A place on a tape that must have more words after it.
struct Cursor<'a> {
    tape: &'a [u8],
    at: usize,
}

impl Cursor<'_> {
    fn word(&mut self) -> Result<u32, TapeError> {
        read_word(self.tape, &mut self.at).ok_or(TapeError::CutOff { at: self.tape.len() })
    }
}

/// One part of a tape: what it loads, where it then jumps, and where on the tape it ends.
#[derive(Debug, Default)]
pub(crate) struct Section {
    pub(crate) words: Vec<(u32, u32)>,
    pub(crate) start: u32,
    pub(crate) end: usize,
}

/// The part that the read-in switch loads.
pub(crate) fn read_in_section(tape: &[u8]) -> Result<Section, TapeError> {
    read_word(tape, &mut 0).ok_or(TapeError::Blank)?;
    let mut cursor = Cursor { tape, at: 0 };
    let mut words = Vec::new();
    loop {
        let word = cursor.word()?;
        match opcode(word) {
            op::DIO => words.push((word & ADDRESS, cursor.word()?)),
            op::JMP => return Ok(Section { words, start: word & ADDRESS, end: cursor.at }),
            _ => return Err(TapeError::NotReadIn { at: cursor.at, word }),
        }
    }
}

/// The blocks after a read-in section, if that section is a loader in Macro's place.
pub(crate) fn block_section(tape: &[u8], read_in: &Section) -> Result<Option<Section>, TapeError> {
    let is_loader = read_in.start == LOADER_ADDRESS
        && read_in.words.iter().all(|&(address, _)| address >= LOADER_ADDRESS)
        && read_in.words.contains(&(LOADER_ADDRESS, LOADER[0]));
    if !is_loader {
        return Ok(None);
    }
    let mut cursor = Cursor { tape, at: read_in.end };
    let mut words = Vec::new();
    loop {
        let header = cursor.word()?;
        if opcode(header) == op::JMP {
            return Ok(Some(Section { words, start: header & ADDRESS, end: cursor.at }));
        }
        let limit = if opcode(header) == op::DIO { cursor.word()? } else { header };
        if limit <= header || opcode(limit) != op::DIO {
            return Err(TapeError::BadHeader { at: cursor.at, word: limit });
        }
        let block = (header..limit).map(|_| cursor.word()).collect::<Result<Vec<_>, _>>()?;
        let first = header & ADDRESS;
        if checksum([cursor.word()?]) != checksum(block.iter().copied().chain([header, limit])) {
            return Err(TapeError::Checksum { at: cursor.at, first });
        }
        words.extend((first..).zip(block));
    }
}

/// The addresses and words that a read-in or block tape loads, in order and without its loader.
pub fn words(tape: &[u8]) -> Result<Vec<(u32, u32)>, TapeError> {
    let read_in = read_in_section(tape)?;
    Ok(block_section(tape, &read_in)?.unwrap_or(read_in).words)
}

struct Punch(Vec<u8>);

impl Punch {
    fn new() -> Self {
        Self(vec![0; LEADER_FRAMES])
    }

    fn word(&mut self, word: u32) {
        self.0.extend([12, 6, 0].map(|shift| BINARY_HOLE | (word >> shift & 0o77) as u8));
    }

    fn blank(&mut self, frames: usize) {
        self.0.resize(self.0.len() + frames, 0);
    }

    fn pairs(&mut self, words: impl IntoIterator<Item = (u32, u32)>) {
        for (address, word) in words {
            self.word(instruction(op::DIO, address));
            self.word(word);
        }
    }

    fn finish(mut self, start: u32) -> Vec<u8> {
        self.word(instruction(op::JMP, start));
        self.blank(LEADER_FRAMES);
        self.0
    }
}

/// A tape that the read-in switch loads all by itself. It is twice as long, but may fill all of memory.
pub fn punch_read_in(words: &[(u32, u32)], start: u32) -> Vec<u8> {
    let mut punch = Punch::new();
    punch.pairs(words.iter().copied());
    punch.finish(start)
}

/// A block tape, or a read-in tape if the program needs the loader's place.
pub fn punch(words: &[(u32, u32)], start: u32) -> Vec<u8> {
    if words.iter().any(|&(address, _)| address >= LOADER_ADDRESS) {
        return punch_read_in(words, start);
    }
    let mut punch = Punch::new();
    punch.pairs((LOADER_ADDRESS..).zip(LOADER));
    punch.word(instruction(op::JMP, LOADER_ADDRESS));
    punch.blank(GAP_FRAMES);
    for block in words.chunk_by(|a, b| b.0 == a.0 + 1 && b.0 % BLOCK_WORDS != 0) {
        let header = instruction(op::DIO, block[0].0);
        let contents =
            [header, header + block.len() as u32].into_iter().chain(block.iter().map(|pair| pair.1));
        contents.clone().for_each(|word| punch.word(word));
        punch.word(checksum(contents));
        punch.blank(GAP_FRAMES);
    }
    punch.finish(start)
}
