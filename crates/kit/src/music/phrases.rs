//! Reads the notes of patterns and tracks, and checks that the chip can play them.

use std::collections::BTreeMap;

use super::sounds::note;
use super::{Action, Event, Instrument, NOTES, Phrase, REST, period};
use crate::statements::{Words, number, quoted};

const LONGEST_NOTE: usize = 64;
/// In all of a file's patterns and tracks, with each repeat counted.
const MOST_EVENTS: usize = 1 << 17;

/// What a word among the notes may name.
#[derive(Default)]
pub(super) struct Library {
    pub(super) instruments: Vec<Instrument>,
    pub(super) patterns: BTreeMap<String, Vec<Phrase>>,
    events: usize,
}

/// A pattern or a track that is being read.
#[derive(Default)]
pub(super) struct Line {
    pub(super) phrases: Vec<Phrase>,
    /// The notes since the last phrase.
    events: Vec<Event>,
    instrument: Option<usize>,
    steps: Option<u8>,
    /// How many phrases, and how many of `events`, have been checked.
    checked: (usize, usize),
}

impl Line {
    pub(super) fn close_phrase(&mut self) {
        if !self.events.is_empty() {
            self.phrases.push(Phrase {
                events: std::mem::take(&mut self.events).into(),
                key: 0,
                instrument: None,
            });
            self.checked.1 = 0;
        }
    }

    pub(super) fn steps(&self) -> usize {
        self.phrases
            .iter()
            .flat_map(|it| &*it.events)
            .chain(&self.events)
            .map(|it| usize::from(it.steps))
            .sum()
    }

    pub(super) fn rest(&mut self, steps: usize) {
        let lengths = (0..steps).step_by(LONGEST_NOTE).map(|done| (steps - done).min(LONGEST_NOTE));
        self.events.extend(lengths.map(|steps| Event { action: REST, steps: steps as u8 }));
    }

    pub(super) fn extend(&mut self, words: Words, library: &mut Library) -> Result<(), String> {
        words.filter(|word| *word != "|").try_for_each(|word| self.word(word, library))
    }

    fn word(&mut self, whole: &str, library: &mut Library) -> Result<(), String> {
        let (word, times) = whole.split_once('*').unwrap_or((whole, "1"));
        let times = number(times, "a repeat", 1..=256)? as usize;
        let (name, key) = word.find(['+', '-']).map_or((word, "0"), |at| word.split_at(at));
        if library.patterns.contains_key(name) {
            let key = number(key, "a change of key", 1 - NOTES..=NOTES - 1)?;
            library.spend(times * library.patterns[name].iter().map(|it| it.events.len()).sum::<usize>())?;
            self.close_phrase();
            let moved = library.patterns[name].iter().map(|phrase| Phrase {
                events: phrase.events.clone(),
                key: phrase.key + key,
                instrument: phrase.instrument.or(self.instrument),
            });
            self.phrases.extend(std::iter::repeat_n(moved, times).flatten());
            return Ok(());
        }
        let (name, steps) = word.split_once(':').map_or((word, None), |(name, steps)| (name, Some(steps)));
        let action = match (name, note(name), library.instruments.iter().position(|it| it.name == name)) {
            ("r", ..) => REST,
            ("-", ..) => Action::Hold,
            (_, Some(note), _) => Action::Note { note, instrument: self.instrument },
            (.., Some(drum)) if library.instruments[drum].is_drum => Action::Strike(drum),
            (.., Some(instrument)) if name == whole => {
                self.instrument = Some(instrument);
                return Ok(());
            }
            (.., Some(_)) => {
                return Err(format!("an instrument has no length or repeat, as {} has", quoted(whole)));
            }
            _ if library.patterns.contains_key(name) => {
                return Err(format!("a pattern has no length, as {} has; `*2` repeats one", quoted(whole)));
            }
            _ => {
                return Err(format!(
                    "{} is not a note, nor an instrument, drum or pattern from above; a note is like `c4`",
                    quoted(name)
                ));
            }
        };
        if let Some(steps) = steps {
            self.steps = Some(number(steps, "a length", 1..=LONGEST_NOTE as i32)? as u8);
        }
        library.spend(times)?;
        self.events.extend(std::iter::repeat_n(Event { action, steps: self.steps.unwrap_or(1) }, times));
        Ok(())
    }

    /// Checks what a track has gained since the last call.
    pub(super) fn check(&mut self, is_drums: bool, library: &Library) -> Result<(), String> {
        let (phrases, events) = std::mem::replace(&mut self.checked, (self.phrases.len(), self.events.len()));
        let closed = self.phrases[phrases..].iter().flat_map(Phrase::played);
        closed.chain(self.events[events..].iter().copied()).try_for_each(|event| match event.action {
            Action::Note { .. } if is_drums => {
                Err("notes go on tracks 1 to 3, and not with the drums".into())
            }
            Action::Note { note, instrument: None } => {
                Err(format!("name an instrument before {}", spelt(note)))
            }
            Action::Note { note, instrument: Some(it) } => library.instruments[it].reaches(note),
            Action::Strike(drum @ 1..) if !is_drums => {
                Err(format!("`{}` is a drum, so it goes after `drums:`", library.instruments[drum].name))
            }
            _ => Ok(()),
        })
    }
}

impl Library {
    fn spend(&mut self, events: usize) -> Result<(), String> {
        if self.events + events > MOST_EVENTS {
            return Err(format!("with its repeats, the score is over the limit of {MOST_EVENTS} notes"));
        }
        self.events += events;
        Ok(())
    }
}

impl Phrase {
    /// Its events, in its key and with its instrument.
    pub(super) fn played(&self) -> impl Iterator<Item = Event> {
        self.events.iter().map(|event| match event.action {
            Action::Note { note, instrument } => Event {
                action: Action::Note { note: note + self.key, instrument: instrument.or(self.instrument) },
                ..*event
            },
            _ => *event,
        })
    }
}

impl Instrument {
    fn reaches(&self, note: i32) -> Result<(), String> {
        let range = "outside the chip's range, a2 to c8";
        if !(0..NOTES).contains(&note) {
            return Err(format!("{} is {range}", spelt(note)));
        }
        // Only the lowest note is near enough to the longest period for a bend to pass it.
        let is_playable =
            |pitch, bend| (1..NOTES).contains(&pitch) || pitch == 0 && i32::from(period(0.0)) - bend < 1024;
        if self.frames.iter().all(|shape| is_playable(note + shape.pitch, shape.bend)) {
            Ok(())
        } else {
            Err(format!("`{}` takes {} {range}", self.name, spelt(note)))
        }
    }
}

fn spelt(note: i32) -> String {
    let letters = ["c", "c#", "d", "d#", "e", "f", "f#", "g", "g#", "a", "a#", "b"];
    format!("`{}{}`", letters[(note + 9).rem_euclid(12) as usize], (note + 9).div_euclid(12) + 2)
}
