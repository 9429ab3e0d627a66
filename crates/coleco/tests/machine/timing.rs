use beamrace_machine::{Call, Machine, Nanos, Output, Returned, Unwatched};

use super::{
    Coleco, VDP_WINDOW, after, bytes, cartridge, console, control, load, register, registers, watch,
};

#[test]
fn a_loop_of_inc_and_jp_runs_as_often_as_in_the_exact_peers() {
    // 59,736 cycles a frame, and 71,364 on PAL, at 7 + 11 a round.
    for (tv, rounds) in [("ntsc", 3318..=3319), ("pal", 3964..=3965)] {
        let machine = after(1, load(&cartridge("spin> inc hl : jp spin", "nop"), &[("tv", tv)]));
        let before = register(&machine, "hl");
        assert!(rounds.contains(&(register(&after(1, machine), "hl") - before)));
    }
    // With a handler that keeps the count, as a cartridge must to measure it.
    let handler = "ld ($7000),hl : ld hl,0 : in a,($bf) : nop";
    let main = format!("{} : spin> inc hl : jp spin", registers(&[0, 0xa0]));
    let mut machine = after(2, load(&cartridge(&main, handler), &[]));
    for _ in 0..8 {
        machine = after(1, machine);
        assert!((3313..=3314).contains(&u16::from_le_bytes(bytes(&machine, 0x7000))));
    }
}

#[test]
fn an_nmi_comes_only_on_an_edge() {
    let count = |main: &str, handler: &str| {
        let image = cartridge(main, &format!("{handler} : ld hl,$7000 : inc (hl)"));
        bytes::<1>(&after(6, load(&image, &[])), 0x7000)[0]
    };
    let (on, off) = (control(0xa0, 0x81), control(0x80, 0x81));
    assert_eq!(count(&format!("{on} : sleep> halt : jr sleep"), "in a,($bf)"), 5);
    assert_eq!(count(&on, "nop"), 1);
    assert_eq!(count(&format!("{on} : halt : {off} : {on} : {off} : {on}"), "nop"), 3);
}

#[test]
fn a_halt_keeps_the_refresh_counter_going() {
    let machine = after(1, console("halt"));
    let (r, time) = (register(&machine, "r"), machine.time());
    let machine = after(1, machine);
    let fetches = Coleco::DESCRIPTION.cycles(machine.time() - time) / 5;
    assert_eq!(register(&machine, "r"), (r + fetches as u32) % 128);
}

#[test]
fn writes_are_lost_at_26_cycles_apart_and_not_at_27() {
    let stored = |mode: u8, padding: &str| {
        let writes = format!("out ($be),a : {padding} :").repeat(255);
        let main = format!("{} : {} : ld a,1 : {writes} nop", registers(&[0, mode]), control(0, 0x40));
        bytes::<256>(&after(1, console(&main)), VDP_WINDOW).into_iter().map(u32::from).sum::<u32>()
    };
    assert!(stored(0xc0, "") < 160);
    assert!(stored(0xc0, "inc hl : inc hl") < 255);
    assert_eq!(stored(0xc0, "nop : nop : nop"), 255);
    assert_eq!([stored(0x80, ""), stored(0xd0, "")], [255; 2]);
}

#[test]
fn reads_come_from_a_buffer_that_writes_load_too() {
    let keep = |address| format!("in a,($be) : ld ({address}),a");
    let writes = "ld a,5 : out ($be),a : inc a : out ($be),a";
    let steps =
        [&control(0xff, 0x7f), writes, &keep(0x7000), &control(0xff, 0x3f), &keep(0x7001), &keep(0x7002)];
    assert_eq!(bytes(&after(1, console(&steps.join(":"))), 0x7000), [6, 5, 6]);
}

#[test]
fn a_called_routine_takes_its_cycles_and_leaves_the_program_alone() {
    let mut machine = after(1, console("halt : add a,a : ld ($7000),a : out ($ff),a : ret"));
    let mut untouched = machine.clone();
    let mut call = |address| {
        let call = Call { address, argument: Some(21), limit: Nanos::SECOND };
        machine.call(call, &mut Output::default(), &mut Unwatched)
    };
    let took = Coleco::DESCRIPTION.cycle * (18 + 5 + 14 + 12 + 32 + 11);
    assert_eq!(call(0x8006), Some(Returned { result: 42, took, skipped: 0 }));
    assert_eq!(call(0x8005), None);
    for (address, byte) in [(0x7000, 42), (0x73fe, 0x06), (0x73ff, 0x80)] {
        untouched.poke(address, byte);
    }
    assert!(after(1, machine) == after(1, untouched));
}

#[test]
fn calls_and_the_nmi_handler_are_announced() {
    let main =
        format!("jr go : ret : go> xor a : call nz,$8007 : call $8007 : {} : halt", control(0xa0, 0x81));
    assert_eq!(watch(2, load(&cartridge(&main, "nop"), &[])).calls, [(0x8007, 0x800f), (0x801c, 0x8018)]);
}
