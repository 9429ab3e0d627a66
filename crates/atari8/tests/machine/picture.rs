//! ANTIC's modes and GTIA's objects, as pixels and as collisions.

use crate::{bare, memory, run};

const WIDTH: usize = 336;
/// The first pixel of a playfield of normal width, which is colour clock 48.
const LEFT: usize = 8;
const BACK: u8 = 0x02;
const PF0: u8 = 0x24;
const PF1: u8 = 0x46;
const PF2: u8 = 0x88;
const PF3: u8 = 0xca;
const P0: u8 = 0x1c;
const P1: u8 = 0x60;

struct Shown {
    pixels: Vec<u8>,
    collisions: [u32; 16],
}

impl Shown {
    /// Every `step`th pixel of a row, from the playfield's left edge.
    fn row<const N: usize>(&self, row: usize, step: usize) -> [u8; N] {
        std::array::from_fn(|at| self.pixels[row * WIDTH + LEFT + at * step])
    }

    fn height(&self) -> usize {
        self.pixels.chunks(WIDTH).filter(|row| row.iter().any(|&pixel| pixel != BACK)).count()
    }
}

/// `list` is shown from the top, over a screen that starts with `screen`. Character 1 is `%00011011` on every line.
fn shown(setup: &str, list: &str, screen: &str) -> Shown {
    let colours =
        [("BK", BACK), ("PF0", PF0), ("PF1", PF1), ("PF2", PF2), ("PF3", PF3), ("PM0", P0), ("PM1", P1)];
    let colours = colours.map(|(register, colour)| format!("lda #{colour} / sta COL{register}")).join("/");
    let mut atari = bare(
        &format!(
            "{colours} / lda #<List / sta DLISTL / lda #>List / sta DLISTH / lda #>Font / sta CHBASE
             lda #$22 / sta DMACTL / {setup} / jmp .
             List: .byte {list}, $41 / .word List / Handler: rti
             org $E000 / Font: ds 8, 0 / ds 8, %00011011 / Screen: .byte {screen} / ds 200, 0"
        ),
        &[],
    );
    let pixels = run(&mut atari, 2).picture.unwrap().raster.unwrap().pixels;
    Shown { pixels, collisions: memory(&atari, 0xd000) }
}

fn one_row(setup: &str, mode: u8, screen: &str) -> Shown {
    shown(setup, &format!("$40+{mode}, <Screen, >Screen"), screen)
}

#[test]
fn each_mode_has_its_height_its_pixel_width_and_its_colours() {
    let lit = PF2 & 0xf0 | PF1 & 15;
    let (hires, four) =
        ([PF2, PF2, PF2, lit, lit, PF2, lit, lit], [BACK, PF0, PF1, PF2, BACK, BACK, BACK, BACK]);
    let two = |on: u8| [BACK, BACK, BACK, on, on, BACK, on, on];
    #[rustfmt::skip]
    let modes = [
        (2, "1", 8, 1, hires), (3, "1", 10, 1, hires), (4, "1", 8, 2, four),
        (5, "$81", 16, 2, [BACK, PF0, PF1, PF3, BACK, BACK, BACK, BACK]),
        (6, "$41", 8, 2, two(PF1)), (7, "$C1", 16, 2, two(PF3)),
        (8, "$1B", 8, 8, four), (9, "$1B", 4, 4, two(PF0)), (10, "$1B", 4, 4, four), (11, "$1B", 2, 2, two(PF0)),
        (12, "$1B", 1, 2, two(PF0)), (13, "$1B", 2, 2, four), (14, "$1B", 1, 2, four), (15, "$1B", 1, 1, hires),
    ];
    for (mode, screen, height, width, pixels) in modes {
        let shown = one_row("", mode, screen);
        assert_eq!((shown.height(), shown.row(0, width)), (height, pixels), "mode {mode}");
    }
}

#[test]
fn gtias_three_modes_take_four_bits_to_a_pixel() {
    let row = |prior: u8, screen: &str| one_row(&format!("lda #{prior} / sta PRIOR"), 15, screen);
    assert_eq!(row(0x40, "$1C, $50").row(0, 4), [BACK | 1, BACK | 0xc, BACK | 5, BACK]);
    assert_eq!(row(0xc0, "$1C, $50").row(0, 4), [0x10 | BACK, 0xc0 | BACK, 0x50 | BACK, 0]);
    // The mode of nine colours is one colour clock late.
    assert_eq!(row(0x80, "$14, $78").row::<9>(0, 2)[1..], [P1, P1, PF0, PF0, PF3, PF3, BACK, BACK]);
}

#[test]
fn scrolling_moves_a_row_right_by_colour_clocks_and_up_by_lines() {
    // A row that scrolls across starts four bytes out of sight.
    for clocks in 0..16 {
        let shown = one_row(&format!("lda #{clocks} / sta HSCROL"), 0x1e, "0, 0, 0, 0, $40");
        assert_eq!(shown.row::<160>(0, 2).iter().position(|&pixel| pixel == PF0), Some(clocks));
    }
    for lines in 0..8 {
        let shown = shown(&format!("lda #{lines} / sta VSCROL"), "$64, <Screen, >Screen, $04", "1");
        assert_eq!(shown.height(), 8 - lines);
    }
}

#[test]
fn a_player_stands_at_its_position_in_three_sizes() {
    for (size, clocks) in [(0, 1), (1, 2), (2, 1), (3, 4)] {
        let setup = format!("lda #48 / sta HPOSP0 / lda #%10100001 / sta GRAFP0 / lda #{size} / sta SIZEP0");
        let expected = [P0, BACK, P0, BACK, BACK, BACK, BACK, P0, BACK];
        assert_eq!(shown(&setup, "$70", "0").row(100, 2 * clocks), expected, "size {size}");
    }
}

#[test]
fn priority_decides_the_colour_but_not_the_collisions() {
    let over_the_playfield = |prior: u8| {
        let setup = format!("lda #48 / sta HPOSP0 / lda #$F0 / sta GRAFP0 / lda #{prior} / sta PRIOR");
        let shown = one_row(&setup, 14, "$1B");
        assert_eq!(shown.collisions[4], 0b0111);
        shown.row::<4>(0, 2)
    };
    assert_eq!(over_the_playfield(1), [P0; 4]);
    assert_eq!(over_the_playfield(4), [P0, PF0, PF1, PF2]);
    assert_eq!(over_the_playfield(0), [P0, P0 | PF0, P0 | PF1, P0]);
}

#[test]
fn missiles_take_their_players_colours_or_the_fifth_and_collide_as_missiles() {
    for (prior, colour) in [(0x01, P1), (0x11, PF3)] {
        let setup = format!(
            "lda #48 / sta HPOSM1 / lda #49 / sta HPOSP0 / lda #$0C / sta GRAFM / lda #$80 / sta GRAFP0
             lda #{prior} / sta PRIOR"
        );
        let shown = shown(&setup, "$70", "0");
        assert_eq!((shown.row(0, 2), shown.collisions[9], shown.collisions[4]), ([colour, P0, BACK], 1, 0));
    }
}

#[test]
fn a_colour_changes_in_the_middle_of_a_line_two_clocks_for_each_cycle() {
    let edge = |delay: &str| {
        let setup = format!(
            "lda #{BACK} / ldx #{PF0} / Line: sta WSYNC / sta COLBK / repeat 38 / nop / repend / {delay}
             stx COLBK / jmp Line"
        );
        shown(&setup, "$70", "0").row::<320>(100, 1).iter().position(|&pixel| pixel == PF0).unwrap()
    };
    assert_eq!(edge("bit 0") - edge("nop"), 4);
}
