//! The ways in which an errand can play, and the odds of each.

use fastrand::Rng;

use super::archive::Archive;
use super::ladder::Rung;
use super::moves::{chance, one_of, released};
use super::wander::Habits;

const LONGEST_PATIENCE: u64 = 1000;
/// A hold of so many frames may have been charging something.
pub(super) const CHARGE_FRAMES: u64 = 8;
const LONGEST_ECHO: u64 = 300;

#[derive(Clone, Copy)]
enum Kind {
    Taps,
    EveryControl,
    Sweep,
    Charge,
    Deadline,
    Hold,
    Echo,
    Remix,
    Rhythm,
    Wander,
}

/// The errands from a rung go round this, so that no kind is long left out by chance.
const ROTA: [Kind; 17] = {
    use Kind::{Deadline, Echo, EveryControl, Hold, Remix, Rhythm, Sweep, Taps, Wander};
    [
        Taps,
        Deadline,
        Sweep,
        Echo,
        Taps,
        Wander,
        Sweep,
        Hold,
        Taps,
        Deadline,
        Remix,
        Sweep,
        Taps,
        Rhythm,
        Deadline,
        EveryControl,
        Wander,
    ]
};

/// A rung keeps the method that got it. What worked once is tried again from there.
#[derive(Clone, Copy)]
pub(super) struct Method {
    pub(super) style: Style,
    /// The frames that it may take to get anywhere.
    pub(super) patience: u64,
}

#[derive(Clone, Copy)]
pub(super) enum Style {
    Twigs(Twigs),
    /// For a press that must be timed, where missing it costs ground.
    Deadline(Choice),
    /// Plays the last so many frames over and over.
    Echo(u64),
    /// Plays pieces of the last second in a random order. What was held throughout stays held.
    Remix,
    /// Holds a move, or taps it with this period.
    Rhythm(u64),
    Wander(Habits),
}

/// Lets time pass, and at each stop on the way tries short presses and takes them back.
/// Many at one stop find the next move of a sequence; one at every frame finds the moment for a press.
#[derive(Clone, Copy)]
pub(super) struct Twigs {
    pub(super) first_wait: u64,
    pub(super) stride: u64,
    pub(super) per_stop: usize,
    /// The frames for which a move is held, and then watched.
    pub(super) hold: u64,
    pub(super) tail: u64,
    pub(super) choice: Choice,
    pub(super) rest: Rest,
}

/// What is held while time passes.
#[derive(Clone, Copy)]
pub(super) enum Rest {
    Released,
    Held,
    /// What was last let go is pressed anew, to be let go at the right moment.
    Charging,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Choice {
    /// Only moves that have worked on this ladder.
    Proven,
    Likely,
    Any,
}

impl Twigs {
    /// Watched for no longer than a move needs that gained in so many frames.
    pub(super) fn trimmed_to(self, frames: u64) -> Self {
        Self { tail: self.tail.min(2 * frames.saturating_sub(self.hold) + 1), ..self }
    }

    pub(super) fn before_deadline(frames: u64, choice: Choice) -> Self {
        let per_stop = if choice == Choice::Any { 128 } else { 10 };
        Self { first_wait: 0, stride: 1, per_stop, hold: 2, tail: frames, choice, rest: Rest::Released }
    }

    fn taps(dice: &mut Rng) -> Self {
        Self {
            first_wait: one_of(dice, &[0, 0, 1, 1, 2, 2, 2, 4, 4, 10, 24]),
            stride: one_of(dice, &[2, 4, 8, 20]),
            per_stop: one_of(dice, &[12, 24]),
            hold: one_of(dice, &[1, 2, 2, 3, 4, 5, 9, 9]),
            tail: one_of(dice, &[0, 1, 2, 2, 2, 3, 4, 12]),
            choice: Choice::Likely,
            rest: if chance(dice, 0.12) { Rest::Held } else { Rest::Released },
        }
    }

    fn sweep(dice: &mut Rng) -> Self {
        Self {
            first_wait: dice.u64(1..3),
            stride: one_of(dice, &[1, 2, 2, 2, 3]),
            per_stop: one_of(dice, &[1, 1, 2, 5]),
            hold: one_of(dice, &[1, 1, 2]),
            tail: one_of(dice, &[1, 1, 1, 2, 2, 8, 32]),
            choice: one_of(dice, &[Choice::Proven, Choice::Proven, Choice::Likely]),
            rest: one_of(dice, &[Rest::Released, Rest::Released, Rest::Released, Rest::Charging]),
        }
    }
}

impl Method {
    /// `gaps` are the frames from each of the last few rungs to this one, any of which may be the input's period.
    pub(super) fn for_rung(rung: &Rung, gaps: &[u64], archive: &Archive, dice: &mut Rng) -> Self {
        let inherits = chance(dice, if rung.tries == 0 { 0.6 } else { 0.06 });
        let method =
            rung.method.filter(|_| inherits).unwrap_or_else(|| Self::random(rung, gaps, archive, dice));
        Self { patience: method.patience.max(dice.u64(..=LONGEST_PATIENCE.min(rung.effort / 6))), ..method }
    }

    /// As it stands once it has needed so many frames for a gain.
    pub(super) fn after(self, frames: u64) -> Self {
        Self { patience: self.patience.max(3 * frames).min(LONGEST_PATIENCE), ..self }
    }

    fn random(rung: &Rung, gaps: &[u64], archive: &Archive, dice: &mut Rng) -> Self {
        let gap = if gaps.is_empty() { dice.u64(2..48) } else { one_of(dice, gaps).min(LONGEST_ECHO) };
        // A gain takes at least as long as the last one did.
        let pace = gaps.last().map_or(0, |&gap| gap.min(LONGEST_ECHO));
        let kind = match () {
            () if was_let_go(rung) && chance(dice, 0.25) => Kind::Charge,
            // Gains that come within a few frames of each other are seldom timed.
            () if rung.streak >= 2 && pace < 16 && chance(dice, 0.3) => Kind::Taps,
            // Input that has made several gains in a row is likely to make more.
            () if rung.streak >= 3 && rung.tries < 3 && chance(dice, 0.35) => {
                one_of(dice, &[Kind::Hold, Kind::Echo, Kind::Echo, Kind::Remix])
            }
            () => ROTA[((rung.state.frame() + rung.tries) % ROTA.len() as u64) as usize],
        };
        let twigs = |twigs: Twigs, patience| (Style::Twigs(twigs), patience);
        let (style, patience) = match kind {
            Kind::Taps => {
                let taps = Twigs::taps(dice);
                twigs(taps, 60 + 16 * (taps.hold + taps.tail))
            }
            Kind::EveryControl => {
                twigs(Twigs { per_stop: 128, choice: Choice::Any, ..Twigs::taps(dice) }, 400)
            }
            Kind::Sweep => {
                let sweep = Twigs::sweep(dice);
                twigs(sweep, 100 + pace + (140 + pace) * sweep.per_stop as u64)
            }
            Kind::Charge => twigs(
                Twigs { per_stop: 1, choice: Choice::Proven, rest: Rest::Charging, ..Twigs::sweep(dice) },
                300,
            ),
            Kind::Deadline => {
                let choice = if chance(dice, 0.1) { Choice::Any } else { Choice::Likely };
                (Style::Deadline(choice), 2 * pace + one_of(dice, &[120, 280, 280]))
            }
            Kind::Hold => (Style::Echo(1), pace + one_of(dice, &[20, 70, 270])),
            Kind::Echo => (Style::Echo(gap), pace + gap + 16),
            Kind::Remix => (Style::Remix, 3 * pace + 60),
            Kind::Rhythm => {
                (Style::Rhythm(one_of(dice, &[1, 1, 1, 2, 4, 8, 16])), pace + one_of(dice, &[40, 80, 270]))
            }
            Kind::Wander => (Style::Wander(Habits::random(&archive.moves, dice)), one_of(dice, &[60, 200])),
        };
        Self { style, patience }
    }
}

/// Whether a rung came as something was let go that had been held for a while.
fn was_let_go(rung: &Rung) -> bool {
    match &rung.state.recent(CHARGE_FRAMES)[..] {
        [earlier @ .., _, last] => {
            earlier.iter().fold(*last, |all, held| all.union(held)) != *last
                && earlier.iter().all(|held| *held != released(held))
        }
        _ => false,
    }
}
