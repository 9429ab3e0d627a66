//! The time to build each game, and our assemblers beside dasm and pasmo on a large source.

use std::path::Path;
use std::process::Command;

use beamrace_games::GAMES;

use crate::Outcome;
use crate::race::{ROUNDS, beamrace, is_at_hand, race};

/// A routine with a comment, labels, a loop and a table. `#N` is its number and `#M` the next one's.
const ROUTINE_6502: &str = "; Adds up table #N, and goes on to the next.\nCOUNT#N = 4\nSum#N subroutine\n ldx #COUNT#N-1\n \
    lda #0\n.loop clc\n adc Table#N,x ; the carry is lost\n dex\n bpl .loop\n sta $80\n jmp Sum#M\n\
    Table#N .byte 1,2,<Sum#N,>Sum#N\n";
const ROUTINE_Z80: &str = "; Adds up table #N, and goes on to the next.\nCOUNT#N equ 4\nSum#N: ld b,COUNT#N\n ld hl,Table#N\n \
    xor a\nLoop#N: add a,(hl) ; the carry is lost\n inc hl\n djnz Loop#N\n ld ($7000),a\n jp Sum#M\n\
    Table#N: db 1,2\n dw Sum#N\n";

/// As many routines as fill the address space.
fn source(head: &str, routine: &str, count: usize) -> String {
    let numbered =
        |nth: usize| routine.replace("#N", &nth.to_string()).replace("#M", &((nth + 1) % count).to_string());
    [head.into()].into_iter().chain((0..count).map(numbered)).collect()
}

pub(crate) fn compare(folder: &Path) -> Outcome {
    let in_folder = |mut command: Command| {
        command.current_dir(folder);
        command
    };
    println!("Milliseconds of CPU time to build, median of {ROUNDS}");
    let builds = race(GAMES.iter().map(|game| in_folder(beamrace(&format!("build {}", game.name)))));
    GAMES.iter().zip(builds).for_each(|(game, seconds)| println!("  {:26}{:7.1}", game.name, 1e3 * seconds));
    let cases = [
        (
            source(" processor 6502\n org $1000\n", ROUTINE_6502, 2800),
            "vcs",
            "dasm large.asm -f3 -opeer.bin -lpeer.lst -speer.sym",
        ),
        (
            source(" org $8000\n db $55,$AA\n", ROUTINE_Z80, 1600),
            "coleco",
            "pasmo -d large.asm peer.bin peer.sym",
        ),
    ];
    for (text, machine, line) in cases {
        std::fs::write(folder.join("large.asm"), &text)?;
        let words: Vec<_> = line.split(' ').collect();
        let peer = || {
            let mut command = Command::new(words[0]);
            command.args(&words[1..]);
            in_folder(command)
        };
        let ours = in_folder(beamrace(&format!("build large.asm --machine {machine} -o ours.bin")));
        let seconds = race([ours].into_iter().chain(is_at_hand(words[0], peer()).then(peer)));
        println!("  {:26}{:7.1}", format!("{} lines for {machine}", text.lines().count()), 1e3 * seconds[0]);
        if let Some(theirs) = seconds.get(1) {
            assert!(
                std::fs::read(folder.join("ours.bin"))? == std::fs::read(folder.join("peer.bin"))?,
                "the bytes differ"
            );
            println!(
                "  {:26}{:7.1} {:6.2} times ours",
                format!("the same by {}", words[0]),
                1e3 * theirs,
                theirs / seconds[0]
            );
        }
    }
    Ok(())
}
