//! Random play with habits, as a person has them.

use beamrace_machine::{Button, Controls};
use fastrand::Rng;

use super::moves::{Control, Group, Moves, chance, one_of, released};

const DIRECTIONS: [[Button; 2]; 2] = [[Button::Left, Button::Right], [Button::Up, Button::Down]];

#[derive(Clone, Copy)]
enum Trigger {
    Untouched,
    Held,
    /// Down for this many frames and up for as many.
    Tapped(u64),
    /// It changes when the stick does.
    Random,
}

#[derive(Clone, Copy)]
pub(super) struct Habits {
    /// The mean number of frames for which a move is held.
    stickiness: u32,
    /// The share of moves in which each axis is off centre, and in which it then goes left or up.
    restlessness: f64,
    leanings: [f64; 2],
    triggers: [Trigger; 2],
    has_second_player: bool,
    has_paddles: bool,
    /// The chance in each frame of a key, a console button or a switch.
    meddling: f64,
}

impl Habits {
    pub(super) fn random(moves: &Moves, dice: &mut Rng) -> Self {
        use Trigger::{Held, Random, Tapped, Untouched};
        let leanings = [(); 2].map(|()| one_of(dice, &[0.5, 0.5, 0.5, 0.5, 0.2, 0.8, 0.0, 1.0]));
        let slow = dice.u64(3..48);
        let period = one_of(dice, &[1, 2, 4, 8, slow]);
        Self {
            stickiness: one_of(dice, &[2, 4, 8, 16, 16, 32]),
            restlessness: one_of(dice, &[0.3, 0.6, 0.6, 0.9]),
            leanings,
            triggers: [
                one_of(dice, &[Untouched, Held, Held, Tapped(period), Tapped(period), Random, Random]),
                one_of(dice, &[Untouched, Untouched, Tapped(period), Random]),
            ],
            has_second_player: chance(dice, 0.5 * moves.heed(Group::Stick(1))),
            has_paddles: chance(dice, 0.8 * moves.heed(Group::Paddles)),
            meddling: one_of(dice, &[0.0, 0.0, 0.002, 0.02]),
        }
    }

    /// These habits, with the keys and the console left alone, since those pause and end games, and with fire used.
    pub(super) fn for_progress(mut self) -> Self {
        if matches!(self.triggers[0], Trigger::Untouched) {
            self.triggers[0] = Trigger::Held;
        }
        Self { meddling: 0.0, ..self }
    }

    /// What to hold in a frame, after `held` in the one before.
    pub(super) fn next(&self, frame: u64, held: &Controls, moves: &Moves, dice: &mut Rng) -> Controls {
        let is_moving = dice.u32(..self.stickiness) == 0;
        let mut controls = if is_moving { released(held) } else { *held };
        for player in 0..=usize::from(self.has_second_player) {
            if is_moving {
                controls = self.steer(player, controls, moves, dice);
            }
            for (trigger, button) in self.triggers.into_iter().zip([Button::Fire, Button::Fire2]) {
                let is_down = match trigger {
                    Trigger::Untouched => false,
                    Trigger::Held => true,
                    Trigger::Tapped(period) => (frame / period).is_multiple_of(2),
                    Trigger::Random if is_moving => dice.bool(),
                    Trigger::Random => held.holds(player, button),
                };
                controls.release(player, button);
                if is_down && moves.weight(Control::Button(player, button)) > 0.0 {
                    controls.press(player, button);
                }
            }
        }
        if chance(dice, self.meddling) {
            let group = one_of(dice, &[Group::Keys, Group::Console, Group::Switches]);
            if let Some(control) = moves.one_in(group, dice) {
                controls = control.used_in(controls, dice);
            }
        }
        controls
    }

    fn steer(&self, player: usize, mut controls: Controls, moves: &Moves, dice: &mut Rng) -> Controls {
        for (pair, leaning) in DIRECTIONS.into_iter().zip(self.leanings) {
            if chance(dice, self.restlessness) {
                controls.press(player, pair[usize::from(!chance(dice, leaning))]);
            }
        }
        if let Some(paddle) = moves.one_in(Group::Paddles, dice).filter(|_| self.has_paddles) {
            controls = paddle.used_in(controls, dice);
        }
        controls
    }
}
