//! ANTIC: the display list, the cycles that it takes from the processor, and its interrupts.
//!
//! The first ten cycles of a line are worked through one by one, where they have anything to do. The playfield's
//! fetches lag, and catch up when a register or the memory that they read is about to change.

mod inspection;
mod modes;
mod plan;
mod playfield;

use std::ops::Range;

use modes::Mode;
pub(crate) use modes::PLAYFIELD;
use plan::{Plan, Plans};
pub(crate) use playfield::LAST_DMA;
use playfield::Playfield;

use crate::gtia::Signals;
use crate::memory::Memory;
use crate::television::SHOWN_LINES;
use crate::{Cycles, LINE};

const DMACTL: u8 = 0x0;
const CHACTL: u8 = 0x1;
const DLISTL: u8 = 0x2;
const DLISTH: u8 = 0x3;
const HSCROL: u8 = 0x4;
const VSCROL: u8 = 0x5;
const PMBASE: u8 = 0x7;
pub(crate) const CHBASE: u8 = 0x9;
pub(crate) const WSYNC: u8 = 0xa;
const VCOUNT: u8 = 0xb;
const NMIEN: u8 = 0xe;
const NMIST: u8 = 0xf;
const NMIRES: u8 = 0xf;

const WIDTH: u8 = 0x03;
const MISSILE_DMA: u8 = 0x04;
const PLAYER_DMA: u8 = 0x08;
const SINGLE_LINE: u8 = 0x10;
const LIST_DMA: u8 = 0x20;

pub(crate) const DLI: u8 = 0x80;
const VBI: u8 = 0x40;

const SCROLLS_ACROSS: u8 = 0x10;
const SCROLLS_DOWN: u8 = 0x20;
/// With a mode, it loads the screen's address. With a jump, it waits for the vertical blank.
const LOADS: u8 = 0x40;
const JUMP: u8 = 1;

/// The first cycles of a line, which are worked through one by one.
pub(crate) const EARLY_CYCLES: u32 = 10;
/// A change of width or scroll is too late for an edge fewer than this many cycles on.
const EDGE_DELAY: u32 = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "each is a latch in the chip")]
pub(crate) struct Antic {
    pub(crate) line: u32,
    lines: u32,
    dma_control: u8,
    /// DMACTL and the list's address as they were a cycle before the instruction is fetched.
    early: (u8, u16),
    list: u16,
    /// Where it was as the picture began.
    list_start: u16,
    /// The last byte read from the list.
    pub(crate) last_fetched: u8,
    instruction: u8,
    /// The last instruction of a list that the vertical blank cut off. Its scrolling carries over.
    cut_off: u8,
    ended_in_hires: bool,
    is_list_running: bool,
    wants_address: bool,
    address_low: u8,
    last_row: u8,
    /// The row that follows a scrolled region ends at VSCROL.
    ends_at_scroll: bool,
    scroll_across: u8,
    scroll_down: u8,
    /// VSCROL as it was when it was looked at for the row's end, and for a DLI.
    scroll_for_end: u8,
    scroll_for_dli: u8,
    objects_base: u8,
    nmi_enable: u8,
    nmi_status: u8,
    /// The interrupt that this line asks for, until it has been sent or is past.
    pub(crate) nmi_cause: u8,
    is_nmi_armed: bool,
    playfield: Playfield,
    /// The first cycles that have been taken from the processor.
    early_stolen: u8,
    plan: Plan,
    plans: Plans,
}

impl Antic {
    pub(crate) fn new(lines: u32) -> Self {
        Self {
            line: SHOWN_LINES.end,
            lines,
            dma_control: 0,
            early: (0, 0),
            list: 0,
            list_start: 0,
            last_fetched: 0,
            instruction: 0,
            cut_off: 0,
            ended_in_hires: false,
            is_list_running: false,
            wants_address: false,
            address_low: 0,
            last_row: 0,
            ends_at_scroll: false,
            scroll_across: 0,
            scroll_down: 0,
            scroll_for_end: 0,
            scroll_for_dli: 0,
            objects_base: 0,
            nmi_enable: 0,
            nmi_status: 0,
            nmi_cause: 0,
            is_nmi_armed: false,
            playfield: Playfield::new(),
            early_stolen: 0,
            plan: Plan::BLANK,
            plans: Plans::default(),
        }
    }

    /// The Reset key stops its DMA and its interrupts.
    pub(crate) fn reset(&mut self) {
        (self.dma_control, self.nmi_enable) = (0, 0);
    }

    pub(crate) fn may_interrupt(&self) -> bool {
        self.nmi_enable != 0
    }

    pub(crate) fn is_in_picture(&self) -> bool {
        SHOWN_LINES.contains(&self.line)
    }

    pub(crate) fn has_playfield(&self) -> bool {
        !self.playfield.mode.is_blank()
    }

    #[inline]
    pub(crate) fn has_stolen_early(&self, x: u32) -> bool {
        self.early_stolen.unbounded_shr(x) & 1 != 0
    }

    pub(crate) fn is_hires(&self) -> bool {
        self.playfield.mode.is_hires()
    }

    /// The colour clocks in which the playfield shows, or `None` while it blanks the beam.
    #[inline]
    pub(crate) fn window(&self) -> Option<Range<usize>> {
        match self.dma_control & WIDTH {
            // A display list whose last line is in high resolution keeps the vertical blank from being sent.
            1.. if self.ended_in_hires => Some(0..0),
            _ if !self.is_in_picture() => None,
            _ if self.playfield.mode.is_blank() => Some(0..0),
            width => Some([0..0, 64..192, 48..208, 44..224][usize::from(width)].clone()),
        }
    }

    /// The cycles of the playfield and of refresh.
    #[inline]
    pub(crate) fn stolen(&self) -> Cycles {
        self.plan.stolen
    }

    #[inline]
    pub(crate) fn strays(&self) -> Cycles {
        self.plan.strays
    }

    pub(crate) fn catch_stray(&mut self, cycle: u32, byte: u8) {
        self.playfield.catch_stray(cycle, byte);
    }

    /// The blocks of memory that it must catch up before anything is written to.
    pub(crate) fn blocks(&self) -> u64 {
        self.playfield.blocks()
    }

    pub(crate) fn fetches_players(&self) -> bool {
        self.dma_control & PLAYER_DMA != 0
    }

    /// The cycle in which GTIA first finds the processor stopped, and which it takes for the missiles'.
    pub(crate) fn first_fetch(&self) -> Option<u32> {
        (self.early_stolen & 3 != 0).then(|| self.early_stolen.trailing_zeros())
    }

    pub(crate) fn end_line(&mut self) {
        self.line = if self.line + 1 == self.lines { 0 } else { self.line + 1 };
        (self.early_stolen, self.plan.strays) = (0, 0);
        self.playfield.end_line(self.dma_control & WIDTH != 0);
    }

    /// The first cycle from `x` on in which it has work to do before the processor's, or the line's end.
    #[inline]
    pub(crate) fn next_step(&self, x: u32) -> u32 {
        match x {
            ..2 => x,
            ..6 if self.fetches_players() && self.is_in_picture() => x,
            EARLY_CYCLES.. => LINE,
            _ => {
                let steps = self.late_steps() >> x;
                if steps == 0 { LINE } else { x + steps.trailing_zeros() }
            }
        }
    }

    /// A bit for each of cycles 6 to 9 that needs [`Antic::step_late`].
    #[inline]
    fn late_steps(&self) -> u32 {
        let address = if self.wants_address { 0b1100_0000 } else { 0 };
        if self.line == SHOWN_LINES.end || self.instruction & DLI != 0 && self.ends_at_scroll {
            0b11_1100_0000
        } else if self.instruction & DLI != 0 && self.playfield.row == self.last_row {
            address | 0b1_1000_0000 | u32::from(self.is_nmi_armed) << 9
        } else {
            address
        }
    }

    /// Cycle 0. Gives the missiles' byte, if it is fetched.
    #[inline]
    pub(crate) fn fetch_missiles(&mut self, memory: &Memory) -> Option<u8> {
        self.early = (self.dma_control, self.list);
        (self.dma_control & (MISSILE_DMA | PLAYER_DMA) != 0 && self.is_in_picture()).then(|| {
            self.early_stolen |= 1;
            memory.antic_read(self.object_address(3))
        })
    }

    /// The cycles from `x` up to 5. Gives the bytes of all four players, which lie in one block.
    #[inline]
    pub(crate) fn fetch_players(&mut self, x: u32, memory: &Memory) -> [u8; 4] {
        self.early_stolen |= 0b11_1111 >> x << x;
        let (first, apart) =
            (self.object_address(4), if self.dma_control & SINGLE_LINE != 0 { 256 } else { 128 });
        let block = memory.antic_block(first);
        [0, 1, 2, 3].map(|player| block[(usize::from(first) + player * apart) % block.len()])
    }

    /// One of cycles 6 to 9. Gives whether it sends an NMI.
    pub(crate) fn step_late(&mut self, x: u32, memory: &Memory) -> bool {
        match x {
            6 => {
                self.scroll_for_dli = self.scroll_down;
                if self.wants_address && self.dma_control & LIST_DMA != 0 {
                    self.address_low = self.fetch_list(x, self.list, memory);
                }
            }
            7 => {
                if self.wants_address && self.dma_control & LIST_DMA != 0 {
                    let high = self.fetch_list(x, self.list, memory);
                    self.take_address(u16::from_le_bytes([self.address_low, high]));
                }
                self.ask_for_interrupt();
            }
            // One that is enabled only just in time comes a cycle late.
            _ if self.is_nmi_armed => return std::mem::take(&mut self.is_nmi_armed),
            8 => self.is_nmi_armed = self.nmi_cause & self.nmi_enable != 0,
            _ => {}
        }
        false
    }

    #[inline]
    fn object_address(&self, page: u16) -> u16 {
        let (base, offset) = (u16::from(self.objects_base) << 8, page << 8 | self.line as u16);
        if self.dma_control & SINGLE_LINE != 0 { base & 0xf800 | offset } else { base & 0xfc00 | offset >> 1 }
    }

    /// The list's counter has ten bits.
    #[inline]
    fn fetch_list(&mut self, x: u32, address: u16, memory: &Memory) -> u8 {
        self.early_stolen |= 1 << x;
        self.list = self.list & 0xfc00 | self.list.wrapping_add(1) & 0x3ff;
        self.last_fetched = memory.antic_read(address);
        self.last_fetched
    }

    fn row_end(&self, scroll: u8) -> u8 {
        if self.ends_at_scroll { scroll } else { self.last_row }
    }

    /// Cycle 1.
    #[inline]
    pub(crate) fn begin_line(&mut self, memory: &Memory) {
        if self.line == SHOWN_LINES.start {
            (self.is_list_running, self.ends_at_scroll, self.instruction) = (true, false, self.cut_off);
            (self.playfield.row, self.last_row, self.ended_in_hires) = (0, 0, false);
            self.list_start = self.list;
        } else if self.line == SHOWN_LINES.end {
            (self.is_list_running, self.wants_address, self.ended_in_hires) = (false, false, self.is_hires());
        }
        let is_over = self.playfield.row == self.row_end(self.scroll_for_end);
        (self.scroll_for_end, self.playfield.is_loading) = (self.scroll_down, false);
        if is_over {
            (self.playfield.row, self.ends_at_scroll) = (0, false);
            if self.is_list_running {
                self.begin_row(memory);
            }
        } else {
            self.playfield.row = (self.playfield.row + 1) & 15;
            // A jump that scrolling stretches is taken again on every line.
            self.wants_address &= self.instruction & 15 == JUMP;
        }
        self.playfield.mode = Mode(if self.is_in_picture() { self.instruction & 15 } else { 0 });
        self.plan_line();
    }

    /// With its DMA off, it goes on with the instruction that it has.
    fn begin_row(&mut self, memory: &Memory) {
        let scrolls = |instruction: u8| instruction & SCROLLS_DOWN != 0 && !Mode(instruction & 15).is_blank();
        let was_scrolling = scrolls(self.instruction);
        if self.early.0 & LIST_DMA != 0 {
            self.instruction = self.fetch_list(1, self.early.1, memory);
        }
        let mode = Mode(self.instruction & 15);
        self.wants_address = mode.0 == JUMP || !mode.is_blank() && self.instruction & LOADS != 0;
        self.last_row = if mode.0 == 0 { self.instruction >> 4 & 7 } else { mode.last_row() };
        match (was_scrolling, scrolls(self.instruction)) {
            (false, true) => self.playfield.row = self.scroll_down,
            (true, false) => self.ends_at_scroll = true,
            _ => {}
        }
        self.playfield.is_loading = true;
    }

    fn take_address(&mut self, address: u16) {
        if self.instruction & 15 != JUMP {
            (self.playfield.address, self.wants_address) = (address, false);
            return;
        }
        self.list = address;
        if self.instruction & LOADS != 0 {
            (self.is_list_running, self.wants_address, self.last_row) = (false, false, 0);
            self.instruction &= !(LOADS | 15);
        }
    }

    fn ask_for_interrupt(&mut self) {
        self.nmi_cause = if self.line == SHOWN_LINES.end {
            self.cut_off = self.instruction;
            self.instruction &= SCROLLS_DOWN;
            VBI
        } else if self.playfield.row == self.row_end(self.scroll_for_dli) {
            self.instruction & DLI
        } else {
            0
        };
        if self.nmi_cause != 0 {
            self.nmi_status = self.nmi_cause;
        }
        self.is_nmi_armed = self.nmi_cause & self.nmi_enable != 0;
    }

    /// Makes the playfield's fetches before cycle `end`, which it must have, and sends the signals that are wanted.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn catch_up(
        &mut self,
        end: u32,
        memory: &Memory,
        mut signals: Option<&mut Signals>,
        wanted: &Range<usize>,
    ) {
        // Only a pulse left over from the last line fetches this early, and it waits for the line's address.
        if end < EARLY_CYCLES {
            return;
        }
        // What a late fetch finds on the bus is known only once its cycle is over.
        let end = end - u32::from((LAST_DMA + 1..=LINE).contains(&end));
        // The buffer must be shown before it is overwritten.
        if self.playfield.may_lap_buffer() {
            self.catch_up_half(end.min(LINE / 2), memory, signals.as_deref_mut(), wanted);
        }
        self.playfield.load(end, memory, self.dma_control & WIDTH != 0);
        if let Some(signals) = signals {
            self.playfield.show(end, memory, signals, wanted);
        }
    }

    #[cold]
    fn catch_up_half(
        &mut self,
        end: u32,
        memory: &Memory,
        signals: Option<&mut Signals>,
        wanted: &Range<usize>,
    ) {
        self.playfield.load(end, memory, self.dma_control & WIDTH != 0);
        if let Some(signals) = signals {
            self.playfield.show(end, memory, signals, wanted);
        }
    }

    pub(crate) fn read(&self, register: u8, x: u32) -> u8 {
        match register {
            // It counts on at 111, and takes a cycle more to go back to 0.
            VCOUNT if x > 111 && self.line + 1 == self.lines => 0,
            VCOUNT => ((self.line + u32::from(x >= 111)) >> 1) as u8,
            NMIST => self.nmi_status | 0x1f,
            0xc | 0xd => 0,
            _ => 0xff,
        }
    }

    pub(crate) fn write(&mut self, register: u8, value: u8, x: u32) {
        match register {
            DMACTL => self.dma_control = value,
            CHACTL => self.playfield.font.control = value,
            DLISTL => self.list = self.list & 0xff00 | u16::from(value),
            DLISTH => self.list = self.list & 0xff | u16::from(value) << 8,
            HSCROL => self.scroll_across = value & 15,
            VSCROL => {
                self.scroll_down = value & 15;
                if (1..109).contains(&x) {
                    self.scroll_for_end = self.scroll_down;
                }
            }
            PMBASE => self.objects_base = value,
            CHBASE => self.playfield.font.base = value,
            NMIEN => self.nmi_enable = value & (DLI | VBI),
            NMIRES => self.nmi_status = if x == 7 && self.next_step(7) == 7 { self.nmi_cause } else { 0 },
            _ => {}
        }
        if matches!(register, DMACTL | HSCROL) && x > 0 {
            self.plan_from(x + EDGE_DELAY);
        }
    }
}
