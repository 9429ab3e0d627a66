//! The command line, as a user meets it.

mod atari8;
mod bad_input;
mod building;
mod coleco;
#[path = "../common/mod.rs"]
mod common;
mod games;
mod hunting;
mod profiling;
mod running;
mod scripts;
mod specimens;
mod vcs;

use common::Desk;

/// Counts frames in `count`, keeps the controls in `held`, and takes eleven cycles a frame.
const COUNTER: &str = "counter\nloop,\tidx count\n\tcli\n\tiot 11\n\tdio held\n\tjsp work\n\tjmp loop\nwork,\tdap . 1\n\tjmp .\ncount,\t0\nheld,\t0\nstart loop\n";

fn desk_with(name: &str, source: &str) -> Desk {
    let desk = Desk::new();
    desk.write(name, source);
    desk
}

fn counter_project(more_manifest: &str) -> Desk {
    let desk = Desk::new();
    desk.write("p/main.mac", COUNTER);
    let manifest = "name = \"p\"\nmachine = \"pdp1\"\nsources = [\"main.mac\"]\nframe-at = \"loop\"\n";
    desk.write("p/beamrace.toml", format!("{manifest}{more_manifest}"));
    desk
}
