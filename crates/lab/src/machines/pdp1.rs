//! The PDP-1's tapes and settings.

use beamrace_asm::Assembly;
use beamrace_pdp1::{Pdp1, Settings, tape};

use super::{Emulator, PowerOn, refusal};
use crate::check::WHOLE_FRAME;
use crate::{Error, Program, Result};

/// One file in a thousand reads as a tape of a word or two by chance.
const LEAST_WORDS: usize = 3;

pub(super) fn has_source_marks(text: &str) -> bool {
    ["lac", "dac"].iter().all(|wanted| text.split_whitespace().any(|word| word == *wanted))
}

pub(super) fn has_image_marks(bytes: &[u8]) -> bool {
    tape::words(bytes).is_ok_and(|words| words.len() >= LEAST_WORDS)
}

/// Some real cartridges start with bytes that read as a tape's closing `jmp`.
pub(super) fn is_image(bytes: &[u8]) -> bool {
    let is_cartridge = || super::vcs::has_image_marks(bytes) || beamrace_coleco::is_cartridge(bytes);
    tape::words(bytes).is_ok_and(|words| words.len() >= LEAST_WORDS || !is_cartridge())
}

pub(super) fn write_image(assembly: &Assembly, file_name: &str) -> Result<Vec<u8>, String> {
    let Assembly { words, start, .. } = assembly;
    let name = file_name.to_lowercase();
    let parts: Vec<_> = name.split('.').collect();
    match parts[..] {
        [_, .., "pure", "rim"] => Ok(tape::punch_read_in(words, *start)),
        [_, .., "rim" | "bin" | "ptp"] => Ok(tape::punch(words, *start)),
        [_, .., "words"] => Ok(words
            .iter()
            .flat_map(|(address, word)| format!("{address:04o} {word:06o}\n").into_bytes())
            .collect()),
        _ => {
            Err("a PDP-1 program is written as .rim, .bin or .ptp (a block tape), .pure.rim or .words".into())
        }
    }
}

pub(super) fn power_on(program: &Program, power: &PowerOn) -> Result<Emulator> {
    let mut settings = Settings::default();
    for (name, written) in power.settings {
        let text = written.value.trim();
        let is_number = text.trim_start_matches("0o").bytes().all(|byte| byte.is_ascii_digit());
        let value = if matches!(name.as_str(), "start" | "frame-at") && !is_number {
            format!("{:o}", program.address_of(text).map_err(|cause| written.error(cause))?)
        } else {
            text.into()
        };
        settings.set(name, &value).map_err(|cause| written.error(cause))?;
    }
    if let Some(budget) = program.manifest.checks.budgets.get(WHOLE_FRAME)
        && !power.settings.contains_key("frame-at")
    {
        return Err(
            budget.error("a budget for the frame needs `frame-at`; without it, all frames are 1/60 s")
        );
    }
    settings.validate().map_err(Error::new)?;
    let mut machine =
        Pdp1::load(program.image.clone(), &settings).map_err(|cause| refusal(program, cause))?;
    if let Some(tape) = power.medium {
        machine.mount(tape.clone());
    }
    Ok(Emulator::Pdp1(Box::new(machine)))
}
