//! `beamrace profile`

use std::path::PathBuf;

use beamrace_lab::{Error, FrameTime, Place, Profile, Profiler, Program, Result, Times, files};
use beamrace_machine::Location;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::arguments::{Building, Input, TARGET_HELP};
use crate::progress::Progress;
use crate::report::{self, Format, Verdict, count};
use crate::terminal::say;

/// Ten seconds, at sixty frames a second.
const DEFAULT_FRAMES: u64 = 600;
/// The figures of every frame are kept, so there must be a limit. This is three days of play.
const MOST_FRAMES: u64 = 1 << 24;

#[derive(clap::Args)]
#[command(after_help = "Example: beamrace profile bricks --hold fire --html bricks.html")]
pub(crate) struct Arguments {
    #[arg(help = TARGET_HELP, default_value = ".")]
    target: PathBuf,
    /// How many frames to run [default: the length of the replay, or else 600]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_FRAMES))]
    frames: Option<u64>,
    /// Write a page with charts, the worst frame's picture and the source
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write how often each source line ran, as an LCOV tracefile
    #[arg(long, value_name = "FILE")]
    lcov: Option<PathBuf>,
    /// How many routines and lines to list
    #[arg(long, value_name = "N", default_value_t = 15)]
    top: usize,
    #[command(flatten)]
    building: Building,
    #[command(flatten)]
    input: Input,
}

pub(crate) fn execute(arguments: &Arguments, format: Format) -> Result<Verdict> {
    let project = arguments.building.open(&arguments.target)?;
    let program = arguments.building.build(&project)?;
    let setup = arguments.input.setup_for(&program)?;
    for path in arguments.html.iter().chain(&arguments.lcov) {
        project.guard_inputs(path)?;
        arguments.input.guard(path)?;
        files::check_writable(path)?;
    }
    let recorded = Some(setup.replay.length().min(MOST_FRAMES)).filter(|&length| length > 0);
    let frames = arguments.frames.or(recorded).unwrap_or(DEFAULT_FRAMES);
    let (mut profiler, mut progress) = (Profiler::new(&program, setup)?, Progress::new(frames, "frames"));
    for frame in 0..frames {
        profiler.run_frame();
        progress.set(frame);
    }
    drop(progress);
    let profile = profiler.finish();
    if let Some(path) = &arguments.html {
        files::write(path, profile.to_html())?;
    }
    if let Some(path) = &arguments.lcov {
        if profile.coverage.lines() == 0 {
            report::warning(
                "no source lines are known, so the coverage is empty; give `--symbols` a listing",
            );
        }
        files::write(path, profile.coverage.to_lcov())?;
    }
    match format {
        Format::Json => {
            let report = Report { summary: to_json(&profile, &program), each_frame: &profile.frames };
            say!("{}", serde_json::to_string(&report).map_err(Error::new)?);
        }
        Format::Text => print(&profile, &program, arguments.top),
    }
    Ok(Verdict::Well)
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    summary: Value,
    /// A tree of them all would take thirty times the room of their text.
    #[serde(serialize_with = "one_by_one")]
    each_frame: &'a [FrameTime],
}

fn one_by_one<S: Serializer>(frames: &[FrameTime], serializer: S) -> Result<S::Ok, S::Error> {
    let each = frames
        .iter()
        .map(|it| json!({ "cycles": times_json(it.times), "slack": it.slack.map(|it| it.cycles) }));
    serializer.collect_seq(each)
}

fn times_json(times: Times) -> Value {
    json!({ "work": times.work, "interrupts": times.interrupts, "dma": times.dma, "waiting": times.waiting })
}

fn to_json(profile: &Profile, program: &Program) -> Value {
    let frames = profile.frames.len();
    let at = |mut object: Value, place: Option<&Place>| {
        (object["file"], object["line"]) = (json!(place.map(|it| &it.file)), json!(place.map(|it| it.line)));
        object
    };
    let routines = profile.routines.iter().map(|it| {
        let figures = |times: Times, worst: u64| {
            json!({ "mean": times.busy() as f64 / frames as f64, "worst": worst, "cycles": times_json(times) })
        };
        let (own, total) = (figures(it.own, it.worst_own), figures(it.total, it.worst_total));
        let object = json!({ "name": it.name, "calls": it.calls, "own": own, "total": total, "worst_frame": it.worst_frame });
        at(object, it.place.as_ref())
    });
    let lines = profile.lines.iter().map(|it| {
        let Location { address, image_offset } = Location::unpack(it.location);
        let object = json!({ "address": address, "offset": image_offset, "runs": it.runs, "cycles": times_json(it.times) });
        at(object, it.place.as_ref())
    });
    let worst = profile.worst_frame().map(|frame| {
        let slack = profile.frames[frame as usize - 1].slack;
        json!({ "frame": frame, "slack": slack.map(|it| it.cycles), "limit": slack.map(|it| it.limit.describe(program)) })
    });
    json!({
        "frames": frames,
        "cycles": times_json(profile.times),
        "worst": worst,
        "routines": routines.collect::<Value>(),
        "lines": lines.collect::<Value>(),
        "coverage": report::coverage_json(&profile.coverage, profile.instructions),
        "findings": report::findings_json(&profile.findings),
    })
}

fn print(profile: &Profile, program: &Program, top: usize) {
    let mean = |sum: u64| sum as f64 / profile.frames.len() as f64;
    let Times { work, interrupts, dma, waiting, .. } = profile.times;
    say!("{} of {:.0} cycles, on average:", count(profile.frames.len(), "frame"), mean(profile.times.all()));
    for (kind, cycles) in [("work", work), ("interrupts", interrupts), ("DMA", dma), ("waiting", waiting)] {
        say!(
            "  {kind:<10} {:>7.0} {:>5.1}%",
            mean(cycles),
            100.0 * cycles as f64 / profile.times.all().max(1) as f64
        );
    }
    print_slack(profile, program);

    let routines = &profile.routines[..top.min(profile.routines.len())];
    let width = routines.iter().map(|it| it.name.chars().count()).fold("Routine".len(), usize::max);
    say!("\n{:width$}   calls      own   worst    total   worst  in frame  waiting     DMA", "Routine");
    for it in routines {
        let [calls, own, total, waiting, dma] =
            [it.calls, it.own.busy(), it.total.busy(), it.own.waiting, it.own.dma].map(mean);
        let (name, worst_own, worst_total, frame) = (&it.name, it.worst_own, it.worst_total, it.worst_frame);
        say!(
            "{name:width$} {calls:>7.2} {own:>8.1} {worst_own:>7} {total:>8.1} {worst_total:>7} {frame:>9} {waiting:>8.0} {dma:>7.0}"
        );
    }

    let name = |it: &beamrace_lab::LineTime| {
        it.place.as_ref().map_or(program.describe_address(it.location), Place::to_string)
    };
    let lines: Vec<_> = profile.lines.iter().take(top).map(|it| (name(it), it)).collect();
    let width = lines.iter().map(|(name, _)| name.chars().count()).fold("Line".len(), usize::max);
    say!("\n{:width$}    runs   cycles", "Line");
    for (name, it) in lines {
        let text = program
            .source_line(it.location)
            .unwrap_or_default()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        say!(
            "{}",
            format!("{name:width$} {:>7.1} {:>8.1}  {text:.50}", mean(it.runs), mean(it.times.busy()))
                .trim_end()
        );
    }
    say!(
        "\nFigures are means for a frame, unless they are the worst. Own and total leave out waiting and DMA."
    );
    if profile.coverage.lines() > 0 {
        say!(
            "{} of {} of code ran.",
            profile.coverage.lines_reached(),
            count(profile.coverage.lines(), "line")
        );
    }
    if let Some(first) = profile.findings.first() {
        let all = count(profile.findings.len(), "finding");
        say!("`check` has {all} for this run, first `{}` in frame {}.", first.rule.name, first.frame);
    }
}

fn print_slack(profile: &Profile, program: &Program) {
    let mut slacks: Vec<_> = profile.frames.iter().filter_map(|frame| Some(frame.slack?.cycles)).collect();
    slacks.sort_unstable();
    if let Some(most) = slacks.last() {
        let (median, without) = (slacks[slacks.len() / 2], profile.frames.len() - slacks.len());
        let rest = if without > 0 {
            format!("; {} waited for no limit", count(without, "frame"))
        } else {
            String::new()
        };
        say!("\nSlack has a median of {median} cycles and is {most} at the most{rest}.");
    }
    if let Some(number) = profile.worst_frame() {
        let frame = profile.frames[number as usize - 1];
        let slack =
            frame.slack.map(|it| format!(" and {} left before {}", it.cycles, it.limit.describe(program)));
        say!(
            "The worst frame is {number}, with {} cycles busy{}.",
            frame.times.busy(),
            slack.unwrap_or_default()
        );
    }
}
