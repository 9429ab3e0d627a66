//! A line cut into names, numbers, strings and signs.

use std::rc::Rc;

use super::Flavour;
use super::words::{self, Class};
use crate::{Span, limits};

/// Each comes before any that it starts with.
const SIGNS: [&str; 30] = [
    "<<", ">>", "<=", ">=", "!=", "==", "&&", "||", "##", "$$", "+", "-", "*", "/", "%", "&", "|", "^", "~",
    "!", "<", ">", "=", "?", ":", ",", "(", ")", "[", "]",
];

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    /// A sign, or a word that cannot be a name.
    Reserved,
    Number(i64),
    Text(Rc<[u8]>),
    /// With what is wrong. It is reported only if its line is assembled.
    Bad(&'static str),
}

#[derive(Clone)]
pub(super) struct Token {
    pub(super) kind: Kind,
    /// The sign, or the known word in lower case. Otherwise empty.
    pub(super) word: &'static str,
    pub(super) class: Option<Class>,
    pub(super) text: Rc<str>,
    pub(super) span: Span,
}

impl Token {
    fn new(kind: Kind, text: &str, span: Span) -> Self {
        Self { kind, word: "", class: None, text: text.into(), span }
    }

    /// pasmo reserves every word that it knows, and gasm80 only the registers.
    pub(super) fn from_word(text: &str, span: Span, flavour: Flavour) -> Self {
        let Some((word, class)) = words::find(text) else {
            return Self::new(Kind::Name, &text.replace('$', ""), span);
        };
        let is_reserved = match flavour {
            Flavour::Pasmo => class != Class::Extension,
            Flavour::Gasm80 => class == Class::Register && !matches!(word, "i" | "r"),
        };
        let kind = if is_reserved { Kind::Reserved } else { Kind::Name };
        Self { word, class: Some(class), ..Self::new(kind, text, span) }
    }

    pub(super) fn is(&self, word: &str) -> bool {
        self.kind == Kind::Reserved && self.word == word
    }

    pub(super) fn is_name(&self) -> bool {
        self.kind == Kind::Name
    }
}

/// From the first to the last if they were written together, and otherwise the first.
pub(super) fn span_of(tokens: &[Token]) -> Option<Span> {
    let (first, last) = (tokens.first()?.span, tokens.last()?.span);
    let follows = |pair: &[Token]| {
        pair[0].span.file == pair[1].span.file && pair[1].span.start.wrapping_sub(pair[0].span.end) < 4
    };
    Some(if tokens.windows(2).all(follows) { Span { end: last.end, ..first } } else { first })
}

/// The tokens of a line that starts at `start`, and how long it is without its comment.
pub(super) fn scan(line: &str, start: Span, flavour: Flavour) -> (Vec<Token>, usize) {
    let (mut tokens, mut at) = (Vec::<Token>::new(), 0);
    loop {
        // Control characters count as spaces, which disposes of the ^Z that ends a DOS file.
        let rest = line[at..].trim_start_matches(|letter| letter <= ' ' || letter == '\u{feff}');
        at = line.len() - rest.len();
        if rest.is_empty() || rest.starts_with(';') {
            return (tokens, at);
        }
        let (length, piece) = match tokens.last().map_or("", |last| last.word) {
            "include" | "incbin" if !rest.starts_with(':') => file_name(rest),
            _ if tokens.len() == limits::EXPANDED_LINE_LENGTH => {
                (rest.len(), Piece::Other(Kind::Bad("this line has more than 64 Ki words and signs")))
            }
            ".error" | ".warning" => {
                let message = rest.split(';').next().unwrap_or(rest).trim_end();
                (message.len().max(first_letter(rest)), Piece::Other(Kind::Text(message.as_bytes().into())))
            }
            _ => piece(rest, flavour),
        };
        let from = start.start + at as u32;
        let (text, span) = (&rest[..length], Span { start: from, end: from + length as u32, ..start });
        tokens.push(match piece {
            Piece::Word => Token::from_word(text, span, flavour),
            Piece::Sign(word) => Token { word, ..Token::new(Kind::Reserved, text, span) },
            Piece::Other(kind) => Token::new(kind, text, span),
        });
        at += length;
    }
}

enum Piece {
    Word,
    Sign(&'static str),
    Other(Kind),
}

fn first_letter(text: &str) -> usize {
    text.ceil_char_boundary(1)
}

/// The length of the first byte and those after it that are letters, digits or `others`.
fn run(text: &str, others: &[u8]) -> usize {
    1 + text.bytes().skip(1).take_while(|byte| byte.is_ascii_alphanumeric() || others.contains(byte)).count()
}

fn piece(text: &str, flavour: Flavour) -> (usize, Piece) {
    let is_pasmo = flavour == Flavour::Pasmo;
    let (in_names, in_numbers): (&[u8], &[u8]) = if is_pasmo { (b"_.?@$", b"$") } else { (b"_.#", b"_") };
    let first = text.as_bytes()[0];
    if matches!(first, b'"' | b'\'') {
        return string(text, flavour);
    }
    if first.is_ascii_digit() || first == b'$' || is_pasmo && b"#&%".contains(&first) {
        let length = run(text, in_numbers);
        match number(&text[..length].to_ascii_lowercase(), flavour) {
            Some(number) => return (length, Piece::Other(Kind::Number(number))),
            None if length == 1 && first == b'$' => {
                return if text.starts_with("$$") { (2, Piece::Sign("$$")) } else { (1, Piece::Sign("$")) };
            }
            None if b"#&%".contains(&first) || text.starts_with("$$") => {}
            None => return (length, Piece::Other(Kind::Bad("this is not a number"))),
        }
    } else if first.is_ascii_alphabetic() || in_names.contains(&first) {
        let length = run(text, in_names);
        if text.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("af'")) {
            return (3, Piece::Word);
        } else if &text[..length] != "?" {
            return (length, Piece::Word);
        }
    }
    match SIGNS.iter().find(|&sign| text.starts_with(sign)) {
        Some(sign) => (sign.len(), Piece::Sign(sign)),
        None => (first_letter(text), Piece::Other(Kind::Bad("this character has no meaning here"))),
    }
}

fn number(text: &str, flavour: Flavour) -> Option<i64> {
    const PREFIXES: [(&str, u32); 8] =
        [("$", 16), ("#", 16), ("0x", 16), ("%", 2), ("&h", 16), ("&o", 8), ("&x", 2), ("&", 16)];
    const SUFFIXES: [(char, u32); 5] = [('h', 16), ('b', 2), ('o', 8), ('q', 8), ('d', 10)];
    let prefixed = PREFIXES.iter().find_map(|&(prefix, radix)| Some((text.strip_prefix(prefix)?, radix)));
    let suffixed = || SUFFIXES.iter().find_map(|&(suffix, radix)| Some((text.strip_suffix(suffix)?, radix)));
    let binary = || text.strip_prefix("0b").filter(|_| flavour == Flavour::Gasm80).map(|digits| (digits, 2));
    let (digits, radix) = prefixed.or_else(suffixed).or_else(binary).unwrap_or((text, 10));
    if digits.starts_with('$') {
        return None;
    }
    u32::from_str_radix(&digits.replace(['$', '_'], ""), radix).ok().map(i64::from)
}

/// It needs no quotes, and has no escapes.
fn file_name(text: &str) -> (usize, Piece) {
    let named = |name: &str| Piece::Other(Kind::Text(name.as_bytes().into()));
    let Some(rest) = text.strip_prefix(['"', '\'']) else {
        let name = text.split(|letter| letter <= ' ' || letter == ';').next().unwrap_or(text);
        return (name.len(), named(name));
    };
    rest.split_once(&text[..1]).map_or_else(|| unclosed(text), |(name, _)| (name.len() + 2, named(name)))
}

fn unclosed(text: &str) -> (usize, Piece) {
    (text.len(), Piece::Other(Kind::Bad("this string has no closing quote")))
}

/// For pasmo, single quotes allow no escape but a doubled quote.
fn string(text: &str, flavour: Flavour) -> (usize, Piece) {
    let quote = text.as_bytes()[0];
    let has_escapes = quote == b'"' || flavour == Flavour::Gasm80;
    let (mut bytes, mut at) = (Vec::new(), 1);
    loop {
        let (length, byte) = match text.as_bytes()[at..] {
            [] => return unclosed(text),
            [b'\'', b'\'', ..] if !has_escapes => (2, b'\''),
            [byte, ..] if byte == quote => return (at + 1, Piece::Other(Kind::Text(bytes.into()))),
            [b'\\', _, ..] if has_escapes => escape(&text.as_bytes()[at + 1..], flavour),
            [byte, ..] => (1, byte),
        };
        bytes.push(byte);
        at += length;
    }
}

/// The length with the backslash, and the byte. `text` is what follows the backslash.
fn escape(text: &[u8], flavour: Flavour) -> (usize, u8) {
    let digits = |from: usize, radix: u32, most: usize| {
        let digits = text[from..].iter().take(most).map_while(|&digit| char::from(digit).to_digit(radix));
        digits.fold((from + 1, 0_u8), |(length, sum), digit| {
            (length + 1, sum.wrapping_mul(radix as u8).wrapping_add(digit as u8))
        })
    };
    let byte = match (text[0], flavour) {
        (b'x' | b'X', Flavour::Pasmo) => return digits(1, 16, 2),
        (b'0'..=b'7', Flavour::Pasmo) => return digits(0, 8, 3),
        (b'0'..=b'7', Flavour::Gasm80) => return digits(0, 8, usize::MAX),
        (b'a', _) => 7,
        (b't', _) => 9,
        (b'n', _) => 10,
        (b'r', _) => 13,
        (b'b', Flavour::Gasm80) => 8,
        (b'v', Flavour::Gasm80) => 11,
        (b'f', Flavour::Gasm80) => 12,
        (b'e', Flavour::Gasm80) => 27,
        (other, _) => other,
    };
    (2, byte)
}
