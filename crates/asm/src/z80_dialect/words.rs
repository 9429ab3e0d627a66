//! The words that mean something of themselves, in any case.

use std::sync::LazyLock;

use beamrace_z80::Opcode;

use crate::common::hashed::HashMap;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    /// Or a condition.
    Register,
    Operator,
    /// An instruction, or one of pasmo's directives.
    Operation,
    /// A directive that pasmo lacks. Its sources may have a label or a macro of that name.
    Extension,
}

const REGISTERS: &str = "a b c d e h l i r ixh ixl iyh iyl af af' bc de hl sp ix iy nz z nc po pe p m";
const OPERATORS: &str = "mod shl shr not eq ne lt le gt ge nul defined high low";
const DIRECTIVES: &str = "db defb defm dw defw ds defs equ defl org include incbin if else endif macro endm exitm \
    rept irp local proc endp public end .error .warning .shift";
const AREA_DIRECTIVES: &str = "megacart rom_bank rom_fixed ram_area";
/// A source that reaches one of these is read as gasm80 reads it.
pub(super) const GASM80_DIRECTIVES: [&str; 7] = ["rb", "times", "forg", "cpu", "align", "ifdef", "ifndef"];
const LONGEST: usize = 9;

static WORDS: LazyLock<HashMap<&str, Class>> = LazyLock::new(|| {
    let lists = [
        (REGISTERS, Class::Register),
        (OPERATORS, Class::Operator),
        (DIRECTIVES, Class::Operation),
        (AREA_DIRECTIVES, Class::Extension),
    ];
    let listed = lists.into_iter().flat_map(|(list, class)| list.split(' ').map(move |word| (word, class)));
    let mnemonics = Opcode::all().map(|opcode| (opcode.operation.mnemonic(), Class::Operation));
    listed.chain(mnemonics).chain(GASM80_DIRECTIVES.map(|word| (word, Class::Extension))).collect()
});

/// The word in lower case.
pub(super) fn find(text: &str) -> Option<(&'static str, Class)> {
    let lower = (text.len() <= LONGEST).then(|| text.to_ascii_lowercase())?;
    WORDS.get_key_value(lower.as_str()).map(|(&word, &class)| (word, class))
}

pub(super) fn operations() -> impl Iterator<Item = &'static str> {
    WORDS
        .iter()
        .filter(|(_, class)| matches!(class, Class::Operation | Class::Extension))
        .map(|(&word, _)| word)
}
