//! The ColecoVision's generators. What they emit is assembled, and then drawn as the chip would, or run.

mod music;
mod player;
mod rig;
mod sprites;
mod tiles;

use beamrace_kit::{GENERATORS, Generated, Generator, Mistake};
use proptest::prelude::*;
use proptest::sample::select;

fn generator(kind: &str) -> &'static Generator {
    GENERATORS.iter().find(|it| it.name == kind).unwrap()
}

/// `png` is the file `a.png`.
fn generate_with(kind: &str, text: &str, png: &[u8]) -> Result<Generated, Vec<Mistake>> {
    let mut files = |name: &str| if name == "a.png" { Ok(png.to_vec()) } else { Err("no such file".into()) };
    generator(kind).generate_with(text, &mut files)
}

fn source(kind: &str, text: &str) -> String {
    (generator(kind).generate)(text).unwrap().source
}

fn shown(result: Result<Generated, Vec<Mistake>>) -> String {
    result.unwrap_err().iter().map(|it| format!("{}: {}", it.line, it.message)).collect::<Vec<_>>().join("\n")
}

/// Each text, with ` / ` between its lines, has one mistake that starts so.
#[track_caller]
fn assert_refused(kind: &str, cases: &[(&str, &str)]) {
    for (text, start) in cases {
        let all = shown(generate_with(kind, &text.replace(" / ", "\n"), &png(16, 16, |_, _| WHITE)));
        assert!(all.starts_with(start) && !all.contains('\n'), "{text}\ngave {all}");
    }
}

const CLEAR: [u8; 4] = [9, 9, 9, 0];
const WHITE: [u8; 4] = [250, 250, 250, 255];
const BLACK: [u8; 4] = [0, 0, 0, 255];
const CYAN: [u8; 4] = [0, 255, 255, 255];

fn png(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let pixels: Vec<u8> = (0..width * height).flat_map(|at| pixel(at % width, at / width)).collect();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    file
}

/// Rows of colours, as text art.
fn typed(rows: &[Vec<u8>]) -> String {
    let digit = |colour: &u8| char::from(b"0123456789ABCDEF"[usize::from(*colour)]);
    rows.iter().flat_map(|row| ['|'].into_iter().chain(row.iter().map(digit)).chain(['|', '\n'])).collect()
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

const ART: &str = "sprite A /tiles B /font C /screen D /\n/\n/\n|1.|.1|\n/\n|11111111|/from a.png /mirror /shift 4,1 /wrap \
    /streamed /at 8,0 /area 8x8 /frame 1x2 /frames 2 /paper 3 /characters 'é' /\nmode 1\n/\nfirst 248\n/\nsize 8\n/ink ";
const SCORE: &str = "\ninstrument I volume 3..9 /\ndrum D /\npattern P /\ntune T\n/\neffect E\n/\n1: I /\n3: /\ndrums: \
    /\nnoise: /\nloop\n/loop /a2 /c8:64 /r*3 /- /P+7 /P*256 /D /low..high:9@3..0 /bend -7 /pitch 12 /| ";

fn scraps(of: &'static str) -> impl Strategy<Value = String> {
    let known = select(of.split('/').collect::<Vec<_>>()).prop_map(String::from);
    prop::collection::vec(prop_oneof![20 => known, 1 => "(?s).{0,6}"], 0..9).prop_map(|all| all.concat())
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text_gives_source_that_assembles_or_printable_mistakes(art in scraps(ART), score in scraps(SCORE)) {
        let picture = png(16, 8, |x, y| if x == y { WHITE } else { CLEAR });
        for (kind, text) in [
            ("sprites", format!("sprite S from a.png {art}")),
            ("tiles", format!("tiles S from a.png {art}")),
            ("music", format!("player off\ninstrument J\ntune U\n2: J c4 {score}")),
        ] {
            match generate_with(kind, &text, &picture) {
                Ok(generated) => drop(rig::Rig::new(&generated.source)),
                Err(mistakes) => {
                    prop_assert!(!mistakes.is_empty());
                    prop_assert!(mistakes.iter().all(|it| it.line > 0 && !it.message.contains(char::is_control)));
                }
            }
        }
    }
}

#[test]
fn a_png_that_is_huge_or_cut_short_is_refused() {
    let refusal = |kind, file: &[u8]| generator(kind).generate_from_png("a", file).unwrap_err();
    assert_eq!(
        refusal("tiles", &png(2049, 1, |_, _| WHITE)),
        "the picture is 2049x1, and the limit is 2048 each way"
    );
    let file = png(8, 8, |_, _| WHITE);
    for length in 0..file.len() - 20 {
        assert!(refusal("sprites", &file[..length]).starts_with("this is not a sound PNG"));
    }
    assert_eq!(refusal("music", &file), "`music` reads text, and this is a PNG");
}

#[test]
fn the_manuals_texts_are_accepted() {
    let manual = include_str!("../../../../docs/generators.md");
    let example = |start| {
        manual.split("```text\n").find(|it| it.starts_with(start)).unwrap().split("```").next().unwrap()
    };
    let mut files = |name: &str| {
        let (width, height) = match name {
            "digits.png" => (80, 8),
            "title.png" => (256, 192),
            _ => (48, 32),
        };
        Ok(png(width, height, |x, y| if x == y { WHITE } else { CLEAR }))
    };
    for (kind, start) in [("sprites", "ink"), ("tiles", "font"), ("music", "instrument")] {
        generator(kind).generate_with(example(start), &mut files).unwrap();
    }
}
