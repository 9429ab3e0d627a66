//! The bytes that one instruction moved, put as the events that an observer hears.

use beamrace_machine::{Access, Event, Observer, Target};
use beamrace_z80::doubt::Route;
use beamrace_z80::{Cpu, Pair};

use crate::VDP_WINDOW;
use crate::board::{Board, M1_WAIT};
use crate::memory::Memory;
use crate::vdp::Transfer;

/// What an instruction did besides moving bytes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Turn {
    #[default]
    None,
    Call {
        next: u16,
    },
    Interrupt,
    Return,
    Spin,
    /// It read the VDP's status.
    Poll,
    /// It moved a byte through one of the VDP's ports.
    Moved(Transfer),
}

#[derive(Clone, Copy, Debug, Default)]
struct Touch {
    address: u16,
    is_stack: bool,
    /// `None` for a write, whose value is not known until the instruction has run.
    read: Option<u8>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Trail {
    /// `ex (sp),hl` makes the most.
    touches: [Touch; 4],
    count: usize,
    pub(super) turn: Turn,
}

/// Ports are told as addresses from here, where there is no memory.
const PORTS: u32 = 0x1_0000;
const NMI_CYCLES: u32 = 11 + M1_WAIT as u32;
const VDP_STATUS: u32 = 0xbf;

fn target(memory: &Memory, address: u16) -> Target {
    memory.ram_offset(address).map_or(Target::Other, |offset| Target::Ram(offset as u32))
}

impl Trail {
    #[inline]
    pub(super) fn clear(&mut self) {
        (self.count, self.turn) = (0, Turn::None);
    }

    #[inline]
    pub(super) fn touch(&mut self, address: u16, route: Route, read: Option<u8>) {
        self.touches[self.count % 4] = Touch { address, is_stack: route == Route::Stack, read };
        self.count += 1;
    }

    /// `cpu` is as the instruction left it, or as an interrupt finds it.
    #[inline]
    pub(super) fn tell(&self, cpu: &Cpu, board: &Board, observer: &mut impl Observer) {
        let memory = &board.memory;
        for &Touch { address, is_stack, read } in self.touches.iter().take(self.count) {
            let value = read.unwrap_or_else(|| memory.peek(address)).into();
            let access = Access { address: address.into(), value, target: target(memory, address), is_stack };
            observer.event(if read.is_some() { Event::Read(access) } else { Event::Write(access) });
        }
        let (sp, locate) = (cpu.pair(Pair::Sp), |address| memory.locate(address).pack());
        let stack = Some(sp.into());
        observer.event(match self.turn {
            Turn::None => return,
            Turn::Call { next } => {
                Event::Call { routine: locate(cpu.pc), return_address: locate(next), stack }
            }
            Turn::Interrupt => Event::Interrupt {
                return_address: locate(cpu.pc),
                stack: Some(sp.wrapping_sub(2).into()),
                cycles: NMI_CYCLES,
            },
            Turn::Return => Event::Return { stack },
            Turn::Spin => Event::Spin,
            Turn::Moved(Transfer { offset, value, is_write }) => {
                let (address, value) = (VDP_WINDOW + u32::from(offset), value.into());
                let access = Access { address, value, target: Target::Other, is_stack: false };
                if is_write { Event::PortWrite(access) } else { Event::PortRead(access) }
            }
            Turn::Poll => Event::Read(Access {
                address: PORTS + VDP_STATUS,
                value: board.vdp.status.into(),
                target: Target::Clock,
                is_stack: false,
            }),
        });
    }
}
