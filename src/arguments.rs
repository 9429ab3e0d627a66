//! The flags that several commands share.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use beamrace_games::GAMES;
use beamrace_lab::{BuildOptions, Error, Program, Project, Replay, Result, Setup, System, files};
use beamrace_machine::{Controls, Description};
use clap::Args;

use crate::report;
use crate::terminal::quoted;

pub(crate) const TARGET_HELP: &str =
    "A bundled game, a folder with beamrace.toml, a source file or a program image";

#[derive(Args)]
#[command(next_help_heading = "Building")]
pub(crate) struct Building {
    /// The machine, when the file's extension does not tell
    #[arg(long, value_parser = System::named)]
    pub(crate) machine: Option<System>,
    /// Give a name a value, in place of the source's own
    #[arg(short = 'D', long = "define", value_name = "NAME=VALUE")]
    defines: Vec<String>,
    /// Look in this folder too for included files
    #[arg(short = 'I', long, value_name = "DIR")]
    include: Vec<PathBuf>,
    /// Take names and source lines from a .sym of ours, dasm's .sym or .lst, ld65's labels or a macro1 listing
    #[arg(long, value_name = "FILE")]
    symbols: Option<PathBuf>,
}

impl Building {
    pub(crate) fn open(&self, target: &Path) -> Result<Project> {
        Project::open(target, self.machine, GAMES)
    }

    pub(crate) fn options(&self) -> BuildOptions {
        let mut options = BuildOptions::default();
        options.defines.clone_from(&self.defines);
        options.include.clone_from(&self.include);
        options.symbols.clone_from(&self.symbols);
        options
    }

    /// As they would be typed again, each after a space.
    pub(crate) fn flags(&self) -> String {
        let machine = self.machine.map(|system| ("--machine", system.description().name.into()));
        let defines = self.defines.iter().map(|define| ("-D", define.into()));
        let folders = self.include.iter().map(|folder| ("-I", folder.to_string_lossy()));
        let symbols = self.symbols.iter().map(|path| ("--symbols", path.to_string_lossy()));
        let all = machine.into_iter().chain(defines).chain(folders).chain(symbols);
        all.flat_map(|(flag, value)| [format!(" {flag} "), quoted(&value)]).collect()
    }

    /// Builds, and shows any warnings.
    pub(crate) fn build(&self, project: &Project) -> Result<Arc<Program>> {
        project.build(&self.options()).inspect(|program| report::messages(program.warnings()))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub(crate) struct Input {
    /// Take the controls, and any settings, from a replay
    #[arg(long = "input", value_name = "REPLAY")]
    pub(crate) replay: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) machine: MachineSetup,
}

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub(crate) struct MachineSetup {
    /// Hold these all the time, such as left,fire,p2.up
    #[arg(long, value_name = "CONTROL,...")]
    hold: Vec<String>,
    /// The seed for RAM, registers and the starting bank at power-on; with 0, the default, all start cleared
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Change any machine setting, such as memory=16 or difficulty=ab
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// The television standard, in place of NTSC, or on the 2600 the one that the program's frames are nearest to
    #[arg(long, value_name = "ntsc|pal")]
    tv: Option<String>,
    /// Use this operating system or BIOS ROM in place of ours
    #[arg(long, value_name = "FILE")]
    firmware: Option<PathBuf>,
    /// Start at this octal address or label, in place of the tape's own
    #[arg(long, value_name = "OCTAL", help_heading = "PDP-1")]
    start: Option<String>,
    /// Set the 18 test word switches
    #[arg(long, value_name = "OCTAL", help_heading = "PDP-1")]
    test_word: Option<String>,
    /// Turn on these sense switches
    #[arg(long, value_name = "1,3", help_heading = "PDP-1")]
    sense: Option<String>,
    /// End a frame just before each arrival at this label or octal address, and not every 1/60 s
    #[arg(long, value_name = "LABEL", help_heading = "PDP-1")]
    frame_at: Option<String>,
    /// Make opcodes 54 and 56 single steps, as Spacewar! 3.1 needs
    #[arg(long, help_heading = "PDP-1")]
    mus_dis: bool,
    /// Put this tape in the reader once the program is loaded
    #[arg(long, value_name = "FILE", help_heading = "PDP-1")]
    reader: Option<PathBuf>,
    /// The cartridge's scheme, such as F8, F6SC or E7, in place of what its image or extension tells
    #[arg(long, value_name = "SCHEME", help_heading = "Atari 2600")]
    cart: Option<String>,
}

impl MachineSetup {
    pub(crate) fn setup(&self, machine: &Description) -> Result<Setup> {
        let mut setup = Setup::default();
        setup.seed = self.seed;
        setup.held =
            Controls::parse(&self.hold.join(","), machine).map_err(|cause| Error::at("--hold", cause))?;
        setup.medium = self.reader.as_deref().map(files::read).transpose()?.map(Into::into);
        setup.firmware = self.firmware.as_deref().map(files::read).transpose()?.map(Into::into);
        setup.firmware_name = self.firmware.as_ref().map(|path| path.display().to_string());
        for pair in &self.set {
            let split = pair
                .split_once('=')
                .ok_or_else(|| Error::at("--set", format!("`{pair}` is not NAME=VALUE")))?;
            setup.set(split.0, split.1, "--set");
        }
        let flags = [
            ("start", &self.start),
            ("test-word", &self.test_word),
            ("sense", &self.sense),
            ("frame-at", &self.frame_at),
            ("cart", &self.cart),
            ("tv", &self.tv),
        ];
        for (name, value) in flags {
            if let Some(value) = value {
                setup.set(name, value, &format!("--{name}"));
            }
        }
        if self.mus_dis {
            setup.set("multiply", "mus-dis", "--mus-dis");
        }
        Ok(setup)
    }
}

impl Input {
    pub(crate) fn setup(&self, machine: &Description) -> Result<Setup> {
        let mut setup = self.machine.setup(machine)?;
        if let Some(path) = &self.replay {
            setup.replay = Replay::load(path, machine)?;
        }
        Ok(setup)
    }

    /// Fails if writing to `output` would replace the replay.
    pub(crate) fn guard(&self, output: &Path) -> Result<()> {
        if self.is_from(output) {
            return Err(Error::at(
                output.display(),
                "the input comes from this file, so it will not be replaced",
            ));
        }
        Ok(())
    }

    pub(crate) fn is_from(&self, path: &Path) -> bool {
        self.replay.as_ref().is_some_and(|replay| files::is_same(replay, path))
    }

    /// The setup for a program, with a warning if the replay was made with another.
    pub(crate) fn setup_for(&self, program: &Program) -> Result<Setup> {
        let setup = self.setup(program.description())?;
        if let Some(path) = self.replay.as_ref().filter(|_| setup.replay.is_foreign_to(program)) {
            report::warning(&format!(
                "{} was recorded with another build, so it may play differently",
                path.display()
            ));
        }
        Ok(setup)
    }
}
