//! The PIA, and the memory that it switches.

use crate::{STARTED, hosted, memory, results, run};

#[test]
fn ram_lies_under_the_operating_system_and_keeps_what_is_put_there() {
    let code = "sei / lda #0 / sta NMIEN / ldx PORTB / lda #$FE / sta PORTB / lda #$55 / sta $E000
        stx PORTB / lda $E000 / sta $80 / inc $E000 / lda #$FE / sta PORTB / lda $E000 / sta $81 / jmp .";
    let mut atari = hosted(code, &[]);
    run(&mut atari, STARTED);
    // The ROM has the top line of the font's space there.
    assert_eq!(memory(&atari, 0x80), [0, 0x55]);
}

#[test]
fn four_more_banks_answer_at_4000_only_with_128k() {
    let ports = ["$FF", "$E3", "$E7", "$EB", "$EF"];
    let fill = ports.map(|port| format!("lda #{port} / sta PORTB / sta $7FFF")).join("/");
    let read = ports.map(|port| format!("lda #{port} / sta PORTB / lda $7FFF / sta $80,x / inx")).join("/");
    let code = format!(
        "lda #$3C / sta PBCTL / lda #$FF / sta PORTB / ldy #$38 / sty PBCTL / sta PORTB / ldy #$3C / sty PBCTL
         {fill} / {read}"
    );
    assert_eq!(results(&code, &[("memory", "128")]), [0xff, 0xe3, 0xe7, 0xeb, 0xef]);
    assert_eq!(results(&code, &[]), [0xef; 5]);
}

#[test]
fn port_bs_control_line_is_flagged_after_a_rise_even_through_the_handshake_mode() {
    for (between, flags) in [(0x3c, 0x44), (0x24, 0x44), (0x28, 0x04), (0x04, 0x04)] {
        let writes = [0x34, between, 0x3c, 0x04].map(|mode| format!("lda #{mode} / sta PBCTL")).join("/");
        assert_eq!(results(&format!("{writes} / lda PBCTL / sta $80"), &[]), [flags], "{between:02x}");
    }
}
