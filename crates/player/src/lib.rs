//! The window: the shelf of games, and playing one with sound, keys, pads and a debugger.
//!
//! It knows machines only by their descriptions, so it has no branch for any of them.

mod app;
mod bench;
mod browser;
mod console;
mod game;
mod keys;
mod keys_dialog;
mod pacer;
mod paddle;
mod pads;
mod settings;
mod shelf;
mod sound;
mod stage;
mod television;
#[cfg(test)]
mod tests;
mod theme;
mod toolbar;
mod tube;
mod typewriter;
mod watch;

use std::path::{Path, PathBuf};

use beamrace_lab::{BuildOptions, Bundle, Setup, System};
use eframe::egui::ViewportBuilder;

use crate::app::{App, Surroundings};

/// Something to play, and how.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Target {
    pub path: PathBuf,
    pub system: Option<System>,
    pub build: BuildOptions,
    pub setup: Setup,
    /// Whether to start in the debugger: at the replay's bad frame, or else at power-on.
    pub debug: bool,
}

impl Target {
    pub fn new(path: &Path) -> Self {
        Self { path: path.into(), ..Self::default() }
    }
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WindowError {
    #[error("there is no display to open a window on: neither DISPLAY nor WAYLAND_DISPLAY is set")]
    NoDisplay,
    #[error("no window could be opened on the display: {0}")]
    Refused(String),
}

/// Opens the window on a target, or on the shelf, and comes back when it is closed.
/// `warn` hears of anything that the player has to do without, such as sound.
pub fn open(games: &'static [Bundle], target: Option<Target>, warn: fn(&str)) -> Result<(), WindowError> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
    {
        return Err(WindowError::NoDisplay);
    }
    let viewport = ViewportBuilder::default().with_app_id("beamrace").with_drag_and_drop(true);
    let viewport = viewport.with_inner_size([1240.0, 880.0]).with_min_inner_size([720.0, 480.0]);
    // Dithering would add a speckle for each of the thousands of glows that overlap.
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    let start = move |creation: &eframe::CreationContext| {
        let surroundings = Surroundings {
            games,
            settings_file: dirs::config_dir().map(|folder| folder.join("beamrace/settings.toml")),
            save_folder: std::env::current_dir().unwrap_or_default(),
            speaker: sound::Speaker::open(),
            pads: Some(pads::Pads::open()),
            warn,
        };
        Ok(Box::new(App::new(&creation.egui_ctx, surroundings, target)) as Box<dyn eframe::App>)
    };
    eframe::run_native("beamrace", options, Box::new(start))
        .map_err(|cause| WindowError::Refused(cause.to_string()))
}
