//! Where bytes go: the cartridge, its banks, and RAM.

use std::ops::Range;
use std::rc::Rc;

use super::lines::items;
use super::symbols::Role;
use super::tokens::Token;
use super::{Assembler, Step};
use crate::common::hashed::HashMap;
use crate::common::reading::brief;
use crate::common::rows::Content;
use crate::{Diagnostic, Span, limits};

pub(super) const BANK_BYTES: u32 = 0x4000;
pub(super) const CARTRIDGE: u32 = 0x8000;
pub(super) const ADDRESSES: u32 = 0x10000;
pub(super) const FIXED_WINDOW: Range<u32> = CARTRIDGE..0xc000;
/// A read from the 64 addresses above it switches banks.
pub(super) const SWITCHED_WINDOW: Range<u32> = 0xc000..0xffc0;
const MEGACART_KILOBYTES: [i64; 4] = [128, 256, 512, 1024];
/// The area that a source starts in: all of a plain program, or a MegaCart's fixed bank.
const FIXED: usize = 0;

#[derive(Default)]
pub(super) struct Area {
    /// For RAM, which has no place in the image.
    pub(super) ram_name: Option<Rc<str>>,
    /// The addresses that it may use, if it was declared. Otherwise it starts at its lowest byte.
    pub(super) window: Option<Range<u32>>,
    /// Of its start, in the image.
    pub(super) offset: u32,
    pub(super) pieces: Vec<Piece>,
    here: u32,
}

/// What one row made or reserved.
pub(super) struct Piece {
    pub(super) row: usize,
    pub(super) addresses: Range<u32>,
    /// In [`Areas::made`].
    pub(super) bytes: Range<usize>,
    /// From `RB`, or `DS` with no filling.
    pub(super) is_room: bool,
}

pub(super) struct Areas {
    pub(super) all: Vec<Area>,
    pub(super) made: Vec<u8>,
    /// From `MEGACART`. The switched banks are then the areas after the fixed one.
    pub(super) banks: Option<u32>,
    current: usize,
    ram: HashMap<Rc<str>, usize>,
    last_switched: Option<usize>,
    first_origin: Option<u32>,
}

impl Default for Areas {
    fn default() -> Self {
        Self {
            all: vec![Area::default()],
            made: Vec::new(),
            banks: None,
            current: FIXED,
            ram: HashMap::default(),
            last_switched: None,
            first_origin: None,
        }
    }
}

impl Area {
    fn declared(window: Range<u32>, offset: u32) -> Self {
        Self { here: window.start, window: Some(window), offset, ..Self::default() }
    }
}

impl Areas {
    fn area(&mut self) -> &mut Area {
        &mut self.all[self.current]
    }

    pub(super) fn here(&self) -> u32 {
        self.all[self.current].here
    }

    pub(super) fn first_origin(&self) -> u32 {
        self.first_origin.unwrap_or(0)
    }

    /// RAM is always in sight, as the fixed bank is.
    pub(super) fn bank(&self) -> u32 {
        let area = &self.all[self.current];
        self.all[if area.ram_name.is_some() { FIXED } else { self.current }].offset / BANK_BYTES
    }

    /// Counted down from the top, so that it also holds for an image that is repeated to fill a larger chip.
    pub(super) fn switch_address(&self, bank: u32) -> u32 {
        (ADDRESSES - self.banks.unwrap_or(1) + bank) % ADDRESSES
    }

    pub(super) fn label_role(&self) -> Role {
        Role::Label { area: self.current, address: self.here(), bank: self.bank() }
    }

    pub(super) fn enter_fixed(&mut self) {
        self.current = FIXED;
        self.area().here = self.here().max(CARTRIDGE);
    }

    fn is_in_ram(&self) -> bool {
        self.all[self.current].ram_name.is_some()
    }
}

impl Assembler<'_> {
    pub(super) fn emit(&mut self, content: Content, bytes: &[u8]) -> Step {
        self.make(bytes.len() as u32)?;
        self.pass.areas.made.extend(bytes);
        self.advance(content, bytes.len() as u32, bytes.len(), false);
        Ok(())
    }

    pub(super) fn emit_fill(&mut self, content: Content, byte: u8, count: u32) -> Step {
        self.make(count)?;
        self.emit(content, &vec![byte; count as usize])
    }

    /// pasmo fills room with zeroes, where gasm80 only moves on.
    pub(super) fn leave_room(&mut self, content: Content, count: u32, has_zeroes: bool) -> Step {
        let zeroes = if has_zeroes && !self.pass.areas.is_in_ram() { count } else { 0 };
        self.make(zeroes)?;
        self.pass.areas.made.extend(std::iter::repeat_n(0, zeroes as usize));
        self.advance(content, count, zeroes as usize, true);
        Ok(())
    }

    /// Fails if that many more bytes cannot be made here.
    fn make(&mut self, count: u32) -> Step {
        if count > 0 && self.pass.areas.is_in_ram() {
            let error = Diagnostic::error("in-ram", self.line, "this makes bytes, and a RAM area holds none");
            return self
                .fail(error.help("write `ds COUNT` for room, or go back with `ROM_FIXED` or `ROM_BANK`"));
        }
        if self.pass.areas.made.len() + count as usize > limits::OUTPUT_WORDS {
            return self.give_up(format!("the source makes more than {} MiB", limits::OUTPUT_WORDS >> 20));
        }
        Ok(())
    }

    /// Adds `length` addresses to the current row, with the last `made` of the bytes.
    fn advance(&mut self, content: Content, length: u32, made: usize, is_room: bool) {
        let (row, areas) = (self.pass.rows.all.len() - 1, &mut self.pass.areas);
        let (start, end) = (areas.here(), areas.made.len());
        let area = areas.area();
        area.here = start.saturating_add(length);
        if area.here == start {
            return;
        }
        let mut piece = Piece { row, addresses: start..area.here, bytes: end - made..end, is_room };
        if let Some(earlier) = area.pieces.pop_if(|earlier| earlier.row == row) {
            (piece.addresses.start, piece.bytes.start) = (earlier.addresses.start, earlier.bytes.start);
        }
        self.pass.rows.fill(content, piece.addresses.start, piece.addresses.len() as u32, 0..0);
        area.pieces.push(piece);
    }

    fn number_within(&mut self, tokens: &[Token], range: Range<u32>, what: &str) -> Step<u32> {
        let number = self.early_number(tokens)?;
        u32::try_from(number).ok().filter(|number| range.contains(number)).map_or_else(
            || {
                let message =
                    format!("{what} is {number}, and must be from {} to {}", range.start, range.end - 1);
                self.refuse("range", self.span(tokens), message)
            },
            Ok,
        )
    }

    pub(super) fn set_origin(&mut self, operands: &[Token]) -> Step {
        let origin = self.number_within(operands, 0..ADDRESSES + 1, "the origin")?;
        let areas = &mut self.pass.areas;
        if areas.is_in_ram() && origin > areas.here() {
            let gap = origin - areas.here();
            return self.leave_room(Content::Data, gap, false);
        }
        areas.first_origin.get_or_insert(origin);
        areas.area().here = origin;
        Ok(())
    }

    fn add_area(&mut self, area: Area) -> Step {
        if self.pass.areas.all.len() == limits::AREAS {
            return self.give_up(format!("the source has more than {} banks and RAM areas", limits::AREAS));
        }
        self.pass.areas.current = self.pass.areas.all.len();
        self.pass.areas.all.push(area);
        Ok(())
    }

    /// gasm80's `FORG`.
    pub(super) fn set_file_origin(&mut self, operands: &[Token]) -> Step {
        let offset = self.number_within(operands, 0..limits::OUTPUT_WORDS as u32 / 2, "the offset")?;
        self.pass.areas.first_origin = None;
        self.add_area(Area { offset, ..Area::default() })
    }

    pub(super) fn declare_megacart(&mut self, operands: &[Token]) -> Step {
        let kilobytes = self.early_number(operands)?;
        if !MEGACART_KILOBYTES.contains(&kilobytes) {
            return self.refuse("range", self.span(operands), "a MegaCart has 128, 256, 512 or 1024 KB");
        }
        let areas = &mut self.pass.areas;
        if areas.all.len() > 1 || !areas.made.is_empty() {
            return self.refuse("bank", self.line, "`MEGACART` comes once, before any bytes and RAM areas");
        }
        let fixed = kilobytes as u32 * 1024 / BANK_BYTES - 1;
        areas.banks = Some(fixed + 1);
        areas.all = vec![Area::declared(FIXED_WINDOW, fixed * BANK_BYTES)];
        areas.all.extend((0..fixed).map(|bank| Area::declared(SWITCHED_WINDOW, bank * BANK_BYTES)));
        Ok(())
    }

    pub(super) fn enter_bank(&mut self, operands: &[Token]) -> Step {
        let Some(banks) = self.pass.areas.banks else {
            return self.refuse("bank", self.line, "banks need a line such as `MEGACART 128` before them");
        };
        let bank = self.number_within(operands, 0..banks, "the bank")?;
        self.pass.rows.note(format!("bank {bank}, from offset ${:05X}", bank * BANK_BYTES));
        let areas = &mut self.pass.areas;
        areas.current = ((bank + 1) % banks) as usize;
        if areas.current != FIXED
            && areas.last_switched.replace(areas.current) != Some(areas.current)
            && !areas.area().pieces.is_empty()
        {
            self.pasmo_differs(self.line, "cannot come back to a switched bank once another has begun");
        }
        Ok(())
    }

    /// `RAM_AREA name,start,size` begins one, and `RAM_AREA name` goes on with it.
    pub(super) fn enter_ram(&mut self, operands: &[Token]) -> Step {
        let parts: Vec<_> = items(operands).collect();
        let token = self.name(parts.first().copied().unwrap_or_default())?;
        let (name, span) = (&token.text, &token.span);
        match (self.pass.areas.ram.get(name), &parts[1..]) {
            (Some(&index), []) => {
                self.pass.areas.current = index;
                Ok(())
            }
            (None, [start, size]) => {
                let start = self.number_within(start, 0..ADDRESSES, "the start")?;
                let size = self.number_within(size, 0..ADDRESSES - start + 1, "the size")?;
                self.pass.areas.ram.insert(Rc::clone(name), self.pass.areas.all.len());
                self.add_area(Area {
                    ram_name: Some(Rc::clone(name)),
                    ..Area::declared(start..start + size, 0)
                })
            }
            (known, _) => self.misnamed_ram(name, *span, known.is_some()),
        }
    }

    fn misnamed_ram(&mut self, name: &str, span: Span, is_known: bool) -> Step {
        let name = brief(name);
        if is_known {
            return self.refuse(
                "redefined",
                span,
                format!("this area has begun; `RAM_AREA {name}` goes on with it"),
            );
        }
        self.refuse("syntax", span, format!("a new area needs its place: `RAM_AREA {name},START,SIZE`"))
    }
}
