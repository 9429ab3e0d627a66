//! Draws a stage's spawns: a panel for each difficulty, with the start at the bottom, as it will scroll.

use super::{Spacing, Waves};
use crate::indexed_png;

const FRAMES_A_ROW: usize = 4;
const RULE_EVERY: usize = 600;
const MARK: usize = 5;
const PANEL: usize = 256 + MARK;
const GUTTER: usize = 8;
/// The gutter, the sky and the rules, and then the kinds, whose colours repeat after eight.
const PALETTE: [u32; 11] = [
    0x404050, 0x000000, 0x202038, 0xFC5554, 0x42EBF5, 0xE6CE80, 0xC95BBA, 0x21C842, 0x7D76FC, 0xFF9F40,
    0xFFFFFF,
];
const FIRST_KIND: u8 = 3;

pub(super) fn draw(waves: &Waves, stage: usize) -> Vec<u8> {
    let width = waves.difficulties.len() * (PANEL + GUTTER) - GUTTER;
    let height = usize::from(waves.stages[stage].length) / FRAMES_A_ROW + MARK;
    let mut rows = vec![vec![0; width]; height];
    for difficulty in 0..waves.difficulties.len() {
        let left = difficulty * (PANEL + GUTTER);
        for (number, row) in rows.iter_mut().enumerate() {
            row[left..][..PANEL].fill(1 + u8::from(number % (RULE_EVERY / FRAMES_A_ROW) == 0));
        }
        for spawn in waves.spawns(stage, difficulty, Spacing::Round) {
            for row in &mut rows[usize::from(spawn.distance) / FRAMES_A_ROW..][..MARK] {
                row[left + usize::from(spawn.position)..][..MARK].fill(FIRST_KIND + spawn.kind % 8);
            }
        }
    }
    rows.reverse();
    let palette: Vec<_> = PALETTE.iter().flat_map(|it| it.to_be_bytes().into_iter().skip(1)).collect();
    indexed_png::encode(width, &rows.concat(), &palette, png::Compression::Fast)
}
