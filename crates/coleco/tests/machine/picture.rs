use beamrace_coleco::Coleco;
use beamrace_machine::{Output, Unwatched};

use super::{VDP_WINDOW, after, bytes, cartridge, frame, load, put, registers};

const NAMES: u32 = 0x1800;
const COLOURS: u32 = 0x2000;
const SPRITES: u32 = 0x1b00;
const SHAPES: u32 = 0x3800;

/// The backdrop is colour 4, and text is 15. The program reads the status once a frame, into $7000.
fn screen([r0, r1, r3, r4]: [u8; 4], limit: &str, vram: &[(u32, &[u8])]) -> Coleco {
    let main = registers(&[r0, r1 | 0xe0, 6, r3, r4, 0x36, 7, 0xf4]);
    let mut machine = load(&cartridge(&main, "in a,($bf) : ld ($7000),a"), &[("sprite-limit", limit)]);
    put(&mut machine, SPRITES, &[0xd0]);
    for (address, bytes) in vram {
        put(&mut machine, *address, bytes);
    }
    after(3, machine)
}

/// The colours from (x, y) on, in hexadecimal.
fn pixels(machine: &Coleco, x: usize, y: usize, count: usize) -> String {
    let mut output = Output::drawn();
    frame(&mut machine.clone(), &mut output, &mut Unwatched);
    let raster = output.picture.unwrap().raster.unwrap();
    raster.pixels[y * 256 + x..][..count]
        .iter()
        .filter_map(|&colour| char::from_digit(colour.into(), 16))
        .collect()
}

fn with_sprites(size: u8, limit: &str, sprites: &[[u8; 4]]) -> Coleco {
    let list = [sprites.as_flattened(), &[0xd0]].concat();
    screen([0, size, 0x80, 0], limit, &[(SPRITES, &list), (SHAPES, &[0xc1; 32])])
}

fn status(machine: &Coleco) -> u8 {
    bytes::<1>(machine, 0x7000)[0]
}

#[test]
fn graphics_1_colours_eight_patterns_alike() {
    let machine =
        screen([0, 0, 0x80, 0], "on", &[(NAMES + 33, &[9]), (9 * 8 + 2, &[0xa3]), (COLOURS + 1, &[0x70])]);
    assert_eq!(pixels(&machine, 7, 10, 10), "4747444774");
    assert_eq!(bytes(&machine, VDP_WINDOW + 0x4001), [0xe0, 6]);
}

#[test]
fn graphics_2_has_three_sets_unless_they_are_masked() {
    let vram: [(u32, &[u8]); 4] =
        [(0, &[0xf0]), (0x1000, &[0x0f]), (COLOURS, &[0x23]), (COLOURS + 0x1000, &[0x56])];
    let bottom_third = |r3, r4| pixels(&screen([2, 0, r3, r4], "on", &vram), 0, 128, 8);
    assert_eq!(
        [bottom_third(0xff, 3), bottom_third(0x9f, 3), bottom_third(0xff, 0)],
        ["66665555", "33332222", "55556666"]
    );
}

#[test]
fn text_has_40_cells_of_six_and_multicolour_has_blocks_of_four() {
    let text = screen([0, 0x10, 0, 0], "on", &[(NAMES + 40, &[1, 1]), (8, &[0x87])]);
    assert_eq!(pixels(&text, 5, 8, 14), "4f4444ff4444f4");
    let blocks = screen([0, 0x08, 0, 0], "on", &[(NAMES + 32, &[1]), (8, &[0, 0, 0x23, 0x50])]);
    assert_eq!([pixels(&blocks, 0, 11, 8), pixels(&blocks, 0, 12, 8)], ["22223333", "55554444"]);
}

#[test]
fn sprites_have_sizes_and_come_in_from_the_edges() {
    let small = with_sprites(0, "on", &[[9, 20, 0, 2]]);
    assert_eq!(
        [9, 10, 17, 18].map(|y| pixels(&small, 19, y, 10)),
        ["4444444444", "4224444424", "4224444424", "4444444444"]
    );
    let huge = with_sprites(3, "on", &[[0xf0, 18, 3, 0x82], [99, 253, 0, 3]]);
    assert_eq!([pixels(&huge, 0, 16, 19), pixels(&huge, 0, 17, 2)], ["2222224444444444224", "44"]);
    assert_eq!(pixels(&huge, 252, 100, 6), "433344");
}

#[test]
fn the_fifth_sprite_is_told_and_shown_only_without_the_limit() {
    let row = [[99, 0, 0, 1], [9, 0, 0, 0], [9, 8, 0, 1], [9, 16, 0, 1], [9, 24, 0, 1], [9, 32, 0, 9]];
    for (limit, shown) in [("on", "4"), ("off", "9")] {
        let machine = with_sprites(0, limit, &row);
        assert_eq!((pixels(&machine, 32, 10, 1).as_str(), status(&machine)), (shown, 0xc5));
    }
    assert_eq!(status(&with_sprites(0, "on", &row[..3])), 0x83);
}

#[test]
fn sprites_collide_only_where_pixels_meet_on_the_screen() {
    let collides = |sprites: &[[u8; 4]]| status(&with_sprites(0, "on", sprites)) & 0x20 != 0;
    assert!(collides(&[[9, 30, 0, 1], [16, 37, 0, 0]]));
    assert!(!collides(&[[9, 30, 0, 1], [9, 32, 0, 2]]));
    assert!(!collides(&[[9, 249, 0, 1], [9, 255, 0, 2]]));
    let stacked = with_sprites(0, "on", &[[9, 30, 0, 0], [9, 30, 0, 2], [9, 31, 0, 3]]);
    assert_eq!(pixels(&stacked, 30, 10, 4), "2234");
}
