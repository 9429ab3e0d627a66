use beamrace_machine::{Call, Machine, Nanos, Unwatched};

use crate::{Rig, run};

#[test]
fn each_instruction_leaves_the_handbooks_result_in_ac() {
    for (code, ac) in [
        ("lac (252525; and (707070", 0o202020),
        ("lac (252525; ior (707070", 0o757575),
        ("lac (252525; xor (707070", 0o555555),
        ("law 5; add (-5", 0),
        ("law i 0; add (-0", 0),
        ("law 5; sub (5", 0),
        ("law i 0; sub (0", 0o777777),
        ("law 3; sub (5", 0o777775),
        ("idx (-1", 0),
        ("idx (-0", 1),
        ("lac (123456; dap x; lac x; hlt; x, 777777", 0o773456),
        ("lac (123456; dip x; lac x; hlt; x, 777777", 0o127777),
        ("lio (42; dio \\x; lac x", 0o42),
        ("law 1; dac \\x; dzm x; lac x", 0),
        ("lac i a; hlt; a, i b; b, c; c, 77", 0o77),
        ("xct (law 12", 0o12),
        ("cla; cma", 0o777777),
        ("law 1; clc", 0o777777),
        ("lac (377777; add (1; jsp . 1", 0o400203),
        ("opr 300", 0o201),
        ("law 7; jda x; hlt; x, 0; add x", 0o211),
        ("law 7; cal; 101/; add 100", 0o211),
        ("lac (400001; ral 1s", 3),
        ("lac (400001; rar 2s", 0o300000),
        ("lac (400001; sal 2s", 0o400007),
        ("lac (200001; sal 1s", 2),
        ("lac (400010; sar 3s", 0o740001),
        ("law 1; ral 525", 0o40),
        ("lio (123456; cla; rcl 9s; rcl 9s", 0o123456),
        ("lio (700000; law 1; scl 3s", 0o17),
    ] {
        assert_eq!(run(code).register("ac"), ac, "{code}");
    }
}

#[test]
fn shifts_reach_io() {
    for (code, io) in [
        ("lio (400001; ril 1s", 3),
        ("lio (1; rir 1s", 0o400000),
        ("lio (400001; sil 1s", 0o400003),
        ("lio (400000; sir 2s", 0o700000),
        ("law 5; cli; rcr 3s", 0o500000),
        ("law i 2; cli; scr 3s", 0o500000),
        ("law i 0; cli; scl 3s", 7),
    ] {
        assert_eq!(run(code).register("io"), io, "{code}");
    }
}

#[test]
fn skips_test_what_they_should() {
    for (code, skips) in [
        ("cla; sza", true),
        ("clc; sza", false),
        ("clc; sma", true),
        ("cla; spa", true),
        ("cla; sza i", false),
        ("clc; sza sma-szf", true),
        ("law 1; sza sma-szf i", true),
        ("lio (-1; spi", false),
        ("szo", true),
        ("lac (377777; add (1; szo", false),
        ("lac (400000; sub (1; cla; add (0; szo", false),
        ("lac (377777; add (1; szo; nop; szo", true),
        ("cla; sas (-0", false),
        ("cla; sad (-0", true),
        ("isp (-1", true),
        ("isp (-2", false),
        ("stf 3; szf 3", false),
        ("stf 3; szf 2", true),
        ("stf 3; szf 7", false),
        ("stf 7; clf 4; szf 4", true),
        ("szs 20", false),
        ("szs 10", true),
        ("szs 70", false),
        ("lat; sas (123456", true),
        ("cla; xct (sza", true),
        ("law 1; cli; div (2", true),
        ("law 2; cli; div (2", false),
    ] {
        let rig =
            Rig::new(&format!("{code}; hlt; idx \\skipped"), &[("sense", "2"), ("test-word", "123456")])
                .run(1);
        assert_eq!(rig.word("skipped") == 1, skips, "{code}");
    }
}

#[test]
fn instructions_take_the_handbooks_time() {
    for (code, micros) in [
        ("law 1", 5.0),
        ("rcl 9s", 5.0),
        ("sza; nop", 5.0),
        ("jmp . 1", 5.0),
        ("lac 0", 10.0),
        ("lac i 0", 15.0),
        ("lac i (i 0", 20.0),
        ("jmp i (201", 10.0),
        ("xct (lac 0", 15.0),
        ("jda . 1; 0", 10.0),
        ("dpy-i", 5.0),
    ] {
        assert!((run(code).witness.last_instruction_micros - micros).abs() < 0.001, "{code}");
    }
    assert!((20.0..=25.0).contains(&(run("lac (377777; mul (1").witness.last_instruction_micros - 10.0)));
    assert!((25.0..=40.0).contains(&(run("law 0; div (1; nop").witness.last_instruction_micros - 5.0)));
}

#[test]
fn seventeen_multiply_steps_make_a_product() {
    let rig = Rig::new("cla; lio (1234; repeat 21, mus (4321", &[("multiply", "mus-dis")]).run(1);
    assert_eq!(u64::from(rig.register("ac")) << 17 | u64::from(rig.register("io") >> 1), 0o1234 * 0o4321);
}

#[test]
fn eighteen_divide_steps_make_a_quotient() {
    let code = "cla; lio (23420*2; sub (7; repeat 22, dis (7";
    assert_eq!(Rig::new(code, &[("multiply", "mus-dis")]).run(1).register("io"), 10_000 / 7);
}

#[test]
fn extend_mode_reaches_other_modules() {
    let code = "eem; lac (hlt; dac i (20005; jsp i (20005";
    let rig = Rig::new(code, &[("memory", "16")]).run(1);
    assert_eq!((rig.machine.peek(0o20005), rig.register("pc")), (Some(0o760400), 0o20006));
    assert_eq!(rig.register("ac"), 0o200204, "the return address, with the extend bit");
    assert_eq!(run("nop").machine.peek(0o10000), None);
}

#[test]
fn outside_extend_mode_addresses_stay_in_the_current_module() {
    let mut rig = Rig::new("eem; jmp i (10100", &[("memory", "8"), ("frame-at", "10104")]);
    // lem; idx 50; jsp 103; dac 51
    for (address, word) in (0o10100..).zip([0o720074, 0o440050, 0o620103, 0o240051]) {
        rig.machine.poke(address, word);
    }
    let rig = rig.run(1);
    assert_eq!([0o50, 0o10050, 0o10051].map(|address| rig.machine.peek(address).unwrap()), [0, 1, 0o10103]);
    assert_eq!(rig.register("pc"), 0o10104);
}

#[test]
fn what_stops_the_machine_is_a_hang_at_its_place() {
    for (code, words) in [
        ("nop; hlt", "halts"),
        ("nop; 120000", "no instruction"),
        ("nop; jmp .", "jumps to itself"),
        ("nop; ioh", "completion pulse"),
        ("nop; lac i .", "for ever"),
        ("nop; xct .", "for ever"),
    ] {
        let rig = run(code);
        let violation = &rig.witness.violations[0];
        assert_eq!((violation.rule.name, violation.address), ("hang", 0o201), "{code}");
        assert!(violation.message.contains(words), "{code}: {}", violation.message);
    }
    assert!(run("esm; jmp .").witness.violations.is_empty(), "a key could still wake it");
}

#[test]
fn a_routine_can_be_called_by_itself() {
    let mut rig = Rig::new("hlt; twice, 0; dap back; idx back; lac twice; dpy-i; sal 1s; back, jmp .", &[]);
    let call = Call { address: 0o201, argument: Some(21), limit: Nanos::SECOND };
    for _ in 0..2 {
        rig.output.clear();
        let returned = rig.machine.call(call, &mut rig.output, &mut Unwatched).unwrap();
        assert_eq!((returned.result, returned.skipped, returned.took), (42, 1, Nanos::micros(55)));
        assert_eq!(rig.output.picture.as_ref().unwrap().points.len(), 1);
    }
    assert_eq!(rig.machine.program_counter(), 0o200);
}
