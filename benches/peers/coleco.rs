//! The ColecoVision beside Gearcoleco, both on our BIOS.

use std::path::Path;

use beamrace_lab::{BuildOptions, Project, System};

use crate::{Outcome, frames};

const PEER_FRAMES: u64 = 4_000;
const FRAMES: u64 = 30_000;

pub(crate) fn compare(image: &Path, folder: &Path) -> Outcome {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/coleco/firmware/main.asm");
    let firmware = Project::open(&source, Some(System::Coleco), &[])?.build(&BuildOptions::default())?;
    let (core, [bios, ..]) =
        (frames::library("BEAMRACE_GEARCOLECO"), firmware.write(&folder.join("bios.rom"))?);
    let peer = |frames| frames::python("gearcoleco.py", &[&core, &bios, image], frames);
    frames::compare(System::Coleco, image, FRAMES, &[("Gearcoleco", PEER_FRAMES, &peer)]);
    Ok(())
}
