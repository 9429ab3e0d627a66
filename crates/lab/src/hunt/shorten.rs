//! Making the input that led to a finding short and plain, by trying edits and keeping those that still lead there.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use beamrace_machine::{Controls, Output, Stop, rules};
use rayon::prelude::*;

use super::brief::Brief;
use super::moves::{Control, Group};
use super::state::{Path, State};
use crate::{Finding, Result, Session};

/// Edits are tried so many at a time, whatever the number of threads.
const BATCH: usize = 2;
const CHECKPOINTS: usize = 24;

#[derive(Clone)]
pub(super) enum Aim {
    Finding(Finding),
    Goal,
}

/// A line of play that ended at an aim.
pub(super) struct Lead {
    pub(super) aim: Aim,
    seed: u64,
    path: Path,
    frames: u64,
}

impl Lead {
    pub(super) fn new(aim: Aim, state: &State) -> Self {
        Self { aim, seed: state.seed, path: state.path.clone(), frames: state.frame() }
    }
}

/// Whether two findings are of one fault. An assertion fails wherever the frame happens to end.
pub(super) fn is_same(one: &Finding, other: &Finding) -> bool {
    one.rule == other.rule
        && if one.rule == &rules::ASSERTION {
            one.message == other.message
        } else {
            one.location() == other.location()
        }
}

/// Input that is known to end at the aim.
pub(super) struct Proof {
    pub(super) seed: u64,
    pub(super) inputs: Vec<Controls>,
    /// Those since the checkpoint that it was run from.
    pub(super) findings: Vec<Finding>,
    /// The first is at power-on.
    checkpoints: Vec<Arc<Session>>,
}

#[derive(Clone)]
enum Edit {
    ClearSeed,
    /// Never uses these.
    Drop(Vec<Control>),
    Cut(Range<usize>),
    /// Holds nothing in these frames.
    Blank(Range<usize>),
    /// Goes on holding in these frames what was held before them.
    Level(Range<usize>),
}

struct Shortener<'a> {
    brief: &'a Brief,
    aim: &'a Aim,
    best: Proof,
    /// The prologue's frames, which stay as they are.
    fixed: usize,
    frames_left: u64,
    stop: &'a AtomicBool,
}

/// Spends about `frames` on it, or fewer if `stop` is set. `None` if the lead does not repeat from power-on.
pub(super) fn shorten(brief: &Brief, lead: &Lead, frames: u64, stop: &AtomicBool) -> Result<Option<Proof>> {
    let prove = |seed, inputs| trial(brief, &lead.aim, seed, inputs, &[]).map(|(proof, _)| proof);
    let Some(best) = prove(lead.seed, lead.path.between(0, lead.frames))? else { return Ok(None) };
    let fixed = brief.prologue().length() as usize;
    let mut shortener = Shortener { brief, aim: &lead.aim, best, fixed, frames_left: frames, stop };
    shortener.run()?;
    let Proof { seed, inputs, .. } = shortener.best;
    prove(seed, inputs)
}

impl Shortener<'_> {
    fn run(&mut self) -> Result<()> {
        let seeds = self.brief.fixed_seed().is_none().then_some(Edit::ClearSeed);
        let groups = Group::ALL
            .map(|(group, _)| Edit::Drop(self.used().into_iter().filter(|it| it.group() == group).collect()));
        self.try_all([Edit::Blank(self.free())].into_iter().chain(seeds).chain(groups).collect())?;
        let mut size = self.free().len().next_power_of_two() / 2;
        for round in 0.. {
            if round == 2 {
                self.try_all(self.used().into_iter().map(|control| Edit::Drop(vec![control])).collect())?;
            }
            if size == 0 {
                break;
            }
            for edit in [Edit::Cut, Edit::Blank, Edit::Level] {
                let starts = self.free().step_by(size).rev();
                self.try_all(starts.map(|start| edit(start..start + size)).collect())?;
            }
            size /= if round < 2 { 2 } else { size.clamp(2, 4) };
        }
        self.try_all(self.used().into_iter().map(|control| Edit::Drop(vec![control])).collect())
    }

    fn free(&self) -> Range<usize> {
        self.fixed.min(self.best.inputs.len())..self.best.inputs.len()
    }

    fn used(&self) -> Vec<Control> {
        Control::all_in(
            &self.best.inputs[self.free()].iter().fold(Controls::default(), |all, it| all.union(it)),
        )
    }

    /// Edits of frames come latest first, so that one which is kept does not move the rest.
    fn try_all(&mut self, edits: Vec<Edit>) -> Result<()> {
        let mut edits = std::collections::VecDeque::from(edits);
        while self.frames_left > 0 && !self.stop.load(Ordering::Relaxed) {
            let taken = std::iter::from_fn(|| edits.pop_front());
            let batch: Vec<_> =
                taken.filter_map(|edit| Some((self.edited(&edit)?, edit))).take(BATCH).collect();
            if batch.is_empty() {
                break;
            }
            let (candidates, batch): (Vec<_>, Vec<_>) = batch.into_iter().unzip();
            let results: Vec<_> =
                candidates.into_par_iter().map(|(seed, inputs)| self.test(seed, inputs)).collect();
            let mut kept = None;
            for (result, edit) in results.into_iter().zip(batch) {
                let (proof, frames) = result?;
                self.frames_left = self.frames_left.saturating_sub(frames);
                match (proof, &kept) {
                    (Some(proof), None) => kept = Some(proof),
                    (Some(_), Some(_)) => edits.push_front(edit),
                    (None, _) => {}
                }
            }
            if let Some(proof) = kept {
                self.best = proof;
            }
        }
        Ok(())
    }

    /// `None` if the edit changes nothing, or makes the replay no plainer.
    fn edited(&self, edit: &Edit) -> Option<(u64, Vec<Controls>)> {
        let (mut seed, mut inputs) = (self.best.seed, self.best.inputs.clone());
        let within = |range: &Range<usize>| range.start.min(self.free().end)..range.end.min(self.free().end);
        match edit {
            Edit::ClearSeed => seed = 0,
            Edit::Drop(controls) => {
                for held in &mut inputs[self.free()] {
                    *held = controls.iter().fold(*held, |held, control| control.taken_from(held));
                }
            }
            Edit::Cut(range) => drop(inputs.drain(within(range))),
            Edit::Blank(range) => inputs[within(range)].fill(Controls::default()),
            Edit::Level(range) => {
                let before =
                    *inputs.get(range.start.checked_sub(1)?).filter(|it| **it != Controls::default())?;
                inputs[within(range)].fill(before);
            }
        }
        let lines = |inputs: &[Controls]| inputs.chunk_by(Controls::eq).count();
        let is_changed = (seed, &inputs) != (self.best.seed, &self.best.inputs);
        (is_changed && lines(&inputs) <= lines(&self.best.inputs)).then_some((seed, inputs))
    }

    fn test(&self, seed: u64, inputs: Vec<Controls>) -> Result<(Option<Proof>, u64)> {
        let shared = inputs.iter().zip(&self.best.inputs).take_while(|(one, other)| one == other).count();
        let usable =
            self.best.checkpoints.partition_point(|it| seed == self.best.seed && it.frame() <= shared as u64);
        trial(self.brief, self.aim, seed, inputs, &self.best.checkpoints[..usable])
    }
}

/// Plays the inputs on from the last checkpoint until the aim is met. Gives the frames that this took as well.
fn trial(
    brief: &Brief,
    aim: &Aim,
    seed: u64,
    mut inputs: Vec<Controls>,
    checkpoints: &[Arc<Session>],
) -> Result<(Option<Proof>, u64)> {
    let mut checkpoints = checkpoints.to_vec();
    if checkpoints.is_empty() {
        checkpoints.push(Arc::new(brief.power_on(seed)?));
    }
    let mut session = Session::clone(&checkpoints[checkpoints.len() - 1]);
    let (mut checker, mut output, start) = (brief.checker()?, Output::default(), session.frame());
    let spacing = inputs.len().div_ceil(CHECKPOINTS).max(4) as u64;
    while let Some(controls) = inputs.get(session.frame() as usize) {
        checker.follow(&session);
        if let Stop::FrameEnd(length) = session.run(&brief.held_with(controls), &mut output, &mut checker) {
            checker.end_frame(length, session.next_location());
        }
        let is_at_goal = brief.judge(&mut session, &mut checker)?;
        let is_met = match aim {
            Aim::Goal => is_at_goal,
            Aim::Finding(wanted) => checker.findings().iter().any(|finding| is_same(finding, wanted)),
        };
        if is_met {
            inputs.truncate(session.frame() as usize);
            let proof = Proof { seed, inputs, findings: checker.findings().to_vec(), checkpoints };
            return Ok((Some(proof), session.frame() - start));
        }
        session.apply_pokes(brief.prologue());
        if session.frame().is_multiple_of(spacing) {
            checkpoints.push(Arc::new(session.clone()));
        }
    }
    Ok((None, (session.frame() - start).max(1)))
}
