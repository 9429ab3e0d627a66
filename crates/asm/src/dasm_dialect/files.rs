//! `INCLUDE`, `INCBIN` and `INCDIR`. Each file is asked for once, however many passes there are.

use std::collections::HashMap;
use std::rc::Rc;

use super::lines::{Lines, is_space};
use super::{Abandon, Assembler, Step, brief};
use crate::{Span, limits};

/// Our own headers, by name. They stand in when the user's are not found.
pub const HEADERS: &[(&str, &str)] = &[
    ("vcs.h", include_str!("headers/vcs.h")),
    ("macro.h", include_str!("headers/macro.h")),
    ("atari.h", include_str!("headers/atari.h")),
];

const BUILT_IN_FOLDER: &str = "<built-in>/";

pub struct Found {
    /// As shown in messages. It is passed back as `from` for the files that this one includes.
    pub name: String,
    pub bytes: Vec<u8>,
}

/// Where included files come from.
pub trait Files {
    /// Looks for `name` beside the file `from`, then in `folders` (from `INCDIR`), then on the user's include
    /// path. `Ok(None)` if it is not there; an error if it is there but unreadable or over the limit.
    fn find(&mut self, name: &str, from: &str, folders: &[String]) -> Result<Option<Found>, String>;

    /// Bytes of a source file as text.
    fn text(&self, bytes: &[u8]) -> String;
}

/// Finds nothing.
pub struct NoFiles;

impl Files for NoFiles {
    fn find(&mut self, _: &str, _: &str, _: &[String]) -> Result<Option<Found>, String> {
        Ok(None)
    }

    fn text(&self, bytes: &[u8]) -> String {
        String::from_utf8_lossy(bytes).into_owned()
    }
}

/// A name, the file that asks for it, and how many folders there were to look in.
type Request = (String, u32, usize);

pub(super) struct Library<'a> {
    finder: &'a mut dyn Files,
    folders: Vec<String>,
    answers: HashMap<Request, Result<Option<Rc<Found>>, String>>,
    /// By the name that a file was found under, so that many requests share one copy.
    contents: HashMap<String, Rc<Found>>,
    texts: HashMap<String, Span>,
    lines: HashMap<Span, Rc<Lines>>,
}

impl<'a> Library<'a> {
    pub(super) fn new(finder: &'a mut dyn Files) -> Self {
        Self {
            finder,
            folders: Vec::new(),
            answers: HashMap::new(),
            contents: HashMap::new(),
            texts: HashMap::new(),
            lines: HashMap::new(),
        }
    }
}

fn built_in(name: &str) -> Option<Found> {
    let file_name = name.rsplit(['/', '\\']).next()?;
    let (name, text) = HEADERS.iter().find(|(known, _)| known.eq_ignore_ascii_case(file_name))?;
    Some(Found { name: format!("{BUILT_IN_FOLDER}{name}"), bytes: text.as_bytes().to_vec() })
}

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
        let lines = Rc::clone(self.library.lines.entry(file).or_insert_with(cut));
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
        let Library { finder, texts, .. } = &mut self.library;
        let add = || self.sources.add(&found.name, &finder.text(&found.bytes));
        let file = *texts.entry(found.name.clone()).or_insert_with(add);
        let is_listed_here = self.pass.output.is_listed_here;
        self.pass.output.is_listed_here &= !found.name.starts_with(BUILT_IN_FOLDER);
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
        let request = (name.to_owned(), self.cursor.span.file, self.library.folders.len());
        let answer = match self.library.answers.get(&request) {
            Some(answer) => answer.clone(),
            None => self.ask_for(request)?,
        };
        match answer {
            Ok(Some(found)) => Ok(found),
            Ok(None) => {
                let error = self.error("no-file", operand, format!("there is no file `{}`", brief(name)));
                self.fail(error.help("it is looked for beside this file, in each INCDIR, and then on `-I`"))
            }
            Err(message) => self.fail(self.error("no-file", operand, message)),
        }
    }

    fn ask_for(&mut self, request: Request) -> Step<Result<Option<Rc<Found>>, String>> {
        if self.library.answers.len() == limits::INCLUDED_FILES {
            return self.give_up(format!("the source includes more than {} files", limits::INCLUDED_FILES));
        }
        let Library { finder, folders, contents, answers, .. } = &mut self.library;
        let mut size = 0;
        let answer = finder.find(&request.0, self.sources.name(self.cursor.span), folders).map(|found| {
            let found = found.or_else(|| built_in(&request.0))?;
            size = found.bytes.len();
            Some(Rc::clone(contents.entry(found.name.clone()).or_insert_with(|| Rc::new(found))))
        });
        answers.insert(request, answer.clone());
        self.charge(size)?;
        Ok(answer)
    }
}
