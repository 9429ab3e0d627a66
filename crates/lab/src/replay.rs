//! Replays: text that says what was held in each frame.

use std::collections::BTreeMap;
use std::path::Path;

use beamrace_machine::{Controls, Description, did_you_mean};

use crate::machines::Identity;
use crate::manifest::Written;
use crate::{Error, Program, Result, files};

pub(crate) const MAGIC: &str = "beamrace-replay";
const VERSION: &str = "1";
const KEYWORDS: [&str; 8] = ["machine", "program", "seed", "set", "frames", "pause", "assert", "poke"];

/// A change to memory just before a frame, as tests make them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Poke {
    pub(crate) frame: u64,
    pub(crate) address: u32,
    pub(crate) value: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Replay {
    pub(crate) seed: Option<u64>,
    pub(crate) program_hash: Option<u32>,
    pub(crate) settings: BTreeMap<String, Written>,
    frames: Option<u64>,
    /// The frame after which the window stops, for a look at it.
    pub(crate) pause: Option<u64>,
    /// What must be true at the end of every frame, in a run under the rules.
    pub(crate) assertions: Vec<Written>,
    /// In rising order of frame.
    changes: Vec<(u64, Controls)>,
    pokes: Vec<Poke>,
    /// To be checked once the size of memory is known.
    pub(crate) highest_poke: Option<Written<u32>>,
}

impl Replay {
    pub fn load(path: &Path, machine: &Description) -> Result<Self> {
        let (file, bytes) = (path.to_string_lossy(), files::read_within(path, files::REPLAY_LIMIT)?);
        let text = files::text(&bytes);
        Self::parse(&file, &text, machine).map_err(|refusal| {
            if text.contains(MAGIC) {
                refusal
            } else {
                Identity::of(&bytes).explain(refusal, &file, "a replay")
            }
        })
    }

    pub fn parse(file: &str, text: &str, machine: &Description) -> Result<Self> {
        let lines = text.lines().map(without_comment);
        let mut lines = lines.zip(1_u32..).filter(|(line, _)| !line.is_empty());
        let (first, number) = lines.next().unwrap_or(("", 1));
        let refuse = |cause: String| Err(Error::at(format!("{file}:{number}"), cause));
        match split_word(first) {
            (MAGIC, VERSION) => {}
            (start, "") if !text.is_empty() && text == start && MAGIC.starts_with(start) => {
                return refuse("the replay is cut off in its first line".into());
            }
            (MAGIC, other) => {
                return refuse(format!("this beamrace reads replays of version {VERSION}, not `{other}`"));
            }
            _ => return refuse(format!("this is not a replay, which starts with `{MAGIC} {VERSION}`")),
        }
        let mut replay = Self::default();
        for (line, number) in lines {
            let place = || format!("{file}:{number}");
            let refusal = |cause| files::line_error(file, text, number as usize, cause);
            replay.read_line(line, place, machine).map_err(refusal)?;
        }
        replay.pokes.sort_by_key(|poke| poke.frame);
        Ok(replay)
    }

    fn read_line(
        &mut self,
        line: &str,
        place: impl Fn() -> String,
        machine: &Description,
    ) -> Result<(), String> {
        let (word, rest) = split_word(line);
        match word {
            "machine" if rest == machine.name => {}
            "machine" => {
                return Err(format!(
                    "this replay is for `{rest}`, but the program is for `{}`",
                    machine.name
                ));
            }
            "program" => {
                let hash =
                    u32::from_str_radix(rest, 16).map_err(|_| "`program` takes eight hexadecimal digits")?;
                self.program_hash = Some(hash);
            }
            "seed" => self.seed = Some(number(rest)?),
            "frames" => self.frames = Some(number(rest)?),
            "pause" => self.pause = Some(number(rest)?),
            "assert" => self.assertions.push(Written::new(rest.into(), place())),
            "set" => {
                let (name, value) = split_word(rest);
                self.settings.insert(name.into(), Written::new(value.into(), place()));
            }
            "poke" => {
                let [frame, address, value] = rest.split_whitespace().collect::<Vec<_>>()[..] else {
                    return Err("`poke` takes a frame, an address and a value".into());
                };
                let poke = Poke { frame: number(frame)?, address: number(address)?, value: number(value)? };
                if poke.value > machine.word_mask() {
                    return Err(format!("{value} does not fit in {} bits", machine.word_bits));
                }
                if self.highest_poke.as_ref().is_none_or(|highest| highest.value < poke.address) {
                    self.highest_poke = Some(Written::new(poke.address, place()));
                }
                self.pokes.push(poke);
            }
            _ if word.starts_with(|first: char| first.is_ascii_alphabetic()) => {
                let known = KEYWORDS.join(", ");
                return Err(format!(
                    "a line starts with a frame or one of {known}, not `{word}`{}",
                    did_you_mean(word, KEYWORDS)
                ));
            }
            _ => {
                let frame = number(word)?;
                if let Some((last, _)) = self.changes.last().filter(|(last, _)| *last >= frame) {
                    return Err(format!("frame {frame} comes after frame {last}; frames must rise"));
                }
                self.changes
                    .push((frame, Controls::parse(rest, machine).map_err(|cause| cause.to_string())?));
            }
        }
        Ok(())
    }

    pub fn to_text(&self, machine: &Description) -> String {
        let mut lines = vec![format!("{MAGIC} {VERSION}"), format!("machine {}", machine.name)];
        lines.extend(self.program_hash.map(|hash| format!("program {hash:08x}")));
        lines.extend(self.seed.map(|seed| format!("seed {seed}")));
        lines.extend(self.settings.iter().map(|(name, written)| format!("set {name} {}", written.value)));
        lines.extend(self.frames.map(|frames| format!("frames {frames}")));
        lines.extend(self.pause.map(|frame| format!("pause {frame}")));
        lines.extend(
            self.assertions.iter().map(|it| format!("assert {}", it.value.replace(['\r', '\n'], " "))),
        );
        lines.extend(
            self.pokes.iter().map(|poke| format!("poke {} {} {}", poke.frame, poke.address, poke.value)),
        );
        lines.extend(
            self.changes.iter().map(|(frame, held)| format!("{frame} {}", held.names(machine).join(" "))),
        );
        lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
    }

    /// How many frames it says that it has, or else enough for its last line to act.
    pub fn length(&self) -> u64 {
        let last_lines =
            self.changes.last().map(|change| change.0).max(self.pokes.last().map(|poke| poke.frame));
        self.frames.unwrap_or(last_lines.map_or(0, |frame| frame.saturating_add(1)))
    }

    /// How many frames the window is to run before it stops to show the last of them.
    pub fn pause(&self) -> Option<u64> {
        self.pause
    }

    /// What is held in the frame that starts when this many have been run.
    pub fn controls_at(&self, frame: u64) -> Controls {
        self.changes[..self.changes.partition_point(|change| change.0 <= frame)]
            .last()
            .map(|change| change.1)
            .unwrap_or_default()
    }

    /// Keeps only what sets the machine up.
    pub fn forget_inputs(&mut self) {
        (self.frames, self.pause, self.changes, self.pokes) = (None, None, Vec::new(), Vec::new());
    }

    /// Whether it says that it was recorded with some other program.
    pub fn is_foreign_to(&self, program: &Program) -> bool {
        self.program_hash.is_some_and(|hash| hash != program.hash())
    }

    pub(crate) fn pokes_at(&self, frame: u64) -> impl Iterator<Item = &Poke> {
        let first = self.pokes.partition_point(|poke| poke.frame < frame);
        self.pokes[first..].iter().take_while(move |poke| poke.frame == frame)
    }

    /// Makes this the last frame.
    pub(crate) fn record(&mut self, frame: u64, controls: Controls) {
        self.end_at(frame);
        if self.controls_at(frame) != controls {
            self.changes.push((frame, controls));
        }
        self.frames = Some(frame + 1);
    }

    /// Makes these the inputs of all its frames. The pokes among those frames stay.
    pub(crate) fn replace_inputs(&mut self, inputs: impl Iterator<Item = Controls>) {
        let pokes = std::mem::take(&mut self.pokes);
        self.end_at(0);
        inputs.zip(0..).for_each(|(controls, frame)| self.record(frame, controls));
        self.pokes = pokes;
        self.end_at(self.length());
    }

    /// Takes another's inputs, and keeps what sets the machine up.
    pub(crate) fn adopt_inputs(&mut self, other: &Self) {
        (self.frames, self.pause) = (other.frames, other.pause);
        (self.changes, self.pokes) = (other.changes.clone(), other.pokes.clone());
    }

    /// Adds these to what is held in each of its frames, and settles how many those are.
    pub(crate) fn hold_throughout(&mut self, held: &Controls) {
        let frames = self.length();
        if *held != Controls::default() && self.changes.first().is_none_or(|change| change.0 > 0) {
            self.changes.insert(0, (0, *held));
        }
        self.changes.iter_mut().for_each(|change| change.1 = change.1.union(held));
        self.end_at(frames);
    }

    /// An earlier poke to the same address before the same frame is dropped.
    pub(crate) fn record_poke(&mut self, poke: Poke) {
        let [first, end] = [0, 1].map(|later| self.pokes.partition_point(|it| it.frame < poke.frame + later));
        match self.pokes[first..end].iter_mut().find(|earlier| earlier.address == poke.address) {
            Some(earlier) => *earlier = poke,
            None => self.pokes.insert(end, poke),
        }
    }

    pub(crate) fn end_at(&mut self, frames: u64) {
        self.changes.truncate(self.changes.partition_point(|change| change.0 < frames));
        self.pokes.truncate(self.pokes.partition_point(|poke| poke.frame <= frames));
        (self.frames, self.pause) = (Some(frames), self.pause.filter(|&pause| pause <= frames));
    }
}

/// An expression may hold a `#`, so an assertion takes all of its line.
fn without_comment(line: &str) -> &str {
    let line = line.trim();
    if split_word(line).0 == "assert" { line } else { line.split('#').next().unwrap_or_default().trim() }
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

fn number<T: std::str::FromStr>(text: &str) -> Result<T, String> {
    text.parse().map_err(|_| format!("`{text}` is not a whole decimal number in range"))
}
