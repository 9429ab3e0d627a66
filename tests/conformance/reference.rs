//! Two published programs, with the words, states and points that other tools give for them.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::PathBuf;

use beamrace_lab::{BuildOptions, Project, Session, Setup};
use beamrace_machine::{Controls, Nanos, Observer, Output};

use crate::Desk;

fn reference(name: &str) -> PathBuf {
    crate::reference_folder().join("pdp1").join(name)
}

fn table(name: &str) -> Vec<BTreeMap<String, String>> {
    let text = std::fs::read_to_string(reference(name)).unwrap();
    let mut rows = text.lines().map(|line| line.split('\t').map(String::from));
    let headings = rows.next().unwrap();
    rows.map(|row| headings.clone().zip(row).collect()).collect()
}

fn power_on(file: &str, settings: &[(&str, &str)]) -> Session {
    let program =
        Project::open(&reference(file), None, &[]).unwrap().build(&BuildOptions::default()).unwrap();
    let mut setup = Setup::default();
    for (name, value) in settings {
        setup.set(name, value, "test");
    }
    Session::power_on(program, &setup).unwrap()
}

struct Instructions(u64);

impl Observer for Instructions {
    fn instruction(&mut self, _: u32, _: Nanos) -> ControlFlow<()> {
        self.0 += 1;
        ControlFlow::Continue(())
    }
}

#[test]
#[ignore = "needs BEAMRACE_REFERENCE"]
fn both_listings_assemble_to_their_words() {
    let desk = Desk::new();
    for name in ["computer-space-0.1", "fuel-cells"] {
        desk.json(0, &format!("build '{}' -o out.words", reference(&format!("{name}.mac")).display()));
        assert_eq!(
            desk.text("out.words"),
            std::fs::read_to_string(reference(&format!("{name}.words"))).unwrap()
        );
    }
}

#[test]
#[ignore = "needs BEAMRACE_REFERENCE"]
fn source_and_tape_pass_through_every_listed_state() {
    let symbols = power_on("computer-space-0.1.mac", &[]).program().clone();
    let tables = [("states", "4", "0"), ("states-testword-540000", "5", "540000")];
    for ((states, start, test_word), kind) in
        tables.into_iter().flat_map(|table| [(table, "mac"), (table, "rim")])
    {
        let settings = [("frame-at", "0355"), ("start", start), ("test-word", test_word)];
        let mut session = power_on(&format!("computer-space-0.1.{kind}"), &settings);
        let mut instructions = Instructions(0);
        for row in table(&format!("computer-space-0.1.{states}.tsv")) {
            while session.frame() < row["N"].parse().unwrap() {
                session.run(&Controls::default(), &mut Output::default(), &mut instructions);
            }
            let register = |name| {
                session
                    .register(session.description().registers.iter().position(|it| it.name == name).unwrap())
            };
            let memory: Vec<u8> =
                (0..=0o2353).flat_map(|address| session.peek(address).unwrap().to_le_bytes()).collect();
            for (column, listed) in &row {
                let (seen, radix) = match column.as_str() {
                    "N" | "dpy_count_dec" | "us_dec" => continue,
                    "ac" => (register("ac"), 8),
                    "io" => (register("io"), 8),
                    "ov" => (register("overflow"), 8),
                    "pf" => (register("flags"), 8),
                    "crc32_hex" => (crc32fast::hash(&memory), 16),
                    "instr_dec" => (instructions.0 as u32, 10),
                    name => (session.peek(symbols.address_of(name).unwrap()).unwrap(), 8),
                };
                assert_eq!(
                    seen,
                    u32::from_str_radix(listed, radix).unwrap(),
                    "{column} at {} in {states}, {kind}",
                    row["N"]
                );
            }
            let listed_micros: f64 = row["us_dec"].parse().unwrap();
            assert!(
                (session.time().seconds() * 1e6 / listed_micros - 1.0).abs() < 0.001,
                "time at {}",
                row["N"]
            );
        }
    }
}

#[test]
#[ignore = "needs BEAMRACE_REFERENCE"]
fn source_and_tape_draw_the_96_points() {
    let listed: Vec<_> = table("fuel-cells.points.tsv")
        .iter()
        .map(|row| ["x", "y", "intensity"].map(|key| row[key].parse::<i16>().unwrap()))
        .collect();
    assert_eq!(listed.len(), 96);
    for file in ["fuel-cells.mac", "fuel-cells.rim"] {
        let (mut session, mut output, mut seen) = (power_on(file, &[]), Output::drawn(), Vec::new());
        for _ in 0..10 {
            session.run(&Controls::default(), &mut output, &mut Instructions(0));
            seen.extend(
                output.picture.as_ref().unwrap().points.iter().map(|it| [it.x, it.y, it.intensity.into()]),
            );
        }
        assert_eq!(seen[..96], listed, "{file}");
    }
}

#[test]
#[ignore = "needs BEAMRACE_REFERENCE"]
fn the_listings_two_faults_are_found_and_nothing_else() {
    let desk = Desk::new();
    let source = reference("computer-space-0.1.mac");
    let warnings = desk.json(0, &format!("build '{}'", source.display()))["diagnostics"].clone();
    assert_eq!(warnings.as_array().unwrap().len(), 1);
    assert_eq!(warnings[0]["message"], "the variable `dfy` is written but never read");
    let findings = desk.json(1, &format!("check '{}'", source.display()))["findings"].clone();
    assert_eq!(findings.as_array().unwrap().len(), 1);
    assert_eq!((&findings[0]["rule"], &findings[0]["address"]), (&"display-overlap".into(), &0o2054.into()));
    desk.json(0, &format!("check '{}'", reference("fuel-cells.mac").display()));

    let tape = reference("computer-space-0.1.rim");
    let report =
        desk.json(0, &format!("run '{}' --frame-at 0355 --frames 1000 --print peek(13)", tape.display()));
    let row = table("computer-space-0.1.states.tsv").into_iter().find(|row| row["N"] == "1000").unwrap();
    assert_eq!(report["values"]["peek(13)"], u32::from_str_radix(&row["ran"], 8).unwrap());
}
