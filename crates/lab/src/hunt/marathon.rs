//! Long random play, for faults that lie minutes into a game with nothing new to show on the way.
//!
//! It opens with the choice of mode that has been played least. When the title comes back, the game was lost, and it
//! takes the last stretch back.

use std::sync::Arc;

use super::archive::{Archive, Lesson};
use super::moves::{Group, chance, one_of, released};
use super::scout::Scout;
use super::state::State;
use super::wander::Habits;
use crate::coverage::ByLocation;

/// In frames. Later marathons are longer.
const SHORTEST_LIFE: u64 = 10_000;
const OPENINGS: usize = 6;
/// The frames between two checkpoints, and between two sets of habits.
const STRETCH: u64 = 128;
pub(super) const CHECKPOINTS: usize = 24;
/// Code that has not run for so many frames has been left behind.
const ABSENCE: u64 = 256;

/// The code that runs before the game starts, each instruction with the last frame in which it ran.
#[derive(Default)]
struct Title {
    locations: Vec<u32>,
    last_run: ByLocation<u64>,
}

impl Title {
    /// Whether most of its code that had been left behind ran in the last frame.
    fn is_back(&mut self, scout: &Scout) -> bool {
        let (frame, mut absent, mut back) = (scout.state.frame(), 0, 0);
        let has_run = |location: u32| scout.watch.use_of(location).runs > 0;
        for &location in self.locations.iter().filter(|&&it| self.last_run.get(it) + ABSENCE < frame) {
            (absent, back) = (absent + 1, back + u32::from(has_run(location)));
        }
        if absent >= 4 && back * 4 >= absent * 3 {
            return true;
        }
        self.locations.iter().filter(|&&it| has_run(it)).for_each(|&it| *self.last_run.entry(it) = frame);
        false
    }
}

pub(super) async fn run(scout: &mut Scout) {
    let ends_at = scout.frames + SHORTEST_LIFE + scout.archive().frames / 32;
    let Some(mut title) = open(scout).await else { return };
    if chance(&mut scout.dice, 0.15) {
        // What happens after a game must be seen too.
        title = Title::default();
    }
    let mut checkpoints = vec![scout.snapshot()];
    let (mut furthest, mut setback, mut meddles) = (0, STRETCH, false);
    while scout.frames < ends_at {
        let (archive, dice) = scout.kit();
        let habits = Habits::random(&archive.moves, dice);
        if wander(scout, if meddles { habits } else { habits.without_meddling() }, STRETCH, &mut title).await
        {
            meddles = title.locations.is_empty();
            scout.teach(Lesson::Settings(settings(scout.archive(), &scout.state).collect(), STRETCH));
            if checkpoints.len() == CHECKPOINTS {
                checkpoints.remove(scout.dice.u32(1..CHECKPOINTS as u32 / 2) as usize);
            }
            checkpoints.push(scout.snapshot());
            continue;
        }
        let lost_at = scout.state.frame();
        setback = if lost_at > furthest + STRETCH { 3 * STRETCH } else { setback + setback / 2 };
        furthest = furthest.max(lost_at);
        let kept = checkpoints.partition_point(|checkpoint| checkpoint.frame() + setback <= lost_at);
        if kept == 0 && setback > lost_at {
            return;
        }
        checkpoints.truncate(kept.max(1));
        scout.go_to(&checkpoints[checkpoints.len() - 1]);
    }
}

/// False if the game was lost.
async fn wander(scout: &mut Scout, habits: Habits, frames: u64, title: &mut Title) -> bool {
    for _ in 0..frames {
        let (frame, held) = (scout.state.frame(), scout.held());
        let (archive, dice) = scout.kit();
        let controls = habits.next(frame, &held, &archive.moves, dice);
        if !scout.play(controls).await || title.is_back(scout) {
            return false;
        }
    }
    true
}

/// Goes to where the marathon starts. Now and then that is a state from the archive, so that depth adds up.
async fn open(scout: &mut Scout) -> Option<Title> {
    scout.start_afresh();
    let wait =
        scout.archive().awake.unwrap_or(60).saturating_sub(scout.state.frame()) + scout.dice.u64(4..40);
    if !scout.hold(scout.held(), wait).await {
        return None;
    }
    let title = Title { locations: scout.watch.ran.clone(), last_run: ByLocation::default() };
    let menu = scout.snapshot();
    let (archive, dice) = scout.kit();
    let is_late = archive.frames > 20 * SHORTEST_LIFE && dice.bool();
    let kept =
        archive.choose(dice).filter(|_| is_late).map(|(ladder, rung)| &archive.ladders[ladder].rungs[rung]);
    let mut openings = Vec::from_iter(kept.map(|rung| rung.state.clone()));
    for _ in 0..if openings.is_empty() { OPENINGS } else { 0 } {
        scout.go_to(&menu);
        openings.extend(try_opening(scout).await);
    }
    let archive = scout.archive();
    let freshness = |state: &State| -> f64 {
        let played = |key| archive.settings.get(&key).copied().unwrap_or(0) as f64;
        settings(archive, state).map(|key| 1.0 / (1.0 + played(key) / 1000.0)).sum()
    };
    let best = openings.into_iter().max_by(|one, other| freshness(one).total_cmp(&freshness(other)))?;
    scout.go_to(&best);
    Some(title)
}

/// A few taps for a menu, one that may start the game, and a little play.
async fn try_opening(scout: &mut Scout) -> Option<Arc<State>> {
    let taps = one_of(&mut scout.dice, &[0, 1, 1, 2, 2, 3, 5]);
    for tap in 0..=taps {
        let held = scout.held();
        let (archive, dice) = scout.kit();
        let groups =
            [Group::Console, Group::Keys].into_iter().filter(|&it| chance(dice, archive.moves.heed(it)));
        let group = groups.collect::<Vec<_>>().first().copied().filter(|_| tap == taps && chance(dice, 0.6));
        let pressed = match group.and_then(|group| archive.moves.one_in(group, dice)) {
            Some(control) => control.used_in(held, dice),
            None => archive.moves.likely(&held, dice),
        };
        (scout.hold(pressed, 4).await && scout.hold(released(&pressed), 6).await).then_some(())?;
    }
    let mut fire = released(&scout.held());
    fire.press(0, beamrace_machine::Button::Fire);
    let is_alive = scout.hold(fire, 4).await && scout.hold(released(&fire), 40).await;
    is_alive.then(|| scout.snapshot())
}

fn settings<'a>(archive: &'a Archive, state: &'a State) -> impl Iterator<Item = (u32, u32)> + 'a {
    let settled = archive.variables.live().filter(|(_, variable)| variable.is_setting(archive.frames));
    settled.filter_map(|(cell, _)| Some((cell, state.words.get(cell)?)))
}
