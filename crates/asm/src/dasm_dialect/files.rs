//! `INCLUDE`, `INCBIN` and `INCDIR`.

use std::rc::Rc;

use super::lines::{Lines, is_space};
use super::{Abandon, Assembler, Step, brief};
use crate::common::includes::Found;
use crate::{Span, limits};

/// Our own headers, by name. They stand in when the user's are not found.
pub const HEADERS: &[(&str, &str)] = &[
    ("vcs.h", include_str!("headers/vcs.h")),
    ("macro.h", include_str!("headers/macro.h")),
    ("atari.h", include_str!("headers/atari.h")),
];

/// A file's name needs no quotes, and whatever follows the closing one is not part of it.
fn unquoted(operand: &str) -> (&str, &str) {
    match operand.strip_prefix('"') {
        Some(rest) => rest.split_once('"').unwrap_or((rest, "")),
        None => (operand, ""),
    }
}

impl Assembler<'_> {
    pub(super) fn run_file(&mut self, file: Span) -> Step {
        let cut = || Rc::new(Lines::new(file, self.sources.text(file)));
        let lines = Rc::clone(self.lines.entry(file).or_insert_with(cut));
        self.charge(lines.flaws.len())?;
        lines.flaws.iter().for_each(|flaw| self.report(flaw.clone()));
        match self.run_lines(&lines, 0..lines.all.len(), None) {
            Err(Abandon::Everything) => Err(Abandon::Everything),
            _ => Ok(()),
        }
    }

    pub(super) fn include(&mut self, operand: &str) -> Step {
        // The name may be a symbol that holds it.
        let held = self.symbols.text_of(operand, self.pass.scope);
        let found = self.find(held.as_deref().unwrap_or(operand))?;
        let file = self.library.source(&found, self.sources);
        let is_listed_here = self.pass.output.is_listed_here;
        self.pass.output.is_listed_here &= !found.is_built_in();
        let outcome = self.run_file(file);
        self.pass.output.is_listed_here = is_listed_here;
        outcome
    }

    pub(super) fn include_binary(&mut self, operand: &str) -> Step {
        let found = self.find(operand)?;
        self.emit_data(&found.bytes);
        Ok(())
    }

    pub(super) fn include_folder(&mut self, operand: &str) -> Step {
        let (folder, _) = unquoted(operand);
        if !self.library.folders.iter().any(|known| known == folder) {
            if self.library.folders.len() == limits::INCLUDE_FOLDERS {
                return self.give_up(format!("INCDIR names more than {} folders", limits::INCLUDE_FOLDERS));
            }
            self.library.folders.push(folder.into());
        }
        Ok(())
    }

    fn find(&mut self, operand: &str) -> Step<Rc<Found>> {
        let (name, rest) = unquoted(operand);
        if name.is_empty() {
            return self.fail(self.error("syntax", operand, "expected the name of a file"));
        }
        if !rest.bytes().all(is_space) {
            self.warn("ignored", rest, "what follows the file's name is ignored");
        }
        let answer = self.library.find(name, self.cursor.span, self.sources, &mut self.budget);
        let answer = answer.or_else(|limit| self.give_up(limit))?;
        match answer {
            Ok(Some(found)) => Ok(found),
            Ok(None) => {
                let error = self.error("no-file", operand, format!("there is no file `{}`", brief(name)));
                self.fail(error.help("it is looked for beside this file, in each INCDIR, and then on `-I`"))
            }
            Err(message) => self.fail(self.error("no-file", operand, message)),
        }
    }
}
