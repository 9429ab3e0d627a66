//! The chips, their ports and the clock.

use beamrace_machine::{Output, PowerOnNoise, Reading};

use crate::cartridge::Cartridge;
use crate::controllers::Controllers;
use crate::memory::{Memory, OPEN_BUS};
use crate::sound::{Ay, Sn, Speaker};
use crate::television::{CYCLE, Television};
use crate::vdp::{self, Vdp};
use crate::{Firmware, Settings, Unseen};

/// The console makes each opcode fetch wait this many cycles.
pub(crate) const M1_WAIT: u64 = 1;
/// The SN76489 holds the processor while it takes a byte.
const SOUND_WAIT: u64 = 32;

/// What answers at a port. The console's own are decoded in blocks of 32.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Port {
    Nothing,
    Keypads,
    Sticks,
    VdpData,
    VdpControl,
    /// The SN76489 for a write, and a controller for a read.
    Sound,
    AySelect,
    AyWrite,
    AyRead,
    UpperRam,
    LowerRam,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    /// Cycles since power-on.
    pub(crate) now: u64,
    frame_start: u64,
    pub(crate) frame_end: u64,
    /// Instructions follow one another until this cycle. An NMI brings it forward.
    pub(crate) deadline: Unseen<u64>,
    pub(crate) television: Television,
    pub(crate) memory: Memory,
    pub(crate) vdp: Vdp,
    pub(crate) controllers: Controllers,
    sn: Sn,
    /// It comes with the Super Game Module.
    ay: Option<Ay>,
}

impl Board {
    pub(crate) fn new(
        cartridge: Cartridge,
        firmware: Firmware,
        settings: &Settings,
        noise: &mut PowerOnNoise,
    ) -> Self {
        let television = settings.television;
        Self {
            now: 0,
            frame_start: 0,
            frame_end: vdp::FIRST_BLANK,
            deadline: Unseen(0),
            television,
            vdp: Vdp::new(settings, noise),
            sn: Sn::new(noise),
            memory: Memory::new(firmware.made_for(television), cartridge, settings.has_module, noise),
            controllers: Controllers::new(),
            ay: settings.has_module.then(Ay::default),
        }
    }

    #[inline]
    pub(crate) fn port(&self, address: u8) -> Port {
        match address {
            0x80..=0x9f => Port::Keypads,
            0xa0..=0xbf if address & 1 == 0 => Port::VdpData,
            0xa0..=0xbf => Port::VdpControl,
            0xc0..=0xdf => Port::Sticks,
            0xe0..=0xff => Port::Sound,
            _ if self.ay.is_none() => Port::Nothing,
            0x50 => Port::AySelect,
            0x51 => Port::AyWrite,
            0x52 => Port::AyRead,
            0x53 => Port::UpperRam,
            0x7f => Port::LowerRam,
            _ => Port::Nothing,
        }
    }

    pub(crate) fn sound_readings(&self) -> Vec<Reading> {
        self.sn.readings().chain(self.ay.iter().flat_map(Ay::readings)).collect()
    }

    /// Brings the VDP up to the present.
    #[inline]
    pub(crate) fn catch_up(&mut self, output: &mut Output) {
        self.vdp.catch_up(self.now, output.picture.as_mut().and_then(|picture| picture.raster.as_mut()));
    }

    /// Before a port is used. The VDP can go on lagging if that does not touch its lines, until the blank.
    #[inline]
    fn catch_up_if(&mut self, touches_lines: bool, output: &mut Output) {
        if touches_lines || self.now >= self.frame_end {
            self.catch_up(output);
            self.heed_nmi();
        }
    }

    #[inline]
    fn heed_nmi(&mut self) {
        if self.vdp.nmi {
            self.deadline.0 = self.now;
        }
    }

    #[inline]
    fn is_at_shown_vram(&self, output: &Output) -> bool {
        output.picture.is_some() || self.vdp.is_among_sprites()
    }

    #[inline(never)]
    pub(crate) fn input(&mut self, address: u8, output: &mut Output) -> u8 {
        let port = self.port(address);
        self.catch_up_if(
            port == Port::VdpControl || port == Port::VdpData && self.is_at_shown_vram(output),
            output,
        );
        match (port, &self.ay) {
            (Port::VdpData, _) => self.vdp.read_data(self.now),
            (Port::VdpControl, _) => self.vdp.read_status(),
            (Port::Sound, _) => self.controllers.read(usize::from(address >> 1 & 1)),
            (Port::AyRead, Some(ay)) => ay.read(),
            _ => OPEN_BUS,
        }
    }

    #[inline(never)]
    pub(crate) fn output(&mut self, address: u8, value: u8, output: &mut Output) {
        match self.port(address) {
            Port::VdpData => {
                self.catch_up_if(self.is_at_shown_vram(output), output);
                self.vdp.write_data(self.now, value);
            }
            Port::VdpControl => {
                self.catch_up_if(self.vdp.sets_register(value), output);
                self.vdp.write_control(self.now, value);
                self.heed_nmi();
            }
            port => self.output_elsewhere(port, value, output),
        }
    }

    #[inline(never)]
    fn output_elsewhere(&mut self, port: Port, value: u8, output: &mut Output) {
        self.catch_up_if(false, output);
        let speaker = &mut Speaker::new(output, self.frame_start);
        match (port, &mut self.ay) {
            (Port::Keypads | Port::Sticks, _) => self.controllers.shows_keypads = port == Port::Keypads,
            (Port::Sound, _) => {
                self.now += SOUND_WAIT;
                self.sn.write(self.now, value, speaker);
            }
            (Port::AySelect, Some(ay)) => ay.select(value),
            (Port::AyWrite, Some(ay)) => ay.write(self.now, value, speaker),
            (Port::UpperRam, _) => self.memory.show_upper_ram(value & 1 != 0),
            (Port::LowerRam, _) => self.memory.show_lower_ram(value & 2 == 0),
            _ => {}
        }
    }

    /// Gives the frame's length in cycles.
    pub(crate) fn end_frame(&mut self, output: &mut Output) -> u64 {
        self.catch_up(output);
        let speaker = &mut Speaker::new(output, self.frame_start);
        self.sn.catch_up(self.now, speaker);
        if let Some(ay) = &mut self.ay {
            ay.catch_up(self.now, speaker);
        }
        let length = self.frame_end - self.frame_start;
        if let Some(sound) = &mut output.sound {
            sound.end_frame(CYCLE * length);
        }
        (self.frame_start, self.frame_end) = (self.frame_end, self.frame_end + self.television.frame());
        length
    }
}
