//! Each scheme's banks and RAM, and telling it from the image.

use beamrace_vcs::{Settings, Vcs};

use crate::{assemble, power_on, ram, run};

/// An image of so many K in which each 1K is marked with its number, $300 bytes in, and ends with the same code.
/// `superchip` leaves the start of each blank, as the ROM under one is.
fn image(size: usize, superchip: bool, code: &str) -> Vec<u8> {
    let tail = assemble(&format!("org $FF20 / Start: / {code} / jmp . / org $FFFC / .word Start, Start"));
    let slice = |number: usize| {
        let mut bytes = vec![0xff; 1024 - tail.len()];
        (bytes[0], bytes[0x300]) = (if superchip { 0xff } else { 1 }, number as u8);
        [bytes, tail.clone()].concat()
    };
    (0..size).flat_map(slice).collect()
}

#[test]
fn every_scheme_is_recognised_and_maps_its_banks_and_ram() {
    let mark = "lda $F300 / sta $80";
    let keep = |write: u16, read: u16| format!("lda #77 / ldy #0 / sta {write},y / lda {read} / sta $81");
    let superchip = keep(0xf000, 0xf080);
    let cases = [
        ("2K", 2, "lda $FB00 / sta $80 / lda $F700 / sta $81".into(), [0, 1]),
        ("4K", 4, "lda $FB00 / sta $80".into(), [2, 0]),
        ("2KSC", 2, format!("{mark} / {superchip}"), [0, 77]),
        ("4KSC", 4, format!("{mark} / {superchip}"), [0, 77]),
        ("F8", 8, format!("bit $FFF8 / {mark} / sta $1FF9 / lda $F300 / sta $81"), [0, 4]),
        ("F6", 16, format!("bit $FFF8 / {mark}"), [8, 0]),
        ("F4", 32, format!("ldx #6 / lda $1FF4,x / {mark}"), [24, 0]),
        ("F8SC", 8, format!("bit $FFF9 / {mark} / {superchip}"), [4, 77]),
        ("F6SC", 16, format!("bit $FFF7 / {mark} / {superchip}"), [4, 77]),
        ("F4SC", 32, format!("bit $FFFB / {mark} / {superchip}"), [28, 77]),
        ("FA", 12, format!("bit $FFF9 / {mark} / {}", keep(0xf0ff, 0xf1ff)), [4, 77]),
        ("E0", 8, format!("lda $FFE3 / {mark} / lda $FFF5 / lda $FB00 / sta $81"), [3, 5]),
        ("E7", 16, format!("lda $FFE2 / {mark} / lda $FFE7 / {}", keep(0xf3ff, 0xf7ff)), [4, 77]),
        (
            "E7",
            16,
            format!("lda $FFE9 / {} / lda $FFEA / lda $F900 / sta $80", keep(0xf800, 0xf900)),
            [0, 77],
        ),
        ("E7", 8, format!("lda $FFE5 / {mark}"), [2, 0]),
        ("3F", 8, format!("lda #1 / sta $3F / {mark} / lda #2 / sta $3F / lda $F300 / sta $81"), [2, 4]),
        ("3E", 32, format!("lda #9 / sta $3F / {mark} / sta $3E / {}", keep(0xf400, 0xf000)), [18, 77]),
        ("CV", 2, format!("lda $FB00 / sta $80 / {}", keep(0xf400, 0xf000)), [0, 77]),
    ];
    for (scheme, size, code, expected) in cases {
        let mut vcs = power_on(&image(size, scheme.ends_with("SC"), &code), &[]);
        run(&mut vcs, 1);
        assert_eq!((vcs.scheme().to_string().as_str(), ram(&vcs)), (scheme, expected));
    }
}

#[test]
fn reading_a_write_port_spoils_ram_and_storing_to_a_read_port_does_not() {
    let code = "lda #77 / sta $F001 / sta $F002 / lda $F001 / lda #5 / sta $F082 / lda $F081 / sta $80 / lda $F082 / sta $81";
    let mut vcs = power_on(&image(8, true, code), &[]);
    run(&mut vcs, 1);
    assert_eq!(ram(&vcs), [0xf0, 77]);
}

#[test]
fn what_cannot_run_is_refused_by_name() {
    let refusal = |image: &[u8]| Vcs::load(image, &Settings::default()).unwrap_err().to_string();
    let marked = |name: &[u8]| [name.repeat(3), vec![0; 32768 - 3 * name.len()]].concat();
    assert!(refusal(&[0; 10495]).contains("the DPC chip, which is not supported"));
    assert!(refusal(&marked(b"DPC+")).contains("ARM processor (DPC+)"));
    assert!(refusal(&marked(b"CDFJ")).contains("ARM processor (CDF)"));
    for size in [0, 1, 3000, 5000] {
        assert!(refusal(&vec![0; size]).contains(&format!("{size} bytes")));
    }
}
