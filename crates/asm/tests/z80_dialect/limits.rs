use proptest::prelude::*;
use proptest::sample::select;

use crate::{assemble_with, each_says};

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    ProptestConfig { rng_seed, failure_persistence: None, ..ProptestConfig::with_cases(cases) }
}

#[test]
fn a_source_that_would_never_end_is_stopped_by_a_named_limit() {
    each_says(&[
        (" include itself.inc", "limit: includes and macros nest more than 64"),
        ("mm macro¦ mm¦ endm¦ mm", "limit: includes and macros nest more than 64"),
        ("mm macro x¦ mm x x¦ endm¦ mm 1", "limit: this line expands"),
        (" rept 65535¦ rept 65535¦ endm¦ endm", "limit: the source expands"),
        (" times $7fffffff db 1", "limit: the source makes more than 16 MiB"),
        (&"\n".repeat(5 << 20), "limit: the source has more than 4 Mi"),
        (&" proc¦".repeat(200), "limit: blocks nest"),
        (&" forg 0¦".repeat(2000), "limit: the source has more than 1024"),
        (&format!(" dw {}1", "(".repeat(999)), "too-deep"),
        (&format!(" dw {}1", "-".repeat(999)), "too-deep"),
    ]);
}

const PIECES: &str = "¦ ¦ ¦ ¦ ¦ ¦ x y .z _w : , , ( ) [ ] + - * / << ? ## $ $$ 0 1 3 128 $7000 $8000 $ffff $ffffffff 'a' \" é \
    a hl ix af' nz ld jr djnz bit in otir ret db dw ds rb times forg align org equ defl if else endif ifdef macro endm \
    exitm rept irp .shift proc local endp nul defined high MEGACART ROM_BANK ROM_FIXED RAM_AREA x.bank incbin abc.bin \
    .error ;@cycles<=9 ;@same-page ;@end";

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_jumble_of_words_makes_it_panic(
        start in select(vec!["", " cpu z80¦", " MEGACART 128¦", " org $8000¦ db $55,$aa¦x macro y¦"]),
        lines in prop::collection::vec(prop::collection::vec(select(PIECES.split(' ').collect::<Vec<_>>()), 1..5), 1..12),
    ) {
        let lines: Vec<_> = lines.iter().map(|words| words.join(" ")).collect();
        let (assembly, messages) = assemble_with(&format!("{start}{}¦ endm¦ x 1", lines.join("¦")), &[]);
        prop_assert!(!assembly.image.is_empty() || !messages.is_empty());
    }
}
