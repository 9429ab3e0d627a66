//! Reads a score.
//!
//! ```text
//! instrument Pluck volume 14..8 loop 8
//! drum Hat volume 9..0:4 noise high
//! pattern Riff c4:2 e4 g4 e4
//! tune Title tempo 150
//! loop
//! 1: Pluck Riff*2 Riff+5 c5:8
//! drums: Hat:4*8
//! effect Shot priority 1
//! 3: c7..c5:8@12..4
//! ```

use super::phrases::{Library, Line};
use super::{Effect, Instrument, Score, Shape, TICKS_A_SECOND, TRACKS, Track, Tune, VOICES, sounds};
use crate::Mistake;
use crate::statements::{Names, Words, label, read_lines, unknown, unless_mistaken};

const KEYWORDS: [&str; 13] = [
    "instrument",
    "drum",
    "pattern",
    "tune",
    "loop",
    "effect",
    "name",
    "player",
    "1:",
    "2:",
    "3:",
    "drums:",
    "noise:",
];
/// With silence, as many as the stream has codes for.
const MOST_INSTRUMENTS: usize = 61;
/// Of a tune, so that padding its silent tracks is little work.
const MOST_STEPS: usize = 1 << 15;

/// Gives the score, or every mistake.
pub fn parse(text: &str) -> Result<Score, Vec<Mistake>> {
    let mut reader = Reader { name: "Score".into(), has_player: true, ..Reader::default() };
    let silence = Instrument { name: "r".into(), is_drum: true, frames: vec![Shape::default()], again: 0 };
    reader.library.instruments.push(silence);
    let mut mistakes = read_lines(text, |line, statement| {
        let result = reader.read(line, Words(statement));
        reader.is_spoilt |= result.is_err();
        result
    });
    reader.close();
    let Reader { name, has_player, library, tunes, effects, late, .. } = reader;
    mistakes.extend(late);
    if mistakes.is_empty() && tunes.is_empty() && effects.is_empty() {
        mistakes.push(Mistake {
            line: 1,
            message: "there is nothing to play; add a `tune` or an `effect`".into(),
        });
    }
    unless_mistaken(Score { name, has_player, instruments: library.instruments, tunes, effects }, mistakes)
}

/// What the next lines add to.
#[derive(Default)]
enum Open {
    #[default]
    Nothing,
    /// Its first line had a mistake, so the others are passed over.
    Refused,
    Pattern(String, Line),
    Tune(Box<Draft>),
    Effect(Effect),
}

#[derive(Default)]
struct Draft {
    name: String,
    tempo: u8,
    lines: [Line; TRACKS],
    /// The steps before `loop`, and each track's phrases before it.
    intro: Option<(usize, [usize; TRACKS])>,
    /// The track that a line starting with `|` goes on with.
    latest: Option<usize>,
}

#[derive(Default)]
struct Reader {
    name: String,
    has_player: bool,
    names: Names,
    library: Library,
    tunes: Vec<Tune>,
    effects: Vec<Effect>,
    open: Open,
    opened_on: u32,
    /// Whether a line has been refused, so that lengths mean nothing.
    is_spoilt: bool,
    /// Mistakes that show only when a tune or an effect ends.
    late: Vec<Mistake>,
}

impl Reader {
    fn read(&mut self, line: u32, mut words: Words) -> Result<(), String> {
        let keyword = words.next().unwrap_or_default();
        if matches!(keyword, "|" | "loop") || keyword.ends_with(':') {
            return self.add(keyword, words);
        }
        self.close();
        (self.open, self.opened_on) = (Open::Refused, line);
        self.open = match keyword {
            "name" => {
                self.name = label(words.after(keyword)?)?;
                words.end().map(|()| Open::Nothing)?
            }
            "player" => {
                self.has_player = match words.after(keyword)? {
                    "on" => true,
                    "off" => false,
                    other => return Err(unknown(other, "a choice", &["on", "off"])),
                };
                words.end().map(|()| Open::Nothing)?
            }
            "instrument" | "drum" => self.instrument(keyword, words).map(|()| Open::Nothing)?,
            "pattern" => {
                self.open = Open::Pattern(self.name_among_notes(words.after(keyword)?)?, Line::default());
                return self.add("|", words);
            }
            "tune" => {
                let name = self.names.claim(words.after(keyword)?)?;
                Open::Tune(Box::new(Draft { name, tempo: tempo(words)?, ..Draft::default() }))
            }
            "effect" => {
                let name = self.names.claim(words.after(keyword)?)?;
                let priority = match words.next() {
                    None => 1,
                    Some("priority") => words.number_after("priority", 1..=255)? as u8,
                    Some(other) => return Err(unknown(other, "an option", &["priority"])),
                };
                words.end().map(|()| Open::Effect(Effect { name, priority, voices: Default::default() }))?
            }
            _ => return Err(unknown(keyword, "a keyword", &KEYWORDS)),
        };
        Ok(())
    }

    fn name_among_notes(&mut self, word: &str) -> Result<String, String> {
        if word == "r" || sounds::note(word).is_some() {
            return Err(format!("`{word}` is a note or a rest, so it cannot be a name"));
        }
        self.names.claim(word)
    }

    fn instrument(&mut self, keyword: &str, mut words: Words) -> Result<(), String> {
        let (name, is_drum) = (self.name_among_notes(words.after(keyword)?)?, keyword == "drum");
        if self.library.instruments.len() > MOST_INSTRUMENTS {
            return Err(format!("a file has at most {MOST_INSTRUMENTS} instruments and drums"));
        }
        // A plain one stands in for one that is refused, so that its uses are not mistakes too.
        let read = sounds::instrument(name.clone(), is_drum, words);
        self.library
            .instruments
            .push(read.clone().or_else(|_| sounds::instrument(name, is_drum, Words("")))?);
        read.map(drop)
    }

    fn add(&mut self, keyword: &str, mut words: Words) -> Result<(), String> {
        let among = |known: &[&str], what| {
            known.iter().position(|it| *it == keyword).ok_or_else(|| unknown(keyword, what, known))
        };
        match &mut self.open {
            Open::Refused => Ok(()),
            Open::Pattern(_, line) if keyword == "|" => line.extend(words, &mut self.library),
            Open::Tune(draft) if keyword == "loop" => {
                if draft.intro.is_some() {
                    return Err("a tune has one `loop`".into());
                }
                let steps = draft.level();
                draft.intro =
                    Some((*steps.as_ref().unwrap_or(&0), draft.lines.each_ref().map(|it| it.phrases.len())));
                steps.map(drop).or_else(|cause| if self.is_spoilt { Ok(()) } else { Err(cause) })?;
                words.end()
            }
            Open::Tune(draft) => {
                let latest = draft.latest.filter(|_| keyword == "|");
                let track = latest.map_or_else(|| among(&["1:", "2:", "3:", "drums:"], "a track"), Ok)?;
                draft.latest = Some(track);
                let read = draft.lines[track].extend(words, &mut self.library);
                read.and(draft.lines[track].check(track == TRACKS - 1, &self.library))
            }
            Open::Effect(effect) => {
                let voice = among(&["2:", "3:", "noise:"], "a voice of an effect")?;
                sounds::extend_voice(&mut effect.voices[voice], voice == VOICES - 1, words)
            }
            _ => Err("this line belongs in a `tune` or an `effect`".into()),
        }
    }

    fn close(&mut self) {
        let result = match std::mem::take(&mut self.open) {
            Open::Nothing | Open::Refused => Ok(()),
            Open::Pattern(name, mut line) => {
                line.close_phrase();
                self.library.patterns.insert(name, line.phrases);
                Ok(())
            }
            Open::Tune(draft) => draft.finish().map(|tune| self.tunes.push(tune)),
            Open::Effect(effect) if effect.voices.iter().all(Vec::is_empty) => {
                Err(format!("`{}` has no sound; add a line such as `3: c6:4`", effect.name))
            }
            Open::Effect(effect) => {
                self.effects.push(effect);
                Ok(())
            }
        };
        let message = result.err().filter(|_| !self.is_spoilt);
        self.late.extend(message.map(|message| Mistake { line: self.opened_on, message }));
    }
}

impl Draft {
    /// Ends the part before or after `loop`, in which a track is silent or as long as the others. Gives the steps.
    fn level(&mut self) -> Result<usize, String> {
        let before = self.intro.map_or(0, |(steps, _)| steps);
        let lengths = self.lines.each_ref().map(|line| line.steps().saturating_sub(before));
        let longest = lengths.into_iter().max().unwrap_or_default();
        if longest > MOST_STEPS {
            return Err(format!("`{}` is over the limit of {MOST_STEPS} steps", self.name));
        }
        if lengths.iter().any(|steps| ![0, longest].contains(steps)) {
            let [one, two, three, drums] = lengths;
            let name = &self.name;
            return Err(format!(
                "the tracks of `{name}` differ in steps: 1 has {one}, 2 has {two}, 3 has {three}, and the drums {drums}"
            ));
        }
        for (line, steps) in self.lines.iter_mut().zip(lengths) {
            line.rest(longest - steps);
            line.close_phrase();
        }
        Ok(longest)
    }

    fn finish(mut self) -> Result<Tune, String> {
        if self.level()? == 0 {
            return Err(format!(
                "`{}` has no notes{}",
                self.name,
                if self.intro.is_some() { " after `loop`" } else { "" }
            ));
        }
        let tracks = std::array::from_fn(|track| Track {
            phrases: std::mem::take(&mut self.lines[track].phrases),
            again: self.intro.map(|(_, phrases)| phrases[track]),
        });
        Ok(Tune { name: self.name, tempo: self.tempo, tracks })
    }
}

/// The ticks in a step.
fn tempo(mut words: Words) -> Result<u8, String> {
    let (mut beats, mut steps) = (120, 4);
    while let Some(word) = words.next() {
        match word {
            "tempo" => beats = words.number_after(word, 1..=999)?,
            "beat" => steps = words.number_after(word, 1..=48)?,
            _ => return Err(unknown(word, "an option", &["tempo", "beat"])),
        }
    }
    let ticks = (60 * TICKS_A_SECOND + beats * steps / 2) / (beats * steps);
    // The player takes at most a step a frame.
    u8::try_from(ticks).ok().filter(|_| ticks >= TICKS_A_SECOND / 50).ok_or_else(|| {
        format!("that is {} steps a minute, and the player takes from 71 to 3272", beats * steps)
    })
}
