//! The ColecoVision beside Gearcoleco, both on our BIOS.
//!
//! `cargo bench --bench coleco -- [CARTRIDGE]...` runs the template, and any cartridges that are named.
//! `BEAMRACE_GEARCOLECO` names Gearcoleco's libretro core.

mod common;
#[path = "common/frames.rs"]
mod frames;

use std::path::Path;

const PEER_FRAMES: u64 = 5_000;
const FRAMES: u64 = 20_000;
const RULES: &str = "vram-too-fast vdp-latch-split uninitialized-read stack-overflow hang";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let core = std::env::var_os("BEAMRACE_GEARCOLECO").ok_or("BEAMRACE_GEARCOLECO must name the core")?;
    let (folder, crates) = (tempfile::tempdir()?, Path::new(env!("CARGO_MANIFEST_DIR")).join("crates"));
    let bios = frames::build(&crates.join("coleco/firmware/main.asm"), folder.path().join("bios.rom"));
    let template = folder.path().join("template");
    frames::beamrace("new coleco").arg(&template).output()?;
    for cartridge in frames::programs(&template, folder.path().join("template.col")) {
        let peer = |frames| frames::python("gearcoleco.py", &[core.as_ref(), &bios, &cartridge], frames);
        println!("{}", cartridge.display());
        frames::compare(&cartridge, FRAMES, RULES, &[("Gearcoleco", PEER_FRAMES, &peer)]);
    }
    Ok(())
}
