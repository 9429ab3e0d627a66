//! The cycles that ANTIC leaves, and when it interrupts.

use std::ops::ControlFlow;

use beamrace_machine::{Machine, Nanos, Observer, Output, Stop, Unwatched};

use crate::{bare, memory, results, run};

const LINE: u64 = 114;
const REFRESH: u64 = 9;

#[derive(Default)]
struct Instructions(u64);

impl Observer for Instructions {
    fn instruction(&mut self, _: u32, _: Nanos) -> ControlFlow<()> {
        self.0 += 1;
        ControlFlow::Continue(())
    }
}

/// The cycles that a frame takes from a `jmp` to itself, besides nine on each line.
fn stolen(dma: u8, list: &str) -> u64 {
    let code = format!(
        "lda #<List / sta DLISTL / lda #>List / sta DLISTH / lda #{dma} / sta DMACTL / jmp .
         List: .byte {list}, $41 / .word List"
    );
    let (mut atari, mut count) = (bare(&code, &[]), Instructions::default());
    run(&mut atari, 2);
    // Three frames hold a whole number of instructions of three cycles.
    for _ in 0..3 {
        atari.run(&mut Output::default(), &mut count);
    }
    262 * (LINE - REFRESH) - count.0
}

#[test]
fn a_frame_has_262_or_312_lines_of_114_cycles() {
    for (tv, lines, flag) in [("ntsc", 262, 0x0f), ("pal", 312, 0x01)] {
        let mut atari = bare("lda PAL / sta $80 / jmp .", &[("tv", tv)]);
        let stop = atari.run(&mut Output::default(), &mut Unwatched);
        assert_eq!((stop, memory(&atari, 0x80)), (Stop::FrameEnd(atari.cycle() * (lines * LINE)), [flag]));
    }
}

#[test]
fn each_fetch_takes_one_cycle() {
    const JUMP: u64 = 3;
    assert_eq!(stolen(0x00, "$70"), 0);
    assert_eq!(stolen(0x22, "$70, $70"), 2 + JUMP);
    assert_eq!(stolen(0x24, "$70"), 240 + 1 + JUMP);
    assert_eq!(stolen(0x28, "$70"), 5 * 240 + 1 + JUMP);
    for (mode, bytes) in [(8, 10), (9, 10), (10, 20), (11, 20), (12, 20), (13, 40), (14, 40), (15, 40)] {
        assert_eq!(stolen(0x22, &format!("$40+{mode}, 0, $20")), 3 + bytes + JUMP, "mode {mode}");
    }
    assert_eq!(stolen(0x21, "$4E, 0, $20"), 3 + 32 + JUMP);
    for (mode, lines) in [(6, 8), (7, 16)] {
        assert_eq!(stolen(0x22, &format!("$40+{mode}, 0, $20")), 3 + 20 + lines * 20 + JUMP, "mode {mode}");
    }
}

#[test]
fn the_first_line_of_forty_characters_leaves_room_for_only_one_refresh() {
    for (mode, lines) in [(2, 8), (3, 10), (4, 8), (5, 16)] {
        let expected = 3 + 40 + lines * 40 + 3 - (REFRESH - 1);
        assert_eq!(stolen(0x22, &format!("$40+{mode}, 0, $20")), expected, "mode {mode}");
    }
}

#[test]
fn wsync_lets_go_at_105_and_vcount_steps_at_111() {
    // The opcode is fetched before the wait, so the read is in cycle 107, and each delay puts it later.
    let read_after = |delay: &str| {
        let code = format!(
            "Early: lda VCOUNT / cmp #9 / bne Early / Wait: lda VCOUNT / cmp #10 / bne Wait
             sta WSYNC / sta WSYNC / {delay} / lda VCOUNT / sta $80"
        );
        results::<1>(&code, &[])[0]
    };
    assert_eq!(["", "bit 0", "nop / nop"].map(read_after), [10, 10, 11]);
}

#[test]
fn a_dli_comes_on_its_rows_last_line_and_the_vertical_blank_on_248() {
    let code = "lda #<List / sta DLISTL / lda #>List / sta DLISTH / lda #$22 / sta DMACTL / lda #$C0 / sta NMIEN
        jmp .
        Handler: ldx #0 / bit NMIST / bmi Note / inx / Note: lda VCOUNT / sta $80,x / lda NMIST / sta $82,x / rti
        List: .byte $70, $C2, 0, $20, $41 / .word List";
    assert_eq!(results(code, &[]), [23 / 2, 248 / 2, 0x9f, 0x5f]);
}
