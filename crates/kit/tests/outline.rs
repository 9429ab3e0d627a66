//! `gen outline`, by running what it emits on a PDP-1.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::ops::ControlFlow;

use beamrace_asm::{Sources, macro_dialect};
use beamrace_kit::outline::{Dot, parse};
use beamrace_kit::{GENERATORS, Generated, Mistake};
use beamrace_machine::{Machine, Nanos, Observer, Output, Violation};
use beamrace_pdp1::{Pdp1, Settings, tape};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const TRIANGLE: &str =
    "centre tx ty\nshape left spacing 6 offset -1 0 intensity 2\n...#\n..##\n.#.#\n#..#\n.#.#\n..##\n...#";
/// The walk round Michael Gardi's fuel cell, as his article gives it.
#[rustfmt::skip]
const CELL: [Dot; 12] =
    [(8, 0), (8, 6), (8, 12), (8, 18), (2, 12), (-4, 6), (-10, 0), (-4, -6), (2, -12), (8, -18), (8, -12), (8, -6)];
const ORIGIN: u32 = 4;

fn generate(text: &str) -> Result<Generated, Vec<Mistake>> {
    (GENERATORS.iter().find(|generator| generator.name == "outline").unwrap().generate)(text)
}

/// Hears the rules broken, and when each instruction began.
#[derive(Default)]
struct Witness {
    broken: Vec<Violation>,
    times: Vec<(u32, usize)>,
}

impl Observer for Witness {
    const CHECKS_RULES: bool = true;

    fn instruction(&mut self, address: u32, time: Nanos) -> ControlFlow<()> {
        self.times.push((address, time.0 as usize / 1000));
        ControlFlow::Continue(())
    }

    fn violation(&mut self, violation: Violation) {
        self.broken.push(violation);
    }
}

struct Run {
    points: Vec<Dot>,
    intensity: i32,
    words: usize,
    micros: usize,
}

/// Calls a routine with tx, ty, sn and cs set, and plots again as soon as it is back.
fn run(source: &str, routine: &str, inputs: [i32; 4]) -> Run {
    const HARNESS_WORDS: usize = 8;
    let [x, y, sine, cosine] = inputs.map(|it| if it < 0 { it + 0o777777 } else { it });
    let text = format!(
        "test\njsp {routine}\ndpy\nidle, nop\njmp idle\ntx, {x:o}\nty, {y:o}\nsn, {sine:o}\ncs, {cosine:o}\n{source}\nstart 4\n"
    );
    let mut sources = Sources::default();
    let file = sources.add("test.mac", &text);
    let assembly = macro_dialect::assemble(&sources, &[file], &[]);
    assert_eq!(assembly.diagnostics.render(&sources, false), "");
    let mut machine =
        Pdp1::load(tape::punch_read_in(&assembly.words, ORIGIN).into(), &Settings::default()).unwrap();
    let (mut output, mut witness) = (Output::drawn(), Witness::default());
    machine.run(&mut output, &mut witness);
    assert!(witness.broken.is_empty(), "{:?}", witness.broken);
    let is_plot = |address| assembly.words[(address - ORIGIN) as usize].1 & 0o760077 == 0o720007;
    let plots: Vec<_> = witness.times.iter().filter(|(address, _)| is_plot(*address)).collect();
    assert!(plots.windows(2).all(|pair| pair[1].1 - pair[0].1 >= 50), "{plots:?}");
    let began = |address| witness.times.iter().find(|it| it.0 == address).unwrap().1;
    let (_, lit) = output.picture.as_ref().unwrap().points.split_last().unwrap();
    Run {
        points: lit.iter().map(|point| (point.x.into(), point.y.into())).collect(),
        intensity: lit[0].intensity.into(),
        words: assembly.words.len() - HARNESS_WORDS,
        micros: began(ORIGIN + 1) - began(ORIGIN),
    }
}

fn set(dots: &[Dot]) -> BTreeSet<Dot> {
    dots.iter().copied().collect()
}

fn dots(text: &str) -> BTreeSet<Dot> {
    set(&parse(text).unwrap().shapes[0].dots)
}

/// The article's method: step x in AC, swap to step y, and wait for the beam before each plot.
fn walk_round_the_cell() -> String {
    let step = |by: i32| ["sub six\n", "", "add six\n"][(by.signum() + 1) as usize];
    let mut text = String::from("walk, dap done\nlac tx\nlio ty\nadd six\nadd two\ndpy-i 4200\n");
    for pair in CELL.windows(2) {
        let (across, up) = (step(pair[1].0 - pair[0].0), step(pair[1].1 - pair[0].1));
        writeln!(text, "{across}rcl 9s\nrcl 9s\n{up}rcl 9s\nrcl 9s\niot i\ndpy-i 4200").unwrap();
    }
    text + "iot i\ndone, jmp .\nsix, 3000\ntwo, 1000\n"
}

#[test]
fn the_fuel_cell_takes_a_fifth_fewer_words_than_the_articles_and_no_more_time() {
    let theirs = run(&walk_round_the_cell(), "walk", [0; 4]);
    let ours = run(&generate(TRIANGLE).unwrap().source, "left", [0; 4]);
    assert_eq!((&theirs.points[..], theirs.words), (&CELL[..], 93));
    assert_eq!((set(&ours.points), ours.points.len(), ours.intensity), (set(&CELL), 12, 2));
    assert!(ours.words * 5 <= theirs.words * 4, "{} words", ours.words);
    assert!(ours.micros <= theirs.micros, "{} us against {}", ours.micros, theirs.micros);
    let summary = generate(TRIANGLE).unwrap().summary;
    assert!(summary.starts_with(&format!("{} words", ours.words)), "{summary}");
    assert!(summary.ends_with(&format!("{} us)", ours.micros)), "{summary} against {}", theirs.micros);
}

#[test]
fn a_quick_shape_plots_as_fast_as_the_beam_allows() {
    let source = generate(&TRIANGLE.replace("left", "left quick")).unwrap().source;
    // Eleven points of 50 us; 60 for the last, which is waited for; and 45 to come, load a dot and go.
    assert_eq!(run(&source, "left", [0; 4]).micros, 11 * 50 + 60 + 45);
}

#[test]
fn a_path_gets_its_corners_and_even_dots_between_with_y_turned_up() {
    let corner = [(0, 0), (5, 0), (10, 0), (15, 0), (20, 0), (20, -6), (20, -12), (-8, 2)];
    assert_eq!(dots("shape a spacing 5.5 scale 2\npath 'M0 0h10v6 M-4-1'"), set(&corner));
}

#[test]
fn dots_lie_evenly_round_a_curve() {
    let ring = dots("shape a spacing 13\npath 'M50 0 A50 50 0 0 0 -50 0 A50 50 0 0 0 50 0'");
    assert_eq!(ring.len(), 24);
    for (x, y) in ring.iter().map(|(x, y)| (f64::from(*x), f64::from(*y))) {
        let steps = y.atan2(x).to_degrees() / 15.0;
        assert!((x.hypot(y) - 50.0).abs() < 1.0 && (steps - steps.round()).abs() < 0.1, "{x}, {y}");
    }
}

#[test]
fn a_file_that_names_no_words_holds_its_own_and_can_leave_the_radix_decimal() {
    let source = generate("name ab\nradix decimal\nshape a turns\n#..").unwrap().source;
    let caller = "go, dap back\nlaw 2560\ndac abx\nlac one\ndac abcos\njsp a\nback, jmp .\none, 131071";
    assert_eq!(run(&format!("{source}{caller}"), "go", [0; 4]).points, [(4, 0)]);
}

#[test]
fn the_preview_shows_each_dot_with_y_upwards() {
    assert!(generate(TRIANGLE).unwrap().files.is_empty());
    let file = generate("preview\nshape a\npath 'M94 -20'").unwrap().files.remove(0);
    let mut reader = png::Decoder::new(std::io::Cursor::new(file.bytes)).read_info().unwrap();
    let mut pixels = vec![0; 200 * 200];
    reader.next_frame(&mut pixels).unwrap();
    let at = |x: usize, y: usize| pixels[y * 200 + x];
    assert_eq!([at(194, 80), at(100, 100), at(194, 120)], [2, 1, 0]);
}

#[test]
fn mistakes_are_told_with_their_lines() {
    for (text, line, part) in [
        ("", 1, "no `shape`"),
        ("#.#", 1, "must follow a `shape`"),
        ("shape toolong\n#", 1, "6 at most"),
        ("shape add\n#", 1, "Macro's own"),
        ("shape outk\n#", 1, "needs the label"),
        ("shape a mirror a\n#", 1, "named twice"),
        ("shape a\n...", 1, "has 0"),
        ("shape a\n#.\n#", 3, "1 wide"),
        ("shape a\n#x", 2, "not `x`"),
        ("shape a spacing nan\n#", 1, "from 1 to 100"),
        ("grid 3", 1, "1, 2, 4 or 8"),
        ("preview a.png", 1, "one word too many"),
        ("shape a\npath 'L1 1'", 2, "starts with `M`"),
        ("shape a\npath 'M0 0 X'", 2, "not an SVG path"),
        ("shape a\npath 'M0 0 A1e300 1e300 0 1 1 5 5'", 2, "below 10000"),
        ("shape a spacing 1\npath 'M0 0 H9000'", 2, "at most 256"),
        ("shape a\npath 'M0 256'", 1, "more than 255"),
        (
            "shape a turns mirror b spacing 2\npath 'M-250 0 l250 250'\nshape c turns mirror d spacing 2\npath 'M0 0 l250 250'",
            3,
            "4096 words",
        ),
    ] {
        let mistakes = generate(text).unwrap_err();
        assert!(
            mistakes.len() == 1 && mistakes[0].line == line && mistakes[0].message.contains(part),
            "{mistakes:?}"
        );
    }
}

fn any_dots() -> impl Strategy<Value = BTreeSet<Dot>> {
    let within = |reach: i32| prop::collection::btree_set((-reach..=reach, -reach..=reach), 1..20);
    prop_oneof![within(3), within(12), within(30)]
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_code_lights_the_models_points_in_the_words_and_time_reported(
        dots in any_dots(),
        turns: bool,
        quick: bool,
        grid in prop::sample::select(vec![1, 2, 4, 8]),
        intensity in -4..=3,
        centre in (-131071..=131071, -131071..=131071),
        angle in 0.0..std::f64::consts::TAU,
    ) {
        let mut text = format!("centre tx ty\nangle sn cs\ngrid {grid}\nshape a mirror b scale {grid} intensity {intensity}");
        text += if turns { " turns" } else { "" };
        text += if quick { " quick" } else { "" };
        for (x, y) in &dots {
            write!(text, "\npath 'M{x} {}'", -y).unwrap();
        }
        let (outlines, source) = (parse(&text).unwrap(), generate(&text).unwrap().source);
        let (sine, cosine) = if turns { angle.sin_cos() } else { (0.0, 1.0) };
        let words = ((sine * 131071.0) as i32, (cosine * 131071.0) as i32);
        for (shape, side) in outlines.shapes.iter().zip([1, -1]) {
            prop_assert_eq!(set(&shape.dots), dots.iter().map(|(x, y)| (x * grid * side, y * grid)).collect());
            let ran = run(&source, &shape.name, [centre.0, centre.1, words.0, words.1]);
            prop_assert_eq!(&ran.points, &outlines.points(shape, centre, words));
            prop_assert_eq!((ran.words, ran.micros, ran.intensity), (outlines.words(), outlines.micros(shape), intensity));
            for (dot, point) in shape.dots.iter().zip(&ran.points) {
                let (right, up) = (f64::from(dot.0), f64::from(dot.1));
                let x = f64::from(centre.0) / 256.0 + right * cosine + up * sine;
                let y = f64::from(centre.1) / 256.0 + up * cosine - right * sine;
                for miss in [x - f64::from(point.0), y - f64::from(point.1)] {
                    prop_assert!(((miss + 512.0).rem_euclid(1024.0) - 512.0).abs() < 1.3, "{:?}", dot);
                }
            }
        }
    }

    #[test]
    fn no_path_panics(data in "M[0-9] [0-9]( ?[MLHVCSQTAZmlcaz]( -?[0-9]{1,2}(\\.[0-9])?| 0| 1){0,7}){0,5}") {
        if let Err(mistakes) = generate(&format!("shape a spacing 20\npath '{data}'")) {
            prop_assert!(mistakes.iter().all(|mistake| (1..=2).contains(&mistake.line)));
        }
    }
}
