//! The ColecoVision's cartridges, BIOS and settings.

use std::path::Path;
use std::sync::LazyLock;

use beamrace_asm::{Assembly, z80_dialect};
use beamrace_coleco::{Coleco, FIRMWARE_SOURCE, Firmware, Settings};

use super::{Emulator, PowerOn, firmware, refusal};
use crate::{Program, Result, files};

pub(super) const IMAGE_EXTENSIONS: &[&str] = &["col", "rom", "bin", "cv"];
const SLOT: usize = 0x8000;
const START_VECTOR: usize = 10;

static OUR_FIRMWARE: LazyLock<Firmware> = LazyLock::new(|| {
    Firmware::partial(&firmware::build(z80_dialect::assemble, &FIRMWARE_SOURCE, "main.asm").image)
        .expect("it is 8K")
});

/// A plain cartridge may have any length, so only its header can tell.
pub(super) fn shortfall(image: &[u8]) -> Option<String> {
    let Some(&[low, high]) = image.get(START_VECTOR..).and_then(<[u8]>::first_chunk) else {
        return Some("it ends inside its header".into());
    };
    let start = u16::from_le_bytes([low, high]);
    (usize::from(start) >= SLOT + image.len())
        .then(|| format!("it starts at ${start:04X}, which is past its end"))
}

pub(super) fn write_image(assembly: &Assembly, file_name: &str) -> Result<Vec<u8>, String> {
    if IMAGE_EXTENSIONS.contains(&files::extension(Path::new(file_name)).as_str()) {
        Ok(assembly.image.clone())
    } else {
        Err("a ColecoVision cartridge is written as .col, .rom or .bin".into())
    }
}

pub(super) fn power_on(program: &Program, power: &PowerOn) -> Result<Emulator> {
    let mut settings = Settings::default();
    settings.seed = power.seed;
    power.apply(|name, value| settings.set(name, value))?;
    let firmware = power.own_firmware(Firmware::whole)?.unwrap_or_else(|| OUR_FIRMWARE.clone());
    let machine =
        Coleco::load(&program.image, firmware, &settings).map_err(|cause| refusal(program, cause))?;
    Ok(Emulator::Coleco(Box::new(machine)))
}
