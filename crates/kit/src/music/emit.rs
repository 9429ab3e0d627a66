//! Packs a score into the streams that `player/layout.asm` describes, and writes them in Zilog's dialect.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use super::{
    Action, Effect, Instrument, LOUDEST, NOTES, Phrase, Score, Sound, Tune, VOICES, WORST_CYCLES, ay_volume,
    noise_control, period,
};
use crate::zilog::{bytes, heading, words};

const PLAYER: [&str; 3] =
    [include_str!("player/layout.asm"), include_str!("player/calls.asm"), include_str!("player/frame.asm")];

const STRIKE: u8 = 0x40;
const HOLD: u8 = 0x7E;
const END: u8 = 0x7F;
const LENGTH: u8 = 0x80;
const USE: u8 = 0xC0;
const STOP: u8 = 0xFE;
const LOOP: u8 = 0xFF;
const AGAIN: u8 = 0x80;
const LONGEST_STAGE: usize = 15;

enum Item {
    Comment(String),
    Label(String),
    Bytes(Vec<u8>),
    Words(Vec<String>),
}

pub(super) struct Include<'a> {
    score: &'a Score,
    items: Vec<Item>,
    /// The number of each phrase that differs from the others by more than its key.
    phrases: BTreeMap<Vec<u8>, usize>,
}

impl<'a> Include<'a> {
    pub(super) fn new(score: &'a Score) -> Self {
        let mut it = Self { score, items: Vec::new(), phrases: BTreeMap::new() };
        score.tunes.iter().for_each(|tune| it.tune(tune));
        if !score.tunes.is_empty() {
            it.shared();
        }
        score.effects.iter().for_each(|effect| it.effect(effect));
        it
    }

    pub(super) fn data_bytes(&self) -> usize {
        let size = |item: &Item| match item {
            Item::Bytes(bytes) => bytes.len(),
            Item::Words(words) => 2 * words.len(),
            Item::Comment(_) | Item::Label(_) => 0,
        };
        self.items.iter().map(size).sum()
    }

    fn tune(&mut self, tune: &Tune) {
        let (name, file) = (&tune.name, &self.score.name);
        let lists = (1..=tune.tracks.len()).map(|track| format!("{name}_Track{track}"));
        self.items.extend([
            Item::Comment("For MusicPlay.".into()),
            Item::Label(format!("{name}_Tune")),
            Item::Bytes(vec![tune.tempo]),
            Item::Words([format!("{file}_Envelopes")].into_iter().chain(lists.clone()).collect()),
        ]);
        for (track, list) in tune.tracks.iter().zip(lists) {
            self.items.push(Item::Label(list.clone()));
            for phrase in &track.phrases {
                let (key, stream) = pack(phrase);
                let next = self.phrases.len();
                let number = *self.phrases.entry(stream).or_insert(next);
                self.items
                    .extend([Item::Bytes(vec![key]), Item::Words(vec![format!("{file}_Phrase{number}")])]);
            }
            self.items.push(Item::Bytes(vec![if track.again.is_some() { LOOP } else { STOP }]));
            self.items.extend(track.again.map(|phrases| Item::Words(vec![format!("{list}+3*{phrases}")])));
        }
    }

    /// The phrases and the envelopes.
    fn shared(&mut self) {
        let Score { name: file, instruments, .. } = self.score;
        let phrases: BTreeMap<_, _> =
            self.phrases.iter().map(|(stream, number)| (*number, stream.clone())).collect();
        self.items.push(Item::Comment("What the tunes share.".into()));
        for (number, stream) in phrases {
            self.items.extend([Item::Label(format!("{file}_Phrase{number}")), Item::Bytes(stream)]);
        }
        let labels = (0..instruments.len()).map(|number| format!("{file}_Envelope{number}"));
        self.items.extend([Item::Label(format!("{file}_Envelopes")), Item::Words(labels.clone().collect())]);
        for (instrument, label) in instruments.iter().zip(labels) {
            self.items.extend([Item::Label(label), Item::Bytes(envelope(instrument))]);
        }
    }

    fn effect(&mut self, effect: &Effect) {
        let label = |voice: usize| format!("{}_Voice{}", effect.name, voice + 2);
        let start =
            |voice: usize| if effect.voices[voice].is_empty() { "0".into() } else { label(voice) + "-3" };
        self.items.extend([
            Item::Comment("For MusicEffect.".into()),
            Item::Label(format!("{}_Effect", effect.name)),
            Item::Bytes(vec![effect.priority]),
            Item::Words((0..VOICES).map(start).collect()),
        ]);
        for (voice, frames) in effect.voices.iter().enumerate().filter(|(_, frames)| !frames.is_empty()) {
            self.items.extend([Item::Label(label(voice)), Item::Bytes(stages(frames, voice == VOICES - 1))]);
        }
    }
}

/// The key is the lowest note, so a phrase has the same bytes however it is transposed.
fn pack(phrase: &Phrase) -> (u8, Vec<u8>) {
    let notes = phrase
        .played()
        .filter_map(|it| if let Action::Note { note, .. } = it.action { Some(note) } else { None });
    let key = notes.min().unwrap_or_default();
    let (mut stream, mut using, mut steps) = (Vec::new(), None, 0);
    for event in phrase.played() {
        if let Action::Note { instrument, .. } = event.action
            && instrument != using
        {
            using = instrument;
            stream.extend(instrument.map(|number| USE + number as u8));
        }
        if event.steps != steps {
            steps = event.steps;
            stream.push(LENGTH + (steps - 1));
        }
        stream.push(match event.action {
            Action::Note { note, .. } => (note - key) as u8,
            Action::Strike(drum) => STRIKE + drum as u8,
            Action::Hold => HOLD,
        });
    }
    stream.push(END);
    (key as u8, stream)
}

fn envelope(instrument: &Instrument) -> Vec<u8> {
    let frames = instrument.frames.iter().flat_map(|shape| {
        let pitch =
            if instrument.is_drum { noise_control(shape.pitch as u16) as u8 } else { shape.pitch as u8 };
        [(-shape.bend << 4) as u8 | (LOUDEST - shape.volume), pitch]
    });
    let back = 2 * (instrument.frames.len() - instrument.again) + 1;
    frames.chain([AGAIN, (back as u8).wrapping_neg()]).collect()
}

fn stages(frames: &[Sound], is_noise: bool) -> Vec<u8> {
    let runs = frames.chunk_by(PartialEq::eq).flat_map(|run| run.chunks(LONGEST_STAGE));
    let stages = runs.flat_map(|run| {
        let Sound { period, volume } = run[0];
        let (first, second) =
            if is_noise { (noise_control(period), period) } else { (period & 15, period >> 4) };
        [(run.len() << 4) as u8 | first as u8, second as u8, ay_volume(volume) << 4 | (LOUDEST - volume)]
    });
    stages.chain([0]).collect()
}

impl Display for Include<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        heading(out, "music")?;
        if self.score.has_player {
            writeln!(
                out,
                "\nMUSIC_CYCLES    equ {WORST_CYCLES}\n\n{}\n; From A2 to C8.\nMusicPeriods:",
                PLAYER.join("\n")
            )?;
            words(out, (0..NOTES).map(|note| period(note.into()).to_string()))?;
        }
        self.items.iter().try_for_each(|item| match item {
            Item::Comment(text) => writeln!(out, "\n; {text}"),
            Item::Label(label) => writeln!(out, "{label}:"),
            Item::Bytes(all) => bytes(out, all, 18),
            Item::Words(all) => words(out, all.iter().cloned()),
        })
    }
}
