//! How a computer is equipped before it is switched on.

use beamrace_machine::Setting;

use crate::Error;
use crate::description::DESCRIPTION;
use crate::television::Television;

pub(crate) const SETTINGS: &[Setting] = &[
    Setting { name: "tv", is_octal: false, help: "ntsc or pal" },
    Setting { name: "memory", is_octal: false, help: "64 or 128, in K" },
    Setting {
        name: "sio",
        is_octal: false,
        help: "fast, which serves calls to SIOV at once, or real, which leaves them to the serial bus",
    },
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// For RAM and the processor's registers.
    pub seed: u64,
    pub(crate) television: Television,
    pub(crate) has_extra_memory: bool,
    pub(crate) has_real_sio: bool,
}

impl Settings {
    /// Changes one setting, written as on the command line.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let setting = DESCRIPTION.setting(name).map_err(Error)?;
        match (name, value.trim().to_lowercase().as_str()) {
            ("tv", "ntsc") => self.television = Television::Ntsc,
            ("tv", "pal") => self.television = Television::Pal,
            ("memory", size @ ("64" | "128")) => self.has_extra_memory = size == "128",
            ("sio", speed @ ("fast" | "real")) => self.has_real_sio = speed == "real",
            _ => return Err(Error(setting.refusal(value))),
        }
        Ok(())
    }
}
