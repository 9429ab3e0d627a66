use std::path::Path;

use beamrace_games::GAMES;
use serde_json::{Value, json};

use crate::{Desk, desk_with};

/// Halts when left, right and thrust have been pressed in that order, and counts in `step` how far that has got.
const LOCK: &str = "lock
loop,\tcli
\tiot 11
\tdio held
\tlac held
\tsza i
\tjmp loop
want,\tsas code
\tjmp loop
\tidx want
\tidx step
\tsas (3
\tjmp loop
\thlt
never,\tjmp loop
code,\t400000
\t200000
\t100000
held,\t0
step,\t0
constants
start loop
";
const HUNT: &str = "hunt lock.mac --frame-at loop";

fn specimen(name: &str) -> String {
    format!("'{}'", Path::new(env!("CARGO_MANIFEST_DIR")).join("specimens").join(name).display())
}

fn input_lines(replay: &str) -> Vec<&str> {
    replay.lines().filter(|line| line.starts_with(|first: char| first.is_ascii_digit())).collect()
}

/// `check` must give the same finding from the replay, in the replay's last frame.
#[track_caller]
fn assert_repeats(desk: &Desk, target: &str, finding: &Value) {
    let replay = finding["replay"].as_str().unwrap();
    assert!(desk.text(replay).contains(&format!("\npause {}\n", finding["frame"])));
    let report = desk.json(1, &format!("check {target} --input {replay} --frames {}", finding["frame"]));
    let is_same = |it: &Value| ["rule", "frame", "address", "line"].iter().all(|key| it[key] == finding[key]);
    assert!(report["findings"].as_array().unwrap().iter().any(is_same), "{report}\n{finding}");
}

#[test]
fn a_finding_comes_with_its_line_and_the_shortest_replay() {
    let desk = desk_with("lock.mac", LOCK);
    let report = desk.json(1, &format!("{HUNT} --out found/it.replay"));
    let finding = &report["findings"][0];
    assert_eq!((&finding["rule"], &finding["line"]), (&json!("hang"), &json!(14)));
    assert_eq!(report["replay"], "found/it.replay");
    assert_eq!(input_lines(&desk.text("found/it.replay")), ["0 left", "1 right", "2 up"]);
    assert_repeats(&desk, "lock.mac", finding);
}

#[test]
fn a_specimen_of_each_kind_and_machine_is_found_and_repeats() {
    for (name, rule) in [
        ("vcs-sequence", "undriven-read"),
        ("atari8-timing", "interrupt-nesting"),
        ("coleco-counters", "uninitialized-read"),
        ("pdp1-leak", "frame-budget"),
    ] {
        let desk = Desk::new();
        let report = desk.json(1, &format!("hunt {} --frames 200000 --first --out a.replay", specimen(name)));
        assert_eq!(report["findings"][0]["rule"], rule, "{name}");
        assert_repeats(&desk, &specimen(name), &report["findings"][0]);
    }
}

#[test]
fn the_slip_in_bricks_is_found_in_the_bare_cartridge() {
    let desk = Desk::new();
    desk.json(0, "build bricks -D SLOW_FINDER=1 -o built/slow.bin");
    desk.write("slow.bin", desk.read("built/slow.bin"));
    let report = desk.json(1, "hunt slow.bin --frames 100000 --first");
    let finding = &report["findings"][0];
    assert_eq!((&finding["rule"], &finding["line"]), (&json!("timer-overrun"), &Value::Null));
    assert_repeats(&desk, "slow.bin", finding);
}

#[test]
fn the_result_is_the_same_on_any_number_of_threads() {
    for (status, line) in [(1, "--frames 60000"), (0, "--frames 7001 -D MENDED=1")] {
        let hunt = |flags: &str| {
            let desk = Desk::new();
            let report = desk
                .json(status, &format!("hunt {} {line} {flags} --out a.replay", specimen("coleco-timing")));
            let replay =
                desk.text(report.get("replay").unwrap_or(&report["tightest"]["replay"]).as_str().unwrap());
            (report, replay)
        };
        let first = hunt("--seed 3 --threads 1");
        assert_eq!(first.0["frames"].to_string(), line.split(' ').nth(1).unwrap());
        assert_eq!(first, hunt("--seed 3 --threads 2"));
        assert_eq!(first, hunt("--seed 3 --threads 7"));
        assert_ne!(first, hunt("--seed 4"));
    }
}

#[test]
fn an_assertion_goes_into_its_replay_and_each_finding_has_its_own() {
    let desk = desk_with("lock.mac", LOCK);
    let report = desk.json(1, &format!("{HUNT} --frames 5000 --assert 'step != 2' --out a.replay"));
    let findings = report["findings"].as_array().unwrap();
    let brief: Vec<_> = findings.iter().map(|it| json!([it["rule"], it["frame"], it["replay"]])).collect();
    assert_eq!(brief, [json!(["assertion", 2, "a.replay"]), json!(["hang", 3, "a-2.replay"])]);
    for finding in findings {
        assert_repeats(&desk, "lock.mac", finding);
    }
}

#[test]
fn a_goal_is_reached_or_the_status_says_not() {
    let desk = desk_with("lock.mac", LOCK);
    let report = desk.json(0, &format!("{HUNT} --allow hang --reach 'step == 2' --out goal.replay"));
    assert_eq!((&report["reached"], &report["replay"]), (&json!(true), &json!("goal.replay")));
    assert_eq!(desk.json(0, "run lock.mac --input goal.replay --print step")["values"]["step"], 2);
    let report = desk.json(1, &format!("{HUNT} --allow hang --reach 'step == 9' --frames 900"));
    assert_eq!((&report["reached"], &report["findings"]), (&json!(false), &json!([])));
}

#[test]
fn a_hunt_goes_on_from_a_replay_with_its_pokes_and_never_replaces_it() {
    let desk = desk_with("lock.mac", LOCK);
    desk.write("start.replay", "beamrace-replay 1\nframes 30\npoke 9 22 2\n3 left\n4\n");
    let report = desk.json(1, &format!("{HUNT} --input start.replay --out a.replay"));
    assert_eq!(input_lines(&desk.text("a.replay")), ["3 left", "4", "30 right"]);
    assert_repeats(
        &desk,
        "lock.mac",
        &json!({ "replay": "a.replay", "frame": 31, "rule": "hang", "line": 14, "address": 16 }),
    );
    assert_eq!(report["findings"][0]["frame"], 31);
    desk.json(2, &format!("{HUNT} --input start.replay --out start.replay"));
    desk.json(2, &format!("{HUNT} --out lock.mac"));
    assert_eq!(desk.text("lock.mac"), LOCK);
}

#[test]
fn a_clean_hunt_gives_its_tightest_frame_and_the_lines_that_never_ran() {
    let desk = Desk::new();
    let target = format!("{} -D MENDED=1", specimen("vcs-leak"));
    let tightest = &desk.json(0, &format!("hunt {target} --frames 4000 --out a.replay"))["tightest"];
    assert!(!desk.path("a.replay").exists());
    let profile = desk.json(0, &format!("profile {target} --input {}", tightest["replay"].as_str().unwrap()));
    let last = profile["each_frame"].as_array().unwrap().last().unwrap();
    assert_eq!([&last["slack"], &profile["worst"]["slack"]], [&tightest["slack"]; 2]);

    desk.write("lock.mac", LOCK);
    let line = format!("{HUNT} --frames 3000 --allow hang --hold left");
    let unreached = &desk.json(0, &line)["coverage"]["unreached"];
    assert_eq!(
        *unreached,
        json!(
            [(7, 7), (14, 15)]
                .map(|(first, last)| json!({ "file": "lock.mac", "first": first, "last": last }))
        )
    );
    let text = desk.run(&line).stdout;
    assert!(
        text.contains("lock.mac: 7, 14-15") && text.contains("Found no broken rule in 3000 frames"),
        "{text}"
    );
}

#[test]
fn ram_that_the_program_has_not_yet_set_breaks_no_assertion_and_meets_no_goal() {
    let desk = Desk::new();
    desk.json(0, "check invasion --frames 60 --seed 5");
    let report = desk.json(1, "hunt invasion --frames 300 --seed 5 --reach 'fleet > 99'");
    assert_eq!((&report["reached"], &report["findings"]), (&json!(false), &json!([])));
    // With seed 0 it holds zeros, which can be relied on.
    desk.json(1, "check invasion --frames 1 --assert 'fleet == 7'");
}

#[test]
fn bad_flags_are_refused_before_the_search() {
    let desk = desk_with("lock.mac", LOCK);
    for (flags, cause) in [
        ("--assert 'stpe < 3'", "step"),
        ("--reach step", "true or false"),
        ("--allow hnag", "hang"),
        ("--seconds=-1", "number of seconds"),
        ("--memory 1", "256"),
        ("--out lock.mac/a.replay", "lock.mac"),
    ] {
        let reply = desk.run(&format!("{HUNT} {flags}"));
        assert!(reply.status == 2 && reply.stderr.contains(cause), "{flags}: {}", reply.stderr);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_was_found() {
    use std::process::{Command, Stdio};

    let desk = desk_with("lock.mac", LOCK);
    let mut command = Command::new(env!("CARGO_BIN_EXE_beamrace"));
    command.args(HUNT.split(' ')).args(["--seconds", "200", "--json", "--out", "a.replay"]);
    let mut hunt =
        command.current_dir(desk.path("")).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    while !desk.path("a.replay").exists() && hunt.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    nix::sys::signal::kill(nix::unistd::Pid::from_raw(hunt.id() as i32), nix::sys::signal::SIGINT).unwrap();
    let output = hunt.wait_with_output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &report["interrupted"]), (Some(1), &json!(true)));
    assert_repeats(&desk, "lock.mac", &report["findings"][0]);
}

#[test]
fn a_short_hunt_finds_nothing_in_any_game() {
    let desk = Desk::new();
    for game in GAMES {
        let report = desk.json(0, &format!("hunt {} --frames 10000", game.name));
        let lines = |key: &str| report["coverage"][key].as_u64().unwrap();
        assert!(lines("lines_reached") * 2 > lines("lines"), "{}: {report}", game.name);
    }
    desk.write("tight.replay", include_str!("saucer-skeet-tight.replay"));
    desk.json(0, "check saucer-skeet --input tight.replay");
}
