//! The console typewriter.

use beamrace_machine::{Nanos, Output};
use beamrace_pdp1_isa::fiodec;

/// Ten characters a second.
pub(crate) const TYPE_TIME: Nanos = Nanos::micros(100_000);

#[rustfmt::skip]
pub(crate) const KEYS: &[(&str, Option<char>)] = &[
    ("lower", None), ("upper", None),
    ("a", Some('a')), ("b", Some('b')), ("c", Some('c')), ("d", Some('d')), ("e", Some('e')), ("f", Some('f')),
    ("g", Some('g')), ("h", Some('h')), ("i", Some('i')), ("j", Some('j')), ("k", Some('k')), ("l", Some('l')),
    ("m", Some('m')), ("n", Some('n')), ("o", Some('o')), ("p", Some('p')), ("q", Some('q')), ("r", Some('r')),
    ("s", Some('s')), ("t", Some('t')), ("u", Some('u')), ("v", Some('v')), ("w", Some('w')), ("x", Some('x')),
    ("y", Some('y')), ("z", Some('z')), ("0", Some('0')), ("1", Some('1')), ("2", Some('2')), ("3", Some('3')),
    ("4", Some('4')), ("5", Some('5')), ("6", Some('6')), ("7", Some('7')), ("8", Some('8')), ("9", Some('9')),
    ("space", Some(' ')), ("tab", Some('\t')), ("return", Some('\n')), ("backspace", Some('\x08')),
    ("comma", Some(',')), ("period", Some('.')), ("slash", Some('/')), ("minus", Some('-')),
    ("open", Some('(')), ("close", Some(')')), ("dot", Some('@')), ("bar", Some('|')),
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Typewriter {
    pub(crate) buffer: u8,
    /// The status bit: a key was struck and `tyi` has not taken it.
    pub(crate) key_waiting: bool,
    upper_case: bool,
}

impl Typewriter {
    /// Types a code, whether the program or the operator chose it.
    pub(crate) fn print(&mut self, code: u8, output: &mut Output) {
        self.buffer = code;
        match code {
            fiodec::LOWER_CASE | fiodec::UPPER_CASE => self.upper_case = code == fiodec::UPPER_CASE,
            _ => output.typed.extend(fiodec::character(code, self.upper_case)),
        }
    }

    /// The operator strikes the key at this index of [`KEYS`].
    pub(crate) fn strike(&mut self, key: usize, output: &mut Output) {
        let code = match KEYS.get(key) {
            Some(("lower", _)) => Some(fiodec::LOWER_CASE),
            Some(("upper", _)) => Some(fiodec::UPPER_CASE),
            Some((_, Some(character))) => fiodec::code(*character, false),
            _ => None,
        };
        if let Some(code) = code {
            self.print(code, output);
            self.key_waiting = true;
        }
    }
}
