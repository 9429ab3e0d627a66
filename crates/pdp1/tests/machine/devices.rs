use beamrace_machine::{Controls, Machine, Nanos, Point, Sound, Stop, Unwatched};
use beamrace_pdp1::Pdp1;

use crate::{Rig, run};

fn holding(mut rig: Rig, names: &str) -> Rig {
    rig.machine.set_controls(&Controls::parse(names, Pdp1::DESCRIPTION).unwrap());
    rig
}

fn points(rig: &Rig) -> &[Point] {
    &rig.output.picture.as_ref().unwrap().points
}

fn overlaps(rig: &Rig) -> Vec<u32> {
    let violations = rig.witness.violations.iter();
    violations
        .filter(|violation| violation.rule.name == "display-overlap")
        .map(|violation| violation.address)
        .collect()
}

#[test]
fn a_point_is_the_top_ten_bits_with_its_intensity() {
    let rig = run("lac (377777; lio (400000; dpy 300; law i 0; lio (777377; dpy 400");
    assert_eq!(points(&rig), [Point { x: 511, y: -511, intensity: 3 }, Point { x: 0, y: -1, intensity: -4 }]);
}

#[test]
fn a_pulse_comes_only_when_bits_5_and_6_differ() {
    for (code, finishes) in
        [("dpy", true), ("dpy-4000; ioh", true), ("dpy-i; ioh", false), ("dpy 4000", false)]
    {
        let rig = run(&format!("{code}; stf 1"));
        assert_eq!(rig.register("flags") != 0, finishes, "{code}");
    }
    assert!((50.0..=60.0).contains(&run("dpy").witness.last_instruction_micros));
    let early_pulse = run("dpy-4000; repeat 20, nop; ioh");
    assert!((early_pulse.witness.last_instruction_micros - 90.0).abs() < 0.001, "it is remembered");
}

#[test]
fn a_point_sent_too_soon_replaces_the_last_and_breaks_the_rule() {
    let hasty = run("dpy-i; law 400; dpy-i");
    assert_eq!(points(&hasty), [Point { x: 1, y: 0, intensity: 0 }]);
    assert_eq!(overlaps(&hasty), [0o202]);
    for code in ["dpy; dpy", "dpy-4000; ioh; dpy-i", "dpy-i; repeat 7, nop; dpy-i"] {
        let patient = run(code);
        assert_eq!((points(&patient).len(), overlaps(&patient)), (2, vec![]), "{code}");
    }
}

#[test]
fn the_light_pen_sets_flag_3_for_a_point_under_it() {
    for (pen, flags) in [("pen=66:-1", 0o10), ("pen=90:0", 0), ("", 0)] {
        let rig = holding(Rig::new("lac (40000; dpy; cks", &[]), pen).run(1);
        assert_eq!((rig.register("flags"), rig.register("io") >> 17), (flags, flags >> 3), "{pen}");
    }
}

#[test]
fn control_boxes_and_switches_reach_the_program() {
    for (names, io) in
        [("left", 0o400000), ("right up", 0o300000), ("fire p2.fire", 0o40001), ("p2.left p2.up", 0o12)]
    {
        assert_eq!(holding(Rig::new("iot 11", &[]), names).run(1).register("io"), io, "{names}");
    }
    let rig = holding(Rig::new("lat", &[("test-word", "3")]), "switch.tw0 switch.tw17").run(1);
    assert_eq!(rig.register("ac"), 0o400002);
}

#[test]
fn the_typewriter_types_ten_a_second_in_both_cases() {
    let rig = Rig::new("lio (74; tyo; lio (70; tyo; lio (72; tyo; lio (71; tyo", &[]).run(30);
    assert_eq!(rig.output.typed, "Hi");
    assert!((rig.witness.last_instruction_micros - 400_000.0).abs() < 200.0);
}

#[test]
fn a_key_sets_flag_1_and_gives_its_code() {
    let rig = holding(Rig::new("szf i 1; jmp .-1; tyi", &[]).run(2), "key.q").run(1);
    assert_eq!((rig.register("io"), rig.register("run")), (0o50, 0));
}

#[test]
fn the_reader_and_the_punch_copy_a_tape_until_it_runs_out() {
    let mut rig = Rig::new("rpb; dio \\word; rpa; ppa; jmp .-2", &[]);
    rig.machine.mount([0, 0o212, 0o234, 0o256, 0o15, 0o377].into());
    let rig = rig.run(10);
    assert_eq!((rig.word("word"), &rig.output.punched[..]), (0o123456, &[0o15, 0o377][..]));
    assert!(rig.witness.violations[0].message.contains("run out"));
    assert_eq!(run("lio (520000; ppb").output.punched, [0o252]);
}

#[test]
fn a_sequence_break_saves_the_registers_and_comes_back() {
    let code =
        "esm; lac (377777; add (1; lio (5; wait, jmp wait; 3/; idx \\breaks; tyi; lio 2; lac 0; jmp i 1";
    let rig = holding(Rig::new(code, &[]).run(1), "key.a").run(1);
    assert_eq!([0, 1, 2].map(|address| rig.machine.peek(address).unwrap()), [0o400000, 0o400204, 5]);
    assert_eq!(["ac", "io", "pc", "overflow"].map(|name| rig.register(name)), [0o400000, 5, 0o204, 1]);
    assert_eq!(holding(rig, "key.b").run(1).word("breaks"), 2);
    let deaf = holding(Rig::new(&code.replace("esm", "lsm"), &[]), "key.a").run(1);
    assert_eq!(deaf.word("breaks"), 0);
}

#[test]
fn continue_goes_on_after_a_halt_and_start_begins_again() {
    let rig = holding(run("idx \\starts; hlt; idx \\after"), "start").run(1);
    assert_eq!((rig.word("starts"), rig.word("after")), (1, 1));
    assert_eq!(holding(rig, "reset").run(1).word("starts"), 2);
}

#[test]
fn frames_are_sixtieths_or_passes_of_a_label() {
    assert_eq!(Rig::new("jmp .", &[]).run(60).machine.time(), Nanos::SECOND);
    let mut rig = Rig::new("nop; idx \\passes; jmp 201", &[("frame-at", "201")]).run(3);
    assert_eq!((rig.word("passes"), rig.register("pc")), (2, 0o201));
    assert_eq!(rig.machine.run(&mut rig.output, &mut Unwatched), Stop::FrameEnd(Nanos::micros(15)));
    let lost = Rig::new("nop; jmp .-1", &[("frame-at", "100")]).run(1);
    assert!(lost.witness.violations[0].message.contains("frame address"));
}

#[test]
fn a_flag_wired_to_the_speaker_plays_its_frequency() {
    // 100 cycles each way is a millisecond a wave.
    let mut rig = Rig::new("stf 6; repeat 143, nop; clf 6; repeat 142, nop; jmp 200", &[("speaker", "6")]);
    rig.output.sound = Some(Sound::default());
    let samples = rig.run(120).output.sound.unwrap().samples;
    assert_eq!(samples.windows(2).skip(47_999).filter(|pair| pair[0] < 0 && pair[1] >= 0).count(), 1000);
}
