use beamrace_coleco::{Coleco, Firmware, Settings};
use beamrace_machine::{Controls, Machine};

use super::{after, bios, bytes, cartridge, console, load};

/// Each bank is filled with its number.
fn megacart(banks: u8, main: &str) -> Vec<u8> {
    let mut image: Vec<u8> = (0..banks).flat_map(|bank| [bank; 0x4000]).collect();
    let (code, last) = (cartridge(main, "nop"), image.len() - 0x4000);
    image[last..][..code.len()].copy_from_slice(&code);
    image
}

#[test]
fn a_megacart_switches_on_a_read_and_not_on_a_peek_or_a_write() {
    for (banks, bank) in [(8, 5), (64, 45)] {
        let main = "ld a,($c000) : ld ($7000),a : ld a,($ffed) : ld ($7001),a : ld ($ffc1),a";
        let machine = after(1, load(&megacart(banks, main), &[]));
        assert_eq!(bytes(&machine, 0x7000), [0, bank]);
        assert_eq!(bytes(&machine, 0xffc0), [bank; 64]);
        let offsets = [0x7000, 0x8001, 0xc002].map(|address| machine.locate(address).image_offset);
        assert_eq!(
            offsets,
            [None, Some(u32::from(banks - 1) * 0x4000 + 1), Some(u32::from(bank) * 0x4000 + 2)]
        );
    }
}

#[test]
fn the_module_has_ram_of_its_own_unless_it_is_switched_off() {
    let main =
        "ld a,7 : ld ($6000),a : ld a,1 : out ($53),a : ld ($2000),a : ld a,$0d : out ($7f),a : ld (0),a";
    let seen = |sgm| {
        let machine = after(1, load(&cartridge(main, "nop"), &[("sgm", sgm)]));
        [0, 0x2000, 0x6000, 0x7c00].map(|address| machine.peek(address).unwrap())
    };
    assert_eq!(seen("on"), [0x0d, 1, 0, 0]);
    assert_eq!(seen("off"), [0x31, 0xff, 7, 7]);
}

#[test]
fn both_controllers_show_their_sticks_and_keypads() {
    let both = "in a,($fc) : ld (hl),a : inc hl : in a,($ff) : ld (hl),a : inc hl";
    let read = |held: &str| {
        let mut machine = console(&format!("ld hl,$7000 : out ($c0),a : {both} : out ($80),a : {both}"));
        machine.set_controls(&Controls::parse(held, Coleco::DESCRIPTION).unwrap());
        bytes(&after(1, machine), 0x7000)
    };
    assert_eq!(read(""), [0x7f; 4]);
    assert_eq!(read("up left fire key.star p2.right p2.fire2 key.p2-0"), [0x36, 0x7d, 0x79, 0x3a]);
    assert_eq!(read("down fire2 key.1 key.2 key.p2-hash"), [0x7b, 0x7f, 0x35, 0x76]);
}

#[test]
fn our_bios_states_the_region() {
    let rate = |tv| load(&[0x55, 0xaa], &[("tv", tv)]).peek(0x69);
    assert_eq!([rate("ntsc"), rate("pal")], [Some(60), Some(50)]);
}

#[test]
fn bad_files_and_settings_are_refused() {
    let refusal = |image: &[u8]| Coleco::load(image, bios(), &Settings::default()).unwrap_err().to_string();
    assert!(refusal(&[]).contains("begins with $55 $AA"));
    assert!(refusal(&vec![0; 0x20000]).contains("the last 16K bank"));
    assert!(refusal(&megacart(3, "nop")).contains("49152 bytes"));
    assert!(refusal(&megacart(128, "nop")).contains("2097152 bytes"));
    assert!(Firmware::whole(&[0; 100]).unwrap_err().to_string().contains("this has 100"));
    assert!(Settings::default().set("sgm", "maybe").unwrap_err().to_string().contains("on or off"));
}
