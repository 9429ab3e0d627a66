//! The vocabulary that machines and tools share.
//!
//! A machine is a plain value: `Clone` is its snapshot, and what it draws, plays and prints goes to an
//! [`Output`] that the caller owns. It knows no files, clocks or threads.

mod controls;
mod description;
mod event;
mod inspection;
mod location;
mod observer;
mod output;
mod palette;
mod power_on;
mod sound;
mod suggest;
mod time;
mod unseen;

pub use controls::{Button, ControlError, Controls};
pub use description::{Description, Register, Setting, SwitchRow};
pub use event::{Access, Event, Hold, Target};
pub use inspection::{Ingredient, Instruction, LONGEST_INSTRUCTION, Reading, Region, View, ViewBody};
pub use location::Location;
pub use observer::{Observer, Rule, Unwatched, Violation, rules};
pub use output::{Output, Picture, Point, Raster};
pub use palette::composite_palette;
pub use power_on::PowerOnNoise;
pub use sound::Sound;
pub use suggest::{closest, did_you_mean};
pub use time::Nanos;
pub use unseen::Unseen;

/// Why [`Machine::run`] came back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// A frame ended, having lasted this long.
    FrameEnd(Nanos),
    /// The observer asked to stop before an instruction. The next run goes on from there.
    Paused,
}

/// One routine to run by itself.
#[derive(Clone, Copy, Debug)]
pub struct Call {
    pub address: u32,
    /// Passed in the machine's usual way for a routine with one argument.
    pub argument: Option<u32>,
    /// How long the routine may take before the call is given up.
    pub limit: Nanos,
}

/// What a routine came back with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Returned {
    /// The accumulator.
    pub result: u32,
    /// From the start of the calling instruction to the return.
    pub took: Nanos,
    /// How many words after the call the routine stepped over.
    pub skipped: u32,
}

/// A raster's lines, in the coordinates of [`Machine::beam`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scan {
    pub cycles_per_line: u32,
    /// The beam's x at a line's first cycle, and how far it goes in a whole line.
    pub first_x: i32,
    pub width: u32,
    /// Where the picture's top left pixel is, and how many of its pixels make one step of x.
    pub picture_origin: (i32, i32),
    pub pixels_per_x: u32,
}

/// What every tool may ask of every machine.
pub trait Machine: Clone + Send + Sync {
    const DESCRIPTION: &'static Description;

    /// Sets what is held until the next call. Replays repeat exactly when this is called between frames.
    fn set_controls(&mut self, controls: &Controls);

    /// Runs to the end of the frame, or until the observer pauses.
    fn run<O: Observer>(&mut self, output: &mut Output, observer: &mut O) -> Stop;

    /// Runs one routine and puts the program counter back. Its time counts towards no frame.
    /// `None` if the routine did not return within its limit.
    fn call<O: Observer>(&mut self, call: Call, output: &mut Output, observer: &mut O) -> Option<Returned>;

    /// Reads memory with no side effect. `None` where there is none.
    fn peek(&self, address: u32) -> Option<u32>;

    /// Writes memory with no side effect. An address that [`Machine::peek`] cannot read is ignored.
    fn poke(&mut self, address: u32, value: u32);

    /// The register at this index of [`Description::registers`].
    fn register(&self, index: usize) -> u32;

    fn set_register(&mut self, index: usize, value: u32);

    /// The address of the next instruction.
    fn program_counter(&self) -> u32;

    /// What is at an address, with the banks as they are.
    fn locate(&self, address: u32) -> Location {
        Location { address, image_offset: None }
    }

    /// Which console switches are on, a bit each in the order of [`Description::switch_names`].
    fn switches(&self) -> u64;

    /// Machine time since the program started.
    fn time(&self) -> Nanos;

    /// Why the program is no longer running, if it is not.
    fn stopped(&self) -> Option<Violation>;

    /// Whether anything is wired to a loudspeaker.
    fn has_sound(&self) -> bool;

    /// The length of a cycle, where a setting can make it differ from [`Description::cycle`].
    fn cycle(&self) -> Nanos {
        Self::DESCRIPTION.cycle
    }

    /// A black picture of the kind that this machine draws. `None` for a point-plotting tube.
    fn blank_raster(&self) -> Option<Raster> {
        None
    }

    /// Whether the program can read a paddle.
    fn has_paddles(&self) -> bool {
        false
    }

    /// Every control that a program can read, all held at once. Those that act on the hardware, such as a
    /// computer's reset line, are left out.
    fn readable_controls(&self) -> Controls {
        Controls::default()
    }

    /// Whether an instruction at this address would be the firmware's, and not the program's.
    fn is_firmware(&self, _address: u32) -> bool {
        false
    }

    /// Whether memory holds what it woke up with, or a copy of that. Only a machine that has always run under the
    /// rules can tell.
    fn is_unset(&self, _address: u32) -> bool {
        false
    }

    /// About the most bytes that a snapshot holds by itself, with what the rules remember.
    fn footprint(&self) -> usize {
        size_of::<Self>()
    }

    /// Where the beam is, as a [`Violation`] gives it.
    fn beam(&self) -> Option<(i32, i32)> {
        None
    }

    /// How the beam crosses the screen. `None` for a point-plotting tube.
    fn scan(&self) -> Option<Scan> {
        None
    }

    /// After how many lines the beam's y is 0 again. `None` where the program decides.
    fn lines_per_frame(&self) -> Option<u32> {
        None
    }

    /// The instruction that these words begin with, if they were at an address.
    fn disassemble(&self, words: [u32; LONGEST_INSTRUCTION], _address: u32) -> Instruction {
        Instruction::new(words[0].to_string(), 1, None)
    }

    /// The index of the register that holds the flags, and a letter for each of its bits from the top.
    fn flag_letters(&self) -> Option<(usize, &'static str)> {
        None
    }

    /// The memories that are worth a look, the variables' first.
    fn regions(&self) -> Vec<Region> {
        Vec::new()
    }

    /// The number that [`Target::Ram`] has for an address, with the banks as they are.
    fn ram_cell(&self, _address: u32) -> Option<u32> {
        None
    }

    /// For an address that is not RAM, the bits that all its mirrors share.
    fn decoded_bits(&self, _address: u32) -> u32 {
        u32::MAX
    }

    /// The state of its chips, between runs.
    fn views(&self) -> Vec<View> {
        Vec::new()
    }

    /// What would make the pixel at a place of the beam if the processor did nothing more, with its shape first.
    /// `None` once the chips have dealt with that pixel.
    fn ingredients(&self, _x: i32, _y: i32) -> Option<Vec<Ingredient>> {
        Some(Vec::new())
    }
}
