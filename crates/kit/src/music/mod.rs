//! Tunes and effects for the SN76489 and the AY-3-8910, with a Z80 player.
//!
//! [`parse`] reads a [`Score`], and [`Player`] is the model of the emitted player: it works from the score, and
//! not from the bytes, to say what each channel sounds in each frame.

mod emit;
mod model;
mod phrases;
mod sounds;
mod text;

use std::rc::Rc;

pub use model::{Player, Sound, Sounds};
pub use text::parse;

use crate::{Generated, Mistake, count};

/// No way through `MusicFrame` is longer, with its call and the ColecoVision's waits.
pub const WORST_CYCLES: u32 = 7724;

/// From A2, the lowest that the SN reaches, to C8.
const NOTES: i32 = 64;
/// Three of tones, and the drums.
const TRACKS: usize = 4;
/// An effect may borrow any channel but the first.
const VOICES: usize = 3;
const LOUDEST: u8 = 15;
/// Tempo is counted in these, which make whole frames at both 60 and 50 a second.
const TICKS_A_SECOND: usize = 300;

#[derive(Clone, Debug)]
pub struct Score {
    name: String,
    has_player: bool,
    /// The first is silence.
    instruments: Vec<Instrument>,
    tunes: Vec<Tune>,
    effects: Vec<Effect>,
}

#[derive(Clone, Debug)]
struct Instrument {
    name: String,
    is_drum: bool,
    frames: Vec<Shape>,
    /// The frame that follows the last.
    again: usize,
}

/// One frame of an instrument.
#[derive(Clone, Copy, Debug, Default)]
struct Shape {
    volume: u8,
    /// Semitones above the note, or a drum's noise.
    pitch: i32,
    /// Taken from the period.
    bend: i32,
}

#[derive(Clone, Debug)]
struct Tune {
    name: String,
    /// Ticks in a step.
    tempo: u8,
    tracks: [Track; TRACKS],
}

#[derive(Clone, Debug, Default)]
struct Track {
    phrases: Vec<Phrase>,
    /// The phrase that follows the last.
    again: Option<usize>,
}

/// Notes that were written together, as one use plays them.
#[derive(Clone, Debug)]
struct Phrase {
    events: Rc<[Event]>,
    /// Semitones up.
    key: i32,
    /// For notes that name none.
    instrument: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Event {
    action: Action,
    steps: u8,
}

#[derive(Clone, Copy, Debug)]
enum Action {
    Note {
        note: i32,
        instrument: Option<usize>,
    },
    /// A drum, or silence.
    Strike(usize),
    Hold,
}

const REST: Action = Action::Strike(0);

#[derive(Clone, Debug)]
struct Effect {
    name: String,
    priority: u8,
    /// The frames of each. Noise has the AY's period.
    voices: [Vec<Sound>; VOICES],
}

/// Of either chip, for a note counted in semitones from A2, 110 Hz.
fn period(note: f64) -> u16 {
    const CLOCK: f64 = 3_579_545.0;
    (CLOCK / 32.0 / (110.0 * libm::exp2(note / 12.0))).round() as u16
}

/// The SN's white noise has three rates, which stand for the thirds of the AY's range.
fn noise_control(period: u16) -> u16 {
    4 + period / 11
}

/// The SN's steps are 2 dB, and the AY's about 3.
fn ay_volume(volume: u8) -> u8 {
    if volume == 0 { 0 } else { LOUDEST - (2 * (LOUDEST - volume) + 1) / 3 }
}

pub(crate) fn generate(text: &str) -> Result<Generated, Vec<Mistake>> {
    let score = parse(text)?;
    let include = emit::Include::new(&score);
    let (tunes, effects) = (count(score.tunes.len(), "tune"), count(score.effects.len(), "effect"));
    let player = if score.has_player {
        format!(", and a player of at most {WORST_CYCLES} cycles a frame")
    } else {
        String::new()
    };
    let summary = format!("{tunes} and {effects} in {}{player}", count(include.data_bytes(), "byte"));
    Ok(Generated { files: Vec::new(), source: include.to_string(), summary })
}
