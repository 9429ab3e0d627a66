//! Memory as instructions, with the program's own names for addresses.

use std::ops::RangeInclusive;

use beamrace_asm::{Place, SymbolKind};
use beamrace_machine::{Instruction, LONGEST_INSTRUCTION};

use super::Debugger;
use super::code::is_address;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Disassembled {
    pub address: u32,
    /// Packed, with the banks as they are.
    pub location: u32,
    pub words: Vec<u32>,
    pub text: String,
    pub cycles: Option<RangeInclusive<u32>>,
    pub label: Option<String>,
    pub place: Option<Place>,
}

impl Debugger {
    pub(super) fn instruction_at(&self, address: u32) -> Instruction {
        let word = |nth: usize| self.session().peek(address.wrapping_add(nth as u32)).unwrap_or_default();
        self.session().disassemble(std::array::from_fn(word), address)
    }

    /// Where each instruction begins, from an address to the end of memory.
    pub fn instructions_from(&self, address: u32) -> impl Iterator<Item = u32> {
        let next = |&address: &u32| address.checked_add(self.instruction_at(address).length);
        let is_there = |&at: &u32| u16::try_from(at).is_ok() && self.session().peek(at).is_some();
        std::iter::successors(Some(address), next).take_while(is_there)
    }

    /// Where up to `count` instructions begin that lead to an address, in order. Code cannot be read backward for
    /// certain, so this takes the longest run that comes out right, and steps over a word where none does.
    pub fn instructions_before(&self, address: u32, count: usize) -> Vec<u32> {
        const LEAD_IN: usize = 8;
        let reach = u32::try_from((count + LEAD_IN).saturating_mul(LONGEST_INSTRUCTION)).unwrap_or(u32::MAX);
        let address = address.min(u32::from(u16::MAX) + 1);
        let first = address.saturating_sub(reach);
        // For each address, the earliest from which a run of instructions comes to it, and that run's last.
        let mut runs: Vec<(u32, Option<u32>)> = (first..=address).map(|at| (at, None)).collect();
        for at in first..address {
            let start = runs[(at - first) as usize].0;
            let end = (at + self.instruction_at(at).length - first) as usize;
            if let Some(run) = runs.get_mut(end).filter(|run| start < run.0) {
                *run = (start, Some(at));
            }
        }
        let before =
            |&at: &u32| runs[(at - first) as usize].1.or(at.checked_sub(1)).filter(|&at| at >= first);
        let mut starts: Vec<_> = std::iter::successors(Some(address), before).skip(1).take(count).collect();
        starts.reverse();
        starts
    }

    pub fn disassembled(&self, address: u32) -> Disassembled {
        let (session, instruction) = (self.session(), self.instruction_at(address));
        let location = session.locate(address).pack();
        let mut text = instruction.text;
        if let Some((operand, written)) = &instruction.operand
            && let Some((name, at)) =
                self.symbol_for(*operand, instruction.is_store, location).zip(text.rfind(written))
        {
            text.replace_range(at..at + written.len(), &name);
        }
        let labels =
            self.code().symbols_at(session, address).filter(|symbol| symbol.kind != SymbolKind::Constant);
        Disassembled {
            address,
            location,
            words: (0..instruction.length).filter_map(|nth| session.peek(address + nth)).collect(),
            text,
            cycles: instruction.cycles,
            label: labels.min_by_key(|symbol| symbol.is_local).map(|symbol| symbol.name.clone()),
            place: self.place_of(location).cloned(),
        }
    }

    /// The name that the instruction's own line has for an address, or else the likeliest.
    fn symbol_for(&self, address: u32, is_store: bool, instruction: u32) -> Option<String> {
        let symbols = || self.code().symbols_at(self.session(), address);
        let line = self.program().source_line(instruction).unwrap_or_default();
        let words = || line.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let written =
            symbols().find(|symbol| words().any(|word| word == symbol.name)).map(|symbol| &symbol.name);
        let register = self.code().registers.get(&address);
        let likeliest = symbols()
            .filter(|it| is_address(it))
            .map(|it| &it.name)
            .min_by_key(|&name| Some(name) == register);
        written.or(register.filter(|_| is_store)).or(likeliest).cloned()
    }
}
