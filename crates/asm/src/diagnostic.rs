//! Errors and warnings, and how they are shown.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::common::hashed::HashSet;
use crate::limits::DIAGNOSTICS_SHOWN;
use crate::{Sources, Span};

/// A longer chain of calls is shown by its two ends.
const CALLS_SHOWN: usize = 8;
/// The most of a line that is quoted on either side of a span.
const QUOTED_BYTES: u32 = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    pub severity: Severity,
    /// A stable name for this kind of mistake.
    pub code: &'static str,
    pub message: String,
    pub span: Span,
    pub help: Option<String>,
    /// Other places that bear on it.
    pub related: Vec<(Span, String)>,
    /// The macro calls that led here, innermost first. Each span is the macro's name.
    pub calls: Vec<Span>,
}

impl Diagnostic {
    pub(crate) fn error(code: &'static str, span: Span, message: impl Into<String>) -> Self {
        let message = message.into();
        Self {
            severity: Severity::Error,
            code,
            message,
            span,
            help: None,
            related: Vec::new(),
            calls: Vec::new(),
        }
    }

    pub(crate) fn warning(code: &'static str, span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, span, message) }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub(crate) fn suggest(self, name: Option<impl AsRef<str>>) -> Self {
        Self { help: name.map(|name| format!("did you mean `{}`?", name.as_ref())).or(self.help), ..self }
    }

    pub(crate) fn related(mut self, span: Span, note: impl Into<String>) -> Self {
        self.related.push((span, note.into()));
        self
    }

    fn render(&self, sources: &Sources, renderer: &Renderer) -> String {
        let quote = |span: Span, kind: AnnotationKind| {
            let line = sources.line(span);
            let text = sources.text(line);
            let (start, end) = (span.start - line.start, span.end.min(line.end) - line.start);
            let end = text.floor_char_boundary(end.min(start + QUOTED_BYTES) as usize);
            let from = text.floor_char_boundary(start.saturating_sub(QUOTED_BYTES) as usize);
            let to = text.floor_char_boundary(end + QUOTED_BYTES as usize);
            Snippet::source(&text[from..to])
                .path(sources.name(span))
                .line_start(sources.line_number(span) as usize)
                .annotation(kind.span(start as usize - from..end - from))
        };
        let note = |span: Span, text: String| {
            Level::NOTE.primary_title(text).element(quote(span, AnnotationKind::Context))
        };
        let level = if self.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let title = level.primary_title(&self.message).id(self.code);
        let mut main = if sources.lines(self.span).next().is_some() {
            title.element(quote(self.span, AnnotationKind::Primary))
        } else {
            title.element(Origin::path(sources.name(self.span)))
        };
        if let Some(help) = &self.help {
            main = main.element(Level::HELP.message(help));
        }
        let mut groups = vec![main];
        groups.extend(self.related.iter().map(|(span, text)| note(*span, text.clone())));
        let hidden = CALLS_SHOWN / 2..self.calls.len().saturating_sub(CALLS_SHOWN / 2);
        for (depth, &call) in self.calls.iter().enumerate() {
            if !hidden.contains(&depth) {
                groups.push(note(call, format!("in this call of the macro `{}`", sources.text(call))));
            } else if depth == hidden.start {
                groups.push(Group::with_title(
                    Level::NOTE.primary_title(format!("in {} more calls", hidden.len())),
                ));
            }
        }
        renderer.render(&groups)
    }
}

/// All that one run has to say. A line that is expanded many times reports each mistake once.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics {
    shown: Vec<Diagnostic>,
    seen: HashSet<(&'static str, Span)>,
    counts: [usize; 2],
}

impl Diagnostics {
    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        self.shown.iter()
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.counts[severity as usize]
    }

    /// All of them in the order of the source, in the manner of rustc, with or without terminal colours.
    pub fn render(&self, sources: &Sources, colour: bool) -> String {
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        let mut ordered: Vec<_> = self.iter().collect();
        ordered.sort_by_key(|diagnostic| diagnostic.calls.last().copied().unwrap_or(diagnostic.span));
        let mut parts: Vec<_> =
            ordered.iter().map(|diagnostic| diagnostic.render(sources, &renderer)).collect();
        let hidden = self.counts.iter().sum::<usize>() - self.shown.len();
        if hidden > 0 {
            parts.push(format!("{hidden} more errors and warnings are not shown"));
        }
        parts.into_iter().map(|part| part + "\n\n").collect()
    }

    /// Adds a warning about a file as a whole, which need not be text. It comes last, and quotes nothing.
    pub fn warn_of_file(&mut self, sources: &mut Sources, name: &str, code: &'static str, message: String) {
        self.push(Diagnostic::warning(code, sources.add(name, ""), message));
    }

    /// Whether a diagnostic would be shown, and so is worth the search for a suggestion.
    pub(crate) fn would_show(&self, code: &'static str, span: Span) -> bool {
        self.count(Severity::Error) < DIAGNOSTICS_SHOWN && !self.seen.contains(&(code, span))
    }

    pub(crate) fn push(&mut self, diagnostic: Diagnostic) {
        if self.seen.insert((diagnostic.code, diagnostic.span)) {
            let count = &mut self.counts[diagnostic.severity as usize];
            *count += 1;
            // The error that ends assembly is always shown.
            if *count <= DIAGNOSTICS_SHOWN || diagnostic.code == "limit" {
                self.shown.push(diagnostic);
            }
        }
    }
}
