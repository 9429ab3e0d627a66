//! How a console is equipped and set before it is switched on.

use beamrace_machine::Setting;

use crate::console::{BLACK_AND_WHITE, LEFT_A, RIGHT_A};
use crate::description::DESCRIPTION;
use crate::television::Television;
use crate::{Error, LONGEST_FRAME, Scheme};

pub(crate) const SETTINGS: &[Setting] = &[
    Setting {
        name: "cart",
        is_octal: false,
        help: "auto, 2K, 4K, F8, F6 or F4 (each also with SC after it), FA, E0, E7, 3F, 3E or CV",
    },
    Setting { name: "tv", is_octal: false, help: "auto, ntsc or pal" },
    Setting { name: "lines", is_octal: false, help: "the number of lines in every frame, such as 262" },
    Setting { name: "colour", is_octal: false, help: "the TV Type switch: colour or bw" },
    Setting {
        name: "difficulty",
        is_octal: false,
        help: "the left and right difficulty switches: bb, ab, ba or aa",
    },
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// For RAM, registers, the timer and the starting bank.
    pub seed: u64,
    /// `None` to tell it from the image.
    pub scheme: Option<Scheme>,
    pub(crate) television: Option<Television>,
    pub(crate) lines: Option<u32>,
    pub(crate) switches: u64,
}

impl Settings {
    /// Changes one setting, written as on the command line.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let setting = DESCRIPTION.setting(name).map_err(Error)?;
        self.apply(name, &value.trim().to_lowercase()).ok_or_else(|| Error(setting.refusal(value)))
    }

    fn apply(&mut self, name: &str, value: &str) -> Option<()> {
        match (name, value) {
            ("cart", "auto") => self.scheme = None,
            ("cart", _) => self.scheme = Some(Scheme::named(value)?),
            ("tv", "auto") => self.television = None,
            ("tv", "ntsc") => self.television = Some(Television::Ntsc),
            ("tv", "pal") => self.television = Some(Television::Pal),
            ("lines", _) => {
                self.lines = Some(value.parse().ok().filter(|lines| (1..LONGEST_FRAME).contains(lines))?);
            }
            ("colour", "colour" | "color") => self.switches &= !BLACK_AND_WHITE,
            ("colour", "bw") => self.switches |= BLACK_AND_WHITE,
            ("difficulty", "bb" | "ab" | "ba" | "aa") => {
                let thrown =
                    LEFT_A * u64::from(value.starts_with('a')) + RIGHT_A * u64::from(value.ends_with('a'));
                self.switches = self.switches & BLACK_AND_WHITE | thrown;
            }
            _ => return None,
        }
        Some(())
    }
}
