//! The `beamrace` command: arguments in, reports out.

mod arguments;
mod commands;
mod interrupt;
mod progress;
mod report;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::{build, check, completions, dap, generate, hunt, list, new, play, profile, run, test};
use crate::report::{Format, Verdict};

/// Builds, plays and stress-tests games for machines that race the beam.
///
/// With no command, opens the shelf of games.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 all well; 1 a test failed, a rule was broken or --reach was not reached; 2 bad usage or input."
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print the report as one JSON object
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Name the bundled games
    #[command(after_help = "Example: beamrace list --json")]
    List,
    /// Play in a window; a project is rebuilt and restarted when a file is saved
    Play(play::Arguments),
    /// Start a project from a machine's template or a bundled game's source
    New(new::Arguments),
    /// Write the image, a listing with each instruction's time, and the symbols
    Build(build::Arguments),
    /// Run with no window, to print values or make pictures and sound
    Run(run::Arguments),
    /// Run a project's tests/*.rhai
    Test(test::Arguments),
    /// Run under the hardware rules
    Check(check::Arguments),
    /// Show where each frame's time goes
    Profile(profile::Arguments),
    /// Search for input that breaks a rule
    Hunt(hunt::Arguments),
    /// Turn art or data into source; a manifest does this as part of a build
    Gen(generate::Arguments),
    /// Serve an editor's debugger, by the Debug Adapter Protocol on standard input and output
    Dap(dap::Arguments),
    /// Print a script that completes commands and flags in a shell
    Completions(completions::Arguments),
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let format = if cli.json { Format::Json } else { Format::Text };
    let result = match cli.command {
        None => play::shelf(),
        Some(Command::List) => list::execute(format),
        Some(Command::Play(arguments)) => play::execute(&arguments),
        Some(Command::New(arguments)) => new::execute(&arguments, format),
        Some(Command::Build(arguments)) => build::execute(&arguments, format),
        Some(Command::Run(arguments)) => run::execute(arguments, format),
        Some(Command::Test(arguments)) => test::execute(&arguments, format),
        Some(Command::Check(arguments)) => check::execute(&arguments, format),
        Some(Command::Profile(arguments)) => profile::execute(&arguments, format),
        Some(Command::Hunt(arguments)) => hunt::execute(&arguments, format),
        Some(Command::Gen(arguments)) => generate::execute(&arguments, format),
        Some(Command::Dap(_)) => Ok(dap::execute()),
        Some(Command::Completions(arguments)) => Ok(completions::execute(&arguments, Cli::command())),
    };
    match result {
        Ok(Verdict::Well) => ExitCode::SUCCESS,
        Ok(Verdict::Failed) => ExitCode::from(1),
        Err(error) => {
            report::error(&error, format);
            ExitCode::from(2)
        }
    }
}
