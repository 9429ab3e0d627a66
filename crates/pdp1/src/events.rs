//! What an instruction does to memory, worked out beside the processor so that its own loop stays small.

use beamrace_machine::{Access, Event, Observer, Target};
use beamrace_pdp1_isa::{ADDRESS, INDIRECT, op, opcode};

use crate::display::coordinate;
use crate::inout::device;
use crate::processor::{CAL_ADDRESS, MODULE, Processor};

/// A longer chain of indirect words or `xct`s is not followed.
const LONGEST_CHAIN: usize = 16;

/// What is left to tell of an instruction once it has run.
#[derive(Clone, Copy)]
pub(crate) enum Sequel {
    Nothing,
    Write(u32),
    Call { routine: u32, return_address: u32, keeps_ac: bool },
}

/// The words that the processor can reach, by their full addresses.
struct Reach<'a> {
    core: &'a [u32],
    cpu: &'a Processor,
}

impl Reach<'_> {
    fn access(&self, address: u32) -> Access {
        let value = self.core[address as usize & (self.core.len() - 1)];
        Access { address, value, target: Target::Ram(address), is_stack: false }
    }

    fn read(&self, address: u32, observer: &mut impl Observer) -> u32 {
        let access = self.access(address);
        observer.event(Event::Read(access));
        access.value
    }

    fn defer(&self, mut word: u32, observer: &mut impl Observer) -> u32 {
        for _ in 0..LONGEST_CHAIN {
            if word & INDIRECT == 0 {
                break;
            }
            word = self.read(self.cpu.module | word & ADDRESS, observer);
            if self.cpu.extend {
                return word & (MODULE | ADDRESS);
            }
        }
        self.cpu.module | word & ADDRESS
    }
}

/// Tells of the reads of the instruction that `cpu` is about to run.
#[inline(never)]
pub(crate) fn foresee(cpu: &Processor, core: &[u32], observer: &mut impl Observer) -> Sequel {
    let reach = Reach { core, cpu };
    let mut word = reach.access(cpu.address()).value;
    for _ in 0..LONGEST_CHAIN {
        if opcode(word) != op::XCT {
            break;
        }
        word = reach.read(reach.defer(word, observer), observer);
    }
    let return_address = cpu.module | (cpu.pc + 1) & ADDRESS;
    match opcode(word) {
        op::DAC | op::DIO | op::DZM | op::DAP | op::DIP => return Sequel::Write(reach.defer(word, observer)),
        op::IDX | op::ISP => {
            let address = reach.defer(word, observer);
            reach.read(address, observer);
            return Sequel::Write(address);
        }
        op::JSP => {
            return Sequel::Call { routine: reach.defer(word, observer), return_address, keeps_ac: false };
        }
        op::CAL => {
            let routine = cpu.module | if word & INDIRECT == 0 { CAL_ADDRESS } else { word & ADDRESS };
            return Sequel::Call { routine, return_address, keeps_ac: true };
        }
        op::IOT if word & 0o77 == device::DPY => {
            observer.event(Event::Plot { x: coordinate(cpu.ac), y: coordinate(cpu.io) });
        }
        op::JMP if reach.defer(word, observer) == cpu.address() => observer.event(Event::Spin),
        op::AND
        | op::IOR
        | op::XOR
        | op::LAC
        | op::LIO
        | op::ADD
        | op::SUB
        | op::SAD
        | op::SAS
        | op::MUL
        | op::DIV => {
            reach.read(reach.defer(word, observer), observer);
        }
        _ => {}
    }
    Sequel::Nothing
}

impl Sequel {
    #[inline(never)]
    pub(crate) fn tell(self, cpu: &Processor, core: &[u32], observer: &mut impl Observer) {
        let written = |address| Event::Write(Reach { core, cpu }.access(address));
        match self {
            Self::Nothing => {}
            Self::Write(address) => observer.event(written(address)),
            Self::Call { routine, return_address, keeps_ac } => {
                if keeps_ac {
                    observer.event(written(routine));
                }
                observer.event(Event::Call { routine, return_address, stack: None });
            }
        }
    }
}
