//! The keys, and the codes that POKEY gives for them.

const SHIFT: u8 = 0x40;
const CONTROL: u8 = 0x80;
/// No key has this code. Break has a line of its own.
const BREAK: u8 = 0x09;

/// A character that needs Shift or Control has a name too, so that it can be typed as one stroke.
#[rustfmt::skip]
const KEYS: [(&str, Option<char>, u8); 79] = [
    ("a", Some('a'), 0x3f), ("b", Some('b'), 0x15), ("c", Some('c'), 0x12), ("d", Some('d'), 0x3a),
    ("e", Some('e'), 0x2a), ("f", Some('f'), 0x38), ("g", Some('g'), 0x3d), ("h", Some('h'), 0x39),
    ("i", Some('i'), 0x0d), ("j", Some('j'), 0x01), ("k", Some('k'), 0x05), ("l", Some('l'), 0x00),
    ("m", Some('m'), 0x25), ("n", Some('n'), 0x23), ("o", Some('o'), 0x08), ("p", Some('p'), 0x0a),
    ("q", Some('q'), 0x2f), ("r", Some('r'), 0x28), ("s", Some('s'), 0x3e), ("t", Some('t'), 0x2d),
    ("u", Some('u'), 0x0b), ("v", Some('v'), 0x10), ("w", Some('w'), 0x2e), ("x", Some('x'), 0x16),
    ("y", Some('y'), 0x2b), ("z", Some('z'), 0x17), ("0", Some('0'), 0x32), ("1", Some('1'), 0x1f),
    ("2", Some('2'), 0x1e), ("3", Some('3'), 0x1a), ("4", Some('4'), 0x18), ("5", Some('5'), 0x1d),
    ("6", Some('6'), 0x1b), ("7", Some('7'), 0x33), ("8", Some('8'), 0x35), ("9", Some('9'), 0x30),
    ("space", Some(' '), 0x21), ("return", Some('\n'), 0x0c), ("tab", Some('\t'), 0x2c),
    ("backspace", Some('\x08'), 0x34), ("comma", Some(','), 0x20), ("period", Some('.'), 0x22),
    ("slash", Some('/'), 0x26), ("semicolon", Some(';'), 0x02), ("plus", Some('+'), 0x06),
    ("asterisk", Some('*'), 0x07), ("minus", Some('-'), 0x0e), ("equals", Some('='), 0x0f),
    ("less", Some('<'), 0x36), ("greater", Some('>'), 0x37), ("exclamation", Some('!'), 0x5f),
    ("quote", Some('"'), 0x5e), ("hash", Some('#'), 0x5a), ("dollar", Some('$'), 0x58),
    ("percent", Some('%'), 0x5d), ("ampersand", Some('&'), 0x5b), ("apostrophe", Some('\''), 0x73),
    ("at", Some('@'), 0x75), ("open", Some('('), 0x70), ("close", Some(')'), 0x72),
    ("open-square", Some('['), 0x60), ("close-square", Some(']'), 0x62), ("question", Some('?'), 0x66),
    ("colon", Some(':'), 0x42), ("backslash", Some('\\'), 0x46), ("caret", Some('^'), 0x47),
    ("underscore", Some('_'), 0x4e), ("bar", Some('|'), 0x4f), ("escape", None, 0x1c), ("caps", None, 0x3c),
    ("inverse", None, 0x27), ("help", None, 0x11), ("up", None, 0x8e), ("down", None, 0x8f),
    ("left", None, 0x86), ("right", None, 0x87), ("break", None, BREAK), ("shift", None, SHIFT),
    ("control", None, CONTROL),
];

pub(crate) static NAMES: [(&str, Option<char>); KEYS.len()] = {
    let (mut names, mut key) = ([("", None); KEYS.len()], 0);
    while key < KEYS.len() {
        names[key] = (KEYS[key].0, KEYS[key].1);
        key += 1;
    }
    names
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Keys {
    /// With Shift and Control in its top bits.
    pub(crate) code: Option<u8>,
    pub(crate) shift: bool,
    pub(crate) is_breaking: bool,
}

impl Keys {
    /// Of several keys the scan finds only one.
    pub(crate) fn held(keys: u128) -> Self {
        let (mut held, mut modifiers) = (Self::default(), 0);
        for (.., code) in KEYS.iter().enumerate().filter(|(bit, _)| keys >> bit & 1 != 0).map(|(_, key)| *key)
        {
            match code {
                BREAK => held.is_breaking = true,
                SHIFT | CONTROL => modifiers |= code,
                _ => held.code = held.code.or(Some(code)),
            }
        }
        let shift = (modifiers | held.code.unwrap_or_default()) & SHIFT != 0;
        Self { code: held.code.map(|code| code | modifiers), shift, ..held }
    }
}
