//! Running the built command in a folder of its own.

use std::path::PathBuf;

use serde_json::Value;
use tempfile::TempDir;

pub(crate) struct Desk(TempDir);

pub(crate) struct Reply {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Desk {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        beamrace_lab::files::write(&self.path(name), contents).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// Arguments are split at spaces, except between single quotes.
    pub(crate) fn run(&self, line: &str) -> Reply {
        let parts = line.split('\'').enumerate();
        let arguments =
            parts.flat_map(
                |(index, part)| if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() },
            );
        let mut command = assert_cmd::cargo::cargo_bin_cmd!("beamrace");
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "CLICOLOR_FORCE"] {
            command.env_remove(name);
        }
        let output = command.current_dir(self.0.path()).args(arguments).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Reply {
            status: output.status.code().unwrap(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }

    /// Runs a command that must end with this status, and gives its JSON.
    #[track_caller]
    pub(crate) fn json(&self, status: i32, line: &str) -> Value {
        let reply = self.run(&format!("{line} --json"));
        assert_eq!(reply.status, status, "{line}\n{}{}", reply.stdout, reply.stderr);
        serde_json::from_str(&reply.stdout).unwrap()
    }
}
