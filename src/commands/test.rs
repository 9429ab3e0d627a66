//! `beamrace test`

use std::path::PathBuf;

use beamrace_lab::script::{Failure, Outcome, Suite, junit};
use beamrace_lab::{Error, Program, Result, files};
use serde_json::{Value, json};

use crate::arguments::{Building, MachineSetup, TARGET_HELP};
use crate::progress::Progress;
use crate::report::{self, BAD, Format, GOOD, Verdict};
use crate::terminal::say;

/// Freeing a script's most deeply nested value takes a call for each level. Only what is used takes memory.
const STACK_BYTES: usize = 1 << 30;

#[derive(clap::Args)]
#[command(after_help = "Example: beamrace test saucer-skeet --junit results.xml")]
pub(crate) struct Arguments {
    #[arg(help = TARGET_HELP, default_value = ".")]
    target: PathBuf,
    /// Run only the tests whose names contain this
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Store the pictures that `assert_picture` sees, in place of comparing them
    #[arg(long)]
    update_pictures: bool,
    #[command(flatten)]
    building: Building,
    #[command(flatten)]
    machine: MachineSetup,
}

pub(crate) fn execute(arguments: &Arguments, format: Format) -> Result<Verdict> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, || run_tests(arguments, format));
        thread.map_err(Error::new)?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn run_tests(arguments: &Arguments, format: Format) -> Result<Verdict> {
    let project = arguments.building.open(&arguments.target)?;
    arguments.junit.iter().try_for_each(|path| project.guard_inputs(path))?;
    let program = arguments.building.build(&project)?;
    let mut suite = Suite::new(project, program.clone(), arguments.machine.setup(program.description())?);
    suite.update_pictures = arguments.update_pictures;
    let mut tests = suite.tests()?;
    if let Some(only) = &arguments.only {
        tests.retain(|test| test.name().contains(only));
        if tests.is_empty() {
            return Err(Error::at("--only", format!("no test has `{only}` in its name")));
        }
    }

    let mut progress = Progress::new(tests.len() as u64, "tests");
    let mut outcomes = Vec::new();
    for test in &tests {
        let outcome = suite.run(test)?;
        if format == Format::Text {
            progress.suspend(|| print_outcome(&outcome, &program));
        }
        outcomes.push(outcome);
        progress.set(outcomes.len() as u64);
    }
    drop(progress);

    let failures: Vec<_> = outcomes.iter().filter_map(|outcome| outcome.failure.as_ref()).collect();
    let (failed, passed) = (failures.len(), outcomes.len() - failures.len());
    if let Some(path) = &arguments.junit {
        let plain =
            |failure: &Failure| anstream::adapter::strip_str(&failure_text(failure, &program)).to_string();
        files::write(path, junit(program.name(), &outcomes, plain)?)?;
    }
    match format {
        Format::Text => say!("\n{passed} passed, {failed} failed"),
        Format::Json => {
            let findings: Vec<_> = failures.iter().flat_map(|failure| failure.findings.clone()).collect();
            let tests: Vec<_> = outcomes.iter().map(outcome_json).collect();
            let first_replay = tests.iter().find_map(|test| test.get("replay")).cloned();
            let mut object = json!({ "passed": passed, "failed": failed, "tests": tests, "findings": report::findings_json(&findings) });
            if let Some(replay) = first_replay {
                object["replay"] = replay;
            }
            say!("{object}");
        }
    }
    Ok(Verdict::of(failed == 0))
}

fn print_outcome(outcome: &Outcome, program: &Program) {
    let (style, word) = if outcome.failure.is_some() { (BAD, "FAILED") } else { (GOOD, "ok") };
    say!("{style}{word:>6}{style:#} {}", outcome.test.name());
    outcome.printed.lines().for_each(|line| say!("       {line}"));
    if let Some(failure) = &outcome.failure {
        say!("\n{}\n", failure_text(failure, program));
    }
}

fn failure_text(failure: &Failure, program: &Program) -> String {
    let mut lines = vec![format!(
        "{BAD}failed{BAD:#} after {}: {}",
        report::count(failure.frame, "frame"),
        failure.message
    )];
    lines.extend(failure.trace.iter().map(|(place, text)| format!("  --> {place}\n   | {text:.200}")));
    lines.extend(failure.findings.iter().map(|finding| report::finding_text(finding, program)));
    lines.push(match &failure.evidence {
        Ok(evidence) => {
            let caveat = if evidence.replay_is_exact {
                ""
            } else {
                " (without the test's calls and mid-frame changes)"
            };
            format!(
                "   = replay: {}{caveat}\n   = screenshot: {}",
                evidence.replay.display(),
                evidence.screenshot.display()
            )
        }
        Err(error) => format!("   = no replay or screenshot was left: {error}"),
    });
    lines.join("\n")
}

fn outcome_json(outcome: &Outcome) -> Value {
    let mut object = json!({ "name": outcome.test.name(), "passed": outcome.failure.is_none() });
    if !outcome.printed.is_empty() {
        object["printed"] = json!(outcome.printed);
    }
    if let Some(failure) = &outcome.failure {
        object["message"] = json!(failure.message);
        object["frame"] = json!(failure.frame);
        if let Some((place, _)) = failure.trace.first() {
            object["file"] = json!(place.file);
            object["line"] = json!(place.line);
        }
        if let Ok(evidence) = &failure.evidence {
            object["replay"] = json!(evidence.replay.to_string_lossy());
            object["screenshot"] = json!(evidence.screenshot.to_string_lossy());
        }
    }
    object
}
