//! Included files. Each is asked for once, however many passes there are.

use std::rc::Rc;

use super::hashed::HashMap;
use super::reading::Budget;
use crate::{Sources, Span, limits};

const BUILT_IN_FOLDER: &str = "<built-in>/";

pub struct Found {
    /// As shown in messages. It is passed back as `from` for the files that this one includes.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Found {
    pub(crate) fn is_built_in(&self) -> bool {
        self.name.starts_with(BUILT_IN_FOLDER)
    }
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
/// As [`Files::find`] gives it.
type Answer = Result<Option<Rc<Found>>, String>;
/// Names and texts that stand in for files that are not found.
type Headers = &'static [(&'static str, &'static str)];

pub(crate) struct Library<'a> {
    finder: &'a mut dyn Files,
    headers: Headers,
    pub(crate) folders: Vec<String>,
    answers: HashMap<Request, Answer>,
    /// By the name that a file was found under, so that many requests share one copy.
    contents: HashMap<String, Rc<Found>>,
    texts: HashMap<String, Span>,
}

impl<'a> Library<'a> {
    pub(crate) fn new(finder: &'a mut dyn Files, headers: Headers) -> Self {
        Self {
            finder,
            headers,
            folders: Vec::new(),
            answers: HashMap::default(),
            contents: HashMap::default(),
            texts: HashMap::default(),
        }
    }

    /// The outer error names a limit that was passed.
    pub(crate) fn find(
        &mut self,
        name: &str,
        from: Span,
        sources: &Sources,
        budget: &mut Budget,
    ) -> Result<Answer, String> {
        let request = (name.to_owned(), from.file, self.folders.len());
        if let Some(answer) = self.answers.get(&request) {
            return Ok(answer.clone());
        }
        if self.answers.len() == limits::INCLUDED_FILES {
            return Err(format!("the source includes more than {} files", limits::INCLUDED_FILES));
        }
        let mut size = 0;
        let answer = self.finder.find(name, sources.name(from), &self.folders).map(|found| {
            let found = found.or_else(|| built_in(self.headers, name))?;
            size = found.bytes.len();
            Some(Rc::clone(self.contents.entry(found.name.clone()).or_insert_with(|| Rc::new(found))))
        });
        self.answers.insert(request, answer.clone());
        budget.charge(size)?;
        Ok(answer)
    }

    /// The file as one of the sources.
    pub(crate) fn source(&mut self, found: &Found, sources: &mut Sources) -> Span {
        let add = || sources.add(&found.name, &self.finder.text(&found.bytes));
        *self.texts.entry(found.name.clone()).or_insert_with(add)
    }
}

fn built_in(headers: Headers, name: &str) -> Option<Found> {
    let file_name = name.rsplit(['/', '\\']).next()?;
    let (name, text) = headers.iter().find(|(known, _)| known.eq_ignore_ascii_case(file_name))?;
    Some(Found { name: format!("{BUILT_IN_FOLDER}{name}"), bytes: text.as_bytes().to_vec() })
}
