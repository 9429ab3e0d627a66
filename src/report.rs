//! How results and errors are put to people and to programs.

use beamrace_lab::{Coverage, Error, Finding, Messages, Program, Severity};
use clap::builder::styling::{AnsiColor, Style};
use serde_json::{Value, json};

use crate::terminal::{remark, say};

pub(crate) const BAD: Style = AnsiColor::BrightRed.on_default().bold();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Text,
    Json,
}

pub(crate) enum Verdict {
    Well,
    Failed,
}

impl Verdict {
    pub(crate) fn of(all_well: bool) -> Self {
        if all_well { Self::Well } else { Self::Failed }
    }
}

/// "1 frame", "2 frames".
pub(crate) fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub(crate) fn warning(message: &str) {
    remark!("{DOUBTFUL}warning{DOUBTFUL:#}: {message}\n");
}

pub(crate) fn messages(messages: &Messages) {
    remark!("{}", messages.render(true));
}

pub(crate) fn error(error: &Error, format: Format) {
    let object = if let Error::Assembly(found) = error {
        messages(found);
        json!({
            "error": format!("the program has {}, and was not built", count(found.count(Severity::Error), "error")),
            "diagnostics": messages_json(found),
        })
    } else {
        json!({ "error": error.to_string() })
    };
    remark!("{BAD}error{BAD:#}: {}\n", object["error"].as_str().unwrap_or_default());
    if format == Format::Json {
        say!("{object}");
    }
}

pub(crate) fn messages_json(messages: &Messages) -> Value {
    let objects = messages.iter().map(|(diagnostic, place)| {
        json!({
            "severity": if diagnostic.severity == Severity::Error { "error" } else { "warning" },
            "code": diagnostic.code,
            "file": place.file,
            "line": place.line,
            "message": diagnostic.message,
            "help": diagnostic.help,
        })
    });
    objects.collect()
}

pub(crate) fn findings_json(findings: &[Finding]) -> Value {
    findings.iter().map(finding_json).collect()
}

pub(crate) fn finding_json(finding: &Finding) -> Value {
    json!({
        "rule": finding.rule.name,
        "frame": finding.frame,
        "address": finding.address,
        "offset": finding.image_offset,
        "file": finding.place.as_ref().map(|place| &place.file),
        "line": finding.place.as_ref().map(|place| place.line),
        "message": finding.message,
        "count": finding.count,
        "beam": finding.beam.map(|(x, y)| json!({ "x": x, "y": y })),
        "why": finding.rule.why,
    })
}

pub(crate) fn coverage_json(coverage: &Coverage, instructions: usize) -> Value {
    let unreached = coverage.unreached().flat_map(|(file, stretches)| {
        stretches.into_iter().map(move |it| json!({ "file": file, "first": it.start(), "last": it.end() }))
    });
    json!({
        "instructions": instructions,
        "lines": coverage.lines(),
        "lines_reached": coverage.lines_reached(),
        "unreached": unreached.collect::<Value>(),
    })
}

/// Several lines, with terminal colours and no newline at the end.
pub(crate) fn finding_text(finding: &Finding, program: &Program) -> String {
    let mut lines = vec![format!("{BAD}{}{BAD:#}: {}", finding.rule.name, finding.message)];
    let place = finding.place.as_ref().map(|place| format!("{place}, ")).unwrap_or_default();
    lines.push(format!("  --> {place}address {}", program.describe_address(finding.location())));
    lines
        .extend(program.source_line(finding.location()).map(|line| format!("   | {:.200}", line.trim_end())));
    let beam = finding.beam.map(|(x, y)| format!(", with the beam at ({x}, {y})")).unwrap_or_default();
    lines.push(format!("   = {}, first in frame {}{beam}", count(finding.count, "time"), finding.frame));
    lines.push(format!("   = why it matters: {}", finding.rule.why));
    lines.join("\n")
}
