//! What the player sounds, frame by frame.

use super::{
    Action, Event, Phrase, Score, TICKS_A_SECOND, TRACKS, Track, VOICES, ay_volume, noise_control, period,
};

/// One channel. A silent one has no period.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sound {
    /// For the SN's noise, its control bits.
    pub period: u16,
    /// 15 is the loudest, on both chips.
    pub volume: u8,
}

impl Sound {
    fn new(period: u16, volume: u8) -> Self {
        Self { period: if volume == 0 { 0 } else { period }, volume }
    }
}

/// The last channel of each chip is noise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sounds {
    pub sn: [Sound; TRACKS],
    pub ay: [Sound; VOICES],
}

#[derive(Clone, Debug)]
pub struct Player<'a> {
    score: &'a Score,
    has_ay: bool,
    ticks_a_frame: usize,
    pub is_muted: bool,
    pub is_paused: bool,
    tune: Option<Playing>,
    /// The priority of each, and the frames to come.
    voices: [(u8, &'a [Sound]); VOICES],
}

#[derive(Clone, Debug)]
struct Playing {
    tempo: usize,
    ticks: usize,
    parts: [Part; TRACKS],
}

#[derive(Clone, Debug, Default)]
struct Part {
    events: Vec<Event>,
    again: Option<usize>,
    next: usize,
    /// The step of the next event.
    due: usize,
    note: i32,
    instrument: usize,
    /// Frames since it was struck.
    age: usize,
}

impl Part {
    fn new(track: &Track) -> Self {
        let again =
            track.again.map(|phrases| track.phrases[..phrases].iter().map(|it| it.events.len()).sum());
        Self { events: track.phrases.iter().flat_map(Phrase::played).collect(), again, ..Self::default() }
    }

    /// Fails at the end of the tune.
    fn reach(&mut self, step: usize) -> Option<()> {
        if step == self.due {
            let at = if self.next < self.events.len() { self.next } else { self.again? };
            let Event { action, steps } = self.events[at];
            (self.next, self.due) = (at + 1, step + usize::from(steps));
            match action {
                Action::Note { note, instrument } => {
                    (self.note, self.instrument, self.age) = (note, instrument?, 0);
                }
                Action::Strike(drum) => (self.instrument, self.age) = (drum, 0),
                Action::Hold => {}
            }
        }
        Some(())
    }

    fn sound(&mut self, score: &Score) -> Sound {
        let instrument = &score.instruments[self.instrument];
        if self.age == instrument.frames.len() {
            self.age = instrument.again;
        }
        let shape = instrument.frames[self.age];
        self.age += 1;
        if instrument.is_drum {
            return Sound::new(noise_control(shape.pitch as u16), shape.volume);
        }
        Sound::new((i32::from(period((self.note + shape.pitch).into())) - shape.bend) as u16, shape.volume)
    }
}

impl<'a> Player<'a> {
    pub fn new(score: &'a Score, has_ay: bool, is_pal: bool) -> Self {
        let ticks_a_frame = TICKS_A_SECOND / if is_pal { 50 } else { 60 };
        Self {
            score,
            has_ay,
            ticks_a_frame,
            is_muted: false,
            is_paused: false,
            tune: None,
            voices: Default::default(),
        }
    }

    /// Tunes are counted from 0, in the score's order.
    pub fn play(&mut self, tune: usize) {
        let tune = &self.score.tunes[tune];
        self.tune = Some(Playing {
            tempo: tune.tempo.into(),
            ticks: 0,
            parts: tune.tracks.each_ref().map(Part::new),
        });
    }

    pub fn stop(&mut self) {
        self.tune = None;
    }

    pub fn is_playing(&self) -> bool {
        self.tune.is_some()
    }

    /// Effects are counted from 0, in the score's order.
    pub fn effect(&mut self, effect: usize) {
        let effect = &self.score.effects[effect];
        for (voice, frames) in self.voices.iter_mut().zip(&effect.voices) {
            if !frames.is_empty() && effect.priority >= voice.0 {
                *voice = (effect.priority, frames);
            }
        }
    }

    pub fn frame(&mut self) -> Sounds {
        let mut sounds = Sounds::default();
        if self.is_paused {
            return sounds;
        }
        if let Some(tune) = &mut self.tune {
            tune.ticks += self.ticks_a_frame;
            let step = (tune.ticks - 1) / tune.tempo;
            if tune.parts.iter_mut().try_for_each(|part| part.reach(step)).is_none() {
                self.stop();
            }
        }
        if let Some(tune) = &mut self.tune {
            let played = tune.parts.each_mut().map(|part| part.sound(self.score));
            sounds.sn = if self.is_muted { sounds.sn } else { played };
        }
        for (number, (priority, frames)) in self.voices.iter_mut().enumerate() {
            match frames.split_off_first() {
                None => *priority = 0,
                Some(it) if self.has_ay && !self.is_muted => {
                    sounds.ay[number] = Sound::new(it.period, ay_volume(it.volume));
                }
                Some(it) if number == VOICES - 1 => {
                    sounds.sn[number + 1] = Sound::new(noise_control(it.period), it.volume);
                }
                Some(it) => sounds.sn[number + 1] = Sound::new(it.period, it.volume),
            }
        }
        sounds
    }
}
