//! Finding out which controls the program heeds, by playing the same few frames with and without each.

use std::hash::{DefaultHasher, Hash, Hasher};

use beamrace_machine::Controls;

use super::archive::Lesson;
use super::ladder::Theme;
use super::moves::{Control, Effect, Group, one_of, released};
use super::scout::Scout;

/// A keyboard is covered a part at a time.
const KEYS_AT_ONCE: usize = 16;

pub(super) async fn run(scout: &mut Scout) {
    let (archive, dice) = scout.kit();
    let landmarks = archive.ladders.iter().filter(|ladder| matches!(ladder.theme, Theme::Code(_)));
    let states: Vec<_> = landmarks.filter_map(|ladder| ladder.rungs.last()).map(|rung| &rung.state).collect();
    if !states.is_empty() {
        // Newer code is less likely to have been surveyed.
        let skipped = dice.u32(..states.len() as u32) as usize;
        let state = one_of(dice, &states[skipped..]).clone();
        scout.go_to(&state);
    }
    let (resting, wait) = (released(&scout.held()), one_of(&mut scout.dice, &[2, 4, 12, 40]));
    if !scout.hold(resting, wait).await {
        return;
    }
    let (start, frames) = (scout.snapshot(), one_of(&mut scout.dice, &[3, 3, 4, 9]));
    let plain = trace(scout, resting, frames).await;
    for control in in_doubt(scout) {
        scout.go_to(&start);
        let pressed = control.used_in(resting, &mut scout.dice);
        let (code, variables) = trace(scout, pressed, frames).await;
        let effect = match () {
            () if code != plain.0 => Effect::Code,
            () if variables != plain.1 => Effect::Variables,
            () => Effect::Nothing,
        };
        scout.teach(Lesson::Effect(control, effect, start.frame()));
    }
}

/// The controls that may do more than they have been seen to, and the first stick, which tells when the program wakes.
fn in_doubt(scout: &mut Scout) -> Vec<Control> {
    let (archive, dice) = scout.kit();
    let known = archive.moves.controls.iter();
    let open = known.filter(|(control, effect)| *effect < Effect::Code || control.group() == Group::Stick(0));
    let mut order: Vec<_> = open.map(|&(control, effect)| (effect, dice.u32(..), control)).collect();
    order.sort_by_key(|&(effect, lot, _)| (effect != Effect::Untried, lot));
    let controls = order.into_iter().map(|(_, _, control)| control);
    let (keys, others): (Vec<_>, Vec<_>) = controls.partition(|control| control.group() == Group::Keys);
    others.into_iter().chain(keys.into_iter().take(KEYS_AT_ONCE)).collect()
}

/// Hashes of the code that ran and of the values that were written.
async fn trace(scout: &mut Scout, controls: Controls, frames: u64) -> (u64, u64) {
    let (mut code, mut variables) = (DefaultHasher::new(), DefaultHasher::new());
    for _ in 0..frames {
        scout.play(controls).await;
        // Interrupts come sooner or later, so the order says nothing.
        let mix = |word: u64| word.wrapping_mul(word ^ 0x9e37_79b9_7f4a_7c15);
        scout.watch.ran.iter().map(|&it| mix(it.into())).fold(0, u64::wrapping_add).hash(&mut code);
        let changes =
            scout.watch.changes.iter().map(|it| mix(u64::from(it.cell) << 32 | u64::from(it.after)));
        changes.fold(0, u64::wrapping_add).hash(&mut variables);
    }
    (code.finish(), variables.finish())
}
