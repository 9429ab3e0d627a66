//! What a debugger is shown of the computer.

use beamrace_machine::{Ingredient, Reading, View, ViewBody};
use beamrace_mos6502::Bus;

use crate::LINE;
use crate::antic::EARLY_CYCLES;
use crate::board::{Board, Outlets};
use crate::bus::Wired;
use crate::gtia::inspection::ingredient;
use crate::gtia::{CLOCKS, Gtia};
use crate::television::SHOWN_LINES;

const POKEY_READS: [(&str, u16); 7] = [
    ("POT0", 0xd200),
    ("POT1", 0xd201),
    ("KBCODE", 0xd209),
    ("RANDOM", 0xd20a),
    ("SERIN", 0xd20d),
    ("IRQST", 0xd20e),
    ("SKSTAT", 0xd20f),
];
const PIA: [(&str, u16); 4] = [("PORTA", 0xd300), ("PORTB", 0xd301), ("PACTL", 0xd302), ("PBCTL", 0xd303)];

/// The address lines that tell one of a chip's registers from all else.
pub(crate) fn decoded_bits(address: u32) -> u32 {
    match address >> 8 {
        0xd0 => 0xff1f,
        0xd2 | 0xd4 => 0xff0f,
        0xd3 => 0xff03,
        _ => u32::MAX,
    }
}

pub(crate) fn of(board: &Board) -> Vec<View> {
    let read = |(name, address)| Reading::byte(name, board.peek(address));
    vec![
        View::registers("ANTIC", board.antic.readings(board.clock.x())),
        View { title: "Display list", body: ViewBody::Listing(board.antic.display_list(&board.memory)) },
        View::registers("GTIA", board.gtia.readings()),
        View::registers("POKEY", board.pokey.readings().into_iter().chain(POKEY_READS.map(read))),
        View::registers("PIA", PIA.map(|register| read(register).at(register.1))),
    ]
}

/// `None` if the chips have already dealt with this colour clock of this line.
pub(crate) fn ingredients(mut board: Box<Board>, clock: usize, line: u32) -> Option<Vec<Ingredient>> {
    if !SHOWN_LINES.contains(&line) || (line + 1..SHOWN_LINES.end).contains(&board.antic.line) {
        return None;
    }
    // The processor does nothing more before the pixel, but ANTIC must begin its line.
    while board.antic.line != line || board.clock.x() < EARLY_CYCLES {
        if board.is_frame_over {
            return None;
        }
        Wired::new(&mut board, &mut Outlets::default()).dummy_read(0);
    }
    let Board { mut antic, mut gtia, memory, .. } = *board;
    if antic.has_playfield() {
        antic.catch_up(LINE + 4, &memory, Some(gtia.signals()), &(0..CLOCKS));
    }
    let window = antic.window()?;
    let takes: [bool; 5] = std::array::from_fn(|index| gtia.takes(index));
    let winner = gtia.winner(clock, antic.is_hires(), &window)?;
    if let Some(object) = winner.object {
        let fetched = antic.graphics_address(object.min(4)).filter(|_| takes[object.min(4)]);
        let what =
            if object < 4 { format!("player {object}'s memory") } else { "the missiles' memory".into() };
        let shape = fetched.map_or(Gtia::graphics_register(object.min(4)), |at| Ingredient::new(what, at));
        return Some(vec![shape, winner.colour, ingredient(object as u8)]);
    }
    let mut parts = if window.contains(&clock) { antic.ingredients(clock, &memory) } else { Vec::new() };
    parts.insert(if winner.is_playfield { parts.len() } else { 0 }, winner.colour);
    Some(parts)
}
