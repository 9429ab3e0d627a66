//! Instructions: the shapes of the operands pick a row of the opcode table.

use std::sync::LazyLock;

use beamrace_z80::{Opcode, Operand, Operation, Register};

use super::data::bytes;
use super::expression::{Reader, Value};
use super::lines::items;
use super::tokens::Token;
use super::words::Class;
use super::{Assembler, Flavour, Step, carry_on};
use crate::Diagnostic;
use crate::common::hashed::HashMap;
use crate::common::rows::Content;

/// How many of an instruction's forms an error lists.
const FORMS_SHOWN: usize = 12;

/// What can be told of an operand from how it is written.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Shape {
    /// A register or a condition.
    Word(&'static str),
    At(&'static str),
    Indexed(&'static str),
    Memory,
    Value,
}

impl Shape {
    fn of(operand: Operand) -> Self {
        match operand {
            Operand::Register(register) => Self::Word(register.name()),
            Operand::Pair(pair) => Self::Word(pair.name()),
            Operand::Condition(condition) => Self::Word(condition.name()),
            Operand::OtherAf => Self::Word("af'"),
            Operand::At(pair) => Self::At(pair.name()),
            Operand::PortC => Self::At("c"),
            Operand::Indexed(pair) => Self::Indexed(pair.name()),
            Operand::Absolute | Operand::Port => Self::Memory,
            Operand::Byte | Operand::Word | Operand::Relative | Operand::Number(_) => Self::Value,
        }
    }
}

/// A mnemonic and its operands. Several opcodes share one if they hold a number, as those of `bit` do.
type Form = (&'static str, Vec<Shape>);

static FORMS: LazyLock<HashMap<Form, Vec<Opcode>>> = LazyLock::new(|| {
    let mut forms = HashMap::<_, Vec<_>>::default();
    for &opcode in Opcode::all() {
        let shapes: Vec<_> = opcode.operands().map(Shape::of).collect();
        // `(ix)` is short for `(ix+0)`.
        let short = shapes
            .iter()
            .map(|&shape| if let Shape::Indexed(pair) = shape { Shape::At(pair) } else { shape });
        for shapes in [short.collect(), shapes] {
            forms.entry((opcode.operation.mnemonic(), shapes)).or_default().push(opcode);
        }
    }
    forms
});

#[derive(Clone, Copy)]
struct Argument<'t> {
    shape: Shape,
    /// For an index, from its sign on.
    expression: &'t [Token],
    whole: &'t [Token],
}

impl<'t> Argument<'t> {
    fn new(whole: &'t [Token]) -> Self {
        let is_register = |token: &Token| token.class == Some(Class::Register);
        let (shape, expression) = match (whole, inside_brackets(whole)) {
            ([word], _) if is_register(word) => (Shape::Word(word.word), &[][..]),
            (_, Some([word])) if is_register(word) => (Shape::At(word.word), &[][..]),
            (_, Some([word, offset @ ..])) if matches!(word.word, "ix" | "iy") => {
                (Shape::Indexed(word.word), offset)
            }
            (_, Some(address)) => (Shape::Memory, address),
            (_, None) => (Shape::Value, whole),
        };
        Self { shape, expression, whole }
    }

    fn starts_with_round_bracket(&self) -> bool {
        self.whole.first().is_some_and(|first| first.is("("))
    }
}

/// What one pair of brackets holds, if it is round all of the operand.
fn inside_brackets(tokens: &[Token]) -> Option<&[Token]> {
    let [open, inner @ .., close] = tokens else { return None };
    let depth = |depth: usize, token: &Token| match token.word {
        "(" => Some(depth + 1),
        ")" => depth.checked_sub(1),
        _ => Some(depth),
    };
    let is_pair = matches!((open.word, close.word), ("(", ")") | ("[", "]"));
    (is_pair && inner.iter().try_fold(0, depth).is_some()).then_some(inner)
}

/// The opcodes for these operands, with those of one shape that start with `(` read as another.
fn opcodes(
    mnemonic: &'static str,
    arguments: &[Argument],
    from: Shape,
    to: Shape,
) -> Option<&'static [Opcode]> {
    let shape =
        |it: &Argument| if it.shape == from && it.starts_with_round_bracket() { to } else { it.shape };
    FORMS.get(&(mnemonic, arguments.iter().map(shape).collect())).map(Vec::as_slice)
}

fn held_number(opcode: Opcode) -> Option<u8> {
    opcode
        .operands()
        .find_map(|operand| if let Operand::Number(number) = operand { Some(number) } else { None })
}

/// `res 0,(ix+d),b` and its like, `in f,(c)` and `out (c),0`.
fn is_beyond_pasmo(opcode: Opcode) -> bool {
    match opcode.operands {
        [_, _, Some(_)] | [Some(Operand::Register(Register::F)), ..] => true,
        [Some(Operand::PortC), second, _] => !matches!(second, Some(Operand::Register(_))),
        [Some(Operand::Indexed(_)), Some(Operand::Register(_)), _] => opcode.operation != Operation::Ld,
        _ => false,
    }
}

impl Assembler<'_> {
    pub(super) fn instruction(&mut self, mnemonic: &Token, operands: &[Token]) -> Step {
        let mut arguments: Vec<_> = items(operands).map(Argument::new).collect();
        if let ("in", [flags, _]) = (mnemonic.word, &mut arguments[..])
            && matches!(flags.whole, [name] if name.text.eq_ignore_ascii_case("f"))
        {
            flags.shape = Shape::Word("f");
        }
        let candidates = self.candidates(mnemonic, operands, &arguments)?;
        let (mut opcode, mut operand_bytes) = (candidates[0], Vec::new());
        if is_beyond_pasmo(opcode) {
            self.pasmo_differs(self.line, "does not have this undocumented instruction");
        }
        for (operand, argument) in candidates[0].operands().zip(arguments) {
            if let Operand::Number(_) = operand {
                opcode = carry_on(self.holding(candidates, argument.expression))?.unwrap_or(opcode);
            } else if operand.bytes() > 0 {
                let number = carry_on(self.operand_number(operand, argument.expression))?.unwrap_or(0);
                operand_bytes.extend(&number.to_le_bytes()[..operand.bytes().into()]);
            }
        }
        let code = opcode.encode(&operand_bytes);
        self.emit(Content::Instruction(code[0]), &code)
    }

    /// Round brackets mean memory if the instruction has such a form, and otherwise only group.
    fn candidates(
        &mut self,
        mnemonic: &Token,
        operands: &[Token],
        arguments: &[Argument],
    ) -> Step<&'static [Opcode]> {
        let (word, span) = (mnemonic.word, self.span(operands));
        let is_jump = word == "jp" && arguments.len() == 1;
        if let Some(found) = opcodes(word, arguments, Shape::Value, Shape::Value) {
            let is_grouped =
                arguments.iter().any(|it| it.shape == Shape::Value && it.starts_with_round_bracket());
            if is_grouped && (is_jump || opcodes(word, arguments, Shape::Value, Shape::Memory).is_some()) {
                self.pasmo_differs(span, "takes the first bracket for an address; put `+` before it");
            }
            return Ok(found);
        }
        if let Some(found) = opcodes(word, arguments, Shape::Memory, Shape::Value).filter(|_| !is_jump) {
            let message = "this instruction cannot read that address, so the brackets only group";
            self.warn("odd-operand", span, message);
            return Ok(found);
        }
        let all = || Opcode::all().filter(|it| it.operation.mnemonic() == word && !is_beyond_pasmo(**it));
        if all().next().is_none() {
            return self.expected("data or an instruction", std::slice::from_ref(mnemonic));
        }
        let error = Diagnostic::error("operand", span, format!("`{word}` does not take these operands"));
        if !self.pass.diagnostics.would_show(error.code, error.span) {
            return self.fail(error);
        }
        let shared = |opcode: &Opcode| {
            let has = |argument: &&Argument| opcode.operands().any(|it| Shape::of(it) == argument.shape);
            let starts_alike = opcode.operands[0].map(Shape::of) == arguments.first().map(|it| it.shape);
            (arguments.iter().take(opcode.operands.len()).filter(has).count(), starts_alike)
        };
        let best = all().map(shared).max();
        let mut forms: Vec<_> =
            all().filter(|it| Some(shared(it)) == best).map(|it| format!("`{it}`")).collect();
        if forms.len() > FORMS_SHOWN {
            forms.splice(FORMS_SHOWN.., ["and more".into()]);
        }
        self.fail(error.help(format!("the nearest forms are {}", forms.join(", "))))
    }

    /// The opcode that holds this bit number, restart address or interrupt mode.
    fn holding(&mut self, candidates: &[Opcode], tokens: &[Token]) -> Step<Opcode> {
        let value = self.value(tokens)?;
        let holds =
            |opcode: &&Opcode| !value.is_known || held_number(**opcode).map(i64::from) == Some(value.number);
        if let Some(&opcode) = candidates.iter().find(holds) {
            return Ok(opcode);
        }
        let mut allowed: Vec<_> =
            candidates.iter().filter_map(|&it| Some(held_number(it)?.to_string())).collect();
        allowed.dedup();
        self.refuse(
            "range",
            self.span(tokens),
            format!("this is {}, and must be one of {}", value.number, allowed.join(", ")),
        )
    }

    fn operand_number(&mut self, operand: Operand, tokens: &[Token]) -> Step<i64> {
        if let Operand::Indexed(_) = operand {
            return self.displacement(tokens);
        }
        let value = self.value(tokens)?;
        match operand {
            Operand::Relative if value.is_known => {
                let distance = value.number - i64::from(self.pass.areas.here()) - 2;
                let excess = (distance - 127).max(-128 - distance);
                if excess <= 0 {
                    return Ok(distance);
                }
                let message = format!("this is {} too far for a relative jump", bytes(excess as u32));
                return self.fail(
                    Diagnostic::error("range", self.span(tokens), message).help("`jp` reaches anywhere"),
                );
            }
            Operand::Byte | Operand::Port => self.check_byte(value, tokens),
            _ => {}
        }
        Ok(value.number)
    }

    /// pasmo applies the sign to all that follows it, and allows up to +255.
    fn displacement(&mut self, tokens: &[Token]) -> Step<i64> {
        let Some((sign, rest)) = tokens.split_first() else { return Ok(0) };
        if !matches!(sign.word, "+" | "-") {
            return self.expected("`+` or `-`", tokens);
        }
        let mut reader = Reader::new(if self.flavour == Flavour::Pasmo { rest } else { tokens });
        let Value { mut number, is_known } = self.next_value(&mut reader)?;
        self.expect_end(reader.rest)?;
        let (span, is_wrapped) = (self.span(tokens), number >= 0x8000);
        if self.flavour == Flavour::Pasmo {
            number = (number as i16).into();
            if sign.word == "-" {
                self.warn_of_negated_sum(sign.span, &reader);
                number = -number;
            }
        }
        match number {
            _ if !is_known => {
                self.wild_offsets.extend((is_wrapped || !(-128..=255).contains(&number)).then_some(span));
            }
            -128..=127 if self.wild_offsets.contains(&span) => {
                self.pasmo_differs(span, "takes later names for 0 at first, and finds this out of range");
            }
            -128..=127 if is_wrapped => self.pasmo_differs(span, "refuses a negative value after the sign"),
            -128..=127 => {}
            128..=255 if self.flavour == Flavour::Pasmo && !is_wrapped => {
                self.warn("range", span, format!("the Z80 takes an offset of {number} for {}", number - 256));
            }
            _ => {
                return self.refuse(
                    "range",
                    span,
                    format!("the offset is {number}, and must be from -128 to 127"),
                );
            }
        }
        Ok(number)
    }
}
