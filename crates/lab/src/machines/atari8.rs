//! The Atari 8-bit's files, firmware and settings.

use std::path::Path;
use std::sync::LazyLock;

use beamrace_asm::{Assembly, SymbolKind, dasm_dialect};
use beamrace_atari8::media::{self, Medium, Segment};
use beamrace_atari8::{Atari8, FIRMWARE_SOURCE, Firmware, Settings};

use super::{Emulator, PowerOn, firmware, refusal};
use crate::{Program, Result, files};

pub(super) const IMAGE_EXTENSIONS: &[&str] = &["xex", "com", "obx", "atr", "cas", "car", "rom"];
/// RUNAD and INITAD.
const VECTORS: std::ops::Range<u16> = 0x2e0..0x2e4;

static OUR_FIRMWARE: LazyLock<Firmware> = LazyLock::new(|| {
    let assembly = assemble_firmware("os/main.asm");
    let labels =
        assembly.debug_info.symbols().filter(|symbol| symbol.kind == SymbolKind::Label && !symbol.is_local);
    Firmware::partial(&assembly.image, labels.map(|label| label.value as u16).collect()).expect("it is 16K")
});

fn assemble_firmware(name: &str) -> Assembly {
    firmware::build(dasm_dialect::assemble, &FIRMWARE_SOURCE, name)
}

/// Those of a source that writes its own headers, or else each run of bytes. DASM's origins can only rise, so the
/// two vectors are moved to the end, where they find their routines loaded.
fn segments(assembly: &Assembly) -> Result<Vec<Segment>, String> {
    if assembly.image.starts_with(&[0xff, 0xff]) && !is_cartridge(assembly) {
        return media::read_executable(&assembly.image).map_err(|cause| cause.to_string());
    }
    let runs = assembly.words.chunk_by(|(before, _), (after, _)| before.checked_add(1) == Some(*after));
    let segments = runs.map(|run| match (u16::try_from(run[0].0), u16::try_from(run[run.len() - 1].0)) {
        (Ok(address), Ok(_)) => {
            Ok(Segment { address, bytes: run.iter().map(|&(_, byte)| byte as u8).collect() })
        }
        _ => Err(format!("the bytes from ${:04X} run past $FFFF", run[0].0)),
    });
    let mut segments = segments.collect::<Result<Vec<_>, _>>()?;
    segments.sort_by_key(|segment| VECTORS.contains(&segment.address));
    Ok(segments)
}

/// It lies in the slot, and ends with the zero that tells the operating system that it is there.
fn is_cartridge(assembly: &Assembly) -> bool {
    matches!(assembly.words[..], [(0x8000.., _), .., (0xbffc, 0), _, _, (0xbfff, _)])
}

pub(super) fn usual_extension(assembly: &Assembly) -> &'static str {
    if is_cartridge(assembly) { "car" } else { "xex" }
}

pub(super) fn shortfall(image: &[u8]) -> Option<String> {
    let missing = media::missing_bytes(image);
    (missing > 0)
        .then(|| format!("it has {} bytes, and its headers call for {}", image.len(), image.len() + missing))
}

pub(super) fn write_image(assembly: &Assembly, file_name: &str) -> Result<Vec<u8>, String> {
    let segments = segments(assembly)?;
    let written = match files::extension(Path::new(file_name)).as_str() {
        "xex" | "com" | "obx" | "exe" | "sys" => Ok(media::write_executable(&segments)),
        "atr" => media::write_boot_disk(&assemble_firmware("disk-loader.asm").image, &segments),
        "cas" => media::write_boot_tape(&assemble_firmware("tape-loader.asm").image, &segments),
        "car" => media::cartridge_rom(&segments).map(|rom| media::write_car(&rom)),
        "rom" | "bin" => media::cartridge_rom(&segments),
        _ => {
            return Err(
                "an Atari 8-bit program is written as .xex (or .com or .sys), .atr, .cas, .car or .rom"
                    .into(),
            );
        }
    };
    written.map_err(|cause| cause.to_string())
}

pub(super) fn power_on(program: &Program, power: &PowerOn) -> Result<Emulator> {
    let mut settings = Settings::default();
    settings.seed = power.seed;
    power.apply(|name, value| settings.set(name, value))?;
    let may_be_bare_rom =
        ["rom", "bin", "car"].contains(&files::extension(Path::new(&program.origin)).as_str());
    let medium = Medium::read(&program.image, may_be_bare_rom).map_err(|cause| refusal(program, cause))?;
    let firmware = power.own_firmware(Firmware::whole)?.unwrap_or_else(|| OUR_FIRMWARE.clone());
    Ok(Emulator::Atari8(Box::new(Atari8::load(medium, firmware, &settings))))
}
