//! `beamrace completions`

use clap_complete::Shell;

use crate::report::Verdict;
use crate::terminal::say;

#[derive(clap::Args)]
#[command(
    after_help = "Example: beamrace completions bash > ~/.local/share/bash-completion/completions/beamrace"
)]
pub(crate) struct Arguments {
    shell: Shell,
}

pub(crate) fn execute(arguments: &Arguments, mut command: clap::Command) -> Verdict {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, "beamrace", &mut script);
    say!("{}", String::from_utf8_lossy(&script).trim_end());
    Verdict::Well
}
