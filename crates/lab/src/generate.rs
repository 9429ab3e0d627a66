//! Running the generators, which turn art and data into source.

use std::path::{Path, PathBuf};

use beamrace_kit::{GENERATORS, Generated, Generator, Mistake};
use beamrace_machine::did_you_mean;

use crate::files::{self, Draft, Folder};
use crate::machines::Identity;
use crate::{Error, Result};

pub fn generator_named(name: &str) -> Result<&'static Generator> {
    let names = || GENERATORS.iter().map(|generator| generator.name);
    GENERATORS.iter().find(|generator| generator.name == name).ok_or_else(|| {
        let known = names().collect::<Vec<_>>().join(", ");
        Error::new(format!("`{name}` is not a generator ({known}){}", did_you_mean(name, names())))
    })
}

/// Reads a text or a PNG, and writes the source to `output` with any other files beside it, and gives their paths.
/// No file is replaced until all are written, or if it is one of those read.
pub fn generate_file(generator: &Generator, file: &Path, output: &Path) -> Result<(Generated, Vec<PathBuf>)> {
    let mut inputs = Vec::new();
    let generated = run(generator, file, &mut |path| {
        inputs.push(path.into());
        files::read(path)
    })?;
    let beside = |ending: &str| {
        let mut name = output.file_stem().unwrap_or_default().to_owned();
        name.push(ending);
        output.with_file_name(name)
    };
    let extras: Vec<_> = generated.files.iter().map(|extra| beside(&extra.ending)).collect();
    let written =
        extras.iter().map(PathBuf::as_path).zip(generated.files.iter().map(|extra| &extra.bytes[..]));
    let drafts = written.chain([(output, generated.source.as_bytes())]).map(|(path, bytes)| {
        if inputs.iter().any(|input: &PathBuf| files::is_same(path, input)) {
            return Err(Error::at(path.display(), "this is the file being read, so it will not be replaced"));
        }
        Draft::holding(path, bytes)
    });
    drafts.collect::<Result<Vec<_>>>()?.into_iter().try_for_each(Draft::publish)?;
    Ok((generated, extras))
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
    if files::extension(file) == "png" {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        return generator.generate_from_png(&stem, &bytes).map_err(|cause| match Identity::of(&bytes) {
            Identity::Empty | Identity::Binary | Identity::Foreign(_) => Error::at(file.display(), cause),
            found => Error::at(
                file.display(),
                format!("{}: it lacks the signature", found.instead_of("a PNG picture")),
            ),
        });
    }
    let beside = file.parent().unwrap_or(file);
    let mut picture = |name: &str| read(&beside.join(name)).map_err(|cause| cause.to_string());
    generator.generate_with(&files::text(&bytes), &mut picture).map_err(|mistakes| {
        let refusal = refusal(&file.to_string_lossy(), &mistakes);
        match Identity::of(&bytes) {
            // A word or two of a generator's own may pass for code.
            Identity::Source(_) => refusal,
            found => found.explain(refusal, file.display(), &format!("text for `{}`", generator.name)),
        }
    })
}

fn refusal(file: &str, mistakes: &[Mistake]) -> Error {
    let lines = mistakes.iter().map(|mistake| format!("{file}:{}: {}", mistake.line, mistake.message));
    Error::new(lines.collect::<Vec<_>>().join("\n"))
}
