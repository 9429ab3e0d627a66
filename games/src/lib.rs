//! The games that come with beamrace. Each is an ordinary project, embedded as source and built when asked for.

use beamrace_lab::Bundle;
use include_dir::include_dir;

/// In the order of the shelf.
pub static GAMES: &[Bundle] = &[
    Bundle { name: "saucer-skeet", files: &include_dir!("$CARGO_MANIFEST_DIR/saucer-skeet") },
    Bundle { name: "bricks", files: &include_dir!("$CARGO_MANIFEST_DIR/bricks") },
    Bundle { name: "invasion", files: &include_dir!("$CARGO_MANIFEST_DIR/invasion") },
    Bundle { name: "starwake", files: &include_dir!("$CARGO_MANIFEST_DIR/starwake") },
    Bundle { name: "fuel-raid", files: &include_dir!("$CARGO_MANIFEST_DIR/fuel-raid") },
];
