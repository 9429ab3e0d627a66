//! Noticing that a project's files have been saved.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

/// An editor saves in several steps. This long after the last, it is done.
const SETTLING: Duration = Duration::from_millis(80);

pub(crate) struct Watch {
    pub(crate) files: Vec<PathBuf>,
    last_change: Arc<Mutex<Option<Instant>>>,
    _watcher: RecommendedWatcher,
}

impl Watch {
    /// Watches the files' folders, since many editors save by putting a new file in the old one's place.
    pub(crate) fn new(files: Vec<PathBuf>) -> notify::Result<Self> {
        let last_change = Arc::new(Mutex::new(None));
        let real: Vec<_> =
            files.iter().filter_map(|file| file.canonicalize().or(std::path::absolute(file)).ok()).collect();
        let (noted, names) = (last_change.clone(), real.clone());
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let is_ours = |path: &PathBuf| names.iter().any(|name| name.file_name() == path.file_name());
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(is_ours))
                && let Ok(mut last_change) = noted.lock()
            {
                *last_change = Some(Instant::now());
            }
        })?;
        for folder in
            real.iter().map(PathBuf::as_path).filter_map(Path::parent).filter(|folder| folder.is_dir())
        {
            watcher.watch(folder, RecursiveMode::NonRecursive)?;
        }
        Ok(Self { files, last_change, _watcher: watcher })
    }

    /// True once for each save.
    pub(crate) fn was_saved(&self) -> bool {
        self.last_change
            .lock()
            .is_ok_and(|mut last| last.take_if(|time| time.elapsed() >= SETTLING).is_some())
    }
}
