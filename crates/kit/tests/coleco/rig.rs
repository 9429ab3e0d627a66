//! Emitted source, assembled into a ColecoVision's memory.

use beamrace_asm::z80_dialect::{NoFiles, assemble};
use beamrace_asm::{Assembly, Sources};

pub(crate) struct Rig {
    assembly: Assembly,
    pub(crate) memory: Vec<u8>,
}

impl Rig {
    pub(crate) fn new(source: &str) -> Self {
        let mut sources = Sources::default();
        let file = sources.add("made.inc", &format!("MusicRam equ $7000\n org $8000\n nop\n{source}"));
        let assembly = assemble(&mut sources, &[file], &[], &mut NoFiles);
        assert_eq!(assembly.diagnostics.render(&sources, false), "");
        let mut memory = vec![0xA5; 0x10000];
        memory[0x8000..][..assembly.image.len()].copy_from_slice(&assembly.image);
        Self { assembly, memory }
    }

    #[track_caller]
    pub(crate) fn symbol(&self, name: &str) -> usize {
        self.assembly.debug_info.symbol(name).expect(name).value as usize
    }

    pub(crate) fn word(&self, at: usize) -> usize {
        u16::from_le_bytes([self.memory[at], self.memory[at + 1]]).into()
    }

    pub(crate) fn copy(&self, from: usize, length: usize, to: &mut [u8]) {
        to[..length].copy_from_slice(&self.memory[from..][..length]);
    }
}
