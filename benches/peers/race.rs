//! Timing whole processes against each other.

use std::process::{Command, Stdio};

use beamrace_lab::System;
use beamrace_machine::rules;

pub(crate) const ROUNDS: usize = 5;

#[cfg(unix)]
fn cpu_seconds_of_children() -> f64 {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).expect("any process may ask");
    (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6
}

#[cfg(not(unix))]
fn cpu_seconds_of_children() -> f64 {
    panic!("this benchmark reads CPU time through getrusage, so it needs Unix")
}

pub(crate) fn beamrace(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_beamrace"));
    command.args(line.split(' '));
    command
}

/// The start of a `check` that works out every rule, and lets each be.
pub(crate) fn under_rules(system: System) -> String {
    let rules = rules::COMMON.iter().chain(system.description().rules);
    rules.fold("check".into(), |line, rule| format!("{line} --allow {}", rule.name))
}

/// Tries a peer's command once, and says so if it fails.
pub(crate) fn is_at_hand(name: &str, mut command: Command) -> bool {
    let works = command.stdin(Stdio::null()).output().is_ok_and(|output| output.status.success());
    if !works {
        println!("  {name} is not at hand, or does not run this");
    }
    works
}

/// The median CPU time of each command. They take turns, so that a busy spell falls on all alike.
pub(crate) fn race(commands: impl IntoIterator<Item = Command>) -> Vec<f64> {
    let mut commands: Vec<_> = commands.into_iter().collect();
    let mut times = vec![Vec::new(); commands.len()];
    for _ in 0..ROUNDS {
        for (command, times) in commands.iter_mut().zip(&mut times) {
            let before = cpu_seconds_of_children();
            let output = command.stdin(Stdio::null()).output().expect("the peer is installed");
            let printed = String::from_utf8_lossy(&output.stdout);
            assert!(output.status.success(), "{command:?} failed: {printed}");
            times.push(cpu_seconds_of_children() - before);
        }
    }
    let median = |mut times: Vec<f64>| {
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    };
    times.into_iter().map(median).collect()
}
