//! The score's language, through the model.

use beamrace_kit::music::{Player, Sounds, parse};

use crate::{assert_refused, generate_with};

/// Of the first tune, or else the first effect.
fn frames(text: &str, is_pal: bool, count: usize) -> Vec<Sounds> {
    let score = parse(text).unwrap();
    let mut player = Player::new(&score, false, is_pal);
    if text.contains("tune") {
        player.play(0);
    } else {
        player.effect(0);
    }
    (0..count).map(|_| player.frame()).collect()
}

fn hertz(period: u16) -> f64 {
    3_579_545.0 / (32.0 * f64::from(period))
}

#[test]
fn every_note_has_its_pitch_in_equal_temperament() {
    let letters = ["c", "db", "d", "d#", "e", "f", "f#", "g", "ab", "a", "bb", "b"];
    // By MIDI's numbers, in which 69 is A4.
    for key in 45..=108 {
        let note = format!("{}{}", letters[key % 12], key / 12 - 1);
        let period = frames(&format!("instrument I\ntune T\n1: I {note}"), false, 1)[0].sn[0].period;
        let cents = 1200.0 * (hertz(period) / 440.0).log2() - 100.0 * (key as f64 - 69.0);
        assert!(cents.abs() < if key <= 84 { 7.0 } else { 25.0 }, "{note} is out by {cents}");
    }
}

#[test]
fn an_instrument_slides_holds_and_loops() {
    let text = "instrument I volume 15..13 9:2 loop 4 2 pitch loop 0:2 12 bend 0:6 1\ntune T\n1: I a4:8";
    let (periods, volumes): (Vec<_>, Vec<_>) =
        frames(text, false, 9).iter().map(|it| (it.sn[0].period, it.sn[0].volume)).unzip();
    assert_eq!(volumes, [15, 14, 13, 9, 9, 4, 2, 4, 2]);
    assert_eq!(periods, [254, 254, 127, 254, 254, 127, 253, 253, 126]);
}

#[test]
fn patterns_nest_transpose_and_repeat_after_the_intro() {
    let text =
        "instrument I\npattern P a3\n| r\npattern Q P P+12\ntune T tempo 750\n1: I a2\nloop\n1: Q+12 a3*2";
    let periods: Vec<_> = frames(text, true, 10).iter().map(|it| it.sn[0].period).collect();
    assert_eq!(periods, [1017, 254, 0, 127, 0, 508, 508, 254, 0, 127]);
}

#[test]
fn an_effect_slides_evenly_in_pitch() {
    let heard = frames("effect E\n2: a3..a5:3@12..8 r:1 a4", false, 6);
    let heard: Vec<_> = heard.iter().map(|it| (it.sn[1].period, it.sn[1].volume)).collect();
    assert_eq!(heard, [(508, 12), (254, 10), (127, 8), (0, 0), (254, 12), (0, 0)]);
}

#[test]
fn a_pattern_in_another_key_costs_three_bytes() {
    let bytes = |uses| {
        let text = format!("player off\ninstrument I\npattern P c4 d4 e4\ntune T\n1: I {uses}");
        generate_with("music", &text, &[])
            .unwrap()
            .summary
            .split(' ')
            .nth(6)
            .unwrap()
            .parse::<usize>()
            .unwrap()
    };
    assert_eq!(bytes("P P+5"), bytes("P") + 3);
}

#[test]
fn mistakes_are_placed_and_explained() {
    assert_refused(
        "music",
        &[
            ("", "1: there is nothing to play"),
            ("tune T / 1: c4", "2: name an instrument before `c4`"),
            ("instrument I / tune T / 1: I g2", "3: `g2` is outside the chip's range"),
            ("instrument I / pattern P c8 / tune T / 1: I P+1", "4: `c#8` is outside"),
            ("instrument I pitch 0 12 / tune T / 1: I d7", "3: `I` takes `d7` outside"),
            ("instrument I bend -7 / tune T / 1: I a2", "3: `I` takes `a2` outside"),
            (
                "instrument I / tune T / 1: I c4:4 / 2: I c4:3",
                "2: the tracks of `T` differ in steps: 1 has 4, 2 has 3",
            ),
            ("instrument I / tune T / 1: I c4 / loop", "2: `T` has no notes after `loop`"),
            ("instrument I / tune T / drums: I c4", "3: notes go on tracks 1 to 3"),
            ("drum D / tune T / 1: D", "3: `D` is a drum"),
            ("tune T / 1: h4", "2: `h4` is not a note"),
            ("tune T / 4: r", "2: `4:` is not a track"),
            ("tune T tempo 999 / 1: r", "1: that is 3996 steps a minute"),
            ("pattern P P", "1: `P` is not a note"),
            (
                "pattern P r*256 / pattern Q P*256 / pattern R Q*256",
                "3: with its repeats, the score is over the limit",
            ),
            ("pattern c4 r", "1: `c4` is a note or a rest"),
            ("instrument I volume 16 / tune T / 1: I c4", "1: a volume is a number from 0 to 15, not `16`"),
            ("instrument I volume loop 1:64 bend loop 1:63", "1: `I` takes more than 127 frames"),
            ("effect E", "1: `E` has no sound"),
            ("effect E / 1: c4", "2: `1:` is not a voice"),
            ("effect E / 3: c4:600 c4", "2: an effect lasts at most 600 frames"),
        ],
    );
}
