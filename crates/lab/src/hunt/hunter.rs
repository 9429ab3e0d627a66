//! A hunter: a scout, and the order in which it takes up the strategies.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Waker};

use fastrand::Rng;

use super::archive::Archive;
use super::brief::Brief;
use super::scout::{Desk, Report, Scout};
use super::state::State;
use super::{climb, errand, marathon, survey};
use crate::Result;

/// The nth survey is due when its hunter has played this many frames, times n squared.
const SURVEY_SPACING: u64 = 100;

#[derive(Clone, Copy)]
enum Strategy {
    Errand,
    Climb,
    Marathon,
}

/// Hunters take these parts in turn. Each gives the strategies that share its frames, and their shares.
const PARTS: [&[(Strategy, u64)]; 4] = [
    &[(Strategy::Errand, 1)],
    &[(Strategy::Errand, 1)],
    &[(Strategy::Errand, 1), (Strategy::Marathon, 20)],
    &[(Strategy::Errand, 1), (Strategy::Climb, 12), (Strategy::Marathon, 3)],
];
pub(super) const FEWEST: usize = PARTS.len();

pub(super) struct Hunter {
    life: Pin<Box<dyn Future<Output = ()> + Send>>,
    desk: Desk,
}

impl Hunter {
    pub(super) fn new(number: usize, brief: &Arc<Brief>, root: &Arc<State>, dice: Rng) -> Result<Self> {
        let desk = Desk::default();
        let scout = Scout::new(brief, root, desk.clone(), dice)?;
        Ok(Self { life: Box::pin(live(scout, number)), desk })
    }

    /// Plays exactly so many frames.
    pub(super) fn play(&mut self, archive: &Arc<Archive>, frames: u64) -> Report {
        self.desk.open().orders = Some((archive.clone(), frames));
        let _never_ready = self.life.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        std::mem::take(&mut self.desk.open().report)
    }
}

async fn live(mut scout: Scout, number: usize) {
    scout.await_orders().await;
    if number > 0 {
        scout.start_afresh();
    }
    let part = PARTS[number % PARTS.len()];
    let mut spent = vec![0; part.len()];
    let mut surveys = 1;
    loop {
        if number == 0 && scout.frames >= SURVEY_SPACING * surveys * surveys {
            surveys += 1;
            survey::run(&mut scout).await;
        }
        // The others need an archive to start from, so errands come first.
        let turn =
            if scout.frames < 500 { None } else { (0..part.len()).min_by_key(|&it| spent[it] / part[it].1) };
        let (turn, began) = (turn.unwrap_or(0), scout.frames);
        match part[turn].0 {
            Strategy::Errand => errand::run(&mut scout).await,
            Strategy::Climb => climb::run(&mut scout).await,
            Strategy::Marathon => marathon::run(&mut scout).await,
        }
        if scout.frames == began {
            errand::run(&mut scout).await;
        }
        spent[turn] += (scout.frames - began).max(1);
    }
}
