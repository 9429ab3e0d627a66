//! Building the program that an editor names, and setting it going.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use beamrace_lab::debugger::{Debugger, Direction, Stride};
use beamrace_lab::{Error, Result};
use clap::Parser;

use super::adapter::Adapter;
use super::wire::Fields;
use crate::arguments::{Building, Input};

/// What `play` takes.
#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct Flags {
    #[command(flatten)]
    building: Building,
    #[command(flatten)]
    input: Input,
}

#[derive(Clone)]
pub(super) struct Launch {
    target: PathBuf,
    flags: Arc<Flags>,
    folder: PathBuf,
    stops_on_entry: bool,
    pub(super) is_unarmed: bool,
}

impl Launch {
    pub(super) fn read(arguments: &Fields) -> Result<Self> {
        let mut flags =
            Flags::try_parse_from(arguments.or_default::<Vec<String>>("args")?).map_err(|cause| {
                Error::at(
                    "`args`",
                    cause.to_string().lines().next().unwrap_or_default().trim_start_matches("error: "),
                )
            })?;
        flags.input.replay = arguments.get("input")?.or(flags.input.replay);
        Ok(Self {
            target: arguments.get("target")?.or(arguments.get("program")?).unwrap_or(".".into()),
            flags: flags.into(),
            folder: arguments.or_default("cwd")?,
            stops_on_entry: arguments.or_default("stopOnEntry")?,
            is_unarmed: arguments.or_default("noDebug")?,
        })
    }
}

fn enter(folder: &Path) -> Result<()> {
    std::env::set_current_dir(folder).map_err(|cause| Error::at(folder.display(), cause))
}

impl Adapter {
    /// If it fails, the program that was being debugged stays as it is.
    pub(super) fn launch(&mut self, launch: Launch, keeps_inputs: bool) -> Result<()> {
        let before = std::env::current_dir().map_err(|cause| Error::at("the current folder", cause))?;
        let home = self.home.get_or_insert_with(|| before.clone());
        enter(&home.join(&launch.folder))?;
        self.build(launch, keeps_inputs).or_else(|error| enter(&before).and(Err(error)))
    }

    fn build(&mut self, launch: Launch, keeps_inputs: bool) -> Result<()> {
        let Flags { building, input } = &*launch.flags;
        let program = building.open(&launch.target)?.build(&building.options())?;
        let setup = input.setup(program.description())?;
        if program.warnings().iter().next().is_some() {
            self.outbox.print(program.warnings());
        }
        if setup.replay.is_foreign_to(&program) {
            self.outbox.print("The replay was recorded with another build, so it may play differently");
        }
        let debugger = match self.debugger.as_ref().filter(|_| keeps_inputs) {
            Some(old) => old.rebuilt(program, setup, true)?,
            None => Debugger::new(program, setup)?,
        };
        debugger.trouble().into_iter().for_each(|trouble| self.outbox.print(trouble));
        (self.debugger, self.launch) = (Some(debugger), Some(launch));
        self.plant_breakpoints();
        if !keeps_inputs {
            self.start();
        }
        Ok(())
    }

    /// Does nothing until the editor has both launched and configured.
    pub(super) fn start(&mut self) {
        let ready = self.debugger.as_mut().zip(self.launch.as_ref()).filter(|_| self.is_configured);
        let Some((debugger, launch)) = ready else { return };
        if launch.is_unarmed {
            debugger.go(Stride::Continue, Direction::Forward);
        } else if launch.stops_on_entry {
            let halt = debugger.interrupt();
            self.tell_of(halt, Some("entry"));
        } else if !debugger.go_to_bad_frame() {
            debugger.go(Stride::Continue, Direction::Forward);
        }
    }
}
