//! No source makes the assembler panic, hang or grow without bound.

use proptest::prelude::*;
use proptest::sample::select;

use crate::{assemble, assemble_file, codes, source};

#[test]
fn each_runaway_meets_a_limit() {
    let doubling: Vec<_> = (0..60).map(|level| format!("f{level} eqm f{0}+f{0}¦", level + 1)).collect();
    let long_name = "n".repeat(50_000);
    for (body, code) in [
        (" mac m¦ m¦ endm¦ m", "limit"),
        (" include itself.h", "limit"),
        (" mac m¦ m {0}{0}¦ endm¦ m 1", "limit"),
        (" repeat 1<<62¦ repend", "limit"),
        (&format!("{}f60 = 1¦ .long f0", doubling.concat()), "limit"),
        (&format!("i set 0¦ repeat 1<<20¦{long_name},i¦i set i+1¦ repend"), "limit"),
        (" repeat 1<<20¦ nop ;@same-page¦ repend", "limit"),
        ("f eqm f¦ .byte f", "too-deep"),
        (&format!(" .byte {}1", "[-".repeat(9999)), "too-deep"),
        (&format!(" .byte {}1", "1?1||1&&1|1^1&1=1<1<<1+1*[".repeat(999)), "too-deep"),
        (" ds.l 1<<62", "too-big"),
        (" nop¦ org 1<<40¦ nop", "too-big"),
        (" ifnconst n¦n set 0¦ endif¦n set n+1¦ ds n¦a jmp e¦e", "unsettled"),
    ] {
        assert!(codes(&assemble(body)).contains(&code), "{body:.80}");
    }
}

#[test]
fn a_stretch_may_have_more_paths_than_could_be_walked_one_by_one() {
    let body = ";@cycles <= 60000¦ repeat 9000¦ bcc .+3¦ lsr¦ lsr¦ repend¦;@end";
    assert_eq!(codes(&assemble(body)), [""; 0]);
}

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "\n", "\n", "\n ", "\n ", "\n ", "\na", "\n.b", " ", ",", "a", ".b", "1$", "1", "255", "-1", "$8000000000000000", "$7fffffffffffffff",
    "$ffffffff", ".", "..", "...", "*", "/", "%", "+", "-", "<", ">", "?", "=", "[", "]", "]d", "(", ")", "#", ",x", ",y", "'",
    "\"", "é", "{1}", "{", "}", "/*", "*/", ";", ":", "^", "lda ", "bne ", "jmp ", "jsr ", "rts", "lda.w ", "dc ", "dc.l ",
    "ds 3,", "dv a ", "hex ", "align 3", "org ", "rorg ", "rend", "seg ", "seg.u ", "equ ", "set ", "setstr ", "eqm ", "if ",
    "ifconst ", "else", "endif", "repeat 2\n", "repend", "mac m\n", "endm", "m ", "mexit", "subroutine", "echo ", "err", "end",
    "include seven.h", "incbin ", "list ", ";@cycles == ", ";@same-page", ";@end", ";@no-cross", ";@",
];

#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    " nop", " bne .-2", " bcc .+3", " jmp .+3", " jsr .+4", " jsr $1000", " rts", " lda $10ff,x", " .byte $2c", " .byte $4c", " ds 2",
    " align 4", " org .+1", " rorg -2", " rorg $fffe", " rorg 1<<32", " rend", " seg.u a\n org 0", " seg b\n org $7ffffffffffffffe",
    ";@cycles <= 9\n nop\n jsr .+3\n;@end", " dex ;@same-page ;@end",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gives_a_result_that_can_be_shown(pieces in prop::collection::vec(select(PIECES), 0..50)) {
        let text = pieces.concat();
        let (assembly, sources) = assemble_file(&source(&text), &[&text[..text.floor_char_boundary(6)]]);
        assembly.diagnostics.render(&sources, false);
    }

    #[test]
    fn any_code_can_be_judged(statements in prop::collection::vec(select(STATEMENTS), 0..12)) {
        let body = format!(";@same-page\n;@cycles == 9\n{}\n;@end\n;@end\n rts", statements.join("\n"));
        let (assembly, sources) = assemble_file(&source(&body), &[]);
        assembly.diagnostics.render(&sources, false);
    }
}
