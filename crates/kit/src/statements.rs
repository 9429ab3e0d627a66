//! What the generators' formats share: a statement a line, made of words, with comments after `;`.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::Mistake;

/// Reading stops here, so that a file of something else gets an answer of a sensible size.
pub(crate) const MOST_MISTAKES: usize = 200;
const LONGEST_NAME: usize = 24;
const LONGEST_QUOTATION: usize = 40;

/// Gives each line that has a statement to `read`, trimmed, with its number.
pub(crate) fn read_lines(text: &str, mut read: impl FnMut(u32, &str) -> Result<(), String>) -> Vec<Mistake> {
    let mut mistakes = Vec::new();
    for (statement, line) in text.lines().map(str::trim).zip(1..=u32::MAX) {
        if mistakes.len() == MOST_MISTAKES {
            mistakes.push(Mistake { line, message: format!("gave up after {MOST_MISTAKES} mistakes") });
            break;
        }
        if !statement.is_empty() && !statement.starts_with(';') {
            mistakes.extend(read(line, statement).err().map(|message| Mistake { line, message }));
        }
    }
    mistakes
}

pub(crate) fn unless_mistaken<T>(value: T, mut mistakes: Vec<Mistake>) -> Result<T, Vec<Mistake>> {
    mistakes.sort_by_key(|mistake| mistake.line);
    mistakes.truncate(MOST_MISTAKES + 1);
    if mistakes.is_empty() { Ok(value) } else { Err(mistakes) }
}

/// The words before any comment. One in double or single quotes may hold spaces and `;`.
#[derive(Clone)]
pub(crate) struct Words<'a>(pub(crate) &'a str);

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let text = self.0.trim_start();
        let first = text.chars().next().filter(|first| *first != ';')?;
        let quoted = matches!(first, '"' | '\'').then(|| text[1..].split_once(first)).flatten();
        let plain =
            || text.split_at(text.find(|it: char| it.is_whitespace() || it == ';').unwrap_or(text.len()));
        let word;
        (word, self.0) = quoted.unwrap_or_else(plain);
        Some(word)
    }
}

impl<'a> Words<'a> {
    /// The word that must follow `keyword`.
    pub(crate) fn after(&mut self, keyword: &str) -> Result<&'a str, String> {
        self.next().ok_or_else(|| format!("something must follow {}", quoted(keyword)))
    }

    pub(crate) fn number_after(
        &mut self,
        keyword: &str,
        range: RangeInclusive<i32>,
    ) -> Result<usize, String> {
        number(self.after(keyword)?, &quoted(keyword), range).map(|it| it as usize)
    }

    pub(crate) fn end(&mut self) -> Result<(), String> {
        self.next().map_or(Ok(()), |word| Err(format!("{} is one word too many", quoted(word))))
    }
}

/// A user's word, made fit for a message.
pub(crate) fn quoted(word: &str) -> String {
    let shown = word.chars().take(LONGEST_QUOTATION).map(|it| if it.is_control() { '?' } else { it });
    format!("`{}`", shown.collect::<String>())
}

/// The rest of a line, which may be empty, made short and printable.
pub(crate) fn quote(text: &str) -> String {
    let shown: String = text.chars().take(24).flat_map(char::escape_debug).collect();
    match text.chars().nth(24) {
        _ if text.is_empty() => "nothing".into(),
        Some(_) => format!("`{shown}...`"),
        None => format!("`{shown}`"),
    }
}

/// `$` and two hex digits, or `None` for anything else. `chip` is named if the colour is one that it cannot show.
pub(crate) fn atari_colour(text: &str, chip: &str) -> Result<Option<u8>, String> {
    let digits =
        text.strip_prefix('$').filter(|it| it.len() == 2 && it.chars().all(|it| it.is_ascii_hexdigit()));
    match digits.and_then(|it| u8::from_str_radix(it, 16).ok()) {
        Some(colour) if colour % 2 == 1 => {
            Err(format!("{chip} drops a colour's lowest bit, so write ${:02X}", colour - 1))
        }
        colour => Ok(colour),
    }
}

pub(crate) fn unknown(word: &str, what: &str, choices: &[&str]) -> String {
    format!("{} is not {what} ({})", quoted(word), choices.join(", "))
}

/// In decimal, or in hex after `$`.
pub(crate) fn number(word: &str, what: &str, range: RangeInclusive<i32>) -> Result<i32, String> {
    let value = word.strip_prefix('$').map_or_else(|| word.parse(), |hex| i32::from_str_radix(hex, 16));
    value.ok().filter(|value| range.contains(value)).ok_or_else(|| {
        format!("{what} is a number from {} to {}, not {}", range.start(), range.end(), quoted(word))
    })
}

/// A name that can start a label. It has no `_`, so that the endings we add never make two labels alike.
pub(crate) fn label(word: &str) -> Result<String, String> {
    let is_fit = word.starts_with(|it: char| it.is_ascii_alphabetic())
        && word.chars().all(|it| it.is_ascii_alphanumeric())
        && word.len() <= LONGEST_NAME;
    is_fit.then(|| word.into()).ok_or_else(|| {
        format!("a name is a letter and then letters or digits, {LONGEST_NAME} at most, not {}", quoted(word))
    })
}

/// `big-ship` gives `BigShip`.
pub(crate) fn label_from(stem: &str) -> String {
    let parts = stem.split(|it: char| !it.is_ascii_alphanumeric()).filter(|part| !part.is_empty());
    let mut name: String = parts.map(|part| part[..1].to_uppercase() + &part[1..]).collect();
    if !name.starts_with(char::is_alphabetic) {
        name.insert_str(0, "Art");
    }
    name.truncate(LONGEST_NAME);
    name
}

/// The names in use. Case does not tell them apart, since to some assemblers it does not.
#[derive(Default)]
pub(crate) struct Names(BTreeSet<String>);

impl Names {
    const MOST: usize = 1000;

    pub(crate) fn claim(&mut self, word: &str) -> Result<String, String> {
        let name = label(word)?;
        if self.0.len() == Self::MOST {
            return Err(format!("a file has at most {} names", Self::MOST));
        }
        if self.0.insert(name.to_lowercase()) { Ok(name) } else { Err(format!("`{name}` is named twice")) }
    }
}
