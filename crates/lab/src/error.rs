//! What can be wrong with a user's input.

use std::fmt::{self, Display};

use beamrace_asm::{Diagnostic, Diagnostics, Place, Severity, Sources};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("{0}")]
    Input(String),
    #[error("{0}")]
    Assembly(Box<Messages>),
}

impl Error {
    pub fn new(message: impl Display) -> Self {
        Self::Input(message.to_string())
    }

    /// An error in a named file, line or flag.
    pub fn at(place: impl Display, cause: impl Display) -> Self {
        Self::Input(format!("{place}: {cause}"))
    }
}

/// The assembler's errors and warnings, with the sources that they quote.
#[derive(Clone, Debug, Default)]
pub struct Messages {
    pub(crate) sources: Sources,
    pub(crate) diagnostics: Diagnostics,
}

impl Messages {
    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics.count(severity)
    }

    pub fn render(&self, colour: bool) -> String {
        self.diagnostics.render(&self.sources, colour)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Diagnostic, Place)> {
        self.diagnostics.iter().map(|diagnostic| (diagnostic, self.sources.place(diagnostic.span)))
    }
}

impl Display for Messages {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.render(false).trim_end())
    }
}
