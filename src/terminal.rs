//! Writing to standard output and standard error. Unlike `println!`, a full disk is no panic.

use std::fmt::Arguments;
use std::io::{ErrorKind, Write};

/// A line of the report. If it cannot be written, the command ends as it does on bad input.
macro_rules! say {
    ($($part:tt)*) => { $crate::terminal::report_line(format_args!($($part)*)) };
}

/// Progress, a warning or an error, with no newline added.
macro_rules! remark {
    ($($part:tt)*) => { $crate::terminal::aside(format_args!($($part)*)) };
}
pub(crate) use {remark, say};

pub(crate) fn report_line(line: Arguments) {
    // A reader such as `head` may go away, and the exit status should still be the verdict.
    if let Err(cause) = writeln!(anstream::stdout(), "{line}")
        && cause.kind() != ErrorKind::BrokenPipe
    {
        remark!("error: standard output: {cause}\n");
        std::process::exit(2);
    }
}

pub(crate) fn aside(text: Arguments) {
    // There is nowhere left to complain to.
    let _ = anstream::stderr().write_fmt(text);
}

/// A path as it must be typed in a shell.
pub(crate) fn quoted(path: &str) -> String {
    shlex::try_quote(path).map_or(path.into(), Into::into)
}
