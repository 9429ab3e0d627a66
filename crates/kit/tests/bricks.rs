use std::fmt::Write;

use beamrace_kit::bricks::{CELLS, find, parse};
use beamrace_kit::{GENERATORS, Generated, Mistake};
use beamrace_mos6502::{Bus, Cpu};
use proptest::prelude::*;
use proptest::sample::select;

const PAINTS: &str = "a = $36, b = $56, c = $16, d = $C8, T = $36 tough, # = $56 steel\n";
const FULL: &str = "|aaaabbbbaaaabbbbaaaabbbbaaaabbbbaaaabbbbaaaabbbb|";

fn generate(text: &str) -> Result<Generated, Vec<Mistake>> {
    (GENERATORS.iter().find(|it| it.name == "bricks").unwrap().generate)(text)
}

fn mistakes(text: &str) -> Vec<String> {
    generate(text).unwrap_err().iter().map(|it| format!("{}: {}", it.line, it.message)).collect()
}

/// Runs a row's code, and notes the cycle, the place and the colour of each store.
struct Beam {
    code: Vec<u8>,
    cycle: usize,
    instruction: usize,
    stores: Vec<(usize, usize, u8)>,
}

impl Bus for Beam {
    fn read(&mut self, address: u16) -> u8 {
        self.cycle += 1;
        self.code.get(usize::from(address)).copied().unwrap_or_default()
    }

    fn write(&mut self, address: u16, value: u8) {
        assert_eq!(address, 8);
        self.cycle += 1;
        self.stores.push((self.cycle, self.instruction, value));
    }
}

/// Up to twelve widths of three cells or more, which fill a row.
fn widths() -> impl Strategy<Value = Vec<usize>> {
    (1..=12_usize).prop_flat_map(|spans| {
        prop::collection::vec(0..spans, CELLS - 3 * spans).prop_map(move |extras| {
            (0..spans).map(|span| 3 + extras.iter().filter(|&&it| it == span).count()).collect()
        })
    })
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_processor_draws_the_picture_and_the_finder_names_each_cells_store(widths in widths(), first in 0..4_usize) {
        let letters = ["a", "b", ".", "c"].into_iter().cycle().skip(first);
        let picture: String = widths.iter().zip(letters).map(|(&width, letter)| letter.repeat(width)).collect();
        let walls = parse(&format!("{PAINTS}wall w\n|{picture}|\n{FULL}")).unwrap();
        let code = walls[0].rows()[0].code();
        prop_assert!(code.len() <= 36);

        // The registers' colours are the fifth line in the row's record.
        let source = generate(&format!("{PAINTS}wall w\n|{picture}|\n{FULL}")).unwrap().source;
        let colours = source.lines().skip_while(|line| !line.starts_with("; |")).nth(5).unwrap();
        let mut colours = colours.split('$').skip(1).map(|it| u8::from_str_radix(&it[..2], 16).unwrap());
        let mut cpu = Cpu::default();
        (cpu.pc, cpu.a, cpu.x, cpu.y) = (0, colours.next().unwrap(), colours.next().unwrap(), 0);
        let mut beam = Beam { code: code.clone(), cycle: 0, instruction: 0, stores: Vec::new() };
        while usize::from(cpu.pc) < code.len() {
            beam.instruction = cpu.pc.into();
            cpu.step(&mut beam);
        }
        prop_assert_eq!(beam.cycle, CELLS);

        let left = beam.stores[0].0;
        for (cell, letter) in picture.chars().enumerate() {
            let &(_, place, colour) = beam.stores.iter().rfind(|store| store.0 <= left + cell).unwrap();
            prop_assert_eq!(colour, match letter { 'a' => 0x36, 'b' => 0x56, 'c' => 0x16, _ => 0 });
            prop_assert_eq!(find(&code, cell), place);
        }
    }

    #[test]
    fn any_text_gives_plain_source_or_printable_mistakes(
        pieces in prop::collection::vec(prop_oneof![
            4 => select(vec![PAINTS, FULL, "wall w\n", "wall ", "frame ", "\n", "\n", "|", " > a", "=", "$", ";", "{ = $22\n"])
                .prop_map(String::from),
            1 => "(?s).{0,6}",
        ], 0..24)
    ) {
        match generate(&pieces.concat()) {
            Ok(generated) => prop_assert!(generated.source.is_ascii()),
            Err(mistakes) => {
                prop_assert!(!mistakes.is_empty());
                prop_assert!(mistakes.iter().all(|it| it.line > 0 && !it.message.contains(char::is_control)));
            }
        }
    }
}

#[test]
fn a_row_becomes_its_cells_bitmaps_colours_and_code() {
    let text = format!("{PAINTS}wall Go 2 \t\n\tframe $84 ; blue\n|TTT.....{}cccc| > c \t\n", "#".repeat(36));
    let generated = generate(&text).unwrap();
    assert_eq!(generated.summary, "1 wall, 1 row, 2 bricks");
    let lines: Vec<_> = generated.source.lines().map(str::trim).skip_while(|it| *it != "; GO 2").collect();
    let cells = format!(".byte $00,$10,$11,$11,{}$33,$33", "$FF,".repeat(18));
    assert_eq!(lines[1..3], [".byte $20,$20,$20,$20,$47,$4F,$20,$32,$20,$20,$20,$20", ".byte $84,1,2"]);
    assert_eq!(
        lines[4..14],
        [
            &cells,
            ".word %0000000000000001",
            ".byte 3",
            ".word %1000000000001001",
            ".byte $36,$56,$3A,$5A",
            ".byte 27",
            "sta.w COLUPF",
            "sty COLUPF",
            ".byte $7A",
            "stx COLUPF"
        ]
    );
}

#[test]
fn every_row_that_cannot_fit_is_named_with_its_brick() {
    let rows = [
        "|aaaabbaaaaaabbbbaaaabbbbaaaabbbbaaaabbbbaaaabbbb|",
        "|aaaa.aaaaaaabbbbaaaabbbbaaaabbbbaaaabbbbaaaabbbb|",
        "|aaa...aaabbbaaaabbbbaaaabbbbaaaabbbbaaaabbbbaaaa|",
        "|aaaabbbbaaaabbbbaaaabbbbaaaabbbbaaaabbbbaaaabbbbb|",
        "|aaaabbbb|",
        "|aaaabbbbddddbbbbaaaabbbbaaaabbbbaaaabbbbaaaabbbb|",
        "|aaaabbbbccccddddaaaabbbbaaaabbbbaaaabbbbaaaabbbb|",
        "|aaaabbbbTTTTbbbbzzzzbbbbzzzzbbbbaaaabbbbaaaabbbb|",
        FULL,
    ];
    assert_eq!(
        mistakes(&format!("{PAINTS}wall Bad\n{}", rows.join("\n"))),
        [
            "3: wall BAD, row 1: brick 2 (`b`) is 2 cycles wide, but the shortest store takes 3",
            "4: wall BAD, row 2: the gap after brick 1 is 1 cycle wide, but the shortest store takes 3",
            "5: wall BAD, row 3: brick 12 (`a`) needs a 13th store, but a row has 12, and each gap takes one",
            "6: wall BAD, row 4: brick 12 (`b`) ends at cycle 49, but a row has 48 cycles",
            "7: wall BAD, row 5: brick 2 (`b`) ends the row at cycle 8, but a row has 48 cycles",
            "8: wall BAD, row 6: brick 3 (`d`) brings a third colour, $C8, but one of a row's three must be the \
             AND of the others ($36 AND $56 is $16)",
            "9: wall BAD, row 7: brick 4 (`d`) brings a fourth colour, but a row has three",
            "10: wall BAD, row 8: brick 5 (`z`) has no colour; define one above, as in `r = $44`, or draw a gap \
             with dots",
            "10: wall BAD, row 8: brick 3 (`T`) is tough, so end the row with `>` and the letter that it cracks to",
            "11: wall BAD, row 9: a wall has at most 8 rows",
        ]
    );
}

#[test]
fn a_wall_that_could_not_be_cleared_is_refused() {
    let roof = "|############....................................|";
    let cell = "|####aaaa####....................................|";
    let corner = "|....####........................................|";
    assert_eq!(
        mistakes(&format!("{PAINTS}wall Safe\n{roof}\n{cell}\n{corner}\nwall Steel\n{roof}")),
        ["4: wall SAFE, row 2: brick 2 (`a`) is shut in by steel", "6: wall STEEL has no brick to break"]
    );
    assert!(generate(&format!("{PAINTS}wall Over the top\n{cell}\n{roof}")).is_ok());
}

#[test]
fn each_slip_of_the_pen_is_reported_once() {
    let text = format!(
        "{FULL}\na = $45, b = 44, ab = $44, c = $00, d = $44 soft\nwall x\"y\nframe\n{FULL} x\n|aaaa\nwal"
    );
    let lines: Vec<u32> = generate(&text).unwrap_err().iter().map(|it| it.line).collect();
    assert_eq!(lines, [1, 2, 2, 2, 2, 2, 3, 4, 5, 6, 7]);
    assert_eq!(mistakes("; nothing\n"), ["1: there is no wall; begin one with `wall NAME`"]);
}

#[test]
fn huge_input_gets_a_short_answer() {
    assert_eq!(mistakes(&"?\n".repeat(100_000)).len(), 201);
    assert!(mistakes(&format!("{PAINTS}wall w\n|{}|", "ab".repeat(1_000_000))).len() < 60);
    let many = (0..256).fold(PAINTS.to_owned(), |mut text, wall| {
        writeln!(text, "wall {wall}\n{FULL}").unwrap();
        text
    });
    assert_eq!(mistakes(&many), ["512: a file holds at most 255 walls"]);
}
