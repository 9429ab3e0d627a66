//! `beamrace build`

use std::path::PathBuf;

use beamrace_lab::{Result, Rules, Runner, Setup};
use serde_json::json;

use crate::arguments::{Building, TARGET_HELP};
use crate::report::{self, Format, Verdict};
use crate::terminal::say;

#[derive(clap::Args)]
#[command(after_help = "Example: beamrace build saucer-skeet -o skeet.rim")]
pub(crate) struct Arguments {
    #[arg(help = TARGET_HELP, default_value = ".")]
    target: PathBuf,
    /// Where the image goes; its extension picks the format [default: build/NAME.rim, .a26, .xex or .col]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    building: Building,
}

pub(crate) fn execute(arguments: &Arguments, format: Format) -> Result<Verdict> {
    let project = arguments.building.open(&arguments.target)?;
    let program = arguments.building.build(&project)?;
    // A mistake in the manifest's settings or checks shows only on a machine. A lone source may be just a part.
    match Runner::new(&program, Setup::default(), Rules::On) {
        Err(cause) if !project.has_own_folder() && program.words().is_some() => {
            report::warning(&format!("this will not run by itself: {cause}"));
        }
        outcome => drop(outcome?),
    }
    let output = arguments
        .output
        .clone()
        .unwrap_or_else(|| project.image_path().with_extension(program.usual_extension()));
    if program.words().is_some() {
        for path in [output.clone(), output.with_extension("lst")] {
            project.guard_inputs(&path)?;
        }
    }
    let paths = program.write(&output)?;
    if arguments.output.is_none() || project.has_own_folder() {
        program.write_includes(&project.build_folder())?;
    }
    let unit = if program.description().word_bits == 8 { "byte" } else { "word" };
    let [image, listing, symbols] = paths.map(|path| path.display().to_string());
    let words = program.words().unwrap_or_default();
    match format {
        Format::Text => {
            say!("Wrote {image} ({} assembled), {listing} and {symbols}", report::count(words, unit));
            let width = program.areas().iter().map(|area| area.name.len()).max().unwrap_or_default();
            for area in program.areas() {
                let (name, used, size) = (&area.name, area.used, area.size);
                let (share, free) =
                    (100 * u64::from(used) / u64::from(size.max(1)), size.saturating_sub(used));
                say!("  {name:width$} {used:6} of {size:5} bytes ({share:3}%), {free:5} free");
            }
        }
        Format::Json => {
            let diagnostics = report::messages_json(program.warnings());
            let mut object = json!({ "image": image, "listing": listing, "symbols": symbols, "words": words, "diagnostics": diagnostics });
            if !program.areas().is_empty() {
                let areas = program.areas().iter();
                object["areas"] =
                    areas.map(|it| json!({ "name": it.name, "used": it.used, "size": it.size })).collect();
            }
            say!("{object}");
        }
    }
    // Freeing a large program line by line would take a tenth of the time, and the process is about to end.
    std::mem::forget(program);
    Ok(Verdict::Well)
}
