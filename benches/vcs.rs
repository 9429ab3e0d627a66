//! The 2600 beside Stella and ale-py.
//!
//! `cargo bench --bench vcs -- [CARTRIDGE]...` runs Bricks, and any cartridges that are named.

mod common;
#[path = "common/frames.rs"]
mod frames;

use std::process::Command;

const STELLA_FRAMES: u64 = 3_000;
const FRAMES: u64 = 30_000;
const RULES: &str = "line-count timer-overrun undriven-read uninitialized-read stack-overflow cart-ram-port";

/// ale-py takes only cartridges whose names it knows. Its rules for this one never end a game or press a button.
const ALE_NAME: &str = "tetris.bin";

fn main() -> std::io::Result<()> {
    let folder = tempfile::tempdir()?;
    let cartridge = &folder.path().join(ALE_NAME);
    let stella = |frames: u64| {
        let mut command = Command::new("stella");
        command.arg("-profile").arg(format!("{}:{}", cartridge.display(), frames / 60));
        command
    };
    let ale = |frames| frames::python("ale.py", &[cartridge], frames);
    for path in frames::programs("bricks".as_ref(), folder.path().join("bricks.bin")) {
        std::fs::copy(&path, cartridge)?;
        println!("{}", path.display());
        frames::compare(
            cartridge,
            FRAMES,
            RULES,
            &[("stella -profile", STELLA_FRAMES, &stella), ("ale-py", FRAMES, &ale)],
        );
    }
    Ok(())
}
