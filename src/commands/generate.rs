//! `beamrace gen`

use std::path::PathBuf;

use beamrace_lab::{Generator, Result, generate_file, generator_named};
use serde_json::json;

use crate::report::{Format, Verdict};
use crate::terminal::say;

#[derive(clap::Args)]
#[command(after_help = "Example: beamrace gen bricks walls.txt -o walls.inc")]
pub(crate) struct Arguments {
    /// `outline` turns SVG paths or dots drawn as text into code that plots them on the PDP-1;
    /// `bricks` turns walls drawn as text into row code and bitmaps; `starfield` writes a kernel of stars;
    /// `sprites` and `tiles` take a PNG or text art, and `music` a score, for the ColecoVision;
    /// `waves` turns a list of stages into tables for enemy generators, and draws a map of each
    #[arg(value_parser = generator_named)]
    kind: &'static Generator,
    file: PathBuf,
    /// Where the source goes [default: FILE with the extension .inc]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(crate) fn execute(arguments: &Arguments, format: Format) -> Result<Verdict> {
    let Arguments { kind, file, output } = arguments;
    let output = output.clone().unwrap_or_else(|| file.with_extension(kind.extension));
    let (generated, extras) = generate_file(kind, file, &output)?;
    let extras: Vec<_> = extras.iter().map(|path| path.to_string_lossy()).collect();
    match format {
        Format::Text => {
            say!("Wrote {}: {}", output.display(), generated.summary);
            for extra in &extras {
                say!("Wrote {extra}");
            }
        }
        Format::Json => {
            let mut report = json!({ "output": output.to_string_lossy(), "summary": generated.summary });
            if !extras.is_empty() {
                report["files"] = json!(extras);
            }
            say!("{report}");
        }
    }
    Ok(Verdict::Well)
}
