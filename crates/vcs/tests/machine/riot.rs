//! The RIOT, and what is wired to its ports.

use beamrace_machine::{Controls, Machine};
use beamrace_vcs::{Settings, Vcs};

use crate::{bare, power_on, ram, results, run};

#[test]
fn the_timer_drops_at_once_then_at_its_interval_then_every_cycle() {
    // The read comes `wait` + 4 cycles after the write.
    let after = |wait: u32, register: &str| {
        results::<1>(&format!("lda #2 / sta TIM8T / SLEEP {wait} / lda {register} / sta $80"))[0]
    };
    assert_eq!([4, 5, 12, 13, 14, 20].map(|wait| after(wait, "INTIM")), [1, 0, 0, 0xff, 0xfe, 0xf8]);
    assert_eq!([12, 13].map(|wait| after(wait, "TIMINT")), [0, 0x80]);
}

#[test]
fn reading_the_timer_clears_its_flag_unless_it_is_wrapping() {
    let flag = |wait: u32| {
        results::<1>(&format!("lda #2 / sta TIM8T / SLEEP {wait} / lda INTIM / lda TIMINT / sta $80"))[0]
    };
    assert_eq!([13, 14].map(flag), [0x80, 0]);
}

#[test]
fn ram_is_in_the_stack_page_too() {
    assert_eq!(results("lda #7 / sta $0180 / ldx #$81 / txs / pha"), [7, 7]);
}

#[test]
fn sticks_and_switches_pull_their_pins_low() {
    let image = bare("Loop: lda SWCHA / sta $80 / lda SWCHB / and #$CB / sta $81 / jmp Loop");
    let cases = [
        ("", [0xff, 0x0b]),
        ("right p2.up reset", [0x7e, 0x0a]),
        ("select switch.bw switch.left-a", [0xff, 0x41]),
    ];
    for (held, expected) in cases {
        let mut vcs = power_on(&image, &[]);
        vcs.set_controls(&Controls::parse(held, Vcs::DESCRIPTION).unwrap());
        run(&mut vcs, 1);
        assert_eq!(ram(&vcs), expected, "{held}");
    }
}

#[test]
fn the_seed_decides_what_is_there_at_power_on() {
    let ram_with = |seed| {
        let mut settings = Settings::default();
        settings.seed = seed;
        ram::<128>(&Vcs::load(&bare("jmp ."), &settings).unwrap())
    };
    assert_eq!(ram_with(0), [0; 128]);
    assert_eq!(ram_with(1), ram_with(1));
    assert_ne!(ram_with(1), ram_with(2));
}
