//! Small changes to a real file: of bytes, words, numbers and lines, and pieces of other files.

use std::ops::Range;

use fastrand::Rng;

/// The edges of each size of word, and what is not quite a number.
const NUMBERS: &str = "0 1 2 3 7 8 9 15 16 31 32 63 64 127 128 255 256 257 1024 2048 4095 4096 7777 32767 32768 65535 \
    65536 777777 16777216 2147483647 2147483648 4294967295 4294967296 37777777777 9223372036854775807 \
    9223372036854775808 18446744073709551615 99999999999999999999999 -1 -128 -32768 -2147483648 \
    -9223372036854775808 ffff ffffffff 7fffffffffffffff 8000000000000000 0.5 1e308 1e-320 NaN inf";
const SIGNS: &str = "\n\n\t \r\0\x1a\u{feff}\u{a0}é\u{1f680}\"'`\\()[]{}<>,.:;=+-*/%&|^~!?@#$_";
const BYTES: [u8; 8] = [0, 1, 2, 0x7f, 0x80, 0xbf, 0xfe, 0xff];

pub(crate) struct Mutator<'a> {
    pub(crate) rng: Rng,
    /// Those of the format, parted by spaces. It has none if it is binary.
    pub(crate) words: &'a str,
}

impl Mutator<'_> {
    pub(crate) fn mangle(&mut self, sample: &[u8], other: &[u8]) -> Vec<u8> {
        let mut bytes = sample.to_vec();
        for _ in 0..1 << self.rng.u8(..3) {
            let is_binary = self.words.is_empty() || self.rng.u8(..12) == 0;
            let (range, new) =
                if is_binary { self.change_bytes(&bytes, other) } else { self.change_text(&bytes, other) };
            bytes.splice(range, new);
        }
        bytes
    }

    fn change_bytes(&mut self, bytes: &[u8], other: &[u8]) -> (Range<usize>, Vec<u8>) {
        // Headers and vectors are at the ends.
        let near = self.rng.usize(..=bytes.len().min(40));
        let at = [near, bytes.len() - near, self.rng.usize(..=bytes.len())][self.rng.usize(..3)];
        let next = |length: usize| at..bytes.len().min(at + length);
        let width = 1 << self.rng.u8(..3);
        match self.rng.u8(..8) {
            0 => (at..bytes.len(), Vec::new()),
            1 => (bytes.len().min(1 << self.rng.u8(..18))..bytes.len(), Vec::new()),
            2 => (next(self.rng.usize(..200)), Vec::new()),
            3 => (at..at, other[self.rng.usize(..=other.len())..].into()),
            4 | 5 => (next(width), vec![BYTES[self.rng.usize(..BYTES.len())]; width]),
            _ => (next(1), vec![self.rng.u8(..)]),
        }
    }

    fn change_text(&mut self, text: &[u8], other: &[u8]) -> (Range<usize>, Vec<u8>) {
        let (word, line) = (self.run(text, u8::is_ascii_alphanumeric), self.line(text));
        let (before_word, before_line) = (word.start..word.start, line.start..line.start);
        match self.rng.u8(..12) {
            0..3 => (self.run(text, u8::is_ascii_digit), self.one_of(NUMBERS)),
            3 => (word, self.piece(other)),
            4 => (word, Vec::new()),
            5 => (before_word, self.piece(other)),
            6 => (before_word, self.piece(other).repeat(self.rng.usize(..300))),
            7 => (line, Vec::new()),
            8 => (before_line, text[line].repeat(1 << self.rng.u8(..7))),
            9 => (before_line, other[self.line(other)].into()),
            _ => {
                let mut new = vec![if self.rng.bool() { b'\t' } else { b'\n' }];
                new.extend(self.one_of(self.words));
                for _ in 0..self.rng.u8(..5) {
                    new.extend([&b" "[..], b" ", b",", b""][self.rng.usize(..4)]);
                    new.extend(self.piece(text));
                }
                new.push(b'\n');
                (before_line, new)
            }
        }
    }

    fn piece(&mut self, text: &[u8]) -> Vec<u8> {
        match self.rng.u8(..4) {
            0 => self.one_of(NUMBERS),
            1 => self.one_of(self.words),
            2 => self.rng.choice(SIGNS.matches(|_| true).collect::<Vec<_>>()).unwrap().into(),
            _ => text[self.run(text, u8::is_ascii_alphanumeric)].into(),
        }
    }

    fn one_of(&mut self, words: &str) -> Vec<u8> {
        self.rng.choice(words.split(' ').collect::<Vec<_>>()).unwrap().into()
    }

    /// With its newline.
    fn line(&mut self, text: &[u8]) -> Range<usize> {
        let line = self.run(text, |&byte| byte != b'\n');
        line.start..text.len().min(line.end + 1)
    }

    /// The first run of such bytes from some place on.
    fn run(&mut self, text: &[u8], is_in: impl Fn(&u8) -> bool) -> Range<usize> {
        let at = self.rng.usize(..=text.len());
        let at = at + text[at..].iter().take_while(|byte| !is_in(byte)).count();
        let before = text[..at].iter().rev().take_while(|byte| is_in(byte)).count();
        at - before..at + text[at..].iter().take_while(|byte| is_in(byte)).count()
    }
}
