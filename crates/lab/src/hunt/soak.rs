//! Keeping up for a long time the input that made a variable move, for a leak that shows nothing new as it grows.

use super::ladder::Theme;
use super::moves::{one_of, weighted};
use super::scout::Scout;

/// In frames. It grows with the hunt.
const LENGTH: u64 = 1200;
const LONGEST_PERIOD: u64 = 120;

pub(super) async fn run(scout: &mut Scout) {
    let (archive, dice) = scout.kit();
    let weights = archive.ladders.iter().map(|ladder| match (ladder.theme, ladder.rungs.last()) {
        (Theme::Variable(cell), Some(top)) => {
            archive.variables.get(cell).map_or(0.0, |it| it.promise(archive.frames)) * f64::from(top.streak)
        }
        _ => 0.0,
    });
    let Some(rungs) = weighted(dice, weights).map(|index| &archive.ladders[index].rungs) else { return };
    let top = rungs[rungs.len() - 1].state.clone();
    let gap = top.frame().saturating_sub(one_of(dice, &rungs[rungs.len().saturating_sub(3)..]).state.frame());
    let pattern = top.recent(one_of(dice, &[1, gap.clamp(1, LONGEST_PERIOD)]));
    let frames = LENGTH + dice.u64(..=archive.frames / 256);
    scout.go_to(&top);
    for controls in pattern.into_iter().cycle().take(frames as usize) {
        if !scout.play(controls).await {
            return;
        }
    }
}
