//! What a machine says about itself, so that tools need no branch for it.

use std::fmt;

use crate::{Nanos, Rule, did_you_mean};

#[derive(Debug)]
pub struct Description {
    /// As typed on the command line.
    pub name: &'static str,
    /// As shown to people.
    pub title: &'static str,
    pub word_bits: u32,
    /// Whether a negative number is the plain complement of the positive one.
    pub ones_complement: bool,
    /// Whether people write this machine's addresses in octal rather than hexadecimal.
    pub octal: bool,
    /// The unit that budgets and scripts count in.
    pub cycle: Nanos,
    /// How many words after its call a routine may step over when it returns.
    pub longest_return_skip: u32,
    pub registers: &'static [Register],
    pub switches: &'static [SwitchRow],
    /// The names after `key.`, each with the character that it types, if any.
    pub keys: &'static [(&'static str, Option<char>)],
    pub settings: &'static [Setting],
    /// The rules of this machine alone, besides those in [`crate::rules::COMMON`].
    pub rules: &'static [&'static Rule],
}

#[derive(Debug)]
pub struct Register {
    pub name: &'static str,
    /// The legend over its lamps on the console.
    pub legend: &'static str,
    pub bits: u32,
}

/// Console switches that stand side by side.
#[derive(Debug)]
pub struct SwitchRow {
    pub legend: &'static str,
    /// Left to right, as written after `switch.`.
    pub names: &'static [&'static str],
}

#[derive(Debug)]
pub struct Setting {
    pub name: &'static str,
    pub help: &'static str,
    /// Whether a number is written in octal for it.
    pub is_octal: bool,
}

impl Setting {
    /// The message for a value that this setting does not take.
    pub fn refusal(&self, value: &str) -> String {
        format!("`{}` cannot be `{value}`: it takes {}", self.name, self.help)
    }
}

impl Description {
    pub fn switch_names(&self) -> impl Iterator<Item = &'static str> {
        self.switches.iter().flat_map(|row| row.names.iter().copied())
    }

    /// The setting with this name, or a message that lists those that there are.
    pub fn setting(&self, name: &str) -> Result<&'static Setting, String> {
        let names = || self.settings.iter().map(|setting| setting.name);
        self.settings.iter().find(|setting| setting.name == name).ok_or_else(|| {
            let known = names().collect::<Vec<_>>().join(", ");
            format!(
                "the {} has no setting `{name}` (it has {known}){}",
                self.title,
                did_you_mean(name, names())
            )
        })
    }

    pub fn word_mask(&self) -> u32 {
        u32::MAX >> (32 - self.word_bits)
    }

    /// An address as this machine's programmers write it.
    pub fn format_address(&self, address: u32) -> String {
        self.address(address).to_string()
    }

    /// The same, for writing into a longer text.
    pub fn address(&self, address: u32) -> impl fmt::Display {
        fmt::from_fn(
            move |out| if self.octal { write!(out, "0{address:03o}") } else { write!(out, "${address:04X}") },
        )
    }

    /// A value of so many bits, in the same way.
    pub fn format_bits(&self, value: u32, bits: u32) -> String {
        match bits {
            1 => value.to_string(),
            _ if self.octal => format!("0{value:0digits$o}", digits = bits.div_ceil(3) as usize),
            _ => format!("${value:0digits$X}", digits = bits.div_ceil(4) as usize),
        }
    }

    pub fn format_word(&self, word: u32) -> String {
        self.format_bits(word, self.word_bits)
    }

    /// Both ways: `12 ($0C)`.
    pub fn format_number(&self, number: u32) -> String {
        format!("{number} ({})", self.format_word(number))
    }

    /// Decimal, but for `$` or `0x`, `%` or `0b`, `0o`, and on an octal machine a leading zero.
    pub fn parse_number(&self, text: &str) -> Option<i64> {
        let text = text.trim();
        let (sign, text) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
        let prefixes = [("$", 16), ("0x", 16), ("%", 2), ("0b", 2), ("0o", 8)];
        let marked =
            prefixes.into_iter().find_map(|(prefix, radix)| Some((text.strip_prefix(prefix)?, radix)));
        let (digits, radix) =
            marked.unwrap_or((text, if self.octal && text.starts_with('0') { 8 } else { 10 }));
        u32::from_str_radix(digits, radix).ok().map(|number| sign * i64::from(number))
    }

    /// The number that a word stands for when its top bit is a sign.
    pub fn signed(&self, word: u32) -> i64 {
        let word = word & self.word_mask();
        if word >> (self.word_bits - 1) == 0 { i64::from(word) } else { i64::from(word) - self.modulus() }
    }

    /// The word that holds a signed or unsigned number, if it fits.
    pub fn word(&self, number: i64) -> Option<u32> {
        let lowest = self.signed(1 << (self.word_bits - 1));
        (lowest..=i64::from(self.word_mask()))
            .contains(&number)
            .then(|| if number < 0 { number + self.modulus() } else { number } as u32)
    }

    /// Whole cycles in a stretch of time, rounded up.
    pub fn cycles(&self, time: Nanos) -> u64 {
        time.0.div_ceil(self.cycle.0)
    }

    fn modulus(&self) -> i64 {
        i64::from(self.word_mask()) + i64::from(!self.ones_complement)
    }
}
