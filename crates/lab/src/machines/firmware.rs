//! Our own ROMs and boot loaders, which are embedded as source.

use std::path::PathBuf;

use beamrace_asm::{Assembly, Severity, Sources};
use include_dir::Dir;

use super::Assemble;
use crate::files::Folder;
use crate::includes::Includes;

pub(super) fn build(dialect: Assemble, files: &'static Dir<'static>, name: &str) -> Assembly {
    let folder = Folder::Embedded { name: "firmware", files };
    let mut sources = Sources::default();
    let file = sources.add(&folder.shown(name), &folder.read_text(name).expect("it is embedded"));
    let mut includes = Includes {
        folder: &folder,
        search_path: vec!["firmware".into()],
        supplied: Vec::new(),
        build_folder: PathBuf::new(),
        tried: Vec::new(),
    };
    let assembly = dialect(&mut sources, &[file], &[], &mut includes);
    assert!(
        assembly.diagnostics.count(Severity::Error) == 0,
        "{}",
        assembly.diagnostics.render(&sources, false)
    );
    assembly
}
