//! The Atari 8-bit beside atari800.
//!
//! `cargo bench --bench atari8 -- [PROGRAM]...` runs Invasion, and any programs that are named.
//! `BEAMRACE_ATARI800` and `BEAMRACE_ATARI800_EXACT` name libatari800 as shared libraries, built without and with
//! `NEW_CYCLE_EXACT`.

mod common;
#[path = "common/frames.rs"]
mod frames;

const FRAMES: u64 = 10_000;
const RULES: &str = "interrupt-clobber interrupt-nesting uninitialized-read stack-overflow";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let library = |name| std::env::var_os(name).ok_or(format!("{name} must name a libatari800"));
    let (plain, exact) = (library("BEAMRACE_ATARI800")?, library("BEAMRACE_ATARI800_EXACT")?);
    let folder = tempfile::tempdir()?;
    for program in frames::programs("invasion".as_ref(), folder.path().join("invasion.xex")) {
        let plain = |frames| frames::python("atari800.py", &[plain.as_ref(), &program], frames);
        let exact = |frames| frames::python("atari800.py", &[exact.as_ref(), &program], frames);
        println!("{}", program.display());
        frames::compare(
            &program,
            FRAMES,
            RULES,
            &[("atari800", FRAMES, &plain), ("atari800 exact", FRAMES, &exact)],
        );
    }
    Ok(())
}
