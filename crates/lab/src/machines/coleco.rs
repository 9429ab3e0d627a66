//! The ColecoVision's cartridges, BIOS and settings.

use std::path::Path;
use std::sync::LazyLock;

use beamrace_asm::{Assembly, z80_dialect};
use beamrace_coleco::{Coleco, FIRMWARE_SOURCE, Firmware, Settings};

use super::{Emulator, PowerOn, firmware};
use crate::{Error, Program, Result, files};

pub(super) const IMAGE_EXTENSIONS: &[&str] = &["col", "rom", "bin", "cv"];

static OUR_FIRMWARE: LazyLock<Firmware> = LazyLock::new(|| {
    Firmware::partial(&firmware::build(z80_dialect::assemble, &FIRMWARE_SOURCE, "main.asm").image)
        .expect("it is 8K")
});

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
    let machine = Coleco::load(&program.image, firmware, &settings)
        .map_err(|cause| Error::at(&program.origin, cause))?;
    Ok(Emulator::Coleco(Box::new(machine)))
}
