//! The BIOS ROM.

use std::sync::Arc;

use include_dir::{Dir, include_dir};

use crate::Error;
use crate::television::Television;

/// In Zilog's syntax: `main.asm`, with what it includes.
pub static FIRMWARE_SOURCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/firmware");

pub(crate) const SIZE: usize = 8 << 10;
/// The byte that says 60 or 50.
const FRAME_RATE: usize = 0x69;
/// What a replacement has wherever it has nothing.
const GAP: u8 = 0xff;

const JUMP_TABLE: u16 = 0x1f61;
/// The documented names of its jumps, three bytes apart.
#[rustfmt::skip]
const ENTRIES: [&str; 53] = [
    "PLAY_SONGS", "ACTIVATEP", "PUTOBJP", "REFLECT_VERTICAL", "REFLECT_HORIZONTAL", "ROTATE_90", "ENLARGE",
    "CONTROLLER_SCAN", "DECODER", "GAME_OPT", "LOAD_ASCII", "FILL_VRAM", "MODE_1", "UPDATE_SPINNER",
    "INIT_TABLEP", "GET_VRAMP", "PUT_VRAMP", "INIT_SPR_ORDERP", "WR_SPR_NM_TBLP", "INIT_TIMERP", "FREE_SIGNALP",
    "REQUEST_SIGNALP", "TEST_SIGNALP", "WRITE_REGISTERP", "WRITE_VRAMP", "READ_VRAMP", "INIT_WRITERP",
    "SOUND_INITP", "PLAY_ITP", "INIT_TABLE", "GET_VRAM", "PUT_VRAM", "INIT_SPR_ORDER", "WR_SPR_NM_TBL",
    "INIT_TIMER", "FREE_SIGNAL", "REQUEST_SIGNAL", "TEST_SIGNAL", "TIME_MGR", "TURN_OFF_SOUND", "WRITE_REGISTER",
    "READ_REGISTER", "WRITE_VRAM", "READ_VRAM", "INIT_WRITER", "WRITER", "POLLER", "SOUND_INIT", "PLAY_IT",
    "SOUND_MAN", "ACTIVATE", "PUTOBJ", "RAND_GEN",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Firmware {
    pub(crate) rom: Arc<[u8; SIZE]>,
    is_partial: bool,
}

impl Firmware {
    /// The user's own, of 8K. It is run as it is.
    pub fn whole(image: &[u8]) -> Result<Self, Error> {
        let rom = <[u8; SIZE]>::try_from(image).map_err(|_| {
            Error(format!("a ColecoVision BIOS has {SIZE} bytes, and this has {}", image.len()))
        })?;
        Ok(Self { rom: rom.into(), is_partial: false })
    }

    /// A replacement of 8K, filled with $FF where it lacks something. A program that runs into that is stopped.
    /// Its region byte is set to suit the television.
    pub fn partial(image: &[u8]) -> Result<Self, Error> {
        Ok(Self { is_partial: true, ..Self::whole(image)? })
    }

    pub(crate) fn made_for(mut self, television: Television) -> Self {
        if self.is_partial {
            Arc::make_mut(&mut self.rom)[FRAME_RATE] = television.rate();
        }
        self
    }

    #[inline]
    pub(crate) fn lacks(&self, address: u16) -> bool {
        self.is_partial && self.rom.get(usize::from(address)) == Some(&GAP)
    }
}

/// What to tell of a program that went to this gap.
pub(crate) fn lack(address: u16) -> String {
    let mut entries = (JUMP_TABLE..).step_by(3).zip(ENTRIES);
    let entry = match entries.find(|&(entry, _)| entry == address) {
        Some((_, name)) => format!("{name} (${address:04X})"),
        None => format!("${address:04X}"),
    };
    format!("the program needs {entry} in Coleco's BIOS, which ours lacks; give a ROM with `--firmware`")
}
