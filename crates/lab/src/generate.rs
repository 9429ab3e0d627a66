//! Running the generators, which turn art and data into source.

use beamrace_kit::{GENERATORS, Generated, Generator};
use beamrace_machine::did_you_mean;

use crate::{Error, Result};

pub fn generator_named(name: &str) -> Result<&'static Generator> {
    let names = || GENERATORS.iter().map(|generator| generator.name);
    GENERATORS.iter().find(|generator| generator.name == name).ok_or_else(|| {
        let known = names().collect::<Vec<_>>().join(", ");
        Error::new(format!("`{name}` is not a generator ({known}){}", did_you_mean(name, names())))
    })
}

/// `file` is the name to give in errors, which tell of every mistake in the text.
pub fn generate(generator: &Generator, file: &str, text: &str) -> Result<Generated> {
    (generator.generate)(text).map_err(|mistakes| {
        let lines = mistakes.iter().map(|mistake| format!("{file}:{}: {}", mistake.line, mistake.message));
        Error::new(lines.collect::<Vec<_>>().join("\n"))
    })
}
