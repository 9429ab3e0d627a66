//! A program on its machine. Cloning a session is its snapshot.

use std::collections::BTreeMap;
use std::sync::Arc;

use beamrace_machine::{
    Call, Controls, Description, Ingredient, Instruction, LONGEST_INSTRUCTION, Location, Machine, Nanos,
    Observer, Output, Raster, Region, Returned, Scan, Stop, View, Violation,
};

use crate::machines::{Emulator, PowerOn, on_machine};
use crate::manifest::Written;
use crate::{Error, Program, Replay, Result};

/// How a run starts, and what is held in it. A replay's settings win over the manifest's, and these over both.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Setup {
    settings: BTreeMap<String, Written>,
    pub seed: Option<u64>,
    pub replay: Replay,
    /// Held from first to last, besides what the replay holds.
    pub held: Controls,
    /// A tape to put in the reader once the program is loaded.
    pub medium: Option<Arc<[u8]>>,
    /// A ROM to use in place of our own.
    pub firmware: Option<Arc<[u8]>>,
    /// The file to name if that ROM is refused.
    pub firmware_name: Option<String>,
}

impl Setup {
    /// Changes a machine setting. `source` is the flag or place to name if the machine refuses it.
    pub fn set(&mut self, name: &str, value: &str, source: &str) {
        self.settings.insert(name.into(), Written::new(value.into(), source));
    }

    fn settings_for(&self, program: &Program) -> BTreeMap<String, Written> {
        let layers = [&program.manifest.settings, &self.replay.settings, &self.settings];
        layers.into_iter().flatten().map(|(name, value)| (name.clone(), value.clone())).collect()
    }

    pub(crate) fn controls_at(&self, frame: u64) -> Controls {
        self.replay.controls_at(frame).union(&self.held)
    }

    /// This setup's replay, with a header that starts the same run again.
    pub(crate) fn recording(&self, program: &Program) -> Replay {
        let mut replay = self.replay.clone();
        replay.seed = self.seed.or(replay.seed);
        replay.program_hash = Some(program.hash());
        replay.settings = self.settings_for(program);
        replay
    }
}

#[derive(Clone, Debug)]
pub struct Session {
    program: Arc<Program>,
    machine: Emulator,
    frame: u64,
    in_mid_frame: bool,
    /// Whether RAM woke up with anything but zeros.
    is_noisy: bool,
}

impl Session {
    pub fn power_on(program: Arc<Program>, setup: &Setup) -> Result<Self> {
        let seed = setup.seed.or(setup.replay.seed).unwrap_or_default();
        let (toolchain, settings) = (program.manifest.system.toolchain(), &setup.settings_for(&program));
        let firmware_name = setup.firmware_name.as_deref().unwrap_or("the firmware");
        let power = PowerOn {
            seed,
            settings,
            medium: setup.medium.as_ref(),
            firmware: setup.firmware.as_deref(),
            firmware_name,
        };
        let lacks = |part| format!("the {} has no {part}", program.description().title);
        if power.medium.is_some() && !toolchain.has_reader {
            return Err(Error::new(lacks("tape reader")));
        }
        if power.firmware.is_some() && !toolchain.has_firmware {
            return Err(Error::at(firmware_name, lacks("firmware")));
        }
        let machine = (toolchain.power_on)(&program, &power)?;
        let mut session = Self { program, machine, frame: 0, in_mid_frame: false, is_noisy: seed != 0 };
        if let Some(poke) =
            setup.replay.highest_poke.as_ref().filter(|poke| session.peek(poke.value).is_none())
        {
            return Err(poke.error(format!("there is no memory at address {}", poke.value)));
        }
        session.apply_pokes(&setup.replay);
        Ok(session)
    }

    /// Runs to the end of the frame or a pause. `controls` count only if a frame is starting, so that a
    /// replay can say all that happened.
    pub fn run<O: Observer>(&mut self, controls: &Controls, output: &mut Output, observer: &mut O) -> Stop {
        if !self.in_mid_frame {
            output.clear();
            on_machine!(&mut self.machine, machine => machine.set_controls(controls));
        }
        let stop = on_machine!(&mut self.machine, machine => machine.run(output, observer));
        self.in_mid_frame = stop == Stop::Paused;
        self.frame += u64::from(!self.in_mid_frame);
        stop
    }

    /// Makes a replay's changes to memory that come before the next frame.
    pub(crate) fn apply_pokes(&mut self, replay: &Replay) {
        for poke in replay.pokes_at(self.frame) {
            self.poke(poke.address, poke.value);
        }
    }

    pub(crate) fn call<O: Observer>(
        &mut self,
        call: Call,
        output: &mut Output,
        observer: &mut O,
    ) -> Option<Returned> {
        on_machine!(&mut self.machine, machine => machine.call(call, output, observer))
    }

    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    pub fn description(&self) -> &'static Description {
        self.program.description()
    }

    /// How many frames have ended.
    pub fn frame(&self) -> u64 {
        self.frame
    }

    pub(crate) fn is_in_mid_frame(&self) -> bool {
        self.in_mid_frame
    }

    pub fn peek(&self, address: u32) -> Option<u32> {
        on_machine!(&self.machine, machine => machine.peek(address))
    }

    /// Whether what is at an address comes from the power-on seed, as far as the rules know.
    pub(crate) fn is_noise(&self, address: u32) -> bool {
        self.is_noisy && on_machine!(&self.machine, machine => machine.is_unset(address))
    }

    pub fn poke(&mut self, address: u32, value: u32) {
        on_machine!(&mut self.machine, machine => machine.poke(address, value));
    }

    /// The register at this index of [`Description::registers`].
    pub fn register(&self, index: usize) -> u32 {
        on_machine!(&self.machine, machine => machine.register(index))
    }

    pub(crate) fn set_register(&mut self, index: usize, value: u32) {
        on_machine!(&mut self.machine, machine => machine.set_register(index, value));
    }

    pub fn program_counter(&self) -> u32 {
        on_machine!(&self.machine, machine => machine.program_counter())
    }

    /// Which console switches are on, a bit each in the order of [`Description::switch_names`].
    pub fn switches(&self) -> u64 {
        on_machine!(&self.machine, machine => machine.switches())
    }

    pub fn time(&self) -> Nanos {
        on_machine!(&self.machine, machine => machine.time())
    }

    /// Why the program is no longer running, if it is not.
    pub fn stopped(&self) -> Option<Violation> {
        on_machine!(&self.machine, machine => machine.stopped())
    }

    pub fn has_sound(&self) -> bool {
        on_machine!(&self.machine, machine => machine.has_sound())
    }

    pub fn has_paddles(&self) -> bool {
        on_machine!(&self.machine, machine => machine.has_paddles())
    }

    pub(crate) fn readable_controls(&self) -> Controls {
        on_machine!(&self.machine, machine => machine.readable_controls())
    }

    /// Whether the instruction at an address or a packed [`Location`] would be the firmware's.
    pub(crate) fn is_firmware(&self, packed: u32) -> bool {
        on_machine!(&self.machine, machine => machine.is_firmware(Location::unpack(packed).address))
    }

    /// Where the beam is, in the machine's own screen coordinates.
    pub fn beam(&self) -> Option<(i32, i32)> {
        on_machine!(&self.machine, machine => machine.beam())
    }

    /// How the beam crosses the screen. `None` for a point-plotting tube.
    pub fn scan(&self) -> Option<Scan> {
        on_machine!(&self.machine, machine => machine.scan())
    }

    pub(crate) fn lines_per_frame(&self) -> Option<u32> {
        on_machine!(&self.machine, machine => machine.lines_per_frame())
    }

    /// How often the beam comes round, unless the program decides.
    pub(crate) fn frame_period(&self) -> Option<Nanos> {
        Some(self.cycle() * u64::from(self.lines_per_frame()? * self.scan()?.cycles_per_line))
    }

    /// When the beam next comes to a place. If it has passed it and the program ends the frame, that is at once.
    pub(crate) fn time_of_beam(&self, x: i32, y: i32) -> Option<Nanos> {
        let (scan, (here_x, here_y)) = self.scan().zip(self.beam())?;
        let cycle_of = |x: i32, y: i32| {
            let within = (x - scan.first_x).max(0).unsigned_abs() * scan.cycles_per_line;
            i64::from(y) * i64::from(scan.cycles_per_line) + i64::from(within.div_ceil(scan.width))
        };
        let ahead = (cycle_of(x, y) - cycle_of(here_x, here_y)) * self.cycle().0 as i64;
        let ahead = self.frame_period().map_or(ahead.max(1), |period| ahead.rem_euclid(period.0 as i64));
        Some(self.time() + Nanos(ahead as u64))
    }

    /// The state of the machine's chips.
    pub fn views(&self) -> Vec<View> {
        on_machine!(&self.machine, machine => machine.views())
    }

    /// The memories that are worth a look, the variables' first.
    pub fn regions(&self) -> Vec<Region> {
        on_machine!(&self.machine, machine => machine.regions())
    }

    pub(crate) fn disassemble(&self, words: [u32; LONGEST_INSTRUCTION], address: u32) -> Instruction {
        on_machine!(&self.machine, machine => machine.disassemble(words, address))
    }

    pub(crate) fn flag_letters(&self) -> Option<(usize, &'static str)> {
        on_machine!(&self.machine, machine => machine.flag_letters())
    }

    pub(crate) fn ram_cell(&self, address: u32) -> Option<u32> {
        on_machine!(&self.machine, machine => machine.ram_cell(address))
    }

    pub(crate) fn decoded_bits(&self, address: u32) -> u32 {
        on_machine!(&self.machine, machine => machine.decoded_bits(address))
    }

    pub(crate) fn ingredients(&self, x: i32, y: i32) -> Option<Vec<Ingredient>> {
        on_machine!(&self.machine, machine => machine.ingredients(x, y))
    }

    /// A black picture of the kind that the machine draws. `None` for a point-plotting tube.
    pub fn blank_raster(&self) -> Option<Raster> {
        on_machine!(&self.machine, machine => machine.blank_raster())
    }

    /// The length of one of the machine's cycles.
    pub fn cycle(&self) -> Nanos {
        on_machine!(&self.machine, machine => machine.cycle())
    }

    /// Whole cycles in a stretch of time, rounded up.
    pub fn cycles(&self, time: Nanos) -> u64 {
        time.0.div_ceil(self.cycle().0)
    }

    /// The packed [`Location`] of the next instruction.
    pub(crate) fn next_location(&self) -> u32 {
        self.locate(self.program_counter()).pack()
    }

    /// About the most bytes that a snapshot holds by itself.
    pub(crate) fn footprint(&self) -> usize {
        on_machine!(&self.machine, machine => machine.footprint())
    }

    /// What is at an address, with the banks as they are.
    pub(crate) fn locate(&self, address: u32) -> Location {
        on_machine!(&self.machine, machine => machine.locate(address))
    }
}

/// Sessions are equal when their machines are in the same state at the same frame.
impl PartialEq for Session {
    fn eq(&self, other: &Self) -> bool {
        (&self.machine, self.frame, self.in_mid_frame) == (&other.machine, other.frame, other.in_mid_frame)
    }
}
