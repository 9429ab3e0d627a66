//! The report at the end of a hunt.

use std::path::{Path, PathBuf};
use std::time::Duration;

use beamrace_lab::{Coverage, Hunt, Program};
use serde_json::{Value, json};

use super::Arguments;
use super::bag::Bag;
use crate::report::{self, BAD, GOOD, count};
use crate::terminal::{quoted, say};

/// For each file. The JSON has them all.
const STRETCHES_SHOWN: usize = 12;

pub(super) struct Summary<'a> {
    pub(super) arguments: &'a Arguments,
    pub(super) program: &'a Program,
    pub(super) hunt: &'a Hunt,
    pub(super) bag: &'a Bag<'a>,
    /// The frame with the least slack, and its replay.
    pub(super) tightest: Option<(u64, PathBuf)>,
    pub(super) was_interrupted: bool,
}

impl Summary<'_> {
    /// It has no times, so that two runs of one hunt print the same.
    pub(super) fn print_json(&self) {
        let findings = self.bag.findings().map(|(finding, path)| {
            let mut object = report::finding_json(finding);
            object["replay"] = json!(path.to_string_lossy());
            object
        });
        let mut object = json!({
            "frames": self.hunt.frames(),
            "findings": findings.collect::<Value>(),
            "states": self.hunt.states(),
            "coverage": report::coverage_json(&self.hunt.coverage(), self.hunt.instructions()),
        });
        let first = self.bag.findings().next().map(|(_, path)| path);
        if let Some(path) = self.bag.goal().map(|(_, path)| path).or(first) {
            object["replay"] = json!(path.to_string_lossy());
        }
        if self.arguments.reach.is_some() {
            object["reached"] = json!(self.bag.goal().is_some());
        }
        if let Some((slack, (frame, path))) = self.hunt.tightest().zip(self.tightest.as_ref()) {
            let (limit, replay) = (slack.limit.describe(self.program), path.to_string_lossy());
            object["tightest"] =
                json!({ "slack": slack.cycles, "limit": limit, "frame": frame, "replay": replay });
        }
        if self.was_interrupted {
            object["interrupted"] = json!(true);
        }
        say!("{object}");
    }

    pub(super) fn print_text(&self, took: Duration) {
        for (finding, path) in self.bag.findings() {
            say!("{}\n   = replay: {}\n", report::finding_text(finding, self.program), path.display());
        }
        if let Some((slack, (frame, path))) = self.hunt.tightest().zip(self.tightest.as_ref()) {
            let limit = slack.limit.describe(self.program);
            say!("The tightest frame had {} cycles left before {limit}", slack.cycles);
            say!("   = replay: {}, which ends with it in frame {frame}\n", path.display());
        }
        if self.bag.is_empty() {
            self.print_coverage(&self.hunt.coverage());
        }
        match (&self.arguments.reach, self.bag.goal()) {
            (Some(goal), Some((frame, path))) => {
                say!("{GOOD}Reached{GOOD:#} `{goal}` in frame {frame}\n   = replay: {}\n", path.display());
            }
            (Some(goal), None) => say!("{BAD}Did not reach{BAD:#} `{goal}`"),
            (None, _) => {}
        }
        let cut = if self.was_interrupted { ", when it was stopped" } else { "" };
        let effort = format!("{} and {:.1} s{cut}", count(self.hunt.frames(), "frame"), took.as_secs_f64());
        match self.bag.findings().count() {
            0 => say!("{GOOD}Found no broken rule{GOOD:#} in {effort}. A longer hunt or another --seed may."),
            all if self.hunt.is_full() => {
                say!("{all} findings, which is as many as a hunt reports, in {effort}");
            }
            some => say!("{} in {effort}", count(some, "finding")),
        }
        if let Some((_, path)) = self.bag.findings().next() {
            let Arguments { target, building, .. } = self.arguments;
            let [target, path] = [target.as_path(), path].map(|path: &Path| quoted(&path.to_string_lossy()));
            say!("To debug the first: beamrace play {target}{} --input {path} --debug", building.flags());
        }
    }

    fn print_coverage(&self, coverage: &Coverage) {
        if coverage.lines() == 0 {
            let instructions = count(self.hunt.instructions(), "instruction");
            return say!(
                "{instructions} ran. With a source or a listing, the lines that did not are named.\n"
            );
        }
        let rest = if coverage.lines_reached() < coverage.lines() { " Never reached:" } else { "" };
        say!("{} of {} of code ran.{rest}", coverage.lines_reached(), count(coverage.lines(), "line"));
        for (file, stretches) in coverage.unreached() {
            let shown = stretches.iter().take(STRETCHES_SHOWN).map(|it| match it.clone().into_inner() {
                (first, last) if first == last => first.to_string(),
                (first, last) => format!("{first}-{last}"),
            });
            let hidden = stretches.len().saturating_sub(STRETCHES_SHOWN);
            let more = if hidden > 0 { format!(", and {hidden} more") } else { String::new() };
            say!("  {file}: {}{more}", shown.collect::<Vec<_>>().join(", "));
        }
        say!("");
    }
}
