//! `beamrace play`, and `beamrace` alone

use std::path::PathBuf;

use beamrace_games::GAMES;
use beamrace_lab::{Error, Result, Session};
use beamrace_player::Target;

use crate::arguments::{Building, Input, TARGET_HELP};
use crate::report::{self, Verdict};
use crate::terminal::quoted;

#[derive(clap::Args)]
#[command(after_help = "Example: beamrace play saucer-skeet --sense 1")]
pub(crate) struct Arguments {
    #[arg(help = TARGET_HELP, default_value = ".")]
    target: PathBuf,
    /// Start in the debugger: at the bad frame of a replay from `hunt`, or else at power-on
    #[arg(long)]
    debug: bool,
    #[command(flatten)]
    building: Building,
    #[command(flatten)]
    input: Input,
}

pub(crate) fn shelf() -> Result<Verdict> {
    window(None, GAMES[0].name)
}

pub(crate) fn execute(arguments: &Arguments) -> Result<Verdict> {
    let project = arguments.building.open(&arguments.target)?;
    let setup = match arguments.building.build(&project) {
        Ok(program) => {
            let setup = arguments.input.setup_for(&program)?;
            Session::power_on(program, &setup)?;
            setup
        }
        // The window shows these too, and builds again when a file is saved.
        Err(Error::Assembly(messages)) => {
            report::messages(&messages);
            arguments.input.setup(project.system().description())?
        }
        Err(error) => return Err(error),
    };
    let mut target = Target::new(&arguments.target);
    (target.system, target.build, target.setup) =
        (arguments.building.machine, arguments.building.options(), setup);
    target.debug = arguments.debug;
    window(Some(target), &quoted(&arguments.target.to_string_lossy()))
}

/// `shown` names the target in advice for a machine with no display.
fn window(target: Option<Target>, shown: &str) -> Result<Verdict> {
    beamrace_player::open(GAMES, target, report::warning).map(|()| Verdict::Well).map_err(|cause| {
        let command = format!("beamrace run {shown} --frames 600 --screenshot picture.png");
        Error::new(format!("{cause}\nThis makes a picture with no display:\n  {command}"))
    })
}
