//! When each layer moves, how far, and what that costs.

use super::{Kernel, PATTERN, SHEAR, Starfield, TABLE_ENTRIES, WIDTH};

/// Counters that take longer than this to come round together are taken to coincide.
const LONGEST_ROUND: usize = 1 << 16;

/// Moving this many patterns along the table moves the stars one column right.
const PATTERNS_A_COLUMN: usize = 21;
const _: () = assert!(PATTERNS_A_COLUMN * SHEAR % WIDTH == 1);

// Cycles in the code that `emit` writes, on its longest paths and with every branch crossing a page.
const CALL: usize = 12;
const COUNT_DOWN: usize = 11;
const UNROLLED_STEP: usize = 25;
const LOOPED_STEP: usize = 36;
const PLACE_STAR: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Layer {
    pub(super) colour: u8,
    /// The colour clocks and the lines of one move.
    pub(super) right: isize,
    pub(super) down: isize,
    /// Frames from one move to the next.
    pub(super) every: usize,
    /// The frame of its first move, from 1 to `every`.
    pub(super) first: usize,
}

impl Layer {
    pub(super) fn is_still(&self) -> bool {
        self.right == 0 && self.down == 0
    }

    /// How often it has moved after so many frames.
    pub(super) fn moves(&self, frames: usize) -> usize {
        frames / self.every + usize::from(frames % self.every >= self.first)
    }

    /// One move, as columns to the right.
    pub(super) fn shift(&self) -> usize {
        self.right.rem_euclid(WIDTH as isize) as usize
    }

    /// One move, as entries along the looped kernel's table.
    pub(super) fn stride(&self) -> usize {
        let across = (self.shift() * PATTERNS_A_COLUMN * PATTERN) as isize;
        (across + self.down).rem_euclid(TABLE_ENTRIES as isize) as usize
    }
}

impl Starfield {
    /// The lines on which an unrolled kernel shows a layer.
    pub(super) fn lines_of(&self, layer: usize) -> impl Iterator<Item = usize> {
        (layer..self.lines).step_by(self.layers.len())
    }

    pub(super) fn moving_layers(&self) -> impl Iterator<Item = (usize, &Layer)> {
        self.layers.iter().enumerate().filter(|it| !it.1.is_still())
    }

    /// Starts each counter where it least adds to the busiest frame.
    pub(super) fn stagger(&mut self) {
        let Some(round) = self.round() else { return };
        let mut load = vec![0; round];
        let mut order: Vec<_> = self.moving_layers().map(|(index, layer)| (layer.every, index)).collect();
        order.sort_unstable();
        for (every, index) in order {
            let crowding = |&start: &usize| {
                let frames = load[start..].iter().step_by(every);
                (frames.clone().max().copied(), frames.sum::<usize>())
            };
            let start = (0..every).min_by_key(crowding).unwrap_or_default();
            let cost = self.move_cycles(index);
            load[start..].iter_mut().step_by(every).for_each(|it| *it += cost);
            self.layers[index].first = start + 1;
        }
    }

    /// No call of the mover takes longer.
    pub fn mover_cycles(&self) -> usize {
        let costs: Vec<_> =
            self.moving_layers().map(|(index, layer)| (layer, self.move_cycles(index))).collect();
        let busiest = match self.round() {
            None => costs.iter().map(|it| it.1).sum(),
            Some(round) => (0..round)
                .map(|frame| {
                    costs.iter().filter(|it| frame % it.0.every + 1 == it.0.first).map(|it| it.1).sum()
                })
                .max()
                .unwrap_or(0),
        };
        CALL + costs.len() * COUNT_DOWN + busiest
    }

    /// The frames after which the counters repeat.
    fn round(&self) -> Option<usize> {
        self.moving_layers().try_fold(1, |round, (_, layer)| {
            (round..=LONGEST_ROUND).step_by(round).find(|it| it % layer.every == 0)
        })
    }

    fn move_cycles(&self, layer: usize) -> usize {
        if self.kernel == Kernel::Looped {
            return LOOPED_STEP;
        }
        let columns = self
            .lines_of(layer)
            .flat_map(|line| (0..self.objects.len()).map(move |object| self.first_column(line, object)));
        // The load from the table of columns takes a cycle more when it reaches the second page.
        UNROLLED_STEP + columns.map(|column| PLACE_STAR + usize::from(column + WIDTH > 256)).sum::<usize>()
    }
}
