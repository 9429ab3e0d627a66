//! A hunter: a scout, and the order in which it takes up the strategies.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Waker};

use fastrand::Rng;

use super::archive::Archive;
use super::brief::Brief;
use super::scout::{Desk, Report, Scout};
use super::state::State;
use super::vigil::Vigil;
use super::{climb, errand, marathon, soak, survey};
use crate::Result;

/// The nth survey is due when its hunter has played this many frames, times n squared.
const SURVEY_SPACING: u64 = 100;

#[derive(Clone, Copy)]
enum Strategy {
    Errand,
    Climb,
    Marathon,
    Soak,
    Vigil,
}

const STRATEGIES: [Strategy; 5] =
    [Strategy::Errand, Strategy::Climb, Strategy::Marathon, Strategy::Soak, Strategy::Vigil];
/// The frames that each is taken to have had at the start. The others need an archive, which errands fill.
const HANDICAPS: [f64; 5] = [0.0, 3000.0, 400.0, 2000.0, 400.0];

/// Hunters take these parts in turn. Each gives the strategies' shares of its frames: in a small program, and once
/// the game has shown itself to be long.
const PARTS: [[[f64; 5]; 2]; 4] = [
    [[1.0, 0.0, 0.0, 0.0, 0.0], [1.0, 0.0, 0.0, 0.0, 0.0]],
    [[1.0, 0.0, 0.0, 0.0, 0.02], [4.0, 0.0, 3.0, 1.0, 4.0]],
    [[2.0, 2.0, 0.7, 1.5, 0.0], [1.0, 0.0, 30.0, 0.0, 0.0]],
    [[1.0, 10.0, 0.0, 0.0, 0.0], [1.0, 10.0, 10.0, 0.0, 0.0]],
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
    let (mut spent, mut surveys, mut lives, mut vigil) = (HANDICAPS, 1, Vec::new(), Vigil::default());
    loop {
        if number == 0 && scout.frames >= SURVEY_SPACING * surveys * surveys {
            surveys += 1;
            survey::run(&mut scout).await;
        }
        let mut shares = PARTS[number % PARTS.len()][usize::from(scout.archive().is_long_game())];
        // A second vigil would only repeat the first.
        shares[Strategy::Vigil as usize] *= f64::from(number < FEWEST);
        let due = |turn: usize| spent[turn] / shares[turn];
        let turn = (0..STRATEGIES.len()).min_by(|&one, &other| due(one).total_cmp(&due(other))).unwrap_or(0);
        let began = scout.frames;
        match STRATEGIES[turn] {
            Strategy::Errand => errand::run(&mut scout).await,
            Strategy::Climb => climb::run(&mut scout).await,
            Strategy::Marathon => marathon::run(&mut scout, &mut lives).await,
            Strategy::Vigil => vigil.keep(&mut scout).await,
            Strategy::Soak => soak::run(&mut scout).await,
        }
        if scout.frames == began {
            errand::run(&mut scout).await;
        }
        spent[turn] += (scout.frames - began) as f64;
    }
}
