//! What the players hold, and the words for it in replays, scripts and `--hold`.

use crate::{Description, did_you_mean};

/// A button or stick direction. A machine ignores those that it lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Button {
    Left,
    Right,
    Up,
    Down,
    Fire,
    Fire2,
    Start,
    Select,
    Option,
    Reset,
}

const BUTTONS: [(Button, &str); 10] = [
    (Button::Left, "left"),
    (Button::Right, "right"),
    (Button::Up, "up"),
    (Button::Down, "down"),
    (Button::Fire, "fire"),
    (Button::Fire2, "fire2"),
    (Button::Start, "start"),
    (Button::Select, "select"),
    (Button::Option, "option"),
    (Button::Reset, "reset"),
];
const PLAYER_PREFIXES: [&str; 2] = ["", "p2."];

/// Everything held during one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Controls {
    buttons: [u16; 2],
    pub paddles: [Option<u8>; 2],
    /// A bit for each of [`Description::keys`].
    pub keys: u128,
    /// A bit for each console switch that is thrown from the position that the settings give it.
    pub switches: u64,
    /// Where the light pen touches the screen.
    pub pen: Option<(i16, i16)>,
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ControlError(String);

impl Button {
    pub const STICK: [Self; 5] = [Self::Left, Self::Right, Self::Up, Self::Down, Self::Fire];

    pub fn all() -> impl Iterator<Item = Self> {
        BUTTONS.into_iter().map(|(button, _)| button)
    }
}

impl Controls {
    /// Both players' sticks and fire buttons, and these buttons of the first player's.
    pub fn two_sticks_and(buttons: &[Button]) -> Self {
        let mut controls = Self::default();
        for &button in Button::STICK.iter().chain(buttons) {
            controls.press(0, button);
        }
        for button in Button::STICK {
            controls.press(1, button);
        }
        controls
    }

    /// Whether `player` (0 or 1) holds this button.
    pub fn holds(&self, player: usize, button: Button) -> bool {
        self.buttons[player] >> button as u16 & 1 != 0
    }

    pub fn press(&mut self, player: usize, button: Button) {
        self.buttons[player] |= 1 << button as u16;
    }

    pub fn release(&mut self, player: usize, button: Button) {
        self.buttons[player] &= !(1 << button as u16);
    }

    /// What is held in either. Where both give a position, `other` wins.
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        Self {
            buttons: [0, 1].map(|player| self.buttons[player] | other.buttons[player]),
            paddles: [0, 1].map(|player| other.paddles[player].or(self.paddles[player])),
            keys: self.keys | other.keys,
            switches: self.switches | other.switches,
            pen: other.pen.or(self.pen),
        }
    }

    /// Reads control names separated by spaces or commas.
    pub fn parse(text: &str, machine: &Description) -> Result<Self, ControlError> {
        let mut controls = Self::default();
        for word in text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty()) {
            controls.add(&word.to_lowercase(), machine).map_err(ControlError)?;
        }
        Ok(controls)
    }

    /// The names that [`Controls::parse`] reads back as these controls.
    pub fn names(&self, machine: &Description) -> Vec<String> {
        let mut names = Vec::new();
        for (player, prefix) in PLAYER_PREFIXES.iter().enumerate() {
            let held = BUTTONS.iter().filter(|(button, _)| self.holds(player, *button));
            names.extend(held.map(|(_, name)| format!("{prefix}{name}")));
            names.extend(self.paddles[player].map(|position| format!("{prefix}paddle={position}")));
        }
        let keys = machine.keys.iter().enumerate().filter(|(bit, _)| self.keys >> bit & 1 != 0);
        names.extend(keys.map(|(_, (name, _))| format!("key.{name}")));
        let switches = machine.switch_names().enumerate().filter(|(bit, _)| self.switches >> bit & 1 != 0);
        names.extend(switches.map(|(_, name)| format!("switch.{name}")));
        names.extend(self.pen.map(|(x, y)| format!("pen={x}:{y}")));
        names
    }

    fn add(&mut self, word: &str, machine: &Description) -> Result<(), String> {
        let (player, name) = word.strip_prefix("p2.").map_or((0, word), |name| (1, name));
        let missing = |kind: &str, name: &str, known: Vec<&str>| {
            format!("the {} has no {kind} `{name}`{}", machine.title, did_you_mean(name, known))
        };
        if let Some(key) = name.strip_prefix("key.") {
            let keys = || machine.keys.iter().map(|(name, _)| *name);
            let bit = keys().position(|name| name == key);
            self.keys |= 1 << bit.ok_or_else(|| missing("key", key, keys().collect()))?;
        } else if let Some(switch) = name.strip_prefix("switch.") {
            let bit = machine.switch_names().position(|name| name == switch);
            self.switches |=
                1 << bit.ok_or_else(|| missing("switch", switch, machine.switch_names().collect()))?;
        } else if let Some(position) = name.strip_prefix("paddle=") {
            let position = position.parse().map_err(|_| format!("`{word}`: a paddle runs from 0 to 255"))?;
            self.paddles[player] = Some(position);
        } else if let Some(position) = name.strip_prefix("pen=") {
            let coordinate = |text: &str| text.parse().ok().filter(|n| (-511..=511).contains(n));
            let pen = position.split_once(':').and_then(|(x, y)| Some((coordinate(x)?, coordinate(y)?)));
            self.pen = Some(pen.ok_or_else(|| format!("`{word}`: write pen=X:Y, each from -511 to 511"))?);
        } else if let Some((button, _)) = BUTTONS.iter().find(|(_, known)| *known == name) {
            self.press(player, *button);
        } else {
            let known = BUTTONS.map(|(_, name)| name);
            return Err(format!(
                "`{word}` is not a control ({}, key.NAME, switch.NAME, paddle=N, pen=X:Y){}",
                known.join(", "),
                did_you_mean(name, known)
            ));
        }
        Ok(())
    }
}
