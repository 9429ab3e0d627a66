//! A line cut into names, numbers, strings and signs.

use std::ops::Deref;
use std::rc::Rc;

use super::Flavour;
use super::words::{self, Class};
use crate::common::hashed::HashMap;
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

/// What a token is, wherever it stands. A table of data has the same few many times over, so they are shared.
pub(super) struct Lexeme {
    pub(super) kind: Kind,
    /// The sign, or the known word in lower case. Otherwise empty.
    pub(super) word: &'static str,
    pub(super) class: Option<Class>,
    pub(super) text: Rc<str>,
}

#[derive(Clone)]
pub(super) struct Token {
    lexeme: Rc<Lexeme>,
    pub(super) span: Span,
}

impl Token {
    pub(super) fn from_word(text: &str, span: Span, flavour: Flavour) -> Self {
        Self { lexeme: Rc::new(Lexeme::from_word(text, flavour)), span }
    }
}

impl Deref for Token {
    type Target = Lexeme;

    fn deref(&self) -> &Lexeme {
        &self.lexeme
    }
}

impl Lexeme {
    fn new(kind: Kind, text: &str) -> Self {
        Self { kind, word: "", class: None, text: text.into() }
    }

    /// pasmo reserves every word that it knows, and gasm80 only the registers.
    fn from_word(text: &str, flavour: Flavour) -> Self {
        let Some((word, class)) = words::find(text) else {
            return Self::new(Kind::Name, &text.replace('$', ""));
        };
        let is_reserved = match flavour {
            Flavour::Pasmo => class != Class::Extension,
            Flavour::Gasm80 => class == Class::Register && !matches!(word, "i" | "r"),
        };
        let kind = if is_reserved { Kind::Reserved } else { Kind::Name };
        Self { word, class: Some(class), ..Self::new(kind, text) }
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

/// Cuts up the lines of one text.
pub(super) struct Scanner<'t> {
    flavour: Flavour,
    lexemes: HashMap<&'t str, Rc<Lexeme>>,
    tokens: Vec<Token>,
}

impl<'t> Scanner<'t> {
    pub(super) fn new(flavour: Flavour) -> Self {
        Self { flavour, lexemes: HashMap::default(), tokens: Vec::new() }
    }

    /// The tokens of a line that starts at `start`, and how long it is without its comment.
    pub(super) fn scan(&mut self, line: &'t str, start: Span) -> (Box<[Token]>, usize) {
        let mut at = 0;
        loop {
            // Control characters count as spaces, which disposes of the ^Z that ends a DOS file.
            let rest = line[at..].trim_start_matches(|letter| letter <= ' ' || letter == '\u{feff}');
            at = line.len() - rest.len();
            if rest.is_empty() || rest.starts_with(';') {
                return (self.tokens.drain(..).collect(), at);
            }
            let (length, lexeme) = self.next_lexeme(rest);
            let from = start.start + at as u32;
            self.tokens
                .push(Token { lexeme, span: Span { start: from, end: from + length as u32, ..start } });
            at += length;
        }
    }

    fn next_lexeme(&mut self, rest: &'t str) -> (usize, Rc<Lexeme>) {
        let (length, piece) = match self.tokens.last().map_or("", |last| last.word) {
            "include" | "incbin" if !rest.starts_with(':') => file_name(rest),
            _ if self.tokens.len() == limits::EXPANDED_LINE_LENGTH => {
                (rest.len(), Piece::Other(Kind::Bad("this line has more than 64 Ki words and signs")))
            }
            ".error" | ".warning" => {
                let message = rest.split(';').next().unwrap_or(rest).trim_end();
                (message.len().max(first_letter(rest)), Piece::Other(Kind::Text(message.as_bytes().into())))
            }
            _ if let Some(known) = self.known_item(rest) => return known,
            _ => piece(rest, self.flavour),
        };
        (length, self.lexeme(&rest[..length], piece))
    }

    /// A comma, or a number that has been met before. A table of data is little else.
    fn known_item(&self, rest: &str) -> Option<(usize, Rc<Lexeme>)> {
        let length = match rest.as_bytes() {
            [b',', ..] => 1,
            [b'0'..=b'9', ..] | [b'$', b'0'..=b'9' | b'A'..=b'F', ..] => run(rest, b"$_"),
            _ => return None,
        };
        Some((length, Rc::clone(self.lexemes.get(&rest[..length])?)))
    }

    fn lexeme(&mut self, text: &'t str, piece: Piece) -> Rc<Lexeme> {
        // What any other text means depends on what comes before it.
        let is_shared = matches!(piece, Piece::Word | Piece::Sign(_) | Piece::Other(Kind::Number(_)));
        let make = || {
            Rc::new(match piece {
                Piece::Word => Lexeme::from_word(text, self.flavour),
                Piece::Sign(word) => Lexeme { word, ..Lexeme::new(Kind::Reserved, text) },
                Piece::Other(kind) => Lexeme::new(kind, text),
            })
        };
        if is_shared { Rc::clone(self.lexemes.entry(text).or_insert_with(make)) } else { make() }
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
        match number(&text[..length], flavour) {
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
    match SIGNS.iter().find(|&sign| sign.as_bytes()[0] == first && text.starts_with(sign)) {
        Some(sign) => (sign.len(), Piece::Sign(sign)),
        None => (first_letter(text), Piece::Other(Kind::Bad("this character has no meaning here"))),
    }
}

fn number(text: &str, flavour: Flavour) -> Option<i64> {
    const PREFIXES: [(&str, u32); 8] =
        [("$", 16), ("#", 16), ("0x", 16), ("%", 2), ("&h", 16), ("&o", 8), ("&x", 2), ("&", 16)];
    const SUFFIXES: [(char, u32); 5] = [('h', 16), ('b', 2), ('o', 8), ('q', 8), ('d', 10)];
    let after = |(prefix, radix): (&str, u32)| {
        let (start, digits) = text.split_at_checked(prefix.len())?;
        start.eq_ignore_ascii_case(prefix).then_some((digits, radix))
    };
    let before = |(suffix, radix): (char, u32)| {
        Some((text.strip_suffix([suffix, suffix.to_ascii_uppercase()])?, radix))
    };
    let prefixed = PREFIXES.into_iter().find_map(after);
    let suffixed = || SUFFIXES.into_iter().find_map(before);
    let binary = || after(("0b", 2)).filter(|_| flavour == Flavour::Gasm80);
    let (digits, radix) = prefixed.or_else(suffixed).or_else(binary).unwrap_or((text, 10));
    if digits.starts_with('$') {
        return None;
    }
    let mut digits = digits.chars().filter(|digit| !matches!(digit, '$' | '_')).map(|it| it.to_digit(radix));
    let first = digits.next()??;
    digits.try_fold(first, |sum, digit| sum.checked_mul(radix)?.checked_add(digit?)).map(i64::from)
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
