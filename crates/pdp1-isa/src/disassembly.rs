//! A word written as the instruction that Macro would assemble into it.

use crate::{ADDRESS, INDIRECT, MNEMONICS, op, opcode, timing};

const SHIFT_STEPS: u32 = 0o777;

fn name_of(word: u32) -> Option<&'static str> {
    MNEMONICS.iter().find(|(_, value)| *value == word).map(|(name, _)| *name)
}

/// Whether the last twelve bits of an instruction are an address.
pub fn has_address(word: u32) -> bool {
    let is_cal = opcode(word) == op::CAL && word & INDIRECT == 0;
    timing(word).is_some() && opcode(word) < op::SKIP && !is_cal
}

/// A word that is no instruction is written as a number.
pub fn disassemble(word: u32) -> String {
    let (group, part) = (word & !(INDIRECT | ADDRESS), word & ADDRESS);
    let deferred = if word & INDIRECT == 0 { "" } else { " i" };
    let general = || name_of(group).map(|name| format!("{name}{deferred} {part:o}"));
    let text = match opcode(word) {
        _ if timing(word).is_none() => None,
        op::CAL if word & INDIRECT != 0 => Some(format!("jda {part:o}")),
        op::SHIFT => name_of(word & !SHIFT_STEPS).map(|name| match word & SHIFT_STEPS {
            steps if steps != 0 && (steps + 1).is_power_of_two() => format!("{name} {}s", steps.count_ones()),
            steps => format!("{name} {steps:o}"),
        }),
        op::SKIP => match part {
            0o1..=0o7 => Some(format!("szf{deferred} {part:o}")),
            0o10..=0o70 if part & 7 == 0 => Some(format!("szs{deferred} {part:o}")),
            _ => name_of(group | part).map(|name| format!("{name}{deferred}")).or_else(general),
        },
        op::OPERATE => match word - group {
            0 => Some("nop".into()),
            flag @ 0o1..=0o7 => Some(format!("clf {flag}")),
            flag @ 0o11..=0o17 => Some(format!("stf {}", flag & 7)),
            _ => name_of(word).map(Into::into).or_else(general),
        },
        op::IOT => {
            let unwaited = || name_of(word | INDIRECT).map(|name| format!("{name}-i"));
            name_of(word).map(Into::into).or_else(unwaited).or_else(general)
        }
        _ => general(),
    };
    text.unwrap_or_else(|| format!("{word:06o}"))
}
