//! What Bricks' own scripts cannot show: its finders beside the model, long games, and the specimen that slips.
//! `-- --nocapture` prints the figures that the game's page gives.

mod finders;
mod long_games;
mod player;
mod specimen;

use std::sync::Arc;

use beamrace_games::GAMES;
use beamrace_kit::bricks::{self, Wall};
use beamrace_lab::{BuildOptions, Program, Project, Session};

fn build(defines: &[&str]) -> Arc<Program> {
    let mut options = BuildOptions::default();
    options.defines = defines.iter().map(ToString::to_string).collect();
    Project::bundled(GAMES.iter().find(|game| game.name == "bricks").unwrap())
        .unwrap()
        .build(&options)
        .unwrap()
}

fn walls() -> Vec<Wall> {
    bricks::parse(include_str!("../../bricks/walls.txt")).unwrap()
}

/// The game's memory, by name.
trait Variables {
    fn constant(&self, name: &str) -> u32;

    fn element(&self, name: &str, index: u32) -> u32;

    fn get(&self, name: &str) -> u32 {
        self.element(name, 0)
    }

    fn is_in(&self, phase: &str) -> bool {
        self.get("phase") == self.constant(phase)
    }

    /// The pixel and the line of each ball in play.
    fn balls(&self) -> Vec<(u32, u32)> {
        (0..self.get("ballCount"))
            .map(|ball| (self.element("ballX", ball), self.element("ballY", ball)))
            .collect()
    }
}

impl Variables for Session {
    fn constant(&self, name: &str) -> u32 {
        self.program().address_of(name).unwrap()
    }

    fn element(&self, name: &str, index: u32) -> u32 {
        self.peek(self.constant(name) + index).unwrap()
    }
}
