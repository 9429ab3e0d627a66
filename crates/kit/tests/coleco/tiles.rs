use proptest::prelude::*;
use proptest::sample::select;

use crate::rig::Rig;
use crate::{
    BLACK, CLEAR, CYAN, WHITE, assert_refused, generate_with, generator, png, seeded, shown, source, typed,
};

/// The two tables, loaded as the manual says a game should.
struct Vram<'a> {
    rig: &'a Rig,
    mode: usize,
    patterns: [u8; 2048],
    colours: [u8; 2048],
}

impl<'a> Vram<'a> {
    fn new(rig: &'a Rig, file: &str) -> Self {
        let symbol = |ending| rig.symbol(&format!("{file}_{ending}"));
        let mut it = Self { rig, mode: symbol("MODE"), patterns: [0x55; 2048], colours: [0xDE; 2048] };
        rig.copy(symbol("Patterns"), symbol("BYTES"), &mut it.patterns[8 * symbol("FIRST")..]);
        rig.copy(symbol("Colours"), symbol("COLOUR_BYTES"), &mut it.colours[symbol("COLOUR_AT")..]);
        it
    }

    fn pixel(&self, name: u8, x: usize, y: usize) -> u8 {
        let row = 8 * usize::from(name) + y % 8;
        let colours = self.colours[if self.mode == 1 { row / 64 } else { row }];
        if self.patterns[row] << (x % 8) & 0x80 == 0 { colours & 15 } else { colours >> 4 }
    }

    fn view(&mut self, name: &str, view: usize, is_streamed: bool) -> Vec<Vec<u8>> {
        let rig = self.rig;
        let symbol = |ending| rig.symbol(&format!("{name}_{ending}"));
        let mut map = if symbol("COUNT") == 1 { symbol("Map") } else { rig.word(symbol("Views") + 2 * view) };
        if is_streamed {
            let (at, bytes) = (8 * symbol("FIRST"), symbol("BYTES"));
            rig.copy(map, bytes, &mut self.patterns[at..]);
            rig.copy(map + bytes, bytes * symbol("RECOLOURS"), &mut self.colours[at..]);
            map = symbol("Map");
        }
        let (width, height) = (symbol("WIDTH"), symbol("HEIGHT"));
        let pixel = |x, y| self.pixel(rig.memory[map + y / 8 * width + x / 8], x, y);
        (0..8 * height).map(|y| (0..8 * width).map(|x| pixel(x, y)).collect()).collect()
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_view_is_the_drawing_moved(
        bits in prop::collection::vec((any::<u16>(), 2..16_u8), 16),
        (mode, first, paper) in (1..=2_usize, 0..4_usize, 0..2_u8),
        (right, down) in (select(vec![0, 1, 2, 4]), select(vec![0, 4])),
        (wrap, streamed) in any::<(bool, bool)>(),
    ) {
        let ink = |colour| if mode == 1 { 9 } else { colour };
        let rows: Vec<Vec<u8>> =
            bits.iter().map(|(bits, colour)| (0..16).map(|x| (bits >> x & 1) as u8 * ink(*colour)).collect()).collect();
        let streamed = streamed && right + down > 0;
        let flags = [(wrap, " wrap"), (streamed, " streamed")].map(|(is_on, word)| if is_on { word } else { "" }).concat();
        let text = format!(
            "mode {mode}\nfirst {}\ntiles Other\n|3.|\ntiles A paper {paper} shift {right},{down}{flags}\n{}",
            8 * first,
            typed(&rows),
        );
        let rig = Rig::new(&source("tiles", &text));
        let mut vram = Vram::new(&rig, "Tiles");
        let [across, downwards] = [right, down].map(|step| if wrap { 16_usize } else { 8 }.checked_div(step).unwrap_or(1));
        prop_assert_eq!(rig.symbol("A_COUNT"), across * downwards);
        for view in 0..across * downwards {
            let drawn = vram.view("A", view, streamed);
            let mut expected = vec![vec![paper; drawn[0].len()]; drawn.len()];
            for (x, y) in (0..256).map(|at| (at % 16, at / 16)).filter(|(x, y)| rows[*y][*x] != 0) {
                let side = if wrap { 16 } else { 24 };
                expected[(y + view / across * down) % side][(x + view % across * right) % side] = rows[y][x];
            }
            prop_assert_eq!(drawn, expected);
        }
        prop_assert_eq!(&vram.view("Other", 0, false)[0][..2], [3, 0]);
    }
}

#[test]
fn glyphs_are_named_by_their_characters_and_shared() {
    let glyphs = "|F.......|.7......|\n".repeat(8);
    let text = format!("font F characters \"A;\"\n{glyphs}tiles Bar\n{}", "|F|\n".repeat(8));
    let rig = Rig::new(&source("tiles", &text));
    let vram = Vram::new(&rig, "Tiles");
    assert_eq!([vram.pixel(b'A', 0, 7), vram.pixel(b';', 0, 0), vram.pixel(b';', 1, 0)], [15, 0, 7]);
    assert_eq!(rig.symbol("Bar_TILE"), usize::from(b'A'));
}

#[test]
fn only_the_tiles_that_change_are_streamed_and_each_once() {
    let stars = png(32, 8, |x, y| if x % 16 == 0 && y == 0 { WHITE } else { CLEAR });
    let generated = generate_with("tiles", "tiles Sky from a.png shift 0,1 wrap streamed", &stars).unwrap();
    let rig = Rig::new(&generated.source);
    assert_eq!(["Sky_BYTES", "Sky_RECOLOURS", "Tiles_NEXT"].map(|it| rig.symbol(it)), [8, 0, 2]);
}

#[test]
fn a_bare_png_of_the_whole_screen_may_have_768_different_tiles() {
    let is_lit = |x: usize, y: usize| (y / 8 * 32 + x / 8) >> (y % 2 * 8 + x % 8) & 1 == 1;
    let picture = png(256, 192, |x, y| if is_lit(x as usize, y as usize) { WHITE } else { BLACK });
    let generated = generator("tiles").generate_from_png("title", &picture).unwrap();
    assert_eq!(generated.summary, "768 tiles, 1 map");
    let rig = Rig::new(&generated.source);
    for third in 0..3 {
        let mut vram = Vram::new(&rig, "Title");
        let symbol = |ending| rig.symbol(&format!("Title_{ending}{third}"));
        rig.copy(symbol("Patterns"), symbol("BYTES"), &mut vram.patterns[8 * symbol("FIRST")..]);
        rig.copy(symbol("Colours"), symbol("BYTES"), &mut vram.colours[8 * symbol("FIRST")..]);
        for (y, row) in vram.view("Title", 0, false).iter().enumerate().skip(64 * third).take(64) {
            assert!(row.iter().enumerate().all(|(x, colour)| *colour == if is_lit(x, y) { 15 } else { 1 }));
        }
    }
}

#[test]
fn a_clash_that_only_a_shift_brings_names_the_pixel_and_the_shift() {
    let picture = png(16, 8, |x, y| match (x, y) {
        (7, 5) => WHITE,
        (8, 5) => CYAN,
        _ => CLEAR,
    });
    assert!(generate_with("tiles", "tiles A from a.png", &picture).is_ok());
    assert_eq!(
        shown(generate_with("tiles", "tiles A from a.png shift 2,0", &picture)),
        "1: pixel 8,5 of `a.png` makes three colours in its row of 8 when shifted by 2,0 (clear, cyan, white), \
         and the chip allows two"
    );
}

#[test]
fn mistakes_are_placed_and_explained() {
    assert_refused(
        "tiles",
        &[
            (
                "tiles A / |11|11| / |11|23| / |11|11|",
                "3: pixel 1,1 in frame 1 of `A` makes three colours in its row",
            ),
            (
                "mode 1 / tiles A / |1.| / |.2|",
                "4: pixel 1,1 of `A` makes three colours in its tile (clear, black, green)",
            ),
            (
                "last 0 / tiles A / |1|2|",
                "2: `A` does not fit: names 0 to 0 have no room for the tile at 0,0 in view 1",
            ),
            ("first 9 / last 8 / tiles A / |1|", "2: `last` is below `first`"),
            ("mode 1 / first 9 / tiles A / |1|", "2: in mode 1 eight tiles"),
            ("tiles A shift 3,0 / |1|", "1: a shift of 3 does not fit"),
            ("tiles A streamed / |1|", "1: the views of `A` are all alike"),
            ("tiles Tiles streamed / |1|2|", "1: `Tiles` names the whole file"),
            (
                "font A from a.png characters abc",
                "1: a font needs an 8x8 glyph for each character, and has 4 glyphs for 3",
            ),
            ("font A from a.png characters abca", "1: `a` cannot have its code"),
            ("screen A from a.png", "1: a screen is one frame in mode 2"),
        ],
    );
}
