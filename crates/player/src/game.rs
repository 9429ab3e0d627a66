//! A running program, with what can be seen and heard of it.

use beamrace_lab::debugger::{Debugger, Halt};
use beamrace_lab::{Session, Timeline};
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
    pub(crate) debugger: Debugger,
    /// Whether breakpoints and broken rules stop it.
    pub(crate) is_armed: bool,
    pub(crate) screen: Screen,
    pub(crate) lamps: Lamps,
    pub(crate) typewriter: Typewriter,
    output: Output,
    pacer: Pacer,
    /// Pressed since the last frame began, so that a tap between two frames is not lost.
    tapped: Controls,
}

impl Game {
    pub(crate) fn new(debugger: Debugger) -> Self {
        Self {
            lamps: Lamps::new(debugger.session().description()),
            screen: Screen::new(debugger.session().blank_raster()),
            debugger,
            is_armed: false,
            typewriter: Typewriter::default(),
            output: Output::full(),
            pacer: Pacer::default(),
            tapped: Controls::default(),
        }
    }

    pub(crate) fn session(&self) -> &Session {
        self.debugger.session()
    }

    pub(crate) fn timeline(&self) -> &Timeline {
        self.debugger.timeline()
    }

    pub(crate) fn tap(&mut self, controls: &Controls) {
        self.tapped = self.tapped.union(controls);
    }

    /// Lets this many seconds of real time go by. Gives why it has stopped, if it has.
    pub(crate) fn advance(
        &mut self,
        elapsed: f64,
        motion: Motion,
        held: &Controls,
        speaker: Option<&Speaker>,
    ) -> Option<Halt> {
        let speed = match motion {
            Motion::Paused => {
                self.tapped = Controls::default();
                return None;
            }
            Motion::Playing => 1.0,
            Motion::FastForward => FAST_FORWARD,
            Motion::Rewinding => REWIND_SPEED,
        };
        let mut halt = None;
        self.pacer.run(elapsed, speed, || {
            if halt.is_some() {
                return None;
            }
            let length = if motion == Motion::Rewinding {
                self.debugger.rewind(&mut self.output)?
            } else {
                let mut controls = held.union(&std::mem::take(&mut self.tapped));
                controls.keys |= self.typewriter.next_keys();
                // The rest of a frame that was begun elsewhere is no whole picture.
                let is_partial = self.debugger.moment().step > 0;
                let output = if is_partial { &mut Output::default() } else { &mut self.output };
                let played = self.debugger.play(&controls, output, self.is_armed, |it| self.lamps.glance(it));
                let Ok(length) = played else {
                    (halt, self.output) = (played.err(), Output::full());
                    return None;
                };
                halt = self.debugger.stop_at_pause();
                if is_partial {
                    return Some(length);
                }
                self.typewriter.print(&self.output.typed);
                length
            };
            self.screen.expose(self.output.picture.as_ref()?, length);
            if let Some(speaker) = speaker.filter(|_| motion == Motion::Playing) {
                speaker.play(&self.output.sound.as_ref()?.samples);
            }
            Some(length)
        });
        self.lamps.settle(self.debugger.session(), elapsed);
        halt
    }
}
