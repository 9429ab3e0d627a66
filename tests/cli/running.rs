use beamrace_screen::Image;
use serde_json::json;

use crate::{Desk, counter_project};

#[test]
fn the_report_has_the_contracts_shape() {
    let desk = counter_project("");
    let report =
        desk.json(0, "run p --frames 5 --print peek(\"count\") --print peek(12) --print count+frame");
    assert_eq!(
        report,
        json!({"frames": 5, "values": {"peek(\"count\")": 5, "peek(12)": 5, "count+frame": 10}, "findings": []})
    );
    assert_eq!(desk.run("run p --frames 5 --print count").stdout, "count = 5\n");
}

#[test]
fn a_replay_line_acts_once_that_many_frames_have_run() {
    let desk = counter_project("");
    desk.write("r.replay", "beamrace-replay 1\n3 left p2.fire\n5\n");
    for (frames, held) in [(3, 0), (4, 0o400001), (5, 0o400001), (6, 0)] {
        let report =
            desk.json(0, &format!("run p --input r.replay --hold up --frames {frames} --print held"));
        assert_eq!(report["values"]["held"], held | 0o100000, "after {frames}");
    }
}

#[test]
fn a_false_assertion_is_one_finding_with_its_first_frame_and_a_count() {
    let desk = counter_project("[check]\nassert = [\"count != 2\"]\n");
    let findings = &desk.json(1, "check p --frames 10 --assert 'count < 7'")["findings"];
    let summary = |index: usize| ["rule", "frame", "count"].map(|key| findings[index][key].clone());
    assert_eq!(summary(0), [json!("assertion"), json!(2), json!(1)]);
    assert_eq!(summary(1), [json!("assertion"), json!(7), json!(4)]);
    desk.json(0, "run p --frames 10");
}

#[test]
fn a_false_assertion_says_what_its_names_read() {
    let desk = Desk::new();
    desk.run("new vcs .");
    let report = desk.json(1, "check --frames 5 --assert 'faceX < RIGHTMOST'");
    let message = report["findings"][0]["message"].as_str().unwrap();
    assert!(
        message.ends_with("; faceX is 76; RIGHTMOST reads 0 from memory, and addr(\"RIGHTMOST\") is 150"),
        "{message}"
    );
    assert!(desk.run("check --assert 'faceX < $10'").stderr.contains("`0x1F`"));
    desk.write("tests/once.rhai", "run_until(score == 1);");
    assert!(desk.run("test --only once").stdout.contains("put it in quotes"));
}

#[test]
fn completions_name_every_command_and_each_has_an_example() {
    let desk = Desk::new();
    let script = desk.run("completions bash").stdout;
    for command in "list play new build run test check profile hunt gen dap completions".split(' ') {
        assert!(script.contains(&format!("beamrace,{command})")), "{command}");
        assert!(desk.run(&format!("{command} --help")).stdout.contains("Example"), "{command}");
    }
}

#[test]
fn budgets_are_exact_to_the_cycle() {
    for (budget, status) in [("frame = 11", 0), ("frame = 10", 1), ("work = 4", 0), ("work = 3", 1)] {
        let report =
            counter_project(&format!("[check.budget]\n{budget}\n")).json(status, "check p --frames 5");
        assert_eq!(report["findings"][0]["rule"] == "frame-budget", status == 1, "{budget}");
    }
}

#[test]
fn a_rule_can_be_allowed_everywhere_or_at_one_label() {
    let desk = Desk::new();
    desk.write("hasty.mac", "t\none,\tdpy-i\n\tdpy-i\ntwo,\tdpy\n\tjmp one\nstart one\n");
    let lines = |flags: &str, status| {
        let report = desk.json(status, &format!("check hasty.mac --frames 2 {flags}"));
        report["findings"]
            .as_array()
            .unwrap()
            .iter()
            .map(|finding| finding["line"].as_u64().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(lines("", 1), [3, 4]);
    assert_eq!(lines("--allow display-overlap@one", 1), [4]);
    assert_eq!(lines("--allow display-overlap", 0), [0; 0]);
    let text = desk.run("check hasty.mac --frames 2").stdout;
    assert!(
        ["hasty.mac:3", "dpy-i", "beam at (0, 0)", "why it matters"].iter().all(|part| text.contains(part)),
        "{text}"
    );
}

#[test]
fn a_halt_fails_check_but_only_warns_in_run() {
    let desk = Desk::new();
    desk.write("halt.mac", "t\n\tlio (70\n\ttyo\n\thlt\nconstants\nstart 4\n");
    assert_eq!(desk.json(1, "check halt.mac")["findings"][0]["rule"], "hang");
    let reply = desk.run("run halt.mac --frames 10");
    assert!(reply.status == 0 && reply.stdout == "h\n" && reply.stderr.contains("halts"));
}

#[test]
fn pictures_and_sound_are_written_and_repeat_exactly() {
    let desk = Desk::new();
    let state = |flags: &str| {
        desk.json(0, &format!("run saucer-skeet --frames 30 --hold fire,up --print seed {flags}"))
    };
    assert_eq!(state(""), state("--screenshot a.png --record a.gif --audio a.wav"));
    assert_eq!(state("--native --screenshot native.PNG"), state("--full --screenshot b.png --audio b.wav"));
    assert_eq!((desk.read("a.png"), desk.read("a.wav")), (desk.read("b.png"), desk.read("b.wav")));

    let lit = Image::from_png(&desk.read("native.PNG"))
        .unwrap()
        .pixels
        .into_iter()
        .filter(|pixel| *pixel != [0; 3]);
    assert!((40..200).contains(&lit.count()));
    assert_eq!(gif::Decoder::new(&desk.read("a.gif")[..]).unwrap().into_iter().count(), 15);
    let sound = hound::WavReader::open(desk.path("a.wav")).unwrap();
    assert!(sound.duration().abs_diff(48_000 * 29 / 60) < 800);
    assert!(sound.into_samples::<i16>().any(|sample| sample.unwrap() > 4000));
}

#[test]
fn a_tape_in_the_reader_can_be_copied_to_the_punch() {
    let desk = Desk::new();
    desk.write("copy.mac", "t\n\trpa\n\tppa\n\tjmp 4\nstart 4\n");
    desk.write("in.ptp", "paper");
    desk.json(0, "run copy.mac --frames 20 --reader in.ptp --punch out.ptp");
    assert_eq!(desk.text("out.ptp"), "paper");
}
