//! Ctrl-C, for commands that have files to tidy or results to give before they end.

use std::sync::atomic::{AtomicBool, Ordering};

/// What a shell reports for Ctrl-C.
pub(crate) const STATUS: i32 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on, Ctrl-C only sets the flag that this gives.
pub(crate) fn listen() -> &'static AtomicBool {
    // Without a handler the command still stops, and only leaves its unfinished work behind.
    let _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed));
    &INTERRUPTED
}
