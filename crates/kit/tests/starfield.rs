use std::fmt::Write;

use beamrace_asm::dasm_dialect::{NoFiles, assemble};
use beamrace_asm::{Assembly, Sources};
use beamrace_kit::starfield::parse;
use beamrace_kit::{GENERATORS, Generated, Mistake};
use beamrace_mos6502::{Bus, Cpu};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

const OBJECTS: [&str; 8] = ["p0", "p1", "p2", "p3", "m0", "m1", "m2", "m3"];

const HPOS: usize = 0xD000;
const COLPM0: usize = 0xD012;
const COLPF3: usize = 0xD019;
const WSYNC: u16 = 0xD40A;
const PCOLR0: usize = 0x2C0;
const MISSILES: usize = 0x0B00;

/// What a program defines for the include file.
const PROGRAM: &str = "
        processor 6502
HPOSP0 = $D000\nHPOSP1 = $D001\nHPOSP2 = $D002\nHPOSP3 = $D003
HPOSM0 = $D004\nHPOSM1 = $D005\nHPOSM2 = $D006\nHPOSM3 = $D007
SIZEP0 = $D008\nSIZEP1 = $D009\nSIZEP2 = $D00A\nSIZEP3 = $D00B\nSIZEM = $D00C
COLPM0 = $D012\nCOLPM1 = $D013\nCOLPM2 = $D014\nCOLPM3 = $D015\nCOLPF3 = $D019
PCOLR0 = $2C0\nPCOLR1 = $2C1\nPCOLR2 = $2C2\nPCOLR3 = $2C3\nCOLOR3 = $2C7
WSYNC = $D40A
STARS_OBJECTS = $0800
STARS_TABLE = $8800
        mac STARS_EXTRA
        lda $80
        endm
        org $2000
";

fn generate(text: &str) -> Result<Generated, Vec<Mistake>> {
    (GENERATORS.iter().find(|it| it.name == "starfield").unwrap().generate)(text)
}

fn mistakes(text: &str) -> Vec<String> {
    generate(text).unwrap_err().iter().map(|it| format!("{}: {}", it.line, it.message)).collect()
}

/// The article's field: layer n moves every n frames.
fn article(settings: &str) -> String {
    (1..=8).fold(format!("{settings}\n"), |mut text, n| {
        writeln!(text, "layer ${:02X} left 1 every {n}", 16 - 2 * n).unwrap();
        text
    })
}

/// Runs emitted code, and notes the cycle and GTIA's registers at each WSYNC.
struct Rig {
    assembly: Assembly,
    memory: Vec<u8>,
    cycle: usize,
    syncs: Vec<(usize, Vec<u8>)>,
}

impl Bus for Rig {
    fn read(&mut self, address: u16) -> u8 {
        self.cycle += 1;
        self.memory[usize::from(address)]
    }

    fn write(&mut self, address: u16, value: u8) {
        self.cycle += 1;
        self.memory[usize::from(address)] = value;
        if address == WSYNC {
            self.note_line();
        }
    }
}

impl Rig {
    fn new(text: &str) -> Self {
        let mut sources = Sources::default();
        let file = sources.add("stars.asm", &format!("{PROGRAM}{}", generate(text).unwrap().source));
        let assembly = assemble(&mut sources, &[file], &[], &mut NoFiles);
        assert_eq!(assembly.diagnostics.render(&sources, false), "");
        let mut memory = vec![0; 0x10000];
        memory[0x2000..][..assembly.image.len()].copy_from_slice(&assembly.image);
        Self { assembly, memory, cycle: 0, syncs: Vec::new() }
    }

    fn note_line(&mut self) {
        self.syncs.push((self.cycle, self.memory[HPOS..=COLPF3].to_vec()));
    }

    fn symbol(&self, name: &str) -> u32 {
        self.assembly.debug_info.symbol(name).unwrap().value
    }

    /// Gives the cycles, with the JSR.
    fn call(&mut self, name: &str) -> usize {
        let [low, high] = (self.symbol(name) as u16).to_le_bytes();
        self.memory[0x600..0x603].copy_from_slice(&[0x20, low, high]);
        let mut cpu = Cpu::default();
        (cpu.pc, self.cycle) = (0x600, 0);
        while cpu.pc != 0x603 {
            cpu.step(self);
        }
        self.cycle
    }

    /// The line, column and colour of each star that the kernel shows, in the model's order.
    fn draw(&mut self, objects: &[&str]) -> Vec<(usize, u8, u8)> {
        self.memory.copy_within(PCOLR0..PCOLR0 + 8, COLPM0);
        self.syncs.clear();
        self.call("StarsDraw");
        self.note_line();
        let (fifth_player, top) = (self.symbol("STARS_PRIOR") == 0x10, self.symbol("STARS_TOP") as usize);
        let mut stars = Vec::new();
        for (line, (_, registers)) in self.syncs[1..].iter().enumerate() {
            for object in objects {
                let index = OBJECTS.iter().position(|it| it == object).unwrap();
                let (is_missile, n) = (index >= 4, index % 4);
                let pixels = if is_missile {
                    self.memory[MISSILES + top + line] >> (2 * n) << 6
                } else {
                    self.memory[MISSILES + 256 * (n + 1) + top + line]
                };
                assert_eq!(pixels, 0x80);
                let ink = if is_missile && fifth_player { COLPF3 } else { COLPM0 + n };
                stars.push((line, registers[index], registers[ink - HPOS]));
            }
        }
        stars
    }
}

/// Holds the code to the model's stars and cycles.
fn compare(text: &str, objects: &[&str], frames: usize) {
    let (field, mut rig) = (parse(text).unwrap(), Rig::new(text));
    if text.contains("looped") {
        rig.call("StarsBuild");
    }
    rig.call("StarsLight");
    for frame in 0..frames {
        if frame < 4 || frame % 37 == 0 {
            let expected: Vec<_> =
                field.stars(frame).iter().map(|it| (it.line, it.column, it.colour)).collect();
            assert_eq!(rig.draw(objects), expected, "frame {frame}");
            rig.syncs.pop();
            assert!(rig.syncs.windows(2).all(|pair| pair[1].0 - pair[0].0 == field.line_cycles()));
        }
        assert!(rig.call("StarsMove") <= field.mover_cycles());
    }
}

fn movement(ways: [&'static str; 2]) -> impl Strategy<Value = String> {
    prop::option::of((select(ways.to_vec()), 1..=32))
        .prop_map(|it| it.map_or(String::new(), |(way, distance)| format!("{way} {distance}")))
}

fn layer(colour: u8, movement: &str, every: u8) -> String {
    let every = if movement.trim().is_empty() { String::new() } else { format!("every {every}") };
    format!("layer ${:02X} {movement} {every}\n", colour & 0xFE)
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn an_unrolled_kernel_shows_the_models_stars(
        objects in prop_oneof![subsequence(&OBJECTS, 1..=2), subsequence(&OBJECTS[4..], 3..=4)].prop_shuffle(),
        layers in prop::collection::vec((any::<u8>(), movement(["left", "right"]), 1..=9_u8), 1..=12),
        lines in 12..=160, extra in select(vec![0, 3]), seed: u32,
    ) {
        let layers: String = layers.iter().map(|(colour, across, every)| layer(*colour, across, *every)).collect();
        let text = format!("mode blank\nlines {lines}\nobjects {}\nextra {extra}\ntop 86\nseed {seed}\n{layers}", objects.join(" "));
        compare(&text, &objects, 200);
    }

    #[test]
    fn a_looped_kernel_shows_the_models_stars(
        objects in subsequence(&OBJECTS, 1..=8).prop_shuffle(),
        moves in prop::collection::vec((movement(["left", "right"]), movement(["up", "down"]), 1..=9_u8), 8),
        lines in 1..=192, extra in select(vec![0, 3]), seed: u32, fifth_player: bool,
    ) {
        let layers: String = objects.iter().zip(&moves).map(|(object, (across, along, every))| {
            let colour = if fifth_player && object.starts_with('m') { 2 } else { object.as_bytes()[1] * 4 };
            layer(colour, &format!("{across} {along}"), *every)
        }).collect();
        let text = format!("kernel looped\nmode blank\nlines {lines}\nobjects {}\nextra {extra}\nseed {seed}\n{layers}", objects.join(" "));
        compare(&text, &objects, 200);
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn any_text_gives_plain_source_or_printable_mistakes(
        pieces in prop::collection::vec(prop_oneof![
            6 => select(vec![
                "mode E\n", "mode ", "layer $0E ", "layer $04\n", "left 3 ", "up ", "every 251\n", "\n", "\n", "lines ",
                "top ", "1\n", "240", "objects ", "p0 ", "m0 ", "kernel looped\n", "name ", "extra ", ";",
            ]).prop_map(String::from),
            1 => "(?s).{0,6}",
        ], 0..12)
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
fn the_articles_layers_have_24_stars_and_layer_n_moves_every_n_frames() {
    let field = parse(&article("mode E")).unwrap();
    let (before, after) = (field.stars(0), field.stars(840));
    assert_eq!(before.len(), 192);
    for (line, (was, is)) in before.iter().zip(&after).enumerate() {
        let n = line % 8 + 1;
        assert_eq!((is.line, usize::from(is.colour)), (line, 16 - 2 * n));
        assert_eq!((usize::from(is.column) + 840 / n) % 160, usize::from(was.column) % 160);
    }
    assert_ne!(before, parse(&article("mode E\nseed 2")).unwrap().stars(0));
}

#[test]
fn staggered_counters_move_five_of_the_articles_layers_at_most() {
    // 1, 5 and 7 meet whatever is done, and so do 3 and one of the even periods.
    let text = article("mode E");
    let (bound, mut rig) = (parse(&text).unwrap().mover_cycles(), Rig::new(&text));
    let longest = (0..840).map(|_| rig.call("StarsMove")).max().unwrap();
    assert!((5 * 24 * 8..=bound).contains(&longest) && bound < 6 * (24 * 8 + 25), "{longest} of {bound}");
}

#[test]
fn a_looped_layer_moves_as_one_piece_in_the_direction_given() {
    let field = parse("mode blank\nkernel looped\nlayer $0E left 3 down 2 every 5").unwrap();
    let (before, after) = (field.stars(0), field.stars(50));
    for (was, is) in before.iter().zip(&after[20..]) {
        assert_eq!((usize::from(is.column) + 30) % 160, usize::from(was.column) % 160);
    }
}

#[test]
fn each_screen_takes_a_kernel_up_to_its_free_cycles_and_no_more() {
    // What is left of 114 after 5 for objects and 3 for the list, then the playfield and the refreshes that it lets in.
    // The last figure is the margin, where a row has several lines or the playfield is wide.
    let screens = [
        ("blank", 114 - 5 - 1 - 9 - 1),
        ("2", 106 - 80 - 1 - 1),
        ("4 narrow", 106 - 64 - 2 - 1),
        ("6", 106 - 40 - 9 - 1),
        ("8", 106 - 10 - 9 - 1),
        ("c Narrow", 106 - 16 - 9),
        ("E", 106 - 40 - 9),
        ("F wide", 106 - 47 - 9 - 2),
    ];
    for (screen, free) in screens {
        let fits = |extra: usize| parse(&article(&format!("mode {screen}\nextra {extra}"))).is_ok();
        assert!(fits(free - 16) && !fits(free - 15), "{screen}");
    }
}

#[test]
fn a_rows_later_lines_have_more_to_spare() {
    for (screen, free) in [("D", 113 - 5 - 9), ("2", 113 - 5 - 40 - 9), ("7", 113 - 5 - 20 - 9)] {
        let fits = |extra: usize| parse(&article(&format!("mode {screen}\nextra 0 {extra}"))).is_ok();
        assert!(fits(free - 16) && !fits(free - 15), "{screen}");
    }
    assert_eq!(
        mistakes(&article("mode E\nextra 0 99")),
        ["2: a row of mode E is one line, so `extra` takes one figure"]
    );
}

#[test]
fn a_kernel_that_will_not_fit_is_refused_with_the_arithmetic() {
    let all =
        format!("mode E\nkernel looped\nobjects {}\n{}", OBJECTS.join(", "), "layer $0E up 1\n".repeat(8));
    assert_eq!(
        mistakes(&all),
        [
            "1: the kernel needs 73 cycles a line (32 for 8 loads + 32 for 8 stores + 4 for WSYNC + 5 for the loop), \
          but mode E leaves 57 (114 - 5 players and missiles - 3 display list - 40 playfield - 9 refresh)"
        ]
    );
    assert_eq!(
        mistakes(&article("mode blank\nobjects p0 p1 p2")),
        [
            "2: an unrolled kernel must finish before the beam leaves the border, 24 free cycles after WSYNC on a \
          blank line, but it needs 26 (6 x 4 for stores + 1 x 2 for loads); use fewer objects, or `kernel looped`"
        ]
    );
    let [slow] = &mistakes("mode blank\ntop 9\nlines 238\nobjects m0 m1\nlayer $0E left 1")[..] else {
        panic!()
    };
    assert!(
        slow.starts_with("3: the mover can take ") && slow.contains("(22 lines x 99 - 800 for the OS)"),
        "{slow}"
    );
}

#[test]
fn settings_that_disagree_are_named() {
    assert_eq!(
        mistakes("mode 8\ntop 246\nlines 2\nlayer $0E up 1\nlayer $02\nlayer $04"),
        [
            "3: 2 lines from line 246 end on 247, but the kernel must end by 246 to return before the vertical blank",
            "4: an unrolled kernel ties each star to its line; `kernel looped` does not",
            "6: this layer would have no star: the layers take turns on 2 lines",
        ]
    );
    assert_eq!(
        mistakes("mode 8\nkernel looped\nlines 200\nlayer $0E\nlayer $02"),
        [
            "2: a looped kernel gives each object one layer, but this has 1 object and 2 layers",
            "3: a looped kernel draws at most 192 lines, not 200",
        ]
    );
    assert_eq!(
        mistakes("mode 8\nkernel looped\nobjects p0 m0 m1\nlayer $0E\nlayer $02\nlayer $04"),
        [
            "5: m0 cannot be $02 while p0 is $0E: each missile has its player's colour, unless all missiles have \
          one colour"
        ]
    );
}

#[test]
fn each_slip_of_the_pen_is_reported_once() {
    let text = "name 2x\nmode 15\nmode E\nlines 0\ntop\nobjects p0 p0\nseed -1\nkernel big\nstars 5\n\
                layer $0F left 0 every 256\nlayer $0E left 1 right 1\nlayer $0E every 2\nlayer $0E fast";
    let lines: Vec<u32> = generate(text).unwrap_err().iter().map(|it| it.line).collect();
    assert_eq!(lines, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 11, 12, 13]);
    assert_eq!(
        mistakes("; nothing\n"),
        [
            "1: say what lies under the stars, as in `mode E` or `mode blank`",
            "1: there is no layer; add one, as in `layer $0E left 1 every 2`"
        ]
    );
}

#[test]
fn case_spacing_and_comments_change_nothing() {
    assert_eq!(
        generate("\n  LAYER\t$0e  Every 2, Left 1 ; near\nMode e \nOBJECTS M3"),
        generate("mode E\nlayer $0E left 1 every 2")
    );
}

#[test]
fn huge_input_gets_a_short_answer() {
    assert_eq!(mistakes(&"layer $0E\n".repeat(100_000)).len(), 201);
    assert_eq!(mistakes(&format!("mode E\nlayer $0E {}", "left 1 ".repeat(100_000))).len(), 1);
}
