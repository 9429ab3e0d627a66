//! Pseudo-instructions, and the rule by which a short name calls one, or a macro.

use std::rc::Rc;

use beamrace_pdp1_isa::fiodec;

use super::cursor::{Cursor, Token};
use super::expression::Value;
use super::macros::Macro;
use super::symbols::Key;
use super::{Assembler, Step};
use crate::{Diagnostic, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pseudo {
    Constants,
    Variables,
    Define,
    Repeat,
    Start,
    Text,
    NoInput,
    Expunge,
    /// These four are terms of an expression.
    Character,
    Flexo,
    Decimal,
    Octal,
}

const PSEUDOS: [(&str, Pseudo); 12] = [
    ("constants", Pseudo::Constants),
    ("variables", Pseudo::Variables),
    ("define", Pseudo::Define),
    ("repeat", Pseudo::Repeat),
    ("start", Pseudo::Start),
    ("text", Pseudo::Text),
    ("noinput", Pseudo::NoInput),
    ("expunge", Pseudo::Expunge),
    ("character", Pseudo::Character),
    ("flexo", Pseudo::Flexo),
    ("decimal", Pseudo::Decimal),
    ("octal", Pseudo::Octal),
];

pub(super) fn names<'a>() -> impl Iterator<Item = &'a str> {
    PSEUDOS.iter().map(|(name, _)| *name)
}

impl Pseudo {
    fn is_term(self) -> bool {
        matches!(self, Self::Character | Self::Flexo | Self::Decimal | Self::Octal)
    }
}

pub(super) enum Command {
    Macro(Rc<Macro>),
    Pseudo(Pseudo),
}

impl<'a> Assembler<'a> {
    /// What a name at the start of a statement calls, if it is not the start of an expression.
    pub(super) fn command(&mut self, token: Token) -> Option<Command> {
        if token.is_marked() || self.macros.dummy(token.key()).is_some() {
            return None;
        }
        if let Some(definition) = self.macros.named(token.key()) {
            return Some(Command::Macro(definition));
        }
        if !self.symbols.may_abbreviate(token.key()) {
            return None;
        }
        let pseudo = find_pseudo(token.key());
        let is_exact = pseudo.is_some_and(|(name, _)| Key::new(name.chars()) == token.key());
        if let Some(definition) = self.macros.abbreviated(token.key()).filter(|_| !is_exact) {
            self.note_abbreviation(token, &definition.name);
            return Some(Command::Macro(definition));
        }
        let (name, pseudo) = pseudo?;
        self.note_abbreviation(token, name);
        Some(Command::Pseudo(pseudo))
    }

    pub(super) fn pseudo_in_expression(&mut self, token: Token) -> Option<Pseudo> {
        let (name, pseudo) = find_pseudo(token.key()).filter(|(_, pseudo)| pseudo.is_term())?;
        (!token.is_marked() && self.symbols.may_abbreviate(token.key())).then(|| {
            self.note_abbreviation(token, name);
            pseudo
        })
    }

    fn note_abbreviation(&mut self, token: Token, meant: &str) {
        self.symbols.note_abbreviation(token.key());
        if !meant.starts_with(token.text) {
            let message = format!("`{}` is taken for `{meant}`, by its first three letters", token.text);
            self.report(Diagnostic::warning("abbreviation", token.span, message));
        }
    }

    pub(super) fn obey(&mut self, command: Command, token: Token<'a>, cursor: &mut Cursor<'a>) -> Step {
        let pseudo = match command {
            Command::Macro(definition) => return self.call_macro(&definition, token, cursor),
            Command::Pseudo(pseudo) => pseudo,
        };
        match pseudo {
            Pseudo::Constants => self.place_literals(token.span),
            Pseudo::Variables => self.place_variables(token.span),
            Pseudo::Define => return self.define_macro(token, cursor),
            Pseudo::Repeat => return self.repeat(token, cursor),
            Pseudo::Start => self.start(cursor)?,
            Pseudo::Text => self.text(token, cursor)?,
            Pseudo::Expunge => self.symbols.expunge(),
            // It leaves the loader off the tape, which here is chosen by the file's extension.
            Pseudo::NoInput => {}
            Pseudo::Decimal | Pseudo::Octal if is_alone(*cursor) => {
                _ = self.pseudo_value(pseudo, token, cursor)?;
            }
            _ => {
                *cursor = cursor.rewound_to(token.span);
                return self.expression_statement(cursor);
            }
        }
        self.end_of_statement(cursor)
    }

    pub(super) fn pseudo_value(&mut self, pseudo: Pseudo, token: Token, cursor: &mut Cursor) -> Step<Value> {
        if let Pseudo::Decimal | Pseudo::Octal = pseudo {
            self.radix = if pseudo == Pseudo::Decimal { 10 } else { 8 };
            return Ok(Value::default());
        }
        if !cursor.eat(' ') {
            return self.unexpected(cursor, &format!("a space after `{}`", token.text));
        }
        if pseudo == Pseudo::Flexo {
            let word = (0..3).try_fold(0, |word, _| Ok(word << 6 | self.character_code(cursor)?))?;
            return Ok(Value::number(word));
        }
        let Some(place) = cursor.peek().and_then(|letter| "rml".find(letter)) else {
            return self.unexpected(cursor, "`l`, `m` or `r`, for the place of the character in the word");
        };
        cursor.advance();
        Ok(Value::number(self.character_code(cursor)? << (6 * place)))
    }

    fn character_code(&mut self, cursor: &mut Cursor) -> Step<u32> {
        let code =
            cursor.peek().and_then(|wanted| fiodec::code(wanted, false).or(fiodec::code(wanted, true)));
        let Some(code) = code.filter(|_| cursor.peek() != Some('\n')) else {
            return self.unexpected(cursor, "a character that the typewriter has");
        };
        cursor.advance();
        Ok(code.into())
    }

    fn start(&mut self, cursor: &mut Cursor<'a>) -> Step {
        self.expects_title = true;
        cursor.skip_spaces();
        if !cursor.at_end_of_statement() {
            self.start = Some(self.expression(cursor)?.word);
        }
        cursor.rest_of_line();
        Ok(())
    }

    /// `text`: everything between two of the same character, three codes to a word, with case shifts.
    fn text(&mut self, keyword: Token, cursor: &mut Cursor) -> Step {
        cursor.advance();
        cursor.skip_spaces();
        let delimiter = cursor.advance();
        let (mut codes, mut upper_case) = (Vec::new(), false);
        while cursor.peek() != delimiter || delimiter.is_none() {
            let span = cursor.next_span();
            let Some(character) = cursor.advance() else {
                let error = Diagnostic::error("unfinished-text", keyword.span, "this text never ends");
                return self
                    .fail(error.help("it runs from the character after `text ` to the next of the same"));
            };
            codes.extend(self.shifted_codes(character, span, &mut upper_case).into_iter().flatten());
        }
        cursor.advance();
        codes.chunks(3).try_for_each(|three| {
            let word =
                (0..3).fold(0, |word, place| word << 6 | three.get(place).map_or(0, |&code| u32::from(code)));
            self.emit(Value::number(word), keyword.span)
        })
    }

    /// A character's code, after a case shift if it needs one.
    fn shifted_codes(&mut self, character: char, span: Span, upper_case: &mut bool) -> [Option<u8>; 2] {
        if let Some(code) = fiodec::code(character, *upper_case) {
            return [None, Some(code)];
        }
        let Some(code) = fiodec::code(character, !*upper_case) else {
            let message = format!("the typewriter has no `{}`", character.escape_debug());
            self.report(Diagnostic::error("character", span, message));
            return [None, None];
        };
        *upper_case = !*upper_case;
        [Some(if *upper_case { fiodec::UPPER_CASE } else { fiodec::LOWER_CASE }), Some(code)]
    }
}

fn find_pseudo(key: Key) -> Option<(&'static str, Pseudo)> {
    PSEUDOS.into_iter().find(|(name, _)| name.as_bytes()[..3] == key.abbreviation())
}

fn is_alone(mut cursor: Cursor) -> bool {
    cursor.skip_spaces();
    cursor.at_end_of_statement()
}
