//! Reads a stage file.

use std::ops::RangeInclusive;

use super::model::MOST_GENERATORS;
use super::{Kind, Plan, Stage, Waves};
use crate::Mistake;
use crate::statements::{Names, Words, number, quoted, read_lines, unknown, unless_mistaken};

const MOST_KINDS: usize = 32;
const MOST_DIFFICULTIES: usize = 4;
const MOST_STAGES: usize = 32;
const LONGEST_STAGE: i32 = 30_000;

/// Gives the stages, or all the mistakes in the order of their lines.
pub fn parse(text: &str) -> Result<Waves, Vec<Mistake>> {
    let (mut waves, mut names) = (Waves::default(), Names::default());
    let mut mistakes = read_lines(text, |line, statement| {
        let mut words = Words(statement);
        match words.next().unwrap_or_default() {
            "kind" => waves.read_kind(&mut words, &mut names),
            "difficulties" => waves.read_difficulties(&mut words, &mut names),
            "stage" => waves.read_stage(&mut words, &mut names, line),
            "on" => waves.read_plan(&mut words),
            other => Err(unknown(other, "a statement", &["kind", "difficulties", "stage", "on"])),
        }?;
        words.end()
    });
    // A plan with a mistake is missing too, and need not be reported twice.
    if mistakes.is_empty() {
        mistakes.extend(waves.stages.iter().filter_map(|stage| {
            let missing = waves.difficulties.get(stage.plans.len())?;
            Some(Mistake { line: stage.line, message: format!("`{}` has no `on {missing}`", stage.name) })
        }));
        if waves.stages.is_empty() {
            mistakes.push(Mistake { line: 1, message: "there is no `stage`".into() });
        }
    }
    unless_mistaken(waves, mistakes)
}

impl Waves {
    fn read_kind(&mut self, words: &mut Words, names: &mut Names) -> Result<(), String> {
        room(self.kinds.len(), MOST_KINDS, "kinds")?;
        let name = names.claim(words.after("kind")?)?;
        let period = range(words, "period");
        self.kinds.push(Kind { name, period: period.clone().unwrap_or(1..=1) });
        period.map(drop)
    }

    fn read_difficulties(&mut self, words: &mut Words, names: &mut Names) -> Result<(), String> {
        if !self.stages.is_empty() {
            return Err("`difficulties` must come before the stages".into());
        }
        words.try_for_each(|word| {
            room(self.difficulties.len(), MOST_DIFFICULTIES, "difficulties")?;
            self.difficulties.push(names.claim(word)?);
            Ok(())
        })
    }

    fn read_stage(&mut self, words: &mut Words, names: &mut Names, line: u32) -> Result<(), String> {
        room(self.stages.len(), MOST_STAGES, "stages")?;
        let mut stage = Stage { name: String::new(), line, length: 0, seed: 0, plans: Vec::new() };
        let mut read = || {
            stage.name = names.claim(words.after("stage")?)?;
            stage.length = number(value(words, "length")?, "`length`", 1..=LONGEST_STAGE)? as u16;
            stage.seed = number(value(words, "seed")?, "`seed`", 0..=0xFFFF)? as u16;
            if self.difficulties.is_empty() {
                Err("`difficulties` must name some first".into())
            } else {
                Ok(())
            }
        };
        let result = read();
        self.stages.push(stage);
        result
    }

    fn read_plan(&mut self, words: &mut Words) -> Result<(), String> {
        let stage = self.stages.last_mut().ok_or("`on` must follow a `stage`")?;
        let due = self.difficulties.get(stage.plans.len()).ok_or("this stage has all its difficulties")?;
        let mut plan = Plan { generators: 0, count: 1..=1, kinds: Vec::new() };
        let known: Vec<&str> = self.kinds.iter().map(|it| it.name.as_str()).collect();
        let mut read = || {
            keyword(words, due)?;
            plan.generators =
                number(value(words, "generators")?, "`generators`", 1..=MOST_GENERATORS as i32)? as usize;
            plan.count = range(words, "count")?;
            for word in [value(words, "kinds")?].into_iter().chain(&mut *words) {
                room(plan.kinds.len(), MOST_KINDS, "kinds")?;
                let kind = known.iter().position(|name| *name == word);
                plan.kinds.push(kind.ok_or_else(|| unknown(word, "a kind", &known))? as u8);
            }
            Ok(())
        };
        let result = read();
        stage.plans.push(plan);
        result
    }
}

fn room(used: usize, most: usize, what: &str) -> Result<(), String> {
    if used < most { Ok(()) } else { Err(format!("there can be only {most} {what}")) }
}

fn keyword(words: &mut Words, due: &str) -> Result<(), String> {
    match words.next() {
        Some(word) if word == due => Ok(()),
        Some(word) => Err(format!("`{due}` belongs here, not {}", quoted(word))),
        None => Err(format!("`{due}` is missing")),
    }
}

fn value<'a>(words: &mut Words<'a>, name: &str) -> Result<&'a str, String> {
    keyword(words, name)?;
    words.after(name)
}

/// `3..6`, or one number.
fn range(words: &mut Words, name: &str) -> Result<RangeInclusive<u8>, String> {
    let word = value(words, name)?;
    let (least, most) = word.split_once("..").unwrap_or((word, word));
    let least = number(least, &quoted(name), 1..=255)?;
    Ok(least as u8..=number(most, &format!("the end of `{name}`"), least..=255)? as u8)
}
