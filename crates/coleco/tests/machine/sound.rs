use beamrace_machine::{Output, Sound, Unwatched};

use super::{after, bytes, console, frame};

const CLOCK: f64 = 3_579_545.0;

fn sn(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("ld a,{byte} : out ($ff),a")).collect::<Vec<_>>().join(":")
}

fn ay(writes: &[(u8, u8)]) -> String {
    let write =
        |(register, value): &(u8, u8)| format!("ld a,{register} : out ($50),a : ld a,{value} : out ($51),a");
    writes.iter().map(write).collect::<Vec<_>>().join(":")
}

/// About half a second, once the level has settled.
fn listen(main: &str) -> Vec<i16> {
    let (mut machine, mut output) = (console(&format!("{main} : halt")), Output::full());
    (0..40).for_each(|_| frame(&mut machine, &mut output, &mut Unwatched));
    output.sound.unwrap().samples.split_off(8000)
}

fn loudness(samples: &[i16]) -> f64 {
    (samples.iter().map(|&sample| f64::from(sample).powi(2)).sum::<f64>() / samples.len() as f64).sqrt()
}

/// From the rises to half its peak, each after a fall below zero.
fn pitch(samples: &[i16]) -> f64 {
    let (threshold, mut is_low, mut rises) = (samples.iter().max().unwrap() / 2, false, Vec::new());
    for (index, &sample) in samples.iter().enumerate() {
        if is_low && sample > threshold {
            rises.push(index);
        }
        is_low = sample < 0 || is_low && sample <= threshold;
    }
    f64::from(Sound::RATE) * (rises.len() - 1) as f64 / (rises[rises.len() - 1] - rises[0]) as f64
}

#[test]
fn pitches_are_those_of_the_data_sheets() {
    for (main, divisor) in [
        (sn(&[0x8e, 0x0f, 0x90]), 32 * 254),
        (sn(&[0xa0, 0x00, 0xb0]), 32 * 1024),
        (sn(&[0xcb, 0x01, 0xd3]), 32 * 27),
        (sn(&[0xe1, 0xf0]), 1024 * 15),
        (sn(&[0xc4, 0x01, 0xe3, 0xf0]), 32 * 20 * 15),
        (ay(&[(0, 254), (7, 0x3e), (8, 15)]), 2 * 16 * 254),
        (ay(&[(4, 0x57), (5, 3), (7, 0x3b), (10, 12)]), 2 * 16 * 0x357),
        (ay(&[(7, 0x3f), (9, 16), (11, 20), (13, 8)]), 2 * 256 * 20),
        (ay(&[(7, 0x3f), (9, 16), (11, 20), (13, 14)]), 2 * 2 * 256 * 20),
    ] {
        let ratio = pitch(&listen(&main)) * f64::from(divisor) / CLOCK;
        assert!((ratio - 1.0).abs() < 0.002, "{main}: {ratio}");
    }
}

#[test]
fn each_step_of_attenuation_is_2_db() {
    let level = |attenuation: u8| loudness(&listen(&sn(&[0x8e, 0x0f, 0x90 | attenuation])));
    assert!((20.0 * (level(0) / level(5)).log10() - 10.0).abs() < 0.1);
    assert!(level(15) < 1.0);
}

#[test]
fn white_noise_sounds_and_a_single_envelope_ends() {
    assert!(loudness(&listen(&sn(&[0xe4, 0xf0]))) > 1000.0);
    assert!(loudness(&listen(&ay(&[(6, 16), (7, 0x37), (8, 15)]))) > 1000.0);
    let ended = |shape| loudness(&listen(&ay(&[(0, 254), (7, 0x3e), (8, 16), (11, 20), (13, shape)])));
    assert_eq!(
        [0, 4, 9, 11, 13, 15].map(|shape| ended(shape) > 1.0),
        [false, false, false, true, true, false]
    );
}

#[test]
fn the_ay_reads_back_the_bits_that_it_has() {
    let main = format!("{} : in a,($52) : ld ($7000),a", ay(&[(1, 0xff)]));
    assert_eq!(bytes(&after(1, console(&main)), 0x7000), [0x0f]);
}
