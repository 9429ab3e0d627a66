//! What a hunt has caught. Each replay is written at once, so that nothing is lost however the hunt ends.

use std::path::{Path, PathBuf};

use beamrace_lab::{Catch, Finding, Hunt, Program, Project, Replay, Result, files};
use beamrace_machine::Description;

use super::Arguments;
use crate::arguments::Input;

pub(super) struct Bag<'a> {
    machine: &'static Description,
    /// Where the chief replay goes. The others' names are made from it.
    out: PathBuf,
    /// The replay that the hunt starts from must outlive it.
    input: &'a Input,
    has_goal: bool,
    catches: Vec<(Catch, PathBuf)>,
}

impl<'a> Bag<'a> {
    pub(super) fn new(project: &Project, program: &Program, arguments: &'a Arguments) -> Result<Self> {
        let usual = project.build_folder().join("hunt").join(format!("{}.replay", project.name()));
        let input = &arguments.input;
        let out = arguments.out.clone().unwrap_or_else(|| spared(usual, input));
        input.guard(&out)?;
        project.guard_inputs(&out)?;
        files::check_writable(&out)?;
        let (machine, has_goal) = (program.description(), arguments.reach.is_some());
        Ok(Self { machine, out, input, has_goal, catches: Vec::new() })
    }

    fn write(&self, path: &Path, replay: &Replay) -> Result<()> {
        files::write(path, replay.to_text(self.machine))
    }

    pub(super) fn add(&mut self, catch: Catch) -> Result<()> {
        let is_chief = if self.has_goal { catch.reaches_goal } else { self.is_empty() };
        let number = (self.catches.len() + 1).to_string();
        let path = if is_chief { self.out.clone() } else { spared(tagged(&self.out, &number), self.input) };
        self.write(&path, &catch.replay)?;
        self.catches.push((catch, path));
        Ok(())
    }

    /// Gives the length and the path of the tightest frame's replay, if the hunt caught nothing.
    pub(super) fn finish(&mut self, hunt: &Hunt) -> Result<Option<(u64, PathBuf)>> {
        if let Some((first, _)) = self.catches.first().filter(|_| self.has_goal && self.goal().is_none()) {
            self.write(&self.out, &first.replay)?;
            self.catches[0].1.clone_from(&self.out);
        }
        let Some(replay) = hunt.tightest_replay().filter(|_| self.is_empty()) else { return Ok(None) };
        let path = spared(tagged(&self.out, "tightest"), self.input);
        self.write(&path, &replay).map(|()| Some((replay.length(), path)))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.catches.is_empty()
    }

    /// Each with the path of its replay.
    pub(super) fn findings(&self) -> impl Iterator<Item = (&Finding, &Path)> {
        self.catches.iter().flat_map(|(catch, path)| catch.findings.iter().map(|it| (it, path.as_path())))
    }

    /// The frame in which the goal is reached, and the path of its replay.
    pub(super) fn goal(&self) -> Option<(u64, &Path)> {
        let (catch, path) = self.catches.iter().find(|(catch, _)| catch.reaches_goal)?;
        Some((catch.replay.length(), path))
    }
}

/// `slip.replay` becomes `slip-2.replay`.
fn tagged(path: &Path, tag: &str) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{tag}.replay"));
    path.with_file_name(name)
}

fn spared(path: PathBuf, input: &Input) -> PathBuf {
    if input.is_from(&path) { tagged(&path, "further") } else { path }
}
