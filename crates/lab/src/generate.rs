//! Running the generators, which turn art and data into source.

use std::path::{Path, PathBuf};

use beamrace_kit::{GENERATORS, Generated, Generator, Mistake};
use beamrace_machine::did_you_mean;

use crate::files::{self, Folder};
use crate::{Error, Result};

const PNG_SIGNATURE: &[u8] = b"\x89PNG";

pub fn generator_named(name: &str) -> Result<&'static Generator> {
    let names = || GENERATORS.iter().map(|generator| generator.name);
    GENERATORS.iter().find(|generator| generator.name == name).ok_or_else(|| {
        let known = names().collect::<Vec<_>>().join(", ");
        Error::new(format!("`{name}` is not a generator ({known}){}", did_you_mean(name, names())))
    })
}

/// `file` is the name to give in errors, which tell of every mistake in the text.
pub fn generate(generator: &Generator, file: &str, text: &str) -> Result<Generated> {
    (generator.generate)(text).map_err(|mistakes| refusal(file, &mistakes))
}

/// Reads a text or a PNG, and writes the source to `output`, unless that is one of the files read.
pub fn generate_file(generator: &Generator, file: &Path, output: &Path) -> Result<Generated> {
    let mut inputs = Vec::new();
    let generated = run(generator, file, &mut |path| {
        inputs.push(path.into());
        files::read(path)
    })?;
    if inputs.iter().any(|input: &PathBuf| files::is_same(output, input)) {
        return Err(Error::at(output.display(), "this is the file being read, so it will not be replaced"));
    }
    files::write(output, &generated.source)?;
    Ok(generated)
}

/// Runs a step of a project's build. The files that it tries are added to `tried`, even if it fails.
pub(crate) fn generate_in(
    folder: &Folder,
    generator: &Generator,
    name: &str,
    tried: &mut Vec<PathBuf>,
) -> Result<Generated> {
    run(generator, Path::new(&folder.shown(name)), &mut |path| match folder {
        Folder::Disk(_) => {
            tried.push(path.into());
            files::read(path)
        }
        Folder::Embedded { name, .. } => {
            folder.read(&path.strip_prefix(name).unwrap_or(path).to_string_lossy())
        }
    })
}

/// The pictures that a text names are beside it.
fn run(
    generator: &Generator,
    file: &Path,
    read: &mut dyn FnMut(&Path) -> Result<Vec<u8>>,
) -> Result<Generated> {
    let bytes = read(file)?;
    if bytes.starts_with(PNG_SIGNATURE) {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        return generator.generate_from_png(&stem, &bytes).map_err(files::failed(file));
    }
    let beside = file.parent().unwrap_or(file);
    let mut picture = |name: &str| read(&beside.join(name)).map_err(|cause| cause.to_string());
    generator
        .generate_with(&files::text(&bytes), &mut picture)
        .map_err(|mistakes| refusal(&file.to_string_lossy(), &mistakes))
}

fn refusal(file: &str, mistakes: &[Mistake]) -> Error {
    let lines = mistakes.iter().map(|mistake| format!("{file}:{}: {}", mistake.line, mistake.message));
    Error::new(lines.collect::<Vec<_>>().join("\n"))
}
