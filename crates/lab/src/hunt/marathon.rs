//! Long random play, for faults that lie minutes into a game with little that is new on the way.
//!
//! It opens with the choice of mode that has been used least. When a life or the game is lost, it takes the last
//! stretch back.

use std::sync::Arc;

use beamrace_machine::Button;

use super::archive::{Archive, Lesson};
use super::defeat::{Defeat, Lookout, TITLE_INSTRUCTIONS};
use super::moves::{Group, chance, one_of, released};
use super::scout::Scout;
use super::state::State;
use super::wander::Habits;
use super::watch::Novelty;

/// It gives up after so many frames with no code that is new to it, and after so many in all. Both grow with the hunt.
const PATIENCE: u64 = 1200;
const LIFE: u64 = 10_000;
/// From this many frames into the hunt, half of the marathons go on from a state in the archive.
const LATE: u64 = 300_000;
const OPENINGS: usize = 6;
/// The frames between two checkpoints, and between two sets of habits.
const STRETCH: u64 = 48;
const CHECKPOINTS: usize = 24;
/// After so many tries at one spot, a life is let go.
const RETRIES: u32 = 8;

/// `lives` are the cells that count those, as far as the hunter has learnt.
pub(super) async fn run(scout: &mut Scout, lives: &mut Vec<u32>) {
    let (began, growth) = (scout.frames, scout.archive().frames / 32);
    let Some(title) = open(scout).await else { return };
    // What happens after a game must be seen too.
    let is_reckless = chance(&mut scout.dice, if growth < LIFE / 4 { 0.0 } else { 0.25 });
    let mut course = Course {
        lookout: Lookout::new(if is_reckless { &[] } else { &title }),
        checkpoints: vec![scout.snapshot()],
        novelty: Novelty::default(),
        discovered_at: scout.frames,
        furthest: 0,
        failures: 0,
    };
    let opened_at = scout.frames;
    loop {
        let patience = PATIENCE + growth + (course.discovered_at - opened_at) / 2;
        if scout.frames >= (began + LIFE + growth).min(course.discovered_at + patience) {
            return;
        }
        let (archive, dice) = scout.kit();
        let habits = Habits::random(&archive.moves, dice);
        let habits = if is_reckless { habits } else { habits.for_progress() };
        let counted = if is_reckless || course.failures >= RETRIES { &[] } else { &lives[..] };
        match course.wander(scout, habits, counted).await {
            None => course.add_checkpoint(scout),
            Some(defeat) => course.take_back(scout, defeat, lives),
        }
    }
}

struct Course {
    lookout: Lookout,
    checkpoints: Vec<Arc<State>>,
    novelty: Novelty,
    /// The scout's count of frames when code last ran that was new to this marathon.
    discovered_at: u64,
    /// The latest frame of a defeat, and the defeats since one came much later than all before it.
    furthest: u64,
    failures: u32,
}

impl Course {
    async fn wander(&mut self, scout: &mut Scout, habits: Habits, lives: &[u32]) -> Option<Defeat> {
        for _ in 0..STRETCH {
            let controls = scout.wander(&habits);
            if !scout.play(controls).await {
                return Some(Defeat::Crash);
            }
            if self.novelty.is_in(&scout.watch) {
                self.discovered_at = scout.frames;
            }
            if let Some(defeat) = self.lookout.look(scout, lives) {
                return Some(defeat);
            }
        }
        None
    }

    fn add_checkpoint(&mut self, scout: &mut Scout) {
        if self.checkpoints.len() == CHECKPOINTS {
            // The older half grows sparse, and stays even.
            let gap =
                |index: &usize| self.checkpoints[index + 1].frame() - self.checkpoints[index - 1].frame();
            self.checkpoints.remove((1..CHECKPOINTS * 2 / 3).min_by_key(gap).unwrap_or(1));
        }
        self.checkpoints.push(scout.snapshot());
        if scout.state.frame() > self.furthest + STRETCH {
            self.failures = 0;
        }
    }

    fn take_back(&mut self, scout: &mut Scout, defeat: Defeat, lives: &mut Vec<u32>) {
        let lost_at = scout.state.frame();
        (self.furthest, self.failures) = (self.furthest.max(lost_at), self.failures + 1);
        let setback = match defeat {
            Defeat::Life | Defeat::Crash => STRETCH / 2 * u64::from(self.failures),
            Defeat::Game => 4 * STRETCH * u64::from(self.failures + 1),
        };
        let mut kept = self.checkpoints.partition_point(|it| it.frame() + setback <= lost_at);
        if defeat == Defeat::Game && lives.is_empty() {
            *lives = super::defeat::life_counters(scout.archive(), &self.checkpoints);
            if let Some(&cell) = lives.first() {
                let most = self.checkpoints.iter().filter_map(|it| it.words.get(cell)).max();
                kept = self.checkpoints.iter().rposition(|it| it.words.get(cell) == most).unwrap_or(0);
                (self.furthest, self.failures) = (0, 0);
            }
        }
        self.checkpoints.truncate(kept.max(1));
        scout.go_to(&self.checkpoints[self.checkpoints.len() - 1]);
    }
}

/// Goes to where the marathon starts, and gives the code of the title.
async fn open(scout: &mut Scout) -> Option<Vec<u32>> {
    const LONGEST_SETTLING: u32 = 300;
    scout.start_afresh();
    let wait =
        scout.archive().awake.unwrap_or(60).saturating_sub(scout.state.frame()) + scout.dice.u64(4..40);
    scout.hold(scout.held(), wait).await.then_some(())?;
    let mut title = Vec::new();
    for _ in 0..LONGEST_SETTLING {
        scout.play(scout.held()).await.then_some(())?;
        let is_settled = !title.is_empty() && title == scout.watch.ran;
        title.clone_from(&scout.watch.ran);
        if is_settled {
            break;
        }
    }
    let menu = scout.snapshot();
    let (archive, dice) = scout.kit();
    let kept = archive.choose(dice).filter(|_| archive.frames > LATE && dice.bool());
    let mut openings =
        Vec::from_iter(kept.map(|(ladder, rung)| (true, archive.ladders[ladder].rungs[rung].state.clone())));
    for _ in 0..if openings.is_empty() { OPENINGS } else { 0 } {
        scout.go_to(&menu);
        let opening = try_opening(scout).await;
        let left_behind = title.iter().filter(|&&location| scout.watch.use_of(location).runs == 0).count();
        openings.extend(opening.map(|state| (left_behind >= TITLE_INSTRUCTIONS, state)));
    }
    let archive = scout.archive();
    let freshness = |(has_left_title, state): &(bool, Arc<State>)| {
        let uses = settings(archive, state).map(|key| archive.openings.get(&key).copied().unwrap_or(0));
        (*has_left_title, uses.map(|uses| 1_000 / (1 + uses).pow(2)).sum::<u64>())
    };
    let (_, best) = openings.into_iter().max_by_key(freshness)?;
    scout.teach(Lesson::Opening(settings(archive, &best).collect()));
    scout.go_to(&best);
    Some(title)
}

/// A few taps for a menu, then one or two that may start the game.
async fn try_opening(scout: &mut Scout) -> Option<Arc<State>> {
    let taps = one_of(&mut scout.dice, &[0, 1, 1, 2, 2, 3, 5]);
    for tap in 0..taps + 2 {
        let held = scout.held();
        let (archive, dice) = scout.kit();
        let group = one_of(dice, &[Group::Console, Group::Console, Group::Keys]);
        let is_heeded = chance(dice, archive.moves.heed(group));
        let mut pressed = released(&held);
        match archive.moves.one_in(group, dice).filter(|_| is_heeded) {
            _ if tap > taps => pressed.press(0, Button::Fire),
            Some(control) if tap == taps => pressed = control.used_in(pressed, dice),
            _ => pressed = archive.moves.likely(&held, dice),
        }
        (scout.hold(pressed, 3).await && scout.hold(released(&pressed), 4).await).then_some(())?;
    }
    scout.hold(scout.held(), 24).await.then(|| scout.snapshot())
}

fn settings<'a>(archive: &'a Archive, state: &'a State) -> impl Iterator<Item = (u32, u32)> + 'a {
    let settled = archive.variables.live().filter(|(_, variable)| variable.is_setting(archive.frames));
    settled.filter_map(|(cell, _)| Some((cell, state.words.get(cell)?)))
}
