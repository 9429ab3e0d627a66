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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::super::Mode;
    use super::*;
    use crate::LINE;

    proptest! {
        #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        /// A change of width in mid-line can leave a pulse going for the next.
        #[test]
        fn a_kept_plan_is_the_one_that_would_be_worked_out(
            modes: [u8; 2],
            lines in prop::collection::vec((any::<[bool; 4]>(), 0..4_u8, prop::option::weighted(0.3, 2..LINE)), 40),
        ) {
            let mut antic = Antic::new(262);
            for ([is_other, is_loading, scrolls, is_odd], width, change) in lines {
                antic.playfield.mode = Mode(modes[usize::from(is_other)] & 15);
                antic.playfield.is_loading = is_loading;
                (antic.instruction, antic.scroll_across) = (SCROLLS_ACROSS * u8::from(scrolls), 3 * u8::from(is_odd));
                let mut fresh = antic.clone();
                antic.plan_line();
                fresh.plan_from(0);
                prop_assert_eq!((antic.plan, &antic.playfield), (fresh.plan, &fresh.playfield));
                if let Some(x) = change {
                    antic.dma_control = width;
                    antic.plan_from(x);
                }
                antic.end_line();
            }
        }
    }
}
