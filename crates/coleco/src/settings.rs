//! How a console is equipped before it is switched on.

use beamrace_machine::Setting;

use crate::Error;
use crate::description::DESCRIPTION;
use crate::television::Television;

pub(crate) const SETTINGS: &[Setting] = &[
    Setting { name: "tv", is_octal: false, help: "ntsc or pal" },
    Setting {
        name: "sprite-limit",
        is_octal: false,
        help: "on, for four sprites a line, or off, for all 32 as on an F18A",
    },
    Setting { name: "sgm", is_octal: false, help: "on or off, for the Super Game Module" },
];

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// For RAM, VRAM and the registers of the processor and the SN76489.
    pub seed: u64,
    pub(crate) television: Television,
    pub(crate) has_sprite_limit: bool,
    pub(crate) has_module: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { seed: 0, television: Television::Ntsc, has_sprite_limit: true, has_module: true }
    }
}

impl Settings {
    /// Changes one setting, written as on the command line.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let setting = DESCRIPTION.setting(name).map_err(Error)?;
        match (name, value.trim().to_lowercase().as_str()) {
            ("tv", "ntsc") => self.television = Television::Ntsc,
            ("tv", "pal") => self.television = Television::Pal,
            ("sprite-limit", state @ ("on" | "off")) => self.has_sprite_limit = state == "on",
            ("sgm", state @ ("on" | "off")) => self.has_module = state == "on",
            _ => return Err(Error(setting.refusal(value))),
        }
        Ok(())
    }
}
