//! Sound, timers, the keyboard, paddles and RANDOM.

use beamrace_machine::Sound;

use crate::{bare, memory, results, run, run_holding};

const CLOCK: f64 = 1_789_773.0;

#[test]
fn a_pure_tone_has_the_pitch_of_its_divider() {
    let dividers = [
        ("lda #$00 / sta AUDCTL / lda #71 / sta AUDF1 / lda #$A8 / sta AUDC1", 72 * 28),
        ("lda #$01 / sta AUDCTL / lda #17 / sta AUDF4 / lda #$A8 / sta AUDC4", 18 * 114),
        ("lda #$40 / sta AUDCTL / lda #250 / sta AUDF1 / lda #$A8 / sta AUDC1", 250 + 4),
        ("lda #$28 / sta AUDCTL / lda #1 / sta AUDF3 / lda #2 / sta AUDF4 / lda #$A8 / sta AUDC4", 0x201 + 7),
    ];
    for (setup, cycles) in dividers {
        let mut atari = bare(&format!("lda #3 / sta SKCTL / {setup} / jmp ."), &[]);
        let samples = run(&mut atari, 75).sound.unwrap().samples;
        let second = &samples[samples.len() - Sound::RATE as usize..];
        let rises = second.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count() as f64;
        let hertz = CLOCK / f64::from(2 * cycles);
        assert!((rises - hertz).abs() < 1.0 + hertz / 1000.0, "{setup}: {rises} for {hertz}");
    }
}

#[test]
fn a_timer_interrupts_at_its_rate() {
    // Two lines of 15 kHz to a count, and 131 counts, make a frame.
    let code = "lda #3 / sta SKCTL / lda #1 / sta AUDCTL / sta AUDF1 / sta IRQEN / sta STIMER / cli / jmp .
        Handler: lda #0 / sta IRQEN / lda #1 / sta IRQEN / inc $80 / rti";
    let mut atari = bare(code, &[]);
    run(&mut atari, 2);
    let [before] = memory(&atari, 0x80);
    run(&mut atari, 1);
    assert_eq!(memory(&atari, 0x80), [(before + 131) % 256]);
}

#[test]
fn random_is_held_at_ff_until_skctl_lets_it_go() {
    let [held, later, first, second] = results(
        "lda RANDOM / sta $80 / lda RANDOM / sta $81 / lda #3 / sta SKCTL / sta WSYNC / sta WSYNC
                 lda RANDOM / sta $82 / lda RANDOM / sta $83",
        &[],
    );
    assert!((held, later) == (0xff, 0xff) && first != second);
}

#[test]
fn the_controls_reach_their_registers() {
    // Option is held from power-on until something runs outside the ROM.
    let code = "lda #$60 / sta $90 / jsr $90 / lda #3 / sta SKCTL / lda #$3C / sta PACTL / lda #0 / sta CONSOL / sta POTGO
        Look: lda PORTA / sta $80 / lda TRIG0 / sta $81 / lda CONSOL / and #7 / sta $82 / lda KBCODE / sta $83
        lda POT0 / sta $84 / jmp Look";
    let held = |names: &str| {
        let mut atari = bare(code, &[]);
        run_holding(&mut atari, 4, names);
        memory(&atari, 0x80)
    };
    assert_eq!(held(""), [0xff, 1, 7, 0xff, 228]);
    assert_eq!(held("up p2.right fire start key.a"), [0x7e, 0, 6, 0x3f, 228]);
    assert_eq!(held("select option key.control key.shift key.l paddle=255"), [0xff, 1, 1, 0xc0, 1]);
}
