use proptest::prelude::*;

use crate::rig::Rig;
use crate::{
    BLACK, CLEAR, CYAN, WHITE, assert_refused, generate_with, generator, png, seeded, shown, source, typed,
};

/// Draws a frame as the TMS9918A's manual says: a 16x16 pattern is four of 8x8, down the left and then the right.
fn drawn(rig: &Rig, file: &str, name: &str, frame: usize) -> Vec<Vec<u8>> {
    let [size, first, patterns] = ["SIZE", "FIRST", "Patterns"].map(|it| rig.symbol(&format!("{file}_{it}")));
    let [width, height, frames] = ["WIDTH", "HEIGHT", "Frames"].map(|it| rig.symbol(&format!("{name}_{it}")));
    let record = &rig.memory[rig.word(frames + 2 * frame)..];
    let mut rows = vec![vec![0; width]; height];
    for layer in record[1..].chunks(4).take(record[0].into()) {
        let [top, left, pattern] = [0, 1, 2].map(|at| usize::from(layer[at]));
        for (x, y) in (0..size * size).map(|at| (at % size, at / size)) {
            if rig.memory[patterns + 8 * (pattern - first) + 16 * (x / 8) + y] << (x % 8) & 0x80 != 0 {
                rows[top + y][left + x] = layer[3];
            }
        }
    }
    rows
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_layers_add_up_to_the_drawing(
        rows in (1..25_usize).prop_flat_map(|width| prop::collection::vec(prop::collection::vec(0..4_u8, width), 1..25)),
        size in prop::sample::select(vec![8, 16]),
        first in 0..20,
    ) {
        let text = format!("size {size}\nfirst {}\nsprite A layers 9\n{}", 4 * first, typed(&rows));
        prop_assert_eq!(drawn(&Rig::new(&source("sprites", &text)), "Sprites", "A", 0), rows);
    }
}

#[test]
fn a_shape_is_stored_once_for_all_its_colours() {
    let text = "ink # red cyan\nsprite A mirror\n|1.|F.|\nsprite B\n|#..#|\n|.##.|";
    let generated = generate_with("sprites", text, &[]).unwrap();
    assert_eq!(generated.summary, "2 sprites, 3 frames, 2 patterns");
    let rig = Rig::new(&generated.source);
    assert_eq!(drawn(&rig, "Sprites", "A", 1), [[15, 0, 0, 15]]);
    assert_eq!(drawn(&rig, "Sprites", "B", 0), [[8, 0, 0, 8], [0, 7, 7, 0]]);
}

#[test]
fn a_bare_png_is_a_sheet_whose_background_is_clear() {
    for background in [CLEAR, BLACK] {
        let sheet = png(32, 32, |x, y| if (x, y) == (19, 2) { CYAN } else { background });
        let rig = Rig::new(&generator("sprites").generate_from_png("big-ship", &sheet).unwrap().source);
        assert_eq!((rig.symbol("BigShip_COUNT"), rig.symbol("BigShip_BYTES")), (4, 32));
        assert_eq!(drawn(&rig, "BigShip", "BigShip", 1)[2][..5], [0, 0, 0, 7, 0]);
    }
}

#[test]
fn a_colour_too_many_is_placed_in_the_png() {
    let sheet = png(32, 16, |x, y| match (x, y) {
        (17, 1) => WHITE,
        (21, 4) => CYAN,
        _ => CLEAR,
    });
    assert_eq!(
        shown(generate_with("sprites", "\nsprite A from a.png at 16,0 layers 1", &sheet)),
        "2: pixel 21,4 of `a.png` is cyan, which needs more than 1 sprite on a line; `layers` sets that limit"
    );
}

#[test]
fn mistakes_are_placed_and_explained() {
    assert_refused(
        "sprites",
        &[
            ("", "1: there is nothing to draw"),
            ("sprite A / |1234| / |..5.|", "3: pixel 2,1 of `A` is light-blue, which needs more than 4"),
            ("sprite A / |12| / |1|", "3: this row has 1 pixels between bars"),
            ("sprite A / |1x|", "2: `x` has no `ink` line"),
            ("sprite A / |1", "2: a row must end with `|`"),
            ("sprite A", "1: `A` needs rows"),
            ("sprite A_1 / |1|", "1: a name is a letter"),
            ("sprite A / |1| / sprite a / |1|", "3: `a` is named twice"),
            ("sprite A wrap / |1|", "1: `wrap` is not an option here"),
            ("sprite A from b.png", "1: no such file"),
            ("sprite A from a.png at 16,0", "1: `at` and `area` go outside"),
            ("sprite A from a.png frame 5x8", "1: 16x16 pixels do not divide into frames of 5x8"),
            ("sprite A from a.png frames 2", "1: 2 frames are too many"),
            ("first 252 / sprite A / |1.|.1|", "2: frame 1 of `A` does not fit: there is room for 1 pattern"),
            ("first 2 / sprite A / |1|", "1: a 16x16 pattern takes four names"),
            ("size 12 / sprite A / |1|", "1: `size` is 8 or 16"),
            ("ink x pink", "1: `pink` is not a colour"),
        ],
    );
}
