//! Timing whole processes against each other.

use std::process::{Command, Stdio};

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
