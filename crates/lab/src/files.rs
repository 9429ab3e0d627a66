//! Reading within limits, and writing so that a failure leaves the last good file.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use include_dir::Dir;
use tempfile::NamedTempFile;

use crate::{Error, Result};

/// The most that a source, image, picture or script may be, in MiB.
pub(crate) const FILE_LIMIT: u64 = 16;
pub(crate) const REPLAY_LIMIT: u64 = 64;

/// Reads a source, an image or the like, up to the limit on those.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    read_within(path, FILE_LIMIT)
}

pub fn read_text(path: &Path) -> Result<String> {
    read(path).map(|bytes| text(&bytes))
}

pub(crate) fn read_within(path: &Path, mebibytes: u64) -> Result<Vec<u8>> {
    let limit = mebibytes << 20;
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)).map_err(failed(path))?;
    if bytes.len() as u64 > limit {
        return Err(Error::at(path.display(), format!("the file is over the limit of {mebibytes} MiB")));
    }
    Ok(bytes)
}

pub(crate) fn text(bytes: &[u8]) -> String {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into() }
}

/// A mistake in a line of a file that programs write, and that so ends with a newline if it is whole.
pub(crate) fn line_error(file: &str, text: &str, line: usize, cause: impl std::fmt::Display) -> Error {
    let is_open = !text.ends_with('\n') && text.lines().count() == line;
    let hint = if is_open { " (the file ends within this line, so it may be cut off)" } else { "" };
    Error::new(format!("{file}:{line}: {cause}{hint}"))
}

pub(crate) fn failed<E: std::fmt::Display>(path: &Path) -> impl Fn(E) -> Error {
    move |cause| Error::at(path.display(), cause)
}

/// In lower case, and empty if there is none.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether two paths lead to one file that exists.
pub fn is_same(one: &Path, other: &Path) -> bool {
    let real = |path| destination(path).canonicalize();
    real(one).is_ok_and(|one| real(other).is_ok_and(|other| one == other))
}

/// Where a path will lead once its folders are made: `new/../a` is `a`.
pub(crate) fn destination(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut so_far, part| {
        if part == Component::ParentDir && so_far.file_name().is_some() && !so_far.exists() {
            so_far.pop();
        } else {
            so_far.push(part);
        }
        so_far
    })
}

/// Replaces a file all at once, making its folder if need be.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    Draft::holding(path, bytes.as_ref())?.publish()
}

/// Fails now if [`write`] would, so that long work is not done for nothing. It may make the file's folder.
pub fn check_writable(path: &Path) -> Result<()> {
    Draft::new(path).map(drop)
}

/// A file being written beside the one that it will replace.
pub(crate) struct Draft {
    file: NamedTempFile,
    /// As the user gave it, and with links followed.
    path: PathBuf,
    destination: PathBuf,
}

impl Draft {
    pub(crate) fn new(path: &Path) -> Result<Self> {
        // A link is written through, and stays a link.
        let is_there = path.symlink_metadata().is_ok();
        if is_there && !path.is_file() {
            return Err(Error::at(path.display(), "this is not a plain file, so it will not be replaced"));
        }
        let destination = if is_there { path.canonicalize().map_err(failed(path))? } else { path.into() };
        let folder = destination.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        fs::create_dir_all(folder).map_err(failed(folder))?;
        // Unlike a temporary file's own, `File::create_new` gives the permissions of any other new file.
        let file =
            tempfile::Builder::new().make_in(folder, |name| File::create_new(name)).map_err(failed(path))?;
        Ok(Self { file, path: path.into(), destination })
    }

    pub(crate) fn holding(path: &Path, bytes: &[u8]) -> Result<Self> {
        Self::new(path)?.filled(bytes)
    }

    pub(crate) fn filled(mut self, bytes: &[u8]) -> Result<Self> {
        self.file.write_all(bytes).map_err(failed(&self.path))?;
        Ok(self)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn writer(&self) -> Result<io::BufWriter<File>> {
        self.file.as_file().try_clone().map(io::BufWriter::new).map_err(failed(&self.path))
    }

    pub(crate) fn publish(self) -> Result<()> {
        self.file.persist(&self.destination).map(drop).map_err(|refusal| failed(&self.path)(refusal.error))
    }
}

/// Where a project's files are.
#[derive(Clone, Debug)]
pub(crate) enum Folder {
    Disk(PathBuf),
    Embedded { name: &'static str, files: &'static Dir<'static> },
}

impl Folder {
    /// A file's path as messages give it.
    pub(crate) fn shown(&self, name: &str) -> String {
        match self {
            Self::Disk(folder) => folder.strip_prefix(".").unwrap_or(folder).join(name).display().to_string(),
            Self::Embedded { name: folder, .. } => format!("{folder}/{name}"),
        }
    }

    pub(crate) fn read(&self, name: &str) -> Result<Vec<u8>> {
        match self {
            Self::Disk(_) => read(Path::new(&self.shown(name))),
            Self::Embedded { files, .. } => {
                let file = files.get_file(name).ok_or_else(|| Error::at(self.shown(name), "no such file"))?;
                Ok(file.contents().to_vec())
            }
        }
    }

    pub(crate) fn read_text(&self, name: &str) -> Result<String> {
        self.read(name).map(|bytes| text(&bytes))
    }

    /// The names of the files with this extension in a subfolder, in order. None if there is no such folder.
    pub(crate) fn list(&self, subfolder: &str, wanted: &str) -> Vec<String> {
        let paths: Vec<PathBuf> = match self {
            Self::Disk(folder) => fs::read_dir(folder.join(subfolder))
                .into_iter()
                .flatten()
                .flatten()
                .map(|entry| entry.path())
                .collect(),
            Self::Embedded { files, .. } => files
                .get_dir(subfolder)
                .into_iter()
                .flat_map(Dir::files)
                .map(|file| file.path().into())
                .collect(),
        };
        let names = paths.iter().filter(|path| extension(path) == wanted).filter_map(|path| path.file_name());
        let mut names: Vec<_> = names.map(|name| name.to_string_lossy().into_owned()).collect();
        // Editors keep lock and swap files beside the one being edited.
        names.retain(|name| !name.starts_with('.'));
        names.sort();
        names
    }
}
