//! A file cut into lines, each without its comments. This is done once, however many passes there are.

use std::ops::Range;

use crate::{Diagnostic, Span};

const BYTE_ORDER_MARK: char = '\u{feff}';
const DASM_STATEMENT_LENGTH: usize = 510;

pub(super) struct Line {
    /// The statement as written, up to any `;`.
    pub(super) span: Span,
    code: Range<u32>,
    /// A `;` comment with an `@` in it, which may hold an assertion. It follows the code in [`Lines::text`].
    remark_end: u32,
    /// Where that comment starts in the file.
    remark_start: u32,
    /// Whether the code is the text of `span`, with no `/* */` taken out.
    pub(super) is_verbatim: bool,
    pub(super) has_braces: bool,
}

pub(super) struct Lines {
    text: String,
    pub(super) all: Vec<Line>,
    /// What is wrong with the file's comments.
    pub(super) flaws: Vec<Diagnostic>,
}

impl Lines {
    pub(super) fn new(file: Span, text: &str) -> Self {
        let mut lines = Self { text: String::with_capacity(text.len()), all: Vec::new(), flaws: Vec::new() };
        let body = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
        let mut start = file.start + (text.len() - body.len()) as u32;
        let mut open_comment = None;
        for line in body.split_terminator('\n') {
            let end = start + line.len() as u32;
            lines.add(Span { start, end, ..file }, line, &mut open_comment);
            start = end + 1;
        }
        let unclosed = |span| Diagnostic::error("unclosed", span, "this comment has no `*/`");
        lines.flaws.extend(open_comment.map(unclosed));
        lines
    }

    pub(super) fn code(&self, line: &Line) -> &str {
        &self.text[line.code.start as usize..line.code.end as usize]
    }

    pub(super) fn remark(&self, line: &Line) -> Option<(&str, Span)> {
        let text = &self.text[line.code.end as usize..line.remark_end as usize];
        let span = Span { start: line.remark_start, end: line.remark_start + text.len() as u32, ..line.span };
        (!text.is_empty()).then_some((text, span))
    }

    fn add(&mut self, whole: Span, line: &str, open_comment: &mut Option<Span>) {
        let pair_at = |at: usize| {
            let start = whole.start + at as u32;
            Span { start, end: start + 2, ..whole }
        };
        let bytes = line.as_bytes();
        let code_start = self.text.len();
        let mut is_verbatim = open_comment.is_none();
        let (mut at, mut copied) = (0, 0);
        while at < bytes.len() {
            if let Some(opening) = *open_comment {
                let closing = line[at..].find("*/").map(|length| at + length);
                if opening.start >= whole.start && closing.is_some_and(|end| line[at..end].contains(';')) {
                    self.dasm_differs(
                        opening,
                        "does not see a `*/` that follows a `;` on the line of its `/*`",
                    );
                }
                *open_comment = open_comment.filter(|_| closing.is_none());
                at = closing.map_or(bytes.len(), |end| end + 2);
                copied = at;
                continue;
            }
            match bytes[at..] {
                [b';', ..] => break,
                [b'/', b'*', ..] => {
                    self.text.push_str(&line[copied..at]);
                    (*open_comment, is_verbatim) = (Some(pair_at(at)), false);
                    at += 2;
                    copied = at;
                }
                [b'*', b'/', ..] => {
                    self.dasm_differs(pair_at(at), "takes `*/` for the end of a comment; write `. /`");
                    at += 1;
                }
                [b'"', ..] => {
                    let end = past_token(bytes, at);
                    if let Some(mark) = ["/*", "*/"].iter().find_map(|mark| line[at..end].find(mark)) {
                        self.dasm_differs(
                            pair_at(at + mark),
                            "takes this for a comment's mark, even in a string",
                        );
                    }
                    at = end;
                }
                _ => at = past_token(bytes, at),
            }
        }
        self.text.push_str(&line[copied..at]);
        self.text.truncate(code_start + trim_end(&self.text[code_start..]).len());
        let code = code_start as u32..self.text.len() as u32;
        if code.len() > DASM_STATEMENT_LENGTH {
            self.dasm_differs(
                whole,
                &format!("may crash on a statement of over {DASM_STATEMENT_LENGTH} characters"),
            );
        }
        let length = if is_verbatim { code.len() } else { at };
        if line[at..].contains('@') {
            self.text.push_str(&line[at..]);
        }
        self.all.push(Line {
            span: Span { end: whole.start + length as u32, ..whole },
            has_braces: self.text[code_start..code.end as usize].contains('{'),
            code,
            remark_end: self.text.len() as u32,
            remark_start: whole.start + at as u32,
            is_verbatim,
        });
    }

    fn dasm_differs(&mut self, span: Span, what_it_does: &str) {
        if self.flaws.len() < crate::limits::DIAGNOSTICS_SHOWN {
            self.flaws.push(Diagnostic::warning("dasm-differs", span, format!("dasm {what_it_does}")));
        }
    }
}

/// Steps over a string, a quoted character, or else one byte.
pub(super) fn past_token(bytes: &[u8], at: usize) -> usize {
    match bytes[at] {
        b'"' => bytes[at + 1..].iter().position(|&byte| byte == b'"').map_or(bytes.len(), |n| at + n + 2),
        b'\'' => bytes.len().min(at + 2),
        _ => at + 1,
    }
}

/// The first byte outside strings and quoted characters that is wanted.
pub(super) fn find_unquoted(text: &str, is_wanted: impl Fn(u8) -> bool) -> Option<usize> {
    let mut at = 0;
    while !is_wanted(*text.as_bytes().get(at)?) {
        at = past_token(text.as_bytes(), at);
    }
    Some(at)
}

/// Control characters count as spaces, which disposes of form feeds and of the ^Z that ends a DOS file.
pub(super) fn is_space(byte: u8) -> bool {
    byte <= b' '
}

pub(super) fn trim_start(text: &str) -> &str {
    &text[text.bytes().take_while(|&byte| is_space(byte)).count()..]
}

/// Keeps a space that is quoted.
pub(super) fn trim_end(text: &str) -> &str {
    let length = text.len() - text.bytes().rev().take_while(|&byte| is_space(byte)).count();
    let is_quoted = length < text.len() && text[..length].ends_with('\'');
    &text[..length + usize::from(is_quoted)]
}
