//! Reads what changes from frame to frame: instruments, drums and the voices of effects.

use super::{Instrument, LOUDEST, NOTES, Shape, Sound, period};
use crate::statements::{Words, number, quoted, unknown};

/// The player's jump back is one byte, and a frame is two.
const LONGEST_ENVELOPE: usize = 127;
const LONGEST_EFFECT: usize = 600;
/// `mid`, which a drum has unless it says otherwise.
const USUAL_NOISE: i32 = 16;

/// In semitones from A2, if it has the form of a note: `c4`, `f#5`, `bb3`.
pub(super) fn note(word: &str) -> Option<i32> {
    let (letter, accidental, octave) = match *word.as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let degree = b"c d ef g a b".iter().position(|it| *it == letter && letter != b' ')? as i32;
    Some(12 * (char::from(octave).to_digit(10)? as i32 - 2) + degree + accidental - 9)
}

fn playable_note(word: &str) -> Result<i32, String> {
    note(word)
        .filter(|it| (0..NOTES).contains(it))
        .ok_or_else(|| format!("{} is not a note from a2 to c8", quoted(word)))
}

fn noise(word: &str) -> Result<i32, String> {
    match word {
        "high" => Ok(6),
        "mid" => Ok(USUAL_NOISE),
        "low" => Ok(31),
        _ => number(word, "noise that is not `high`, `mid` or `low`", 1..=31),
    }
}

fn volume(word: &str) -> Result<i32, String> {
    number(word, "a volume", 0..=LOUDEST.into())
}

/// A value, or a slide from one to another: `12..4`.
#[derive(Clone, Copy)]
struct Slide(i32, i32);

impl Slide {
    fn parse(word: &str, value: fn(&str) -> Result<i32, String>) -> Result<Self, String> {
        let (from, to) = word.split_once("..").unwrap_or((word, word));
        Ok(Self(value(from)?, value(to)?))
    }

    fn at(self, frame: usize, frames: usize) -> f64 {
        f64::from(self.0) + f64::from(self.1 - self.0) * frame as f64 / (frames - 1).max(1) as f64
    }
}

/// Parts a word from the frames after its `:`.
fn timed(word: &str, most: usize) -> Result<(&str, Option<usize>), String> {
    let Some((word, frames)) = word.split_once(':') else { return Ok((word, None)) };
    Ok((word, Some(number(frames, "a count of frames", 1..=most as i32)? as usize)))
}

/// The values of one of an instrument's properties.
#[derive(Default)]
struct Curve {
    values: Vec<i32>,
    /// Where `loop` stood. Without one, the last value stays.
    again: Option<usize>,
}

impl Curve {
    fn intro(&self) -> usize {
        self.again.unwrap_or(self.values.len().saturating_sub(1))
    }

    fn cycle(&self) -> usize {
        (self.values.len() - self.intro()).max(1)
    }

    fn at(&self, frame: usize) -> Option<i32> {
        let at = frame.checked_sub(self.intro()).map_or(frame, |past| self.intro() + past % self.cycle());
        self.values.get(at).copied()
    }
}

pub(super) fn instrument(name: String, is_drum: bool, words: Words) -> Result<Instrument, String> {
    let properties: &[&str] = if is_drum { &["volume", "noise"] } else { &["volume", "pitch", "bend"] };
    let too_long = || format!("`{name}` takes more than {LONGEST_ENVELOPE} frames to come round");
    let mut curves: [Curve; 3] = Default::default();
    let mut current = None;
    for word in words {
        if let Some(property) = properties.iter().position(|it| *it == word) {
            current = Some(property);
            continue;
        }
        let property = current.ok_or_else(|| unknown(word, "a property", properties))?;
        let curve = &mut curves[property];
        if word == "loop" {
            curve.again = Some(curve.values.len());
            continue;
        }
        let (word, frames) = timed(word, LONGEST_ENVELOPE)?;
        let slide = Slide::parse(
            word,
            match properties[property] {
                "volume" => volume,
                "noise" => noise,
                "pitch" => |word| number(word, "a pitch", -48..=48),
                _ => |word| number(word, "a bend", -7..=7),
            },
        )?;
        let frames = frames.unwrap_or(slide.0.abs_diff(slide.1) as usize + 1);
        curve.values.extend((0..frames).map(|frame| slide.at(frame, frames).round() as i32));
        if curve.values.len() > LONGEST_ENVELOPE {
            return Err(too_long());
        }
    }
    if curves.iter().any(|curve| curve.again == Some(curve.values.len())) {
        return Err("values must follow `loop`".into());
    }
    let again = curves.iter().map(Curve::intro).max().unwrap_or_default();
    let is_round = |frames: &usize| curves.iter().all(|curve| frames.is_multiple_of(curve.cycle()));
    let cycle = (1..=LONGEST_ENVELOPE - again).find(is_round).ok_or_else(too_long)?;
    let shape = |frame| Shape {
        volume: curves[0].at(frame).map_or(LOUDEST, |it| it as u8),
        pitch: curves[1].at(frame).unwrap_or(if is_drum { USUAL_NOISE } else { 0 }),
        bend: curves[2].at(frame).unwrap_or(0),
    };
    Ok(Instrument { name, is_drum, frames: (0..again + cycle).map(shape).collect(), again })
}

/// Adds stages such as `c7..c5:8@12..4` to a voice. Frames and volume carry on from one to the next.
pub(super) fn extend_voice(voice: &mut Vec<Sound>, is_noise: bool, words: Words) -> Result<(), String> {
    let (mut frames, mut volumes) = (1, Slide(LOUDEST.into(), LOUDEST.into()));
    for word in words {
        let (word, given) = word.split_once('@').map_or((word, None), |(word, it)| (word, Some(it)));
        volumes = given.map_or(Ok(volumes), |it| Slide::parse(it, volume))?;
        let (word, given) = timed(word, LONGEST_EFFECT)?;
        frames = given.unwrap_or(frames);
        if voice.len() + frames > LONGEST_EFFECT {
            return Err(format!("an effect lasts at most {LONGEST_EFFECT} frames"));
        }
        if word == "r" {
            let period = voice.last().map_or(1, |sound| sound.period);
            voice.resize(voice.len() + frames, Sound { period, volume: 0 });
            continue;
        }
        let pitches = Slide::parse(word, if is_noise { noise } else { playable_note })?;
        voice.extend((0..frames).map(|frame| {
            let pitch = pitches.at(frame, frames);
            let period = if is_noise { pitch.round() as u16 } else { period(pitch) };
            Sound { period, volume: volumes.at(frame, frames).round() as u8 }
        }));
    }
    Ok(())
}
