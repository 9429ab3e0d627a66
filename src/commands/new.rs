//! `beamrace new`

use std::path::PathBuf;

use beamrace_games::GAMES;
use beamrace_lab::{Result, scaffold};
use serde_json::json;

use crate::report::{Format, Verdict};
use crate::terminal::{quoted, say};

#[derive(clap::Args)]
#[command(after_help = "Example: beamrace new pdp1 my-game")]
pub(crate) struct Arguments {
    /// A machine, for a small working template, or a bundled game, for its source
    #[arg(value_name = "MACHINE|GAME")]
    kind: String,
    /// A new or empty folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub(crate) fn execute(arguments: &Arguments, format: Format) -> Result<Verdict> {
    scaffold(&arguments.kind, &arguments.folder, GAMES)?;
    let folder = arguments.folder.to_string_lossy();
    match format {
        Format::Text => {
            say!("Made {folder}. Next:\n  beamrace play {0}\n  beamrace test {0}", quoted(&folder));
        }
        Format::Json => say!("{}", json!({ "project": folder })),
    }
    Ok(Verdict::Well)
}
