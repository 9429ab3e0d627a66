//! The TIA.

use beamrace_machine::{Controls, Machine, Nanos, Sound, Stop, Unwatched};

use crate::{framed, power_on, ram, results, run};

/// The lit pixels of the nth line of the work.
fn lit(work: &str, line: usize) -> Vec<usize> {
    let raster = run(&mut power_on(&framed(work), &[]), 4).picture.unwrap().raster.unwrap();
    let row = &raster.pixels[(31 - 23 + line) * 160..][..160];
    (0..160).filter(|&x| row[x] != 0).collect()
}

const WHITE: &str = "lda #14 / sta COLUP0 / sta COLUP1 / sta COLUPF / lda #$82 / sta WSYNC";

#[test]
fn a_colour_stored_on_cycle_c_shows_from_3c_minus_68() {
    let work = "lda #14 / SLEEP 25 / sta COLUBK / lda #0 / sta COLUBK";
    assert_eq!(lit(work, 0), (3 * 30 - 68..3 * 35 - 68).collect::<Vec<_>>());
}

#[test]
fn a_reset_on_cycle_40_puts_each_object_where_the_notes_say() {
    let place = |setup: &str, reset: &str| lit(&format!("{setup} / {WHITE} / SLEEP 37 / sta {reset}"), 2);
    let x = 3 * 40 - 68;
    assert_eq!(place("lda #2 / sta ENAM0", "RESM0"), [x + 4]);
    assert_eq!(place("lda #2 / sta ENABL / lda #$10 / sta CTRLPF", "RESBL"), [x + 4, x + 5]);
    assert_eq!(place("lda #$82 / sta GRP1", "RESP1"), [x + 5, x + 11]);
    assert_eq!(place("lda #$80 / sta GRP0 / lda #5 / sta NUSIZ0", "RESP0"), [x + 6, x + 7]);
    assert_eq!(place("lda #$80 / sta GRP0 / lda #6 / sta NUSIZ0", "RESP0"), [x + 5, x + 37, x + 69]);
    assert_eq!(place("lda #$80 / sta GRP0 / lda #8 / sta REFP0", "RESP0"), [x + 12]);
}

#[test]
fn hmove_moves_by_its_register_and_eight_more_from_cycle_74() {
    for motion in -8..8_i32 {
        let moved = |wait: &str| {
            let setup = format!(
                "lda #{} / sta HMM0 / {WHITE} / sta ENAM0 / SLEEP 34 / sta RESM0",
                (motion << 4) & 0xf0
            );
            lit(&format!("{setup} / sta WSYNC / {wait} / sta HMOVE"), 4)
        };
        assert_eq!(moved(""), [(56 - motion) as usize]);
        assert_eq!(moved("SLEEP 71"), [(48 - motion) as usize]);
    }
}

#[test]
fn hmove_blanks_eight_pixels_unless_it_comes_at_the_end_of_the_line_before() {
    let first_lit =
        |wait: &str, line| lit(&format!("lda #14 / sta COLUBK / sta WSYNC / {wait} / sta HMOVE"), line)[0];
    assert_eq!((first_lit("", 1), first_lit("SLEEP 71", 2)), (8, 0));
}

#[test]
fn the_playfield_repeats_or_reflects() {
    let cells =
        |control: u8| lit(&format!("lda #{control} / sta CTRLPF / {WHITE} / sta PF0 / sta PF1 / sta PF2"), 2);
    let pixels =
        |cells: [usize; 10]| cells.into_iter().flat_map(|cell| 4 * cell..4 * cell + 4).collect::<Vec<_>>();
    assert_eq!(cells(0), pixels([3, 4, 10, 13, 19, 23, 24, 30, 33, 39]));
    assert_eq!(cells(1), pixels([3, 4, 10, 13, 19, 20, 26, 29, 35, 36]));
}

#[test]
fn a_delayed_player_waits_for_the_other_to_be_written() {
    let work = format!(
        "lda #1 / sta VDELP0 / lda #0 / sta GRP0 / sta GRP1 / {WHITE} / sta GRP0 / sta WSYNC / stx GRP1"
    );
    assert_eq!((lit(&work, 1).len(), lit(&work, 2).len()), (0, 2));
}

#[test]
fn collisions_latch_in_the_top_bits_and_the_rest_float() {
    let overlap = "lda #$FF / sta GRP0 / sta PF0 / sta PF1 / sta PF2 / sta WSYNC / sta WSYNC";
    let code =
        format!("{overlap} / lda CXP0FB / sta $80 / lda $33 / sta $81 / sta CXCLR / lda.w $0102 / sta $82");
    assert_eq!(results(&code), [0x82, 0x33, 0x01]);
    assert_eq!(results(&format!("lda #2 / sta VBLANK / {overlap} / lda CXP0FB / sta $80")), [0x02]);
}

#[test]
fn wsync_lets_the_rest_of_an_instructions_writes_through() {
    let cycles = |code: &str| {
        let [left] = results(&format!("sta WSYNC / lda #255 / sta TIM1T / {code} / lda INTIM / sta $80"));
        255 - left + 6 - 4
    };
    assert_eq!(cycles("sta WSYNC"), 76);
    assert_eq!(cycles("inc WSYNC"), 76);
    assert_eq!(cycles("SLEEP 67 / sta WSYNC"), 76);
    assert_eq!(cycles("SLEEP 68 / sta WSYNC"), 152);
}

#[test]
fn a_paddle_trips_a_line_later_for_each_step_left_and_takes_over_fire() {
    let measure = "lda #$80 / sta VBLANK / sta WSYNC / ldx #0 / stx VBLANK
                   Count: sta WSYNC / inx / beq Done / bit INPT0 / bpl Count
                   Done: stx $80 / lda SWCHA / sta $81 / lda INPT4 / and #$80 / sta $82 / jmp .";
    for (held, expected) in
        [("paddle=200 fire", [56, 0x7f, 0x80]), ("paddle=56", [200, 0xff, 0x80]), ("fire", [0, 0xff, 0])]
    {
        let mut vcs = power_on(&crate::bare(measure), &[]);
        vcs.set_controls(&Controls::parse(held, beamrace_vcs::Vcs::DESCRIPTION).unwrap());
        run(&mut vcs, 1);
        assert_eq!(ram(&vcs), expected, "{held}");
    }
}

#[test]
fn a_tone_has_the_pitch_that_the_clock_gives_on_each_television() {
    for (tv, colour_clock) in [("ntsc", 3_579_545.0), ("pal", 3_546_894.0)] {
        let mut vcs =
            power_on(&framed("lda #4 / sta AUDC0 / lda #15 / sta AUDV0 / sta AUDF0"), &[("tv", tv)]);
        run(&mut vcs, 30);
        let (mut output, mut time) = (beamrace_machine::Output::full(), Nanos::ZERO);
        while let (true, Stop::FrameEnd(length)) =
            (time < Nanos::SECOND * 2, vcs.run(&mut output, &mut Unwatched))
        {
            time += length;
        }
        let samples = &output.sound.unwrap().samples[Sound::RATE as usize / 2..][..Sound::RATE as usize];
        let rises = samples.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count() as f64;
        assert!((rises - colour_clock / 114.0 / 16.0 / 2.0).abs() <= 1.0, "{rises} Hz on {tv}");
    }
}

#[test]
fn the_television_is_told_from_the_length_of_a_frame() {
    for (lines, height) in [(262, 228), (312, 274)] {
        let code = format!(
            "Frame: VERTICAL_SYNC / ldx #{} / Wait: sta WSYNC / sta WSYNC / dex / bne Wait / jmp Frame",
            lines / 2 - 2
        );
        assert_eq!(power_on(&crate::bare(&code), &[]).blank_raster().unwrap().height(), height);
    }
}

#[test]
fn rsync_just_before_the_blank_ends_gives_the_objects_no_clock() {
    let place = |wait: u32| {
        let setup = format!("{WHITE} / sta ENAM0 / SLEEP 34 / sta RESM0 / sta WSYNC");
        lit(&format!("{setup} / SLEEP {wait} / sta RSYNC"), 4)
    };
    // Stores that end on clocks 63, 66 and 69.
    assert_eq!([18, 19, 20].map(place), [[56], [56], [56 - 4]]);
}
