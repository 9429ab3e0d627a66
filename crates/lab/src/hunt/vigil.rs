//! Touching nothing from power-on, for what a program does when it is left alone: its attract mode, and the clocks
//! that run over.

use std::sync::Arc;

use super::scout::Scout;
use super::state::State;
use super::watch::Novelty;

/// It pauses after so many frames with no code that is new to it. Few titles wait longer than this minute.
const PATIENCE: u64 = 3600;

/// It goes on each time from where it paused.
#[derive(Default)]
pub(super) struct Vigil {
    state: Option<Arc<State>>,
    novelty: Novelty,
}

impl Vigil {
    pub(super) async fn keep(&mut self, scout: &mut Scout) {
        match self.state.take() {
            Some(state) => scout.go_to(&state),
            None => scout.start_afresh(),
        }
        let mut ends_at = scout.frames + PATIENCE;
        while scout.frames < ends_at {
            if !scout.play(super::moves::released(&scout.held())).await {
                return;
            }
            if self.novelty.is_in(&scout.watch) {
                ends_at = scout.frames + PATIENCE;
            }
        }
        self.state = Some(scout.snapshot());
    }
}
