//! How a PDP-1 is equipped and how its console is set before the program starts.

use beamrace_machine::Setting;
use beamrace_pdp1_isa::WORD;

use crate::console::Switches;
use crate::description::DESCRIPTION;
use crate::processor::FLAG;

pub(crate) const SETTINGS: &[Setting] = &[
    Setting {
        name: "start",
        is_octal: true,
        help: "an octal address to start at, in place of the tape's own",
    },
    Setting { name: "test-word", is_octal: true, help: "the test word switches, as up to six octal digits" },
    Setting { name: "sense", is_octal: false, help: "the sense switches that are on, such as 1,3" },
    Setting {
        name: "multiply",
        is_octal: false,
        help: "`mul-div` for the Type 10 option, or `mus-dis` for single steps",
    },
    Setting { name: "memory", is_octal: false, help: "thousands of words of core: 4, 8, 16, 32 or 64" },
    Setting {
        name: "speaker",
        is_octal: false,
        help: "the program flags wired to a loudspeaker, such as 5,6",
    },
    Setting {
        name: "frame-at",
        is_octal: true,
        help: "a label or octal address; a frame ends on each arrival there",
    },
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub(crate) start: Option<u32>,
    test_word: u32,
    sense: u32,
    mus_dis: bool,
    pub(crate) memory_words: usize,
    pub(crate) speaker: u32,
    pub(crate) frame_at: Option<u32>,
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct SettingError(pub(crate) String);

impl Default for Settings {
    fn default() -> Self {
        Self {
            start: None,
            test_word: 0,
            sense: 0,
            mus_dis: false,
            memory_words: 4096,
            speaker: 0,
            frame_at: None,
        }
    }
}

impl Settings {
    /// Changes one setting, written as on the command line. Addresses are octal.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), SettingError> {
        let setting = DESCRIPTION.setting(name).map_err(SettingError)?;
        self.apply(name, value.trim()).ok_or_else(|| SettingError(setting.refusal(value)))
    }

    /// Checks what no one setting can show.
    pub fn validate(&self) -> Result<(), SettingError> {
        for (name, address) in [("start", self.start), ("frame-at", self.frame_at)] {
            if let Some(address) = address.filter(|&address| address as usize >= self.memory_words) {
                let last = self.memory_words - 1;
                return Err(SettingError(format!("`{name}` is 0{address:o}, but memory ends at 0{last:o}")));
            }
        }
        Ok(())
    }

    pub(crate) fn switches(&self) -> Switches {
        Switches::new(self.test_word, self.sense, self.mus_dis)
    }

    fn apply(&mut self, name: &str, value: &str) -> Option<()> {
        match name {
            "start" => self.start = Some(octal(value)?),
            "frame-at" => self.frame_at = Some(octal(value)?),
            "test-word" => self.test_word = octal(value)?,
            "sense" => self.sense = numbered_lamps(value)?,
            "speaker" => self.speaker = numbered_lamps(value)?,
            "multiply" => self.mus_dis = ["mul-div", "mus-dis"].iter().position(|kind| *kind == value)? == 1,
            _ => {
                let thousands: usize = value.trim_end_matches(['k', 'K']).parse().ok()?;
                self.memory_words = [4, 8, 16, 32, 64].contains(&thousands).then(|| thousands * 1024)?;
            }
        }
        Some(())
    }
}

fn octal(text: &str) -> Option<u32> {
    u32::from_str_radix(text.trim_start_matches("0o"), 8).ok().filter(|&word| word <= WORD)
}

/// The mask for a list of flag or sense switch numbers.
fn numbered_lamps(list: &str) -> Option<u32> {
    list.split([',', ' ']).filter(|number| !number.is_empty()).try_fold(0, |mask, number| {
        Some(mask | FLAG[number.parse().ok().filter(|number: &usize| (1..=6).contains(number))?])
    })
}
