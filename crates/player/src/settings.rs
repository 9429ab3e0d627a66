//! Which keys do what, and the settings file that remembers it.

use std::path::PathBuf;

use beamrace_lab::{Error, Result, files};
use beamrace_machine::{Controls, Description};
use eframe::egui::Key;
use toml::{Table, Value};

/// What a key can do to the window, as against the machine.
pub(crate) mod command {
    pub(crate) const PAUSE: &str = "pause";
    pub(crate) const RESTART: &str = "restart";
    pub(crate) const REWIND: &str = "rewind";
    pub(crate) const FAST_FORWARD: &str = "fast-forward";
    pub(crate) const CLOSE_VIEW: &str = "close-view";
    pub(crate) const CRT: &str = "crt";
    pub(crate) const PADDLE: &str = "paddle";
    pub(crate) const FULL_SCREEN: &str = "full-screen";
    pub(crate) const SCREENSHOT: &str = "screenshot";
    pub(crate) const SAVE_REPLAY: &str = "save-replay";
    pub(crate) const MUTE: &str = "mute";
    pub(crate) const DEBUG: &str = "debug";
    pub(crate) const RUN: &str = "run";
    pub(crate) const STEP: &str = "step";
    pub(crate) const STEP_OVER: &str = "step-over";
    pub(crate) const STEP_OUT: &str = "step-out";
    pub(crate) const STEP_SCANLINE: &str = "step-scanline";
    pub(crate) const STEP_FRAME: &str = "step-frame";
}

/// The machine's controls, by their names in replays, then the commands.
pub(crate) const GROUPS: [(&str, &[(&str, Key)]); 5] = [
    (
        "first player",
        &[
            ("left", Key::ArrowLeft),
            ("right", Key::ArrowRight),
            ("up", Key::ArrowUp),
            ("down", Key::ArrowDown),
            ("fire", Key::Space),
            ("fire2", Key::Period),
            ("start", Key::Enter),
            ("select", Key::F2),
            ("option", Key::F3),
            ("reset", Key::F4),
        ],
    ),
    (
        "second player",
        &[
            ("p2.left", Key::A),
            ("p2.right", Key::D),
            ("p2.up", Key::W),
            ("p2.down", Key::S),
            ("p2.fire", Key::F),
            ("p2.fire2", Key::G),
        ],
    ),
    (
        "keypad",
        &[
            ("key.1", Key::Num1),
            ("key.2", Key::Num2),
            ("key.3", Key::Num3),
            ("key.4", Key::Num4),
            ("key.5", Key::Num5),
            ("key.6", Key::Num6),
            ("key.7", Key::Num7),
            ("key.8", Key::Num8),
            ("key.9", Key::Num9),
            ("key.0", Key::Num0),
            ("key.star", Key::Minus),
            ("key.hash", Key::Equals),
        ],
    ),
    (
        "window",
        &[
            (command::PAUSE, Key::P),
            (command::RESTART, Key::F5),
            (command::REWIND, Key::Backspace),
            (command::FAST_FORWARD, Key::Tab),
            (command::CLOSE_VIEW, Key::Z),
            (command::CRT, Key::C),
            (command::PADDLE, Key::V),
            (command::FULL_SCREEN, Key::F11),
            (command::SCREENSHOT, Key::F12),
            (command::SAVE_REPLAY, Key::F9),
            (command::MUTE, Key::M),
        ],
    ),
    (
        "debugger",
        &[
            (command::DEBUG, Key::F1),
            (command::RUN, Key::F6),
            (command::STEP, Key::F7),
            (command::STEP_OVER, Key::F8),
            (command::STEP_OUT, Key::F10),
            (command::STEP_SCANLINE, Key::L),
            (command::STEP_FRAME, Key::N),
        ],
    ),
];
const KEYS_TABLE: &str = "keys";
const CLOSE_VIEW: &str = "close-view";
const CRT: &str = "crt";

pub(crate) struct Settings {
    keys: Vec<(&'static str, Key)>,
    /// Whether the picture is enlarged to the square that programs draw in.
    pub(crate) close_view: bool,
    /// Whether a raster picture has the look of a television.
    pub(crate) crt: bool,
    /// Where to save, and what else was in the file. `None` if saving would lose a file that was not understood.
    file: Option<(PathBuf, Table)>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            keys: GROUPS.iter().flat_map(|group| group.1).copied().collect(),
            close_view: false,
            crt: true,
            file: None,
        }
    }
}

impl Settings {
    pub(crate) fn load(path: PathBuf) -> Result<Self> {
        let refuse = |cause: &str| Error::at(path.display(), cause.trim_end());
        let text = if path.exists() { files::read_text(&path)? } else { String::new() };
        let table = text.parse::<Table>().map_err(|cause| refuse(&cause.to_string()))?;
        let mut settings = Self {
            close_view: table.get(CLOSE_VIEW) == Some(&Value::Boolean(true)),
            crt: table.get(CRT) != Some(&Value::Boolean(false)),
            ..Self::default()
        };
        for (action, _) in settings.keys.clone() {
            if let Some(name) = table.get(KEYS_TABLE).and_then(|keys| keys.get(action)) {
                let key = name.as_str().and_then(Key::from_name);
                settings.bind(
                    action,
                    key.ok_or_else(|| refuse(&format!("`{action}` is set to {name}, which is no key")))?,
                );
            }
        }
        Ok(Self { file: Some((path, table)), ..settings })
    }

    pub(crate) fn save(&mut self) -> Result<()> {
        let Some((path, table)) = &mut self.file else { return Ok(()) };
        let mut keys = table.get(KEYS_TABLE).and_then(Value::as_table).cloned().unwrap_or_default();
        keys.extend(self.keys.iter().map(|(action, key)| ((*action).into(), key.name().into())));
        table.insert(KEYS_TABLE.into(), keys.into());
        table.insert(CLOSE_VIEW.into(), self.close_view.into());
        table.insert(CRT.into(), self.crt.into());
        files::write(path, table.to_string())
    }

    pub(crate) fn key(&self, action: &str) -> Option<Key> {
        self.keys.iter().find(|(known, _)| *known == action).map(|(_, key)| *key)
    }

    /// The key of an action as people know it, or else the action's own name.
    pub(crate) fn key_name<'a>(&self, action: &'a str) -> &'a str {
        self.key(action).map_or(action, |key| key.name())
    }

    /// An action that had this key gets the other's old one, so that none is left without.
    pub(crate) fn bind(&mut self, action: &str, key: Key) {
        let Some(old) = self.key(action) else { return };
        for (known, bound) in &mut self.keys {
            if *known == action {
                *bound = key;
            } else if *bound == key {
                *bound = old;
            }
        }
    }

    pub(crate) fn restore_keys(&mut self) {
        self.keys = Self::default().keys;
    }

    /// The machine's controls whose keys pass a test.
    pub(crate) fn controls(&self, machine: &Description, is_down: impl Fn(Key) -> bool) -> Controls {
        let down = self.keys.iter().filter(|(_, key)| is_down(*key));
        down.filter_map(|(action, _)| Controls::parse(action, machine).ok())
            .fold(Controls::default(), |all, one| all.union(&one))
    }
}
