//! beamrace against others' results. These need the folder named in `BEAMRACE_REFERENCE`, or Debian's `simh`
//! (for `pdp1` and `macro1`), `stella`, `dasm`, `pasmo` and `cc65`. Run them with
//! `cargo test --test conformance -- --ignored`.

mod atari8;
#[path = "../common/mod.rs"]
mod common;
mod dasm;
mod macro1;
mod mos6502;
mod pasmo;
mod reference;
mod simh;
mod stella;
mod z80;

use common::Desk;
use proptest::strategy::Strategy;

fn reference_folder() -> std::path::PathBuf {
    let folder =
        std::env::var_os("BEAMRACE_REFERENCE").expect("BEAMRACE_REFERENCE names the reference folder");
    std::path::absolute(folder).unwrap()
}

/// Runs a peer in the desk's folder, and gives what it printed.
fn peer(desk: &Desk, program: &str, arguments: &[&str]) -> String {
    let mut command = assert_cmd::Command::new(program);
    command
        .args(arguments)
        .current_dir(desk.path(""))
        .write_stdin("")
        .timeout(std::time::Duration::from_mins(1));
    let output = command.output().unwrap_or_else(|cause| panic!("the peer {program} is needed: {cause}"));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

/// One of the texts between the bars.
fn one_of(choices: &'static str) -> impl Strategy<Value = String> + Clone {
    proptest::sample::select(choices.split('|').collect::<Vec<_>>()).prop_map(String::from)
}
