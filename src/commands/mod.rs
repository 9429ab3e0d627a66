//! One file for each subcommand.

pub(crate) mod build;
pub(crate) mod check;
pub(crate) mod completions;
pub(crate) mod dap;
pub(crate) mod generate;
mod headless;
pub(crate) mod hunt;
pub(crate) mod list;
pub(crate) mod new;
pub(crate) mod play;
pub(crate) mod profile;
pub(crate) mod run;
pub(crate) mod test;
