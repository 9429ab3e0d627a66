//! Getting a tape into memory, before the first frame.

use std::ops::ControlFlow;
use std::sync::Arc;

use beamrace_machine::{Nanos, Observer, Output, Stop};

use crate::paper::Reader;
use crate::tape::{self, LOADER_ADDRESS, TapeError};
use crate::{Pdp1, Settings};

/// Ample for the reader and the loader to deal with one frame of tape.
const TIME_PER_FRAME: Nanos = Nanos::micros(5000);

/// Pauses at the first instruction outside the block loader.
struct LeavesLoader;

impl Observer for LeavesLoader {
    fn instruction(&mut self, address: u32, _: Nanos) -> ControlFlow<()> {
        if address < LOADER_ADDRESS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

impl Pdp1 {
    /// Reads a tape in, lets its block loader run if it has one, and presses START with clear registers.
    ///
    /// Time starts then. The rest of the tape stays in the reader, so a loader of any other kind runs as
    /// the program, at the reader's true speed.
    pub fn load(tape: Arc<[u8]>, settings: &Settings) -> Result<Self, TapeError> {
        let read_in = tape::read_in_section(&tape)?;
        let blocks = tape::block_section(&tape, &read_in)?;
        let mut memory = vec![0; settings.memory_words].into_boxed_slice();
        for &(address, word) in &read_in.words {
            memory[address as usize] = word;
        }
        if let Some(blocks) = &blocks {
            let reader = Reader::new(tape.clone(), read_in.end);
            let mut loader = Self::started(memory, reader, read_in.start, &Settings::default());
            let limit = TIME_PER_FRAME * blocks.end as u64;
            let stop = loader.run_for(limit, &mut Output::default(), &mut LeavesLoader);
            let at = loader.inout.reader.position;
            if at < blocks.end || (stop != Stop::Paused && blocks.start < LOADER_ADDRESS) {
                return Err(TapeError::LoaderStopped { at });
            }
            memory = loader.memory;
        }
        let last = blocks.unwrap_or(read_in);
        Ok(Self::started(memory, Reader::new(tape, last.end), settings.start.unwrap_or(last.start), settings))
    }

    /// Puts another tape in the reader, for the program to read.
    pub fn mount(&mut self, tape: Arc<[u8]>) {
        self.inout.reader = Reader::new(tape, 0);
    }
}
