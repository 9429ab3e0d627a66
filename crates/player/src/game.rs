//! A running program, with what can be seen and heard of it.

use std::sync::Arc;

use beamrace_lab::{Program, Result, Session, Setup, Timeline};
use beamrace_machine::{Controls, Output};
use beamrace_screen::Screen;

use crate::console::Lamps;
use crate::pacer::Pacer;
use crate::sound::Speaker;
use crate::typewriter::Typewriter;

const FAST_FORWARD: f64 = 4.0;
const REWIND_SPEED: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    Paused,
    Playing,
    FastForward,
    Rewinding,
}

pub(crate) struct Game {
    pub(crate) timeline: Timeline,
    pub(crate) screen: Screen,
    pub(crate) lamps: Lamps,
    pub(crate) typewriter: Typewriter,
    output: Output,
    pacer: Pacer,
    /// Pressed since the last frame began, so that a tap between two frames is not lost.
    tapped: Controls,
}

impl Game {
    pub(crate) fn start(program: Arc<Program>, setup: Setup) -> Result<Self> {
        let timeline = Timeline::new(program, setup)?;
        Ok(Self {
            lamps: Lamps::new(timeline.session().description()),
            screen: Screen::new(timeline.session().blank_raster()),
            timeline,
            typewriter: Typewriter::default(),
            output: Output::full(),
            pacer: Pacer::default(),
            tapped: Controls::default(),
        })
    }

    pub(crate) fn session(&self) -> &Session {
        self.timeline.session()
    }

    pub(crate) fn tap(&mut self, controls: &Controls) {
        self.tapped = self.tapped.union(controls);
    }

    /// Lets this many seconds of real time go by. True if it has come to where a replay asks for a pause.
    pub(crate) fn advance(
        &mut self,
        elapsed: f64,
        motion: Motion,
        held: &Controls,
        speaker: Option<&Speaker>,
    ) -> bool {
        let speed = match motion {
            Motion::Paused => {
                self.tapped = Controls::default();
                return false;
            }
            Motion::Playing => 1.0,
            Motion::FastForward => FAST_FORWARD,
            Motion::Rewinding => REWIND_SPEED,
        };
        let mut has_arrived = false;
        self.pacer.run(elapsed, speed, || {
            if has_arrived {
                return None;
            }
            let length = if motion == Motion::Rewinding {
                self.timeline.step_back(&mut self.output)?
            } else {
                let mut controls = held.union(&std::mem::take(&mut self.tapped));
                controls.keys |= self.typewriter.next_keys();
                let length =
                    self.timeline.advance(&controls, &mut self.output, |session| self.lamps.glance(session));
                self.typewriter.print(&self.output.typed);
                has_arrived = self.timeline.is_at_pause();
                length
            };
            self.screen.expose(self.output.picture.as_ref()?, length);
            if let Some(speaker) = speaker.filter(|_| motion == Motion::Playing) {
                speaker.play(&self.output.sound.as_ref()?.samples);
            }
            Some(length)
        });
        self.lamps.settle(self.timeline.session(), elapsed);
        has_arrived
    }
}
