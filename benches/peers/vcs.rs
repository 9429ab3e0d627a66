//! The 2600 beside Stella and ale-py.

use std::path::Path;
use std::process::Command;

use beamrace_lab::System;

use crate::{Outcome, frames};

const STELLA_FRAMES: u64 = 2_400;
const FRAMES: u64 = 20_000;

/// ale-py takes only cartridges whose names it knows. Its rules for this one never end a game or press a button.
const ALE_NAME: &str = "tetris.bin";

pub(crate) fn compare(image: &Path, folder: &Path) -> Outcome {
    let cartridge = &folder.join(ALE_NAME);
    std::fs::copy(image, cartridge)?;
    let stella = |frames: u64| {
        let mut command = Command::new("stella");
        command.arg("-profile").arg(format!("{}:{}", cartridge.display(), frames / 60));
        command
    };
    let ale = |frames| frames::python("ale.py", &[cartridge], frames);
    let peers: [frames::Runner; 2] = [("ale-py", FRAMES, &ale), ("stella -profile", STELLA_FRAMES, &stella)];
    frames::compare(System::Vcs, image, FRAMES, &peers);
    Ok(())
}
