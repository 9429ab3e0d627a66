//! Starting a project from a template or a bundled game.

use std::path::Path;
use std::{fs, io};

use beamrace_machine::did_you_mean;
use include_dir::{Dir, DirEntry};

use crate::project::BUILD_FOLDER;
use crate::{Bundle, Error, Result, System, files, manifest};

/// Fills `folder`, which must be new or empty, from the template of a machine or the source of a game.
pub fn scaffold(kind: &str, folder: &Path, games: &[Bundle]) -> Result<()> {
    let templates =
        System::ALL.iter().map(|it| Bundle { name: it.description().name, files: it.toolchain().template });
    let choices: Vec<_> = templates.chain(games.iter().copied()).collect();
    let Some(choice) = choices.iter().find(|choice| choice.name == kind) else {
        let names: Vec<_> = choices.iter().map(|choice| choice.name).collect();
        let guess = did_you_mean(kind, &names);
        return Err(Error::new(format!(
            "`{kind}` is no machine or bundled game ({}){guess}",
            names.join(", ")
        )));
    };
    let (place, failed) =
        (Path::new(".").join(files::destination(folder)), files::failed::<io::Error>(folder));
    let entries =
        |folder| fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>).map_err(&failed);
    if !place.exists() {
        fs::create_dir_all(&place).map_err(&failed)?;
    } else if entries(&*place)?.iter().any(|entry| entry.file_name() != ".git") {
        return Err(Error::at(folder.display(), "this folder is not empty, so nothing was written"));
    }
    // Half a project would be in the way of another try, so all of it is written before any is put in place.
    let stage = tempfile::tempdir_in(&place).map_err(&failed)?;
    copy(choice.files, stage.path(), &project_name(&place))?;
    files::write(&stage.path().join(".gitignore"), format!("/{BUILD_FOLDER}\n"))?;
    let publish = |entry: &fs::DirEntry| fs::rename(entry.path(), place.join(entry.file_name()));
    entries(stage.path())?.iter().try_for_each(publish).map_err(&failed)
}

/// The folder's name, made fit for the built files.
fn project_name(folder: &Path) -> String {
    let folder = std::path::absolute(folder).unwrap_or(folder.into());
    let name = folder.file_name().unwrap_or_default().to_string_lossy().replace(['/', '\\', ':'], "-");
    Some(name.trim_start_matches('.')).filter(|name| !name.is_empty()).unwrap_or("game").into()
}

fn copy(from: &Dir, to: &Path, name: &str) -> Result<()> {
    from.entries().iter().try_for_each(|entry| match entry {
        DirEntry::Dir(inner) if inner.path() == Path::new(BUILD_FOLDER) => Ok(()),
        DirEntry::Dir(inner) => copy(inner, to, name),
        DirEntry::File(file) if file.path() == Path::new(manifest::FILE_NAME) => {
            let (text, naming) =
                (files::text(file.contents()), format!("name = {}", toml::Value::from(name)));
            let lines = text.lines().map(|line| if line.starts_with("name = ") { &naming } else { line });
            files::write(&to.join(file.path()), lines.flat_map(|line| [line, "\n"]).collect::<String>())
        }
        DirEntry::File(file) => files::write(&to.join(file.path()), file.contents()),
    })
}
