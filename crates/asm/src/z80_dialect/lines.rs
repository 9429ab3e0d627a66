//! A file as lines of tokens, and a line as label, operation and operands.

use std::rc::Rc;

use super::Flavour;
use super::tokens::{Kind, Scanner, Token};
use super::words::Class;
use crate::Span;

pub(super) struct Line {
    /// The statement as written, up to any `;`.
    pub(super) span: Span,
    pub(super) tokens: Box<[Token]>,
    /// A comment with an `@` in it, which may hold an assertion.
    pub(super) remark: Option<(Box<str>, Span)>,
    /// The operation's known word, which is enough to find the end of a block.
    pub(super) word: &'static str,
}

/// Takes each line and token from `allowance`, and gives `None` if that runs out.
pub(super) fn cut(file: Span, text: &str, flavour: Flavour, allowance: &mut usize) -> Option<Rc<[Line]>> {
    let (mut start, mut scanner) = (file.start, Scanner::new(flavour));
    let lines = text.split_terminator('\n').map(|text| {
        let whole = Span { start, end: start + text.len() as u32, ..file };
        start = whole.end + 1;
        let line = Line::new(whole, text, &mut scanner);
        *allowance = allowance.checked_sub(1 + line.tokens.len())?;
        Some(line)
    });
    lines.collect()
}

impl Line {
    pub(super) fn new<'t>(whole: Span, text: &'t str, scanner: &mut Scanner<'t>) -> Self {
        let (tokens, length) = scanner.scan(text, whole);
        let (comment, start) = (&text[length..], whole.start + length as u32);
        Self {
            span: Span { end: tokens.last().map_or(whole.start, |last| last.span.end), ..whole },
            word: Fields::split(&tokens, |_| false).operation.map_or("", |operation| operation.word),
            tokens,
            remark: comment.contains('@').then(|| (comment.into(), Span { start, ..whole })),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Fields<'t> {
    pub(super) label: Option<&'t Token>,
    pub(super) has_colon: bool,
    pub(super) operation: Option<&'t Token>,
    pub(super) operands: &'t [Token],
}

impl<'t> Fields<'t> {
    /// Columns do not count: a name that comes first is a label, unless it is an operation's.
    pub(super) fn split(tokens: &'t [Token], is_macro: impl Fn(&str) -> bool) -> Self {
        let tokens = match tokens {
            [first, rest @ ..] if is_line_number(first) => rest,
            _ => tokens,
        };
        let next = tokens.get(1);
        let has_colon = next.is_some_and(|next| next.is(":"));
        let is_label = |first: &&Token| match (first.class, next) {
            _ if !first.is_name() => false,
            (_, Some(next)) if matches!(next.word, ":" | "macro" | "equ" | "defl") => true,
            _ if is_macro(&first.text) => false,
            (Some(Class::Operation), _) => false,
            (Some(Class::Extension), None) => first.word != "rom_fixed",
            (Some(Class::Extension), Some(next)) => {
                !next.is_name() && next.class == Some(Class::Operation) || is_macro(&next.text)
            }
            _ => true,
        };
        let label = tokens.first().filter(is_label);
        let rest = &tokens[label.map_or(0, |_| 1 + usize::from(has_colon))..];
        Self { label, has_colon, operation: rest.first(), operands: rest.get(1..).unwrap_or_default() }
    }
}

/// pasmo passes over the numbers that old editors put before each line.
fn is_line_number(token: &Token) -> bool {
    matches!(token.kind, Kind::Number(_)) && token.text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Every comma parts two, even one in brackets.
pub(super) fn items(operands: &[Token]) -> impl Iterator<Item = &[Token]> {
    operands.split(|token| token.is(",")).take(if operands.is_empty() { 0 } else { usize::MAX })
}
