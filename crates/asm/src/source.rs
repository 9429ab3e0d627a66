//! Source files, and places in them.

use std::ops::Range;

use crate::Place;

/// A stretch of one source file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub(crate) file: u32,
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub(crate) fn len(self) -> usize {
        self.range().len()
    }
}

#[derive(Clone, Debug)]
struct File {
    name: String,
    text: String,
    line_starts: Vec<u32>,
}

/// The texts that one program is assembled from.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<File>,
}

impl Sources {
    /// Adds a file, and gives the span of all of it. Every kind of line ending becomes a newline.
    pub fn add(&mut self, name: &str, text: &str) -> Span {
        let text =
            if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into() };
        let line_starts =
            [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at as u32 + 1)).collect();
        let span = Span { file: self.files.len() as u32, start: 0, end: text.len() as u32 };
        self.files.push(File { name: name.into(), text, line_starts });
        span
    }

    pub fn text(&self, span: Span) -> &str {
        &self.file(span).text[span.range()]
    }

    /// The file and line on which a span starts.
    pub fn place(&self, span: Span) -> Place {
        Place { file: self.name(span).into(), line: self.line_number(span) }
    }

    /// The text of a line, if its file is one of these.
    pub fn line_at(&self, place: &Place) -> Option<&str> {
        self.file_text(&place.file)?.lines().nth(place.line.checked_sub(1)? as usize)
    }

    pub fn file_text(&self, name: &str) -> Option<&str> {
        self.files.iter().find(|file| file.name == name).map(|file| file.text.as_str())
    }

    pub(crate) fn name(&self, span: Span) -> &str {
        &self.file(span).name
    }

    pub(crate) fn line_number(&self, span: Span) -> u32 {
        self.file(span).line_starts.partition_point(|&start| start <= span.start) as u32
    }

    /// The whole line on which a span starts, without its newline.
    pub(crate) fn line(&self, span: Span) -> Span {
        let (file, number) = (self.file(span), self.line_number(span) as usize);
        let end = file.line_starts.get(number).map_or(file.text.len() as u32, |next| next - 1);
        Span { file: span.file, start: file.line_starts[number - 1], end }
    }

    /// Each line of the file that a span is in.
    pub(crate) fn lines(&self, span: Span) -> impl Iterator<Item = Span> {
        let file = self.file(span);
        let starts = file.line_starts.iter().filter(|&&start| (start as usize) < file.text.len());
        starts.map(move |&start| self.line(Span { file: span.file, start, end: start }))
    }

    fn file(&self, span: Span) -> &File {
        &self.files[span.file as usize]
    }
}
