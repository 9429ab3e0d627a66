//! Looking at the machine where it stands, and changing it.

use beamrace_asm::{Place, SymbolKind};
use beamrace_machine::Location;

use super::Debugger;
use super::code::is_address;
use crate::calls::Calls;
use crate::timeline::Edit;
use crate::{Error, Result};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StackFrame {
    /// By the label before it.
    pub name: String,
    /// The packed [`Location`] of the next instruction, or in an outer frame of the call or what was interrupted.
    pub location: u32,
    pub place: Option<Place>,
    /// Whether an interrupt, and not a call, began it.
    pub is_interrupt: bool,
}

impl Debugger {
    /// Between frames, a return to the next instruction has not been seen yet.
    pub(super) fn calls(&self) -> Calls {
        let mut calls = self.timeline.now.calls.clone();
        if self.moment().step == 0 {
            calls.instruction(self.session().next_location());
        }
        calls
    }

    /// The innermost comes first.
    pub fn stack(&self) -> Vec<StackFrame> {
        let calls = self.calls();
        let callers =
            calls.active().iter().rev().map(|it| if it.is_interrupt { it.return_address } else { it.caller });
        let kinds = calls.active().iter().rev().map(|it| it.is_interrupt).chain([false]);
        let frames = [self.session().next_location()].into_iter().chain(callers).zip(kinds);
        let frame = |(location, is_interrupt)| {
            let name = if self.session().is_firmware(location) {
                let address = self.session().description().format_address(Location::unpack(location).address);
                format!("firmware {address}")
            } else {
                self.program().name_address(location)
            };
            StackFrame { name, location, place: self.place_of(location).cloned(), is_interrupt }
        };
        frames.map(frame).collect()
    }

    /// The names of the program's variables and their addresses, in the order of those.
    pub fn variables(&self) -> Vec<(&str, u32)> {
        let info = &self.program().debug_info;
        let symbols = info.symbols().filter(|it| !it.is_local && self.session().ram_cell(it.value).is_some());
        let variables = symbols.filter(|symbol| match symbol.kind {
            SymbolKind::Label if symbol.image_offset.is_none() => {
                info.place(symbol.value).is_none_or(|place| self.code().is_data(place))
            }
            kind => kind == SymbolKind::Variable,
        });
        let mut variables: Vec<_> = variables.map(|symbol| (symbol.name.as_str(), symbol.value)).collect();
        variables.sort_by_key(|&(_, address)| address);
        variables
    }

    /// The register at this index of the machine's, and for the flags a letter each, in capitals if it is set.
    pub fn register_text(&self, index: usize) -> String {
        let (session, value) = (self.session(), self.session().register(index));
        let number = session.description().format_bits(value, session.description().registers[index].bits);
        let Some((_, letters)) = session.flag_letters().filter(|(flags, _)| *flags == index) else {
            return number;
        };
        let lit = |(letter, bit): (char, usize)| {
            if value >> bit & 1 == 0 { letter } else { letter.to_ascii_uppercase() }
        };
        format!("{number} {}", letters.chars().zip((0..letters.len()).rev()).map(lit).collect::<String>())
    }

    /// An expression's value, as a person would want to read it. A register may go by its bare name.
    pub fn evaluate(&self, text: &str) -> Result<String> {
        let (text, machine) = (text.trim(), self.session().description());
        let register = machine
            .registers
            .iter()
            .position(|it| it.name == text && self.program().address_of(text).is_err());
        if let Some(index) = register {
            return Ok(self.register_text(index));
        }
        let expression = self.judge.compile(text, "the expression")?;
        let value = self.judge.look_at(&mut self.session().clone(), |engine| expression.evaluate(engine))?;
        Ok(match value.as_int().map(u32::try_from) {
            Ok(Ok(number)) => machine.format_number(number),
            _ => value.to_string(),
        })
    }

    /// A number as the machine's programmers write it, or else an expression that gives one.
    pub fn number(&self, text: &str) -> Result<i64> {
        // An editor hands back all that was shown, such as `7 ($07)`, with its first word changed.
        let is_gloss = |rest: &str| rest.starts_with(|first: char| first == '(' || first.is_alphabetic());
        let first =
            text.trim().split_once(' ').filter(|(_, rest)| is_gloss(rest)).map_or(text, |(first, _)| first);
        if let Some(number) = self.session().description().parse_number(first) {
            return Ok(number);
        }
        let expression = self.judge.compile(text, "the value")?;
        let value = self.judge.look_at(&mut self.session().clone(), |engine| expression.evaluate(engine))?;
        value
            .as_int()
            .map_err(|_| expression.error(format!("this gives {value:?}, where a number is needed")))
    }

    /// Takes a number, a symbol or a chip's register, with or without `+N`.
    pub fn address_of(&self, text: &str) -> Result<u32> {
        self.location_of(text).map(|location| location.address)
    }

    /// The same as a packed [`Location`]: in a label's own bank, or else with the banks as they are.
    pub fn code_named(&self, text: &str) -> Result<u32> {
        let location = self.location_of(text)?;
        let here = self.session().locate(location.address);
        Ok(if here.image_offset.is_some() && location.image_offset.is_some() { location } else { here }
            .pack())
    }

    /// The same, or `ADDRESS@OFFSET`.
    pub(super) fn location_of(&self, text: &str) -> Result<Location> {
        let machine = self.session().description();
        let number = |text: &str| machine.parse_number(text).and_then(|number| u32::try_from(number).ok());
        // After a label, the PDP-1's numbers are octal with no leading zero.
        let distance = |text: &str| number(&format!("0{text}")).filter(|_| machine.octal).or(number(text));
        let split =
            text.rsplit_once('+').and_then(|(name, words)| Some((name.trim(), distance(words.trim())?)));
        let (name, words) = split.unwrap_or((text.trim(), 0));
        let banked = name.split_once('@').and_then(|(address, offset)| number(address).zip(number(offset)));
        let Location { address, image_offset } = match (number(name), banked) {
            (Some(address), _) => Location { address, image_offset: None },
            (_, Some((address, offset))) => Location { address, image_offset: Some(offset) },
            _ => self.program().location_of(name).or_else(|unknown| {
                let register =
                    self.code().registers.iter().find(|(_, known)| known.eq_ignore_ascii_case(name));
                register.map(|(&address, _)| Location { address, image_offset: None }).ok_or(unknown)
            })?,
        };
        let address = address.saturating_add(words);
        if self.session().peek(address).is_none() {
            return Err(Error::new(format!("there is no memory at {}", machine.format_address(address))));
        }
        Ok(Location { address, image_offset: image_offset.map(|offset| offset.saturating_add(words)) })
    }

    /// A word's symbol or its name as a chip's register, or else its address. [`Debugger::address_of`] reads it back.
    pub fn name_of(&self, address: u32) -> String {
        let symbols = self.code().symbols_at(self.session(), address).filter(|symbol| is_address(symbol));
        let symbol =
            symbols.min_by_key(|symbol| symbol.kind == SymbolKind::Constant).map(|symbol| &symbol.name);
        let name = self.code().registers.get(&address).or(symbol).cloned();
        name.unwrap_or_else(|| self.session().description().format_address(address))
    }

    /// The change is part of the run: it is undone by going back past it, and made again on the way forward.
    pub fn set_memory(&mut self, address: u32, number: i64) -> Result<()> {
        let machine = self.session().description();
        let value = machine.word(number).ok_or_else(|| too_big(number, machine.word_bits))?;
        let mut trial = self.session().clone();
        trial.poke(address, value);
        if trial.peek(address) != Some(value) {
            return Err(Error::new(format!(
                "{} is not memory that can be changed",
                machine.format_address(address)
            )));
        }
        self.edit(Edit::Memory { address, value });
        Ok(())
    }

    pub fn set_register(&mut self, index: usize, number: i64) -> Result<()> {
        let machine = self.session().description();
        let bits = machine.registers[index].bits;
        let value = if bits == machine.word_bits { machine.word(number) } else { number.try_into().ok() };
        let value = value.filter(|value| value >> bits == 0).ok_or_else(|| too_big(number, bits))?;
        self.edit(Edit::Register { index, value });
        Ok(())
    }

    fn edit(&mut self, edit: Edit) {
        self.journey = None;
        self.timeline.edit(edit);
    }
}

fn too_big(number: i64, bits: u32) -> Error {
    Error::new(format!("{number} does not fit in {bits} bits"))
}
