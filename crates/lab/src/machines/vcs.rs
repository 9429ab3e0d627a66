//! The Atari 2600's cartridges and settings.

use std::path::Path;

use beamrace_asm::Assembly;
use beamrace_vcs::{Scheme, Settings, Vcs};

use super::{Emulator, PowerOn, refusal};
use crate::{Program, Result, files};

/// After the first two, each names the scheme, as it does for Stella.
pub(super) const IMAGE_EXTENSIONS: &[&str] = &[
    "a26", "bin", "2k", "2ks", "4k", "4ks", "f8", "f8s", "f6", "f6s", "f4", "f4s", "fa", "e0", "e7", "3f",
    "3e", "cv",
];

/// It has a cartridge's size, and stores to WSYNC as every kernel does.
pub(super) fn has_image_marks(image: &[u8]) -> bool {
    let stores = image.windows(2).filter(|pair| matches!(pair, [0x84..=0x86, 0x02 | 0x42])).count();
    // Any other bytes have six such pairs in 64K.
    beamrace_vcs::is_cartridge_sized(image.len()) && stores > image.len() >> 12
}

/// Half of a cartridge with no banks still has a cartridge's size.
pub(super) fn shortfall(image: &[u8]) -> Option<String> {
    // Star Gunner resets to $0000, and starts by the BRK that it reads there.
    let [.., reset_high, _, break_high] = *image else { return None };
    (image.len().is_power_of_two() && image.len() <= 0x1000 && (reset_high | break_high) & 0x10 == 0)
        .then(|| "neither of its vectors points into the cartridge".into())
}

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

/// The two usual reasons why a source makes no cartridge.
fn slip_in(assembly: &Assembly) -> Option<String> {
    let ((first, _), (last, _)) = (assembly.words.first()?, assembly.words.last()?);
    let size = assembly.image.len();
    if beamrace_vcs::is_cartridge_sized(size) {
        None
    } else if (0x80..0x100).contains(first) {
        Some(format!("this makes bytes at ${first:04X}, which is RAM; variables go in a `seg.u`"))
    } else {
        (size < 0x1000 && last & 0x7ff < 0x7fd)
            .then(|| format!("these {size} bytes end at ${last:04X}, and a cartridge ends with its vectors: `org $FFFC` and `.word Start, Start`"))
    }
}

pub(super) fn power_on(program: &Program, power: &PowerOn) -> Result<Emulator> {
    let mut settings = Settings::default();
    settings.seed = power.seed;
    settings.scheme = Scheme::named(&files::extension(Path::new(&program.origin)));
    power.apply(|name, value| settings.set(name, value))?;
    let machine = Vcs::load(&program.image, &settings).map_err(|cause| {
        let slip = program.assembly.as_ref().and_then(slip_in);
        refusal(program, slip.unwrap_or(cause.to_string()))
    })?;
    Ok(Emulator::Vcs(Box::new(machine)))
}
