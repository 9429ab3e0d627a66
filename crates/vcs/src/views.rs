//! What a debugger is shown of the console.

use beamrace_machine::{Reading, Region, View};

use crate::board::{Board, Chip};
use crate::tia::inspection::written;
use crate::tia::registers::AUDC0;

#[rustfmt::skip]
const TIA_READS: [&str; 14] = [
    "CXM0P", "CXM1P", "CXP0FB", "CXP1FB", "CXM0FB", "CXM1FB", "CXBLPF", "CXPPMM",
    "INPT0", "INPT1", "INPT2", "INPT3", "INPT4", "INPT5",
];
const RIOT_READS: [&str; 6] = ["SWCHA", "SWACNT", "SWCHB", "SWBCNT", "INTIM", "TIMINT"];
const RIOT: u16 = 0x280;

pub(crate) fn regions() -> Vec<Region> {
    vec![
        Region { name: "RAM", addresses: 0x80..0x100 },
        Region { name: "Cartridge", addresses: 0xf000..0x1_0000 },
    ]
}

/// The address lines that tell one of a chip's registers from all else.
pub(crate) fn decoded_bits(address: u16) -> u32 {
    match Chip::at(address) {
        Chip::Tia => 0x10bf,
        Chip::Riot => 0x1297,
        Chip::Ram | Chip::Cartridge => 0x1fff,
    }
}

pub(crate) fn of(board: &Board) -> Vec<View> {
    let read = |(name, address): (&str, u16)| Reading::byte(name, board.peek(address));
    let sound = (AUDC0..).zip(board.audio.registers()).map(|(register, value)| written(register, value));
    let tia = board.tia.readings().into_iter().chain(sound).chain(TIA_READS.into_iter().zip(0..).map(read));
    let left = Reading::new("cycles left", board.riot.timer.left(board.cycles));
    let riot = RIOT_READS.into_iter().zip(RIOT..).map(read).chain([left]);
    vec![View::registers("TIA", tia), View::registers("RIOT", riot)]
}
