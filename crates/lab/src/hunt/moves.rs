//! The controls that a machine has, which of them the program heeds, and random moves made of those.

use beamrace_machine::{Button, Controls};
use fastrand::Rng;

/// How much each [`Effect`] counts. A control that has shown none may yet matter somewhere else.
const EFFECT_WEIGHTS: [f64; 4] = [0.3, 0.004, 0.1, 1.0];

/// Picks an index in proportion to its weight.
pub(super) fn weighted(dice: &mut Rng, weights: impl Iterator<Item = f64> + Clone) -> Option<usize> {
    let mut left = dice.f64() * weights.clone().sum::<f64>();
    weights.into_iter().position(|weight| {
        left -= weight;
        left < 0.0
    })
}

/// Picks one of some items, which must not be none. It is the same one on hosts of any word size.
pub(super) fn one_of<T: Clone>(dice: &mut Rng, items: &[T]) -> T {
    items[dice.u32(..items.len() as u32) as usize].clone()
}

pub(super) fn chance(dice: &mut Rng, share: f64) -> bool {
    dice.f64() < share
}

/// With every button and key let go. Paddles and switches stay where they are.
pub(super) fn released(held: &Controls) -> Controls {
    let mut controls = Controls::default();
    (controls.paddles, controls.switches) = (held.paddles, held.switches);
    controls
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Control {
    Button(usize, Button),
    Key(u32),
    Switch(u32),
    Paddle(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Group {
    Stick(usize),
    Console,
    Keys,
    Switches,
    Paddles,
}

impl Group {
    /// Each with how often a player would use it, if the program heeded them all.
    pub(super) const ALL: [(Self, f64); 6] = [
        (Self::Keys, 0.4),
        (Self::Switches, 0.1),
        (Self::Console, 0.15),
        (Self::Stick(1), 0.3),
        (Self::Paddles, 0.6),
        (Self::Stick(0), 1.0),
    ];
}

impl Control {
    /// Those that are held, thrown or turned in some controls.
    pub(super) fn all_in(held: &Controls) -> Vec<Self> {
        let buttons = (0..2).flat_map(|player| Button::all().map(move |button| Self::Button(player, button)));
        let others = (0..u128::BITS).map(Self::Key).chain((0..u64::BITS).map(Self::Switch));
        buttons.chain(others).chain((0..2).map(Self::Paddle)).filter(|it| it.is_in(held)).collect()
    }

    pub(super) fn group(self) -> Group {
        match self {
            Self::Button(_, Button::Start | Button::Select | Button::Option | Button::Reset) => {
                Group::Console
            }
            Self::Button(player, _) => Group::Stick(player),
            Self::Key(_) => Group::Keys,
            Self::Switch(_) => Group::Switches,
            Self::Paddle(_) => Group::Paddles,
        }
    }

    pub(super) fn is_in(self, held: &Controls) -> bool {
        self.taken_from(*held) != *held
    }

    pub(super) fn taken_from(self, mut held: Controls) -> Controls {
        match self {
            Self::Button(player, button) => held.release(player, button),
            Self::Key(bit) => held.keys &= !(1 << bit),
            Self::Switch(bit) => held.switches &= !(1 << bit),
            Self::Paddle(player) => held.paddles[player] = None,
        }
        held
    }

    /// Presses, throws or turns it. No stick can point both ways, and one key is down at a time.
    pub(super) fn used_in(self, mut held: Controls, dice: &mut Rng) -> Controls {
        match self {
            Self::Button(player, button) => {
                for [one, other] in [[Button::Left, Button::Right], [Button::Up, Button::Down]] {
                    if button == one || button == other {
                        held.release(player, one);
                        held.release(player, other);
                    }
                }
                held.press(player, button);
            }
            Self::Key(bit) => held.keys = 1 << bit,
            Self::Switch(bit) => held.switches ^= 1 << bit,
            Self::Paddle(player) => {
                held.paddles[player] = Some(match (held.paddles[player], dice.u8(..8)) {
                    (Some(position), 0..3) => position.saturating_add_signed(dice.i8(-16..=16)),
                    (_, 3) => one_of(dice, &[0, u8::MAX]),
                    _ => dice.u8(..),
                });
            }
        }
        held
    }
}

/// The most that using a control has been seen to change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effect {
    Untried,
    Nothing,
    Variables,
    Code,
}

pub(super) struct Moves {
    pub(super) controls: Vec<(Control, Effect)>,
}

impl Moves {
    pub(super) fn new(readable: &Controls) -> Self {
        Self { controls: Control::all_in(readable).into_iter().map(|it| (it, Effect::Untried)).collect() }
    }

    pub(super) fn learn(&mut self, control: Control, effect: Effect) {
        for (_, known) in self.controls.iter_mut().filter(|(it, _)| *it == control) {
            *known = effect.max(*known);
        }
    }

    /// The weight of a group's weightiest control. Keys that are untried do not speak for those that were tried.
    pub(super) fn heed(&self, group: Group) -> f64 {
        let effects = self.controls.iter().filter(|(it, _)| it.group() == group).map(|(_, effect)| *effect);
        effects.max().map_or(0.0, |effect| EFFECT_WEIGHTS[effect as usize])
    }

    pub(super) fn weight(&self, control: Control) -> f64 {
        let found = self.controls.iter().find(|(it, _)| *it == control);
        found.map_or(0.0, |(_, effect)| EFFECT_WEIGHTS[*effect as usize])
    }

    pub(super) fn one_in(&self, group: Group, dice: &mut Rng) -> Option<Control> {
        let weight = |&(it, effect): &(Control, Effect)| {
            if it.group() == group { EFFECT_WEIGHTS[effect as usize] } else { 0.0 }
        };
        weighted(dice, self.controls.iter().map(weight)).map(|index| self.controls[index].0)
    }

    /// A move that the program is likely to heed: mostly one control, and now and then two or three.
    pub(super) fn likely(&self, held: &Controls, dice: &mut Rng) -> Controls {
        let weights = Group::ALL.map(|(group, habit)| habit * self.heed(group));
        let mut controls = released(held);
        for _ in 0..one_of(dice, &[1, 1, 1, 1, 1, 2, 2, 3]) {
            let group = weighted(dice, weights.into_iter()).map(|index| Group::ALL[index].0);
            if let Some(control) = group.and_then(|group| self.one_in(group, dice)) {
                controls = control.used_in(controls, dice);
            }
        }
        controls
    }

    /// A move with one of its controls changed for another of the same group.
    pub(super) fn akin(&self, pressed: &Controls, dice: &mut Rng) -> Controls {
        let used = Control::all_in(pressed);
        if used.is_empty() {
            return self.likely(pressed, dice);
        }
        let old = one_of(dice, &used);
        let kin: Vec<_> =
            self.controls.iter().map(|(it, _)| *it).filter(|it| it.group() == old.group()).collect();
        match old {
            Control::Paddle(_) => old.used_in(*pressed, dice),
            _ if kin.is_empty() => *pressed,
            _ => one_of(dice, &kin).used_in(old.taken_from(*pressed), dice),
        }
    }

    /// Any one control, since a key may matter at only one moment.
    pub(super) fn any(&self, held: &Controls, dice: &mut Rng) -> Controls {
        one_of(dice, &self.controls).0.used_in(released(held), dice)
    }
}
