//! Telling a ColecoVision source from a 6502 one, since both are named `.asm`.

use super::Flavour;
use super::lines::Fields;
use super::tokens::{Kind, Scanner, Token};
use crate::Span;

/// Common instructions that the other processor does not have.
const Z80_WORDS: [&str; 10] = ["ld", "jp", "jr", "djnz", "call", "ret", "retn", "out", "push", "halt"];
const MOS_WORDS: [&str; 8] = ["lda", "sta", "ldx", "ldy", "jsr", "jmp", "rts", "bne"];

/// Whether a source is for the Z80, and not for some other machine that has one as far as it says.
///
/// The first line that names its processor, our header, a cartridge's header or a compiler's target decides.
/// Failing that, its instructions do.
pub fn is_for_coleco(text: &str) -> bool {
    let mut lead = 0_i64;
    for line in text.split(['\n', '\r']) {
        let (tokens, _) = Scanner::new(Flavour::Pasmo).scan(line, Span::default());
        if let Some(verdict) = verdict(&tokens) {
            return verdict;
        }
        for token in tokens.iter().take(3) {
            lead += i64::from(Z80_WORDS.contains(&token.word));
            lead -= i64::from(MOS_WORDS.iter().any(|word| token.text.eq_ignore_ascii_case(word)));
        }
    }
    lead > 0
}

fn verdict(tokens: &[Token]) -> Option<bool> {
    let Fields { label, operation, operands, .. } = Fields::split(tokens, |_| false);
    let label = label.map_or("", |label| &label.text);
    let kinds: Vec<_> = operands.iter().step_by(2).take(2).map(|token| &token.kind).collect();
    match (operation?.word, &kinds[..]) {
        _ if label.trim_start_matches('.').eq_ignore_ascii_case("processor") => Some(false),
        ("cpu", _) => Some(operands.first()?.text.eq_ignore_ascii_case("z80")),
        ("equ", [Kind::Number(is_target)]) if label == "COLECO" => Some(*is_target != 0),
        ("include", [Kind::Text(name)]) => name.to_ascii_lowercase().ends_with(b"coleco.inc").then_some(true),
        (
            "db" | "defb",
            [Kind::Number(0x55), Kind::Number(0xaa)] | [Kind::Number(0xaa), Kind::Number(0x55)],
        )
        | ("megacart" | "rom_fixed" | "ram_area", _) => Some(true),
        _ => None,
    }
}
