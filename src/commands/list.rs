//! `beamrace list`

use beamrace_games::GAMES;
use beamrace_lab::{Project, Result};
use serde_json::json;

use crate::report::{Format, Verdict};
use crate::terminal::say;

pub(crate) fn execute(format: Format) -> Result<Verdict> {
    let mut games = Vec::new();
    for game in GAMES {
        let project = Project::bundled(game)?;
        let (blurb, machine) = (project.blurb(), project.system().description());
        match format {
            Format::Text => say!("{:14} {:7} {}: {}", game.name, machine.name, blurb.title, blurb.about),
            Format::Json => {
                games.push(json!({ "name": game.name, "machine": machine.name, "title": blurb.title, "about": blurb.about }));
            }
        }
    }
    if format == Format::Json {
        say!("{}", json!({ "games": games }));
    }
    Ok(Verdict::Well)
}
