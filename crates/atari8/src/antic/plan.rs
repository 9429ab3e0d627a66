//! Which cycles of a line the playfield and refresh take.

use super::{Antic, EDGE_DELAY, SCROLLS_ACROSS, WIDTH};
use crate::{Cycles, cycles_before};

/// Nine requests, four cycles apart.
const REFRESH: Cycles = 0x1_1111_1111 << 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Plan {
    /// The playfield's cycles and refresh, and the playfield's alone.
    pub(super) stolen: Cycles,
    playfield: Cycles,
    /// Those in which the playfield reads the bus without taking it.
    pub(super) strays: Cycles,
}

impl Plan {
    pub(super) const BLANK: Self = Self { stolen: REFRESH, playfield: 0, strays: 0 };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Kept {
    /// All that it was worked out from.
    causes: [u8; 4],
    ticks: Cycles,
    plan: Plan,
}

/// Most lines begin as an earlier one did. These are the last that showed the buffer again, and the last that filled it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Plans([Option<Kept>; 2]);

impl Antic {
    /// HSCROL, if this row heeds it.
    #[inline]
    fn scroll(&self) -> Option<u8> {
        (self.instruction & SCROLLS_ACROSS != 0).then_some(self.scroll_across)
    }

    #[inline]
    pub(super) fn plan_line(&mut self) {
        let ([mode, carried], scroll) = (self.playfield.outset(), self.scroll());
        let causes = [mode, carried, self.dma_control & WIDTH, scroll.unwrap_or(16)];
        let index = usize::from(self.playfield.is_loading);
        match &self.plans.0[index] {
            Some(kept) if kept.causes == causes => {
                self.plan = kept.plan;
                self.playfield.set_ticks(kept.ticks);
                self.playfield.is_delayed = causes[3] & 1 != 0;
            }
            _ => {
                self.plan_from(0);
                self.plans.0[index] = Some(Kept { causes, ticks: self.playfield.ticks(), plan: self.plan });
            }
        }
    }

    /// Works out the playfield's cycles from `from` on, and fits refresh among them.
    #[inline(never)]
    pub(super) fn plan_from(&mut self, from: u32) {
        let (width, scrolls) = (self.dma_control & WIDTH, self.scroll().is_some());
        let scroll = u32::from(self.scroll().unwrap_or(0));
        let margin = 8 * u32::from(3 - (width + u8::from(scrolls)).min(3));
        let edges = (10 + margin + scroll / 2, 106 - margin + scroll / 2);
        self.playfield.set_edges(from, (width != 0).then_some(edges));
        self.playfield.is_delayed = scroll & 1 != 0;
        let kept = self.plan.playfield & cycles_before(from.saturating_sub(EDGE_DELAY));
        let playfield = if width == 0 { kept } else { self.playfield.stolen() };
        // A request waits for a free cycle, and one that comes meanwhile is lost. The sum's carry is that wait.
        let waiting = (playfield + (REFRESH & playfield)) & !playfield;
        self.plan =
            Plan { stolen: playfield | REFRESH | waiting, playfield, strays: self.playfield.strays() };
    }
}
