//! Finding the files that a source includes.

use std::path::{Component, Path, PathBuf};

use beamrace_asm::dasm_dialect::{self, Files, Found};
use beamrace_asm::z80_dialect;

use crate::files::{self, Folder};

/// A file that a build makes or supplies, and that another assembler would need on disk.
#[derive(Clone, Debug)]
pub(crate) struct Supplied {
    pub(crate) name: String,
    pub(crate) text: String,
}

pub(crate) struct Includes<'a> {
    pub(crate) folder: &'a Folder,
    /// The folder of the first source, which INCDIR's are relative to, then the manifest's and `-I`'s.
    pub(crate) search_path: Vec<PathBuf>,
    /// What the generators made, which hides any older copy on disk. Our own headers join it as they are used.
    pub(crate) supplied: Vec<Supplied>,
    /// Where [`Includes::supplied`] is written, as messages give it.
    pub(crate) build_folder: PathBuf,
    /// Every place on disk that was tried, since a file that appears there changes the build.
    pub(crate) tried: Vec<PathBuf>,
}

/// Without any `.`, so that one file has one name.
fn tidy(path: &Path) -> PathBuf {
    path.components().filter(|part| *part != Component::CurDir).collect()
}

impl Includes<'_> {
    fn read(&mut self, path: &Path) -> Result<Option<Vec<u8>>, String> {
        if let Folder::Embedded { name, files } = self.folder
            && let Ok(inner) = path.strip_prefix(name)
        {
            return Ok(files.get_file(inner).map(|file| file.contents().to_vec()));
        }
        self.tried.push(path.into());
        path.is_file().then(|| files::read(path)).transpose().map_err(|cause| cause.to_string())
    }
}

impl Files for Includes<'_> {
    fn find(&mut self, name: &str, from: &str, folders: &[String]) -> Result<Option<Found>, String> {
        let shown = |path: &Path| path.display().to_string();
        if let Some(file) = self.supplied.iter().find(|file| file.name == name) {
            return Ok(Some(Found {
                name: shown(&self.build_folder.join(name)),
                bytes: file.text.clone().into(),
            }));
        }
        let (root, rest) = self.search_path.split_at(1);
        let beside = Path::new(from).parent().map(PathBuf::from);
        let named = folders.iter().map(|folder| root[0].join(folder));
        let places: Vec<_> =
            beside.into_iter().chain(root.to_vec()).chain(named).chain(rest.to_vec()).collect();
        for place in places {
            let path = tidy(&place.join(name.replace('\\', "/")));
            if let Some(bytes) = self.read(&path)? {
                return Ok(Some(Found { name: shown(&path), bytes }));
            }
        }
        let header =
            dasm_dialect::HEADERS.iter().chain(z80_dialect::HEADERS).find(|(known, _)| *known == name);
        self.supplied
            .extend(header.map(|(name, text)| Supplied { name: (*name).into(), text: (*text).into() }));
        Ok(None)
    }

    fn text(&self, bytes: &[u8]) -> String {
        files::text(bytes)
    }
}
