//! What stops a run.

use beamrace_lab::debugger::{Debugger, Reason, Site, Stride};
use beamrace_lab::{Moment, Setup, System};

use crate::{COUNTER, add, back, built, finish, forward, go_to, lawless, line, peek, template};

#[test]
fn a_run_back_stops_wherever_the_run_forward_did() {
    let cases = [
        (System::Pdp1, "beam 0,0"),
        (System::Vcs, "Steer"),
        (System::Vcs, "beam 30,100 if frame % 50 == 0"),
        (System::Atari8, "access faceX if frame % 40 == 0"),
        (System::Atari8, "beam 100,250"),
        (System::Coleco, "write 0x203800 768"),
        (System::Coleco, "beam 200"),
    ];
    for (system, text) in cases {
        let mut debugger = lawless(template(system));
        let id = add(&mut debugger, text);
        let mut stops = Vec::new();
        for _ in 0..5 {
            let halt = forward(&mut debugger, Stride::Continue);
            assert_eq!(halt.reason, Reason::Breakpoint(id));
            stops.push((debugger.moment(), halt));
        }
        stops.pop();
        while let Some(stop) = stops.pop() {
            let halt = back(&mut debugger, Stride::Continue);
            assert_eq!((debugger.moment(), halt), stop, "{text}");
        }
        assert_eq!(back(&mut debugger, Stride::Continue).reason, Reason::PowerOn, "{text}");
    }
}

#[test]
fn a_watchpoint_stops_at_the_instruction_through_any_mirror() {
    let mut debugger = lawless(built(System::Vcs, COUNTER));
    go_to(&mut debugger, Moment::after(2));
    for (text, expected, account) in [
        ("write copy if copy == 7", "sta copy+$100", "This writes $07 to copy"),
        ("read count", "Outer inc count", "This reads $07 from count"),
        ("write COLUBK if reg(\"x\") == 9", "stx COLUBK+$40", "This writes $09 to COLUBK"),
        ("write $7f 1", "", ""),
    ] {
        let id = add(&mut debugger, text);
        let halt = forward(&mut debugger, if expected.is_empty() { Stride::Frame } else { Stride::Continue });
        assert_eq!(halt.account, account);
        assert!(expected.is_empty() || line(&debugger) == expected);
        debugger.remove_breakpoint(id);
    }
}

#[test]
fn the_last_writer_is_found_however_long_ago() {
    let mut debugger = lawless(built(System::Vcs, COUNTER));
    go_to(&mut debugger, Moment::after(300));
    let mut ask = |name: &str| {
        debugger.find_writer(debugger.address_of(name).unwrap());
        (finish(&mut debugger).account, debugger.moment().frame, line(&debugger))
    };
    assert_eq!(ask("copy"), ("This writes $2B to copy".into(), 299, "sta copy+$100".into()));
    assert_eq!(ask("copy").1, 298);
    assert_eq!(ask("never"), ("This writes $00 to never".into(), 0, "Start CLEAN_START".into()));
    assert_eq!(ask("never").0, "No instruction has written never since power-on");
}

#[test]
fn a_broken_rule_stops_it_at_the_instruction_unless_it_is_let_be() {
    let source = COUNTER.replace("Inner   lda count", "Inner   lda 13\n        sta COLUP0");
    let mut debugger = Debugger::new(built(System::Vcs, &source), Setup::default()).unwrap();
    assert!(forward(&mut debugger, Stride::Continue).account.starts_with("undriven-read: "));
    let first = debugger.moment();
    assert_eq!(line(&debugger), "sta COLUP0");
    forward(&mut debugger, Stride::Continue);
    assert!(matches!(back(&mut debugger, Stride::Continue).reason, Reason::Rule(_)));
    assert_eq!(debugger.moment(), first);
    debugger.stop_on_rule("undriven-read", false);
    (0..3).for_each(|_| assert_eq!(forward(&mut debugger, Stride::Frame).reason, Reason::Arrived));
    assert_eq!(debugger.timeline().breaches().iter().map(|it| it.moment).collect::<Vec<_>>(), [first]);
}

/// Both banks have an `inc` at $F003, and each switches to the other after it.
const BANKS: &str = "
        processor 6502
        org $1000
        rorg $F000
        jmp First
First   inc $80
        lda $FFF9
        jmp First
        org $1FFC
        rorg $FFFC
        .word $F000, $F000
        org $2000
        rorg $F000
        jmp Second
Second  inc $81
        lda $FFF8
        jmp Second
        org $2FFC
        rorg $FFFC
        .word $F000, $F000
";

#[test]
fn a_breakpoint_knows_its_bank() {
    for (text, lines) in [
        ("First", ["First inc $80"; 2]),
        ("main.asm:15", ["Second inc $81"; 2]),
        ("$F003@$0003", ["First inc $80"; 2]),
        ("$F003", ["Second inc $81", "First inc $80"]),
    ] {
        let mut debugger = lawless(built(System::Vcs, BANKS));
        add(&mut debugger, text);
        for expected in lines {
            forward(&mut debugger, Stride::Continue);
            assert_eq!(line(&debugger), expected, "{text}");
        }
    }
}

#[test]
fn a_breakpoint_at_the_first_instruction_of_a_frame_stops_once_a_frame() {
    let mut setup = Setup::default();
    setup.set("frame-at", "go", "test");
    let mut debugger =
        Debugger::new(built(System::Pdp1, "count\ngo,\tidx n\n\tjmp go\nn,\t0\nstart go\n"), setup).unwrap();
    add(&mut debugger, "go if n % 2 == 0");
    for (is_forward, frames) in [(true, 0), (true, 2), (true, 4), (true, 6), (false, 4)] {
        (if is_forward { forward } else { back })(&mut debugger, Stride::Continue);
        assert_eq!((debugger.moment(), u64::from(peek(&debugger, "n"))), (Moment::after(frames), frames));
    }
}

#[test]
fn what_cannot_be_a_breakpoint_is_refused_with_its_cause() {
    let mut debugger = lawless(built(System::Vcs, COUNTER));
    for (text, cause) in [
        ("Outre", "did you mean `Outer`"),
        ("mian.asm:3", "did you mean `main.asm`"),
        ("main.asm:999", "no code from line 999"),
        ("Outer if cuont > 1", "did you mean `count`"),
        ("beam 400,3", "from -68 to 159"),
        ("write $10000", "no memory at $10000"),
        ("poke count", "is no breakpoint"),
    ] {
        let added = Site::parse(text)
            .and_then(|(site, condition)| debugger.add_breakpoint(site, condition).map(drop));
        assert!(added.as_ref().is_err_and(|error| error.to_string().contains(cause)), "{text}: {added:?}");
    }
    add(&mut debugger, "Outer if count");
    assert!(forward(&mut debugger, Stride::Continue).account.contains("true or false is needed"));
}

#[test]
fn standing_at_an_instruction_hides_nothing_that_it_does() {
    let mut debugger = lawless(built(System::Vcs, COUNTER));
    for text in ["Start", "Outer", "write count if frame > 0"] {
        add(&mut debugger, text);
    }
    let accounts = [(); 4].map(|()| forward(&mut debugger, Stride::Continue).account);
    assert_eq!(
        accounts,
        ["Breakpoint at Start", "Breakpoint at Outer", "This writes $01 to count", "Breakpoint at Outer"]
    );
}

#[test]
fn a_watchpoint_may_be_set_before_its_ram_is_switched_in() {
    let source = " org $8000\n db $55,$AA\n ds 8\n dw Start\n ds 24\nStart: ld a,1\n out ($53),a\n ld ($2100),a\n ld ($6400),a\n halt\n";
    let mut setup = Setup::default();
    setup.set("sgm", "on", "test");
    let mut debugger = Debugger::new(built(System::Coleco, source), setup).unwrap();
    let addresses = ["$2100", "$6400"];
    for address in addresses {
        add(&mut debugger, &format!("write {address}"));
    }
    for address in addresses {
        assert_eq!(forward(&mut debugger, Stride::Continue).account, format!("This writes $01 to {address}"));
    }
}

#[test]
fn a_long_search_that_finds_nothing_leaves_the_frame_as_it_was() {
    let mut debugger = lawless(built(System::Vcs, COUNTER));
    go_to(&mut debugger, Moment { frame: 290, step: 300 });
    let cycles = debugger.cycles_into_frame();
    debugger.find_writer(0x297);
    assert_eq!((finish(&mut debugger).reason, debugger.cycles_into_frame()), (Reason::NotFound, cycles));
    add(&mut debugger, "beam $C8");
    forward(&mut debugger, Stride::Continue);
    assert_eq!(debugger.moment().frame, 290);
}
