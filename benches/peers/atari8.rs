//! The Atari 8-bit beside atari800.

use std::path::Path;

use beamrace_lab::System;

use crate::frames::{self, library, python};

const FRAMES: u64 = 10_000;

pub(crate) fn compare(image: &Path) {
    let (plain, exact) = (library("BEAMRACE_ATARI800"), library("BEAMRACE_ATARI800_EXACT"));
    let peers: [frames::Runner; 3] = [
        ("atari800, exact", FRAMES, &|frames| python("atari800.py", &[&exact, image], frames)),
        ("atari800, exact, no sound", FRAMES, &|frames| {
            python("atari800.py", &["--no-sound".as_ref(), &exact, image], frames)
        }),
        ("atari800", FRAMES, &|frames| python("atari800.py", &[&plain, image], frames)),
    ];
    frames::compare(System::Atari8, image, FRAMES, &peers);
}
