//! The three fields of a statement.

use super::lines::{find_unquoted, is_space, trim_end, trim_start};

/// Any of them may be empty.
#[derive(Clone, Copy)]
pub(super) struct Fields<'t> {
    pub(super) label: &'t str,
    pub(super) has_colon: bool,
    /// With any leading dot and suffix.
    pub(super) word: &'t str,
    pub(super) operand: &'t str,
}

impl<'t> Fields<'t> {
    /// A label starts in column 1, or after a `^`. A `#` before the word, as in `#include`, says there is none.
    pub(super) fn split(code: &'t str) -> Self {
        let indented = trim_start(code);
        let labelled = match indented.as_bytes().first() {
            Some(b'^') => &indented[1..],
            Some(b'#') => return Self::after_label(&code[..0], &indented[1..]),
            _ => code,
        };
        let ends_label = |byte| is_space(byte) || byte == b':' || byte == b'=';
        let (label, rest) = labelled.split_at(find_unquoted(labelled, ends_label).unwrap_or(labelled.len()));
        Self::after_label(label, rest)
    }

    fn after_label(label: &'t str, rest: &'t str) -> Self {
        let past_colon = rest.strip_prefix(':');
        let rest = trim_start(past_colon.unwrap_or(rest));
        let length = match rest.as_bytes() {
            [b'=', ..] => 1,
            bytes => bytes.iter().take_while(|&&byte| !is_space(byte)).count(),
        };
        let (word, operand) = rest.split_at(length);
        Self { label, has_colon: past_colon.is_some(), word, operand: trim_end(trim_start(operand)) }
    }

    /// The word's name and suffix. One that starts with a dot can have no suffix.
    pub(super) fn name_and_suffix(&self) -> (&'t str, &'t str) {
        match self.word.strip_prefix('.') {
            Some(name) => (name, ""),
            None => self.word.split_once('.').unwrap_or((self.word, "")),
        }
    }
}
