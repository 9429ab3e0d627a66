//! Each machine and assembler beside whichever of its peers are installed, on the same programs, by CPU time.
//!
//! `cargo bench --bench peers -- [PART]... [IMAGE]...` runs the parts that are named (a machine, or `assemblers`),
//! or else all. Each machine runs its bundled games, and any images that are for it. docs/measurements.md says
//! how the peers are found.

mod assemblers;
mod atari8;
mod coleco;
mod frames;
mod pdp1;
mod race;
mod vcs;

use std::path::PathBuf;

use beamrace_games::GAMES;
use beamrace_lab::{BuildOptions, Project, System};

type Outcome = Result<(), Box<dyn std::error::Error>>;

const ASSEMBLERS: &str = "assemblers";

fn main() -> Outcome {
    let arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    let (parts, images): (Vec<_>, Vec<_>) =
        arguments.partition(|it| it == ASSEMBLERS || System::named(it).is_ok());
    let is_wanted = |name: &str| parts.is_empty() || parts.iter().any(|part| part == name);
    let folder = tempfile::tempdir()?;
    let mut programs: Vec<(System, PathBuf)> = Vec::new();
    for game in GAMES {
        let project = Project::bundled(game)?;
        let program = project.build(&BuildOptions::default())?;
        let [image, ..] =
            program.write(&folder.path().join(game.name).with_extension(program.usual_extension()))?;
        programs.push((project.system(), image));
    }
    for image in images {
        programs.push((Project::open(image.as_ref(), None, &[])?.system(), std::path::absolute(image)?));
    }
    for &system in System::ALL.iter().filter(|system| is_wanted(system.description().name)) {
        for (_, image) in programs.iter().filter(|(its, _)| *its == system) {
            println!("{}: {}", system.description().title, image.file_name().unwrap_or_default().display());
            match system {
                System::Pdp1 => pdp1::compare(image, folder.path())?,
                System::Vcs => vcs::compare(image, folder.path())?,
                System::Atari8 => atari8::compare(image),
                _ => coleco::compare(image, folder.path())?,
            }
        }
    }
    if is_wanted(ASSEMBLERS) { assemblers::compare(folder.path()) } else { Ok(()) }
}
