//! What a debugger is shown of the TIA: its registers, which no program can read, and what makes a pixel.

use beamrace_machine::{Ingredient, Reading};

use super::registers::{
    COLUP0, CTRLPF, GRP0, GRP1, HMOVE, HMP0, NUSIZ0, PF0, REFP0, RESMP0, RESP0, VBLANK, VDELP0, VSYNC,
    WRITABLE,
};
use super::{BALL, BLANK, FIELD, LINE, M0, M1, P0, P1, Tia};

const LAYERS: [&str; 5] = ["P0", "P1", "M0", "M1", "BL"];
/// For each colour register, the layers that can have its colour, from front to back.
const PAINTED: [&[usize]; 4] = [&[P0, M0, FIELD], &[P1, M1, FIELD], &[BALL, FIELD], &[]];

/// A register that the program writes, by its name.
pub(crate) fn written(register: u8, value: u8) -> Reading {
    let (name, heeded) = WRITABLE[usize::from(register)];
    Reading::byte(name, value & heeded).at(register)
}

fn ingredient(register: u8) -> Ingredient {
    Ingredient::new(WRITABLE[usize::from(register)].0, register)
}

impl Tia {
    /// It must have settled.
    pub(crate) fn readings(&self) -> Vec<Reading> {
        let (objects, colours) = (&self.objects, &self.colours);
        let control = u8::from(self.playfield.is_reflected())
            | u8::from(colours.score_mode) << 1
            | u8::from(colours.playfield_in_front) << 2
            | objects[BALL].size() << 4;
        let runs: [(u8, &[u8]); 10] = [
            (VBLANK, &[u8::from(self.vertical_blank) << 1]),
            (CTRLPF, &[control]),
            (COLUP0, &colours.registers),
            (PF0, &self.playfield.registers()),
            (GRP0, &self.graphics),
            (NUSIZ0, &[0, 1].map(|nth| objects[P0 + nth].copies() | objects[M0 + nth].size() << 4)),
            (REFP0, &self.reflected.map(|is_on| u8::from(is_on) << 3)),
            (VDELP0, &[P0, P1, BALL].map(|index| self.delayed[index].into())),
            (RESMP0, &[M0, M1].map(|index| u8::from(objects[index].is_locked()) << 1)),
            (HMP0, &objects.each_ref().map(|object| (object.motion ^ 8) << 4)),
        ];
        let registers = runs.into_iter().flat_map(|(first, values)| {
            (first..).zip(values).map(|(register, &value)| written(register, value))
        });
        let copies = [(P0, "old GRP0"), (P1, "old GRP1"), (BALL, "old ENABL")]
            .map(|(index, name)| Reading::byte(name, self.delayed_graphics[index]));
        let x = self.position.max(self.blank_end) - BLANK;
        let positions = objects.iter().zip(LAYERS).zip(RESP0..).map(|((object, name), register)| {
            Reading::new(format!("{name} x"), object.first_pixel(x)).at(register)
        });
        let strobes = (0..).zip(WRITABLE).filter(|&(register, (_, heeded))| heeded == 0 || register == VSYNC);
        let strobes = strobes.map(|(register, (name, _))| Reading::new(name, "").at(register));
        registers.chain(copies).chain(positions).chain(strobes).collect()
    }

    /// `None` if it has already dealt with this pixel.
    pub(crate) fn ingredients(mut self, x: u32, line: u32) -> Option<Vec<Ingredient>> {
        let (position, lines) = (BLANK + x, line.checked_sub(self.line)?);
        let ahead = (lines * LINE + position).checked_sub(self.position)?;
        self.catch_up(self.line_start + u64::from(lines * LINE + position), &mut None);
        if self.vertical_blank || position < self.blank_end {
            return Some(vec![ingredient(if self.vertical_blank { VBLANK } else { HMOVE })]);
        }
        let mut layers = [0; 6];
        for (index, object) in self.objects.iter_mut().enumerate() {
            layers[index] = object.draw(self.object_clocks, 1) & 1;
        }
        layers[FIELD] = self.playfield.pixels(x) & 1;
        // Painting with each register's own number shows which of them wins.
        let mut chosen = [0];
        self.colours.registers = [0, 1, 2, 3];
        self.colours.paint(&layers, x, 1, &mut chosen);
        let colour = ingredient(COLUP0 + chosen[0]);
        Some(match PAINTED[usize::from(chosen[0])].iter().find(|&&layer| layers[layer] != 0) {
            None => vec![colour],
            // A cell is read as the beam enters it.
            Some(&FIELD) if ahead < x % 4 => return None,
            Some(&FIELD) => vec![ingredient(PF0 + self.playfield.register_at(x)), colour],
            Some(&object) => {
                let mut shape = ingredient(GRP0 + object as u8);
                let copier = if object == P1 { GRP0 } else { GRP1 };
                shape.copied_by = self.delayed[object].then_some(copier.into());
                vec![shape, colour, ingredient(RESP0 + object as u8)]
            }
        })
    }
}
