//! The assertions in a comment. They are comments so that other assemblers pass over them.

use beamrace_machine::closest;

use super::reading::{Cursor, brief};
use crate::{Diagnostic, Span};

const WORDS: [&str; 4] = ["cycles", "same-page", "end", "no-cross"];

#[derive(Clone, Copy)]
pub(crate) enum Claim {
    Cycles {
        is_exact: bool,
    },
    SamePage,
    /// It has a mistake, but still takes its `;@end`.
    Nothing,
}

pub(crate) struct Opening<'t> {
    pub(crate) claim: Claim,
    pub(crate) span: Span,
    /// The expression for a count of cycles.
    pub(crate) bound: Option<&'t str>,
}

/// What a comment does once the statement on its line has been assembled.
pub(crate) struct Effects {
    pub(super) first_row: usize,
    pub(super) ends: Vec<Span>,
    pub(super) stays_in_page: bool,
}

pub(crate) struct Remark<'t> {
    pub(crate) openings: Vec<Opening<'t>>,
    pub(crate) effects: Effects,
    pub(crate) flaws: Vec<Diagnostic>,
}

impl<'t> Remark<'t> {
    /// `first_row` is the one that the comment's line is about to get.
    pub(crate) fn read(text: &'t str, cursor: Cursor, first_row: usize) -> Self {
        let effects = Effects { first_row, ends: Vec::new(), stays_in_page: false };
        let mut remark = Self { openings: Vec::new(), effects, flaws: Vec::new() };
        for part in text.split(';').map(str::trim_end) {
            let Some(rest) = part.trim_start().strip_prefix('@') else { continue };
            let ((word, rest), span) = (first_word(rest.trim_start()), cursor.span_of(part));
            let is_tight = part.bytes().take(2).all(|byte| byte > b' ');
            match word {
                _ if !is_tight || !WORDS.contains(&word) => {
                    remark.flaws.extend(misspelt(span, word, is_tight));
                }
                "no-cross" => remark.effects.stays_in_page = true,
                "end" => remark.effects.ends.push(span),
                "same-page" => remark.openings.push(Opening { claim: Claim::SamePage, span, bound: None }),
                _ => remark.cycles(span, rest.trim_start()),
            }
        }
        remark
    }

    fn cycles(&mut self, span: Span, rest: &'t str) {
        if let Some((sign @ ("==" | "<="), bound)) = rest.split_at_checked(2).filter(|it| !it.1.is_empty()) {
            let claim = Claim::Cycles { is_exact: sign == "==" };
            self.openings.push(Opening { claim, span, bound: Some(bound) });
        } else {
            self.flaws.push(Diagnostic::error("syntax", span, "expected `;@cycles == N` or `;@cycles <= N`"));
            self.openings.push(Opening { claim: Claim::Nothing, span, bound: None });
        }
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_at(
        text.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte)).count(),
    )
}

/// Comments such as `;@45` and `; @param` are let be.
fn misspelt(span: Span, word: &str, is_tight: bool) -> Option<Diagnostic> {
    let warning = Diagnostic::warning("unknown-assertion", span, "this is no assertion, and checks nothing");
    if !is_tight && WORDS.contains(&word) {
        return Some(warning.help(format!("write `;@{word}` with no space")));
    }
    (is_tight && word.starts_with(|first: char| first.is_ascii_alphabetic())).then(|| {
        let warning = warning.help("there are `;@cycles`, `;@same-page`, `;@end` and `;@no-cross`");
        warning.suggest(closest(brief(word), WORDS).map(|word| format!(";@{word}")))
    })
}
