//! The Atari 2600's cartridges and settings.

use std::path::Path;

use beamrace_asm::Assembly;
use beamrace_vcs::{Scheme, Settings, Vcs};

use super::{Emulator, PowerOn};
use crate::{Error, Program, Result, files};

/// After the first two, each names the scheme, as it does for Stella.
pub(super) const IMAGE_EXTENSIONS: &[&str] = &[
    "a26", "bin", "2k", "2ks", "4k", "4ks", "f8", "f8s", "f6", "f6s", "f4", "f4s", "fa", "e0", "e7", "3f",
    "3e", "cv",
];

pub(super) fn write_image(assembly: &Assembly, file_name: &str) -> Result<Vec<u8>, String> {
    let extension = files::extension(Path::new(file_name));
    if extension == "rom"
        || IMAGE_EXTENSIONS.contains(&extension.as_str())
        || Scheme::named(&extension).is_some()
    {
        Ok(assembly.image.clone())
    } else {
        Err("a 2600 cartridge is written as .a26 or .bin, or with its scheme as the extension, such as .f8"
            .into())
    }
}

pub(super) fn power_on(program: &Program, power: &PowerOn) -> Result<Emulator> {
    let mut settings = Settings::default();
    settings.seed = power.seed;
    settings.scheme = Scheme::named(&files::extension(Path::new(&program.origin)));
    power.apply(|name, value| settings.set(name, value))?;
    let machine = Vcs::load(&program.image, &settings).map_err(|cause| Error::at(&program.origin, cause))?;
    Ok(Emulator::Vcs(Box::new(machine)))
}
