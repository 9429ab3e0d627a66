//! Progress on standard error: a bar on a terminal, and a line now and then in a log.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::terminal::remark;

/// Work that ends sooner than this shows nothing.
const QUIET: Duration = Duration::from_millis(300);
const LOG_INTERVAL: Duration = Duration::from_secs(2);

pub(crate) struct Progress {
    total: u64,
    unit: &'static str,
    began: Instant,
    next_line: Duration,
    bar: ProgressBar,
}

impl Progress {
    pub(crate) fn new(total: u64, unit: &'static str) -> Self {
        let style = ProgressStyle::with_template("{bar:30} {human_pos}/{human_len} {prefix}, {eta} left");
        let bar = ProgressBar::new(total).with_style(style.expect("the template is valid")).with_prefix(unit);
        let bar = bar.with_finish(ProgressFinish::AndClear);
        Self { total, unit, began: Instant::now(), next_line: LOG_INTERVAL, bar }
    }

    pub(crate) fn set(&mut self, done: u64) {
        let (total, unit) = (self.total, self.unit);
        self.set_status(done, || format!("{done} of {total} {unit}"));
    }

    /// With a line of the caller's own in place of the count.
    pub(crate) fn with_status(total: u64) -> Self {
        let progress = Self::new(total, "");
        progress
            .bar
            .set_style(ProgressStyle::with_template("{bar:12} {wide_msg}").expect("the template is valid"));
        progress
    }

    pub(crate) fn set_status(&mut self, done: u64, status: impl FnOnce() -> String) {
        let elapsed = self.began.elapsed();
        if self.bar.is_hidden() && elapsed >= self.next_line {
            self.next_line = elapsed + LOG_INTERVAL.max(elapsed / 4);
            remark!("{}\n", status());
        } else if !self.bar.is_hidden() && elapsed >= QUIET {
            self.bar.set_position(done);
            self.bar.set_message(status());
        }
    }

    /// Takes the bar away while `print` writes.
    pub(crate) fn suspend(&self, print: impl FnOnce()) {
        if self.began.elapsed() >= QUIET { self.bar.suspend(print) } else { print() }
    }
}
