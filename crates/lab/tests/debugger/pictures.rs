//! The picture so far, the chips' views, and what drew a pixel.

use beamrace_lab::debugger::{Debugger, Reason, Stride};
use beamrace_lab::{Moment, System};
use beamrace_machine::{Button, Reading, ViewBody};

use crate::{COUNTER, add, built, finish, forward, go_to, lawless, line, peek, template};

fn readings(debugger: &Debugger, title: &str) -> Vec<Reading> {
    match debugger.session().views().into_iter().find(|view| view.title == title).unwrap().body {
        ViewBody::Registers(readings) | ViewBody::Listing(readings) => readings,
        other => panic!("{other:?}"),
    }
}

fn reading(debugger: &Debugger, title: &str, name: &str) -> String {
    readings(debugger, title).into_iter().find(|reading| reading.name == name).unwrap().value
}

/// The value that the instruction which supplied one of a pixel's ingredients wrote.
fn supplied(debugger: &mut Debugger, column: usize, row: usize, what: &str) -> Option<u8> {
    let pixel = debugger.pixel(column, row).unwrap();
    let ingredient = pixel.ingredients.iter().find(|it| it.what.contains(what))?;
    debugger.find_supplier(&pixel, ingredient);
    let halt = finish(debugger);
    assert_eq!(halt.reason, Reason::Found, "{}", halt.account);
    u8::from_str_radix(&halt.account["This writes $".len()..][..2], 16).ok()
}

#[test]
fn the_picture_is_new_as_far_as_the_beam_and_old_beyond() {
    let mut debugger = lawless(built(System::Vcs, &COUNTER.replace("stx COLUBK+$40", "sta COLUBK")));
    add(&mut debugger, "beam 80,123 if count == 4");
    forward(&mut debugger, Stride::Continue);
    let sight = debugger.sight();
    let pixels = sight.picture.raster.unwrap().pixels;
    // WSYNC holds the processor to the next line, and the picture begins with line 23.
    assert_eq!(sight.fresh_pixels, 101 * 160);
    assert!(
        pixels[..sight.fresh_pixels].iter().all(|&it| it == 4)
            && pixels[sight.fresh_pixels..].iter().all(|&it| it == 2)
    );
}

/// What the tracing says gave each pixel its colour must be what the chips drew.
#[test]
fn each_pixel_has_the_colour_that_its_supplier_wrote() {
    for system in [System::Vcs, System::Atari8, System::Coleco] {
        let (mut debugger, frames) = (lawless(template(system)), Moment::after(60));
        // Fire takes the ColecoVision's template past its title.
        go_to(&mut debugger, Moment::after(30));
        debugger.held.press(0, Button::Fire);
        go_to(&mut debugger, frames);
        let raster = debugger.sight().picture.raster.unwrap();
        let mut edges: Vec<_> = (1..raster.pixels.len())
            .filter(|&at| raster.pixels[at] != raster.pixels[at - 1])
            .flat_map(|at| [at - 1, at])
            .collect();
        fastrand::Rng::with_seed(1).shuffle(&mut edges);
        let mut kinds = std::collections::BTreeSet::new();
        // A few sprites would be lost among the scenery's edges.
        let sprites = if system == System::Coleco { readings(&debugger, "Sprites") } else { Vec::new() };
        let diagonals = sprites.iter().take(3).flat_map(|sprite| {
            let [y, x] =
                [0, 1].map(|nth| debugger.session().peek(sprite.address.unwrap() + nth).unwrap() as usize);
            (0..16).map(move |nth| (y + 1 + nth) * 256 + x + nth)
        });
        edges.splice(..0, diagonals.filter(|&at| at < raster.pixels.len()));
        for at in edges.into_iter().take(150).chain(raster.pixels.iter().position(|&it| it == 0x1c)) {
            let (column, row, drawn) = (at % raster.width, at / raster.width, raster.pixels[at]);
            go_to(&mut debugger, frames);
            let pixel = debugger.pixel(column, row).unwrap();
            kinds.insert(pixel.ingredients[0].what.clone());
            let byte = |what: &str| {
                debugger.session().peek(pixel.ingredients.iter().find(|it| it.what == what)?.address)
            };
            let colour = match byte("the pattern").zip(byte("the colours")) {
                Some((pattern, colours)) => {
                    Some((colours >> (4 * (pattern >> (7 - column % 8) & 1)) & 15) as u8)
                        .filter(|&it| it != 0)
                }
                None if system == System::Coleco => {
                    supplied(&mut debugger, column, row, "colour").map(|it| it & 15)
                }
                None => supplied(&mut debugger, column, row, "COL").map(|it| it & 0xfe),
            };
            assert!(
                colour.is_none_or(|colour| colour == drawn),
                "{system:?} {column},{row}: {drawn} is not {colour:?}, {pixel:?}"
            );
        }
        assert!(kinds.len() >= 2, "{system:?}: {kinds:?}");
    }
}

#[test]
fn a_delayed_player_is_traced_to_the_write_that_was_copied() {
    let kernel = "lda #1\n sta VDELP0\n sta WSYNC\n sta RESP0\n lda #$0E\n sta COLUP0\n lda #$F0\n sta GRP0\n sta GRP1\n lda #$0F\n sta GRP0\n";
    let mut debugger = lawless(built(System::Vcs, &COUNTER.replace("jsr Outer", kernel)));
    go_to(&mut debugger, Moment::after(3));
    // A player that is reset in the blank begins at the fourth pixel.
    assert_eq!(
        (reading(&debugger, "TIA", "P0 x"), reading(&debugger, "TIA", "GRP0")),
        ("3".into(), "$0F".into())
    );
    assert_eq!(supplied(&mut debugger, 3, 50, "GRP0"), Some(0xf0));
}

#[test]
fn a_character_is_traced_to_its_byte_of_the_screen() {
    let source = " processor 6502\n include \"atari.h\"\n org $2000\n lda #<List\n sta SDLSTL\n lda #>List\n sta SDLSTL+1\n\
        \x20ldx #0\n txa\nClear sta $3000,x\n inx\n bne Clear\n lda #$80\n sta $3000+40+5\n jmp *\n\
        List .byte $70,$70,$70,$42,0,$30,2,$82,$41\n .word List\n";
    let mut debugger = lawless(built(System::Atari8, source));
    go_to(&mut debugger, Moment::after(40));
    let list: Vec<_> = readings(&debugger, "Display list").into_iter().map(|it| it.value).collect();
    let expected = [
        "line   8  blank 8 \u{d7}3",
        "line  32  mode 2 LMS $3000",
        "line  40  mode 2",
        "line  48  mode 2 DLI",
    ];
    assert!(list.len() == 5 && list[..4] == expected, "{list:?}");
    // The playfield begins 8 pixels in and 24 down, and a character is 8 by 8.
    for (column, row, address) in [(48, 32, 0x302d), (55, 39, 0x302d), (47, 35, 0x302c), (56, 31, 0x3006)] {
        let pixel = debugger.pixel(column, row).unwrap();
        assert!(pixel.ingredients.iter().any(|it| it.address == address), "{column},{row}: {pixel:?}");
    }
    assert_eq!(
        (supplied(&mut debugger, 50, 35, "screen"), line(&debugger)),
        (Some(0x80), "sta $3000+40+5".into())
    );
}

#[test]
fn the_vdp_shows_its_latch_and_pointer() {
    let source = " org $8000\n db $55,$AA\n ds 8\n dw Start\n ds 24\nStart: ld a,$34\n out ($BF),a\nHalf: ld a,$52\n out ($BF),a\n out ($BE),a\nDone: jr Done\n";
    let mut debugger = lawless(built(System::Coleco, source));
    for (label, latch) in [("Half", "$34"), ("Done", "empty")] {
        add(&mut debugger, label);
        forward(&mut debugger, Stride::Continue);
        assert_eq!(reading(&debugger, "VDP", "latch"), latch);
    }
    assert_eq!((reading(&debugger, "VDP", "pointer"), peek(&debugger, "0x201234")), ("$1235".into(), 0x52));
    debugger.find_writer(0x20_1234);
    finish(&mut debugger);
    assert_eq!(line(&debugger), "out ($BE),a");
}

#[test]
fn a_tube_is_stepped_by_points_and_each_is_traced() {
    let source =
        "points\ngo,\tlac (40000\n\tcli\none,\tdpy\n\tcla\ntwo,\tdpy\n\tjmp go\nconstants\nstart go\n";
    let mut debugger = lawless(built(System::Pdp1, source));
    for expected in ["one, dpy", "two, dpy", "one, dpy"] {
        forward(&mut debugger, Stride::Scanline);
        assert_eq!(line(&debugger), expected);
    }
    go_to(&mut debugger, Moment::after(2));
    debugger.find_plotter(66, -3);
    assert_eq!((finish(&mut debugger).reason, line(&debugger)), (Reason::Found, "one, dpy".into()));
    debugger.find_plotter(-300, 0);
    assert_eq!(finish(&mut debugger).reason, Reason::NotFound);
}
