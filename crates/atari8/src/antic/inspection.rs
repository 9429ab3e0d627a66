//! What a debugger is shown of ANTIC: its registers, its display list, and the memory behind a pixel.

use beamrace_machine::{Ingredient, Reading};

use super::modes::Mode;
use super::{
    Antic, CHACTL, CHBASE, DLI, DLISTL, DMACTL, HSCROL, JUMP, LOADS, NMIEN, NMIST, PMBASE, SCROLLS_ACROSS,
    SCROLLS_DOWN, VCOUNT, VSCROL,
};
use crate::memory::Memory;
use crate::television::SHOWN_LINES;

const BASE: u32 = 0xd400;

/// The list's counter has ten bits.
fn after(address: u16, bytes: u16) -> u16 {
    address & 0xfc00 | address.wrapping_add(bytes) & 0x3ff
}

/// One instruction of a display list, which may take an address.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Order {
    code: u8,
    operand: Option<u16>,
}

impl Order {
    fn at(address: u16, memory: &Memory) -> Self {
        let [code, low, high] = [0, 1, 2].map(|offset| memory.antic_read(after(address, offset)));
        let has_operand = code & 15 == JUMP || code & 15 != 0 && code & LOADS != 0;
        Self { code, operand: has_operand.then_some(u16::from_le_bytes([low, high])) }
    }

    fn is_jump(self) -> bool {
        self.code & 15 == JUMP
    }

    fn lines(self) -> u32 {
        1 + u32::from(if self.code & 15 == 0 { self.code >> 4 & 7 } else { Mode(self.code & 15).last_row() })
    }

    fn text(self) -> String {
        let (mode, operand) = (Mode(self.code & 15), self.operand.unwrap_or_default());
        let mut words = vec![match mode.0 {
            0 => format!("blank {}", self.lines()),
            JUMP if self.code & LOADS != 0 => format!("JVB ${operand:04X}"),
            JUMP => format!("JMP ${operand:04X}"),
            _ if self.code & LOADS != 0 => format!("mode {:X} LMS ${operand:04X}", mode.0),
            _ => format!("mode {:X}", mode.0),
        }];
        let scrolls =
            [(SCROLLS_ACROSS, "HSCROL"), (SCROLLS_DOWN, "VSCROL")].into_iter().filter(|_| !mode.is_blank());
        let flags = scrolls.chain([(DLI, "DLI")]).filter(|(bit, _)| self.code & bit != 0);
        words.extend(flags.map(|(_, name)| name.into()));
        words.join(" ")
    }
}

impl Antic {
    /// `x` is the present cycle of the line.
    pub(crate) fn readings(&self, x: u32) -> Vec<Reading> {
        let font = self.playfield.font;
        let registers = [
            ("DMACTL", DMACTL, self.dma_control),
            ("CHACTL", CHACTL, font.control),
            ("CHBASE", CHBASE, font.base),
            ("PMBASE", PMBASE, self.objects_base),
            ("HSCROL", HSCROL, self.scroll_across),
            ("VSCROL", VSCROL, self.scroll_down),
            ("NMIEN", NMIEN, self.nmi_enable),
            ("NMIST", NMIST, self.read(NMIST, x)),
            ("VCOUNT", VCOUNT, self.read(VCOUNT, x)),
        ];
        let inner = [
            Reading::word("DLIST", self.list).at(BASE + u32::from(DLISTL)),
            Reading::byte("instruction", self.instruction),
            Reading::new("row", self.playfield.row),
            Reading::word("screen", self.playfield.address),
        ];
        let registers =
            registers.map(|(name, at, value)| Reading::byte(name, value).at(BASE + u32::from(at)));
        registers.into_iter().chain(inner).collect()
    }

    /// From where this frame's list began, with each instruction's first line if nothing scrolls down. A run of
    /// the same instruction is one entry.
    pub(crate) fn display_list(&self, memory: &Memory) -> Vec<Reading> {
        let mut address = if self.is_list_running { self.list_start } else { self.list };
        let (mut orders, mut line) = (Vec::new(), SHOWN_LINES.start);
        while line < SHOWN_LINES.end {
            let order = Order::at(address, memory);
            let next = after(address, if order.operand.is_some() { 3 } else { 1 });
            let next = order.operand.filter(|_| order.is_jump()).unwrap_or(next);
            orders.push((address, line, order, self.is_list_running && next == self.list));
            if order.is_jump() && order.code & LOADS != 0 {
                break;
            }
            (address, line) = (next, line + order.lines());
        }
        let runs = orders.chunk_by(|one, other| one.2 == other.2).map(|run| {
            let (address, line, order, _) = run[0];
            let times = if run.len() > 1 { format!(" \u{d7}{}", run.len()) } else { String::new() };
            let text = format!("line {line:3}  {}{times}", order.text());
            let mut reading = Reading::new(format!("${address:04X}"), text).at(address);
            reading.is_current = run.iter().any(|order| order.3);
            reading
        });
        runs.collect()
    }

    /// The bytes that the playfield shows at a colour clock. It must have made all this line's fetches.
    pub(crate) fn ingredients(&self, clock: usize, memory: &Memory) -> Vec<Ingredient> {
        let Some(screen) = self.playfield.screen_address(clock) else { return Vec::new() };
        let mut parts = vec![Ingredient::new("screen memory", screen)];
        if self.playfield.mode.is_text() {
            let glyph = self.playfield.glyph_address(memory.antic_read(screen));
            parts.push(Ingredient::new("the character's row", glyph));
        }
        parts
    }

    /// Where this line's DMA finds a player, or as the fifth the missiles.
    pub(crate) fn graphics_address(&self, index: usize) -> Option<u16> {
        let (cycle, page) = if index < 4 { (index as u32 + 2, index as u16 + 4) } else { (0, 3) };
        self.has_stolen_early(cycle).then(|| self.object_address(page))
    }
}
