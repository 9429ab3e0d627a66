//! The chart of frame time over the run, as SVG.

use std::fmt::Write;

use super::{FrameTime, Profile};

/// A longer run has several frames to a column, and the worst of them is drawn.
const COLUMNS: usize = 900;
const HEIGHT: f64 = 160.0;
const SLACK_HEIGHT: f64 = 70.0;
/// Start-up may take many times as long as any other frame. The scale goes no higher than this times the median.
const HEADROOM: u64 = 2;

pub(super) fn write(profile: &Profile) -> String {
    let per_column = profile.frames.len().div_ceil(COLUMNS).max(1);
    let tightness = |(_, frame): &(usize, &FrameTime)| (frame.slack.map(|it| -it.cycles), frame.times.busy());
    let numbered: Vec<_> = (1..).zip(&profile.frames).collect();
    let columns: Vec<_> =
        numbered.chunks(per_column).filter_map(|it| it.iter().copied().max_by_key(tightness)).collect();
    let mut lengths: Vec<_> = columns.iter().map(|(_, frame)| frame.times.all()).collect();
    lengths.sort_unstable();
    let Some(&longest) = lengths.last() else { return String::new() };
    let top = longest.min(HEADROOM * lengths[lengths.len() / 2]).max(1);
    let slacks = || columns.iter().filter_map(|(_, frame)| frame.slack).map(|slack| slack.cycles);
    let most_slack = slacks().max().unwrap_or(0).max(1);

    let (mut bars, mut slack_bars) = (String::new(), String::new());
    for (x, (number, FrameTime { times, slack })) in columns.iter().enumerate() {
        let left = slack.map_or("no wait".into(), |slack| format!("slack {}", slack.cycles));
        let title =
            format!("<title>Frame {number}: {} busy of {} cycles, {left}</title>", times.busy(), times.all());
        let _ = write!(bars, "<g>{title}");
        let mut floor = HEIGHT;
        let parts = [
            ("work", times.work),
            ("interrupts", times.interrupts),
            ("dma", times.dma),
            ("waiting", times.waiting),
        ];
        for (kind, cycles) in parts.into_iter().filter(|(_, cycles)| *cycles > 0) {
            let height = cycles as f64 / top as f64 * HEIGHT;
            floor -= height;
            let _ = write!(
                bars,
                r#"<rect class="{kind}" x="{x}" y="{floor:.1}" width="1" height="{height:.1}"/>"#
            );
        }
        bars += "</g>";
        if let Some(slack) = slack {
            let (kind, height) = match slack.cycles {
                ..=0 => ("late", SLACK_HEIGHT),
                cycles => ("slack", (cycles as f64 / most_slack as f64 * SLACK_HEIGHT).max(1.0)),
            };
            let y = SLACK_HEIGHT - height;
            let _ = write!(
                slack_bars,
                r#"<rect class="{kind}" x="{x}" y="{y:.1}" width="1" height="{height:.1}">{title}</rect>"#
            );
        }
    }
    let worst = (profile.worst_frame().unwrap_or(1) - 1) as usize / per_column;
    let svg = |height: f64, body: &str| {
        format!(
            r#"<svg class="chart" style="height:{height}px" viewBox="0 0 {} {height}" preserveAspectRatio="none">{body}<path class="mark" d="M{worst}.5 0V{height}"/></svg>"#,
            columns.len()
        )
    };
    let slack_chart = match slacks().min() {
        Some(least) => format!(
            "<p class=\"scale\">Slack, from {least} to {most_slack} cycles</p>{}",
            svg(SLACK_HEIGHT, &slack_bars)
        ),
        None => String::new(),
    };
    let grouping = if per_column > 1 {
        format!("Each column is the worst of {per_column} frames. ")
    } else {
        String::new()
    };
    format!(
        "<p class=\"scale\">Cycles, from 0 to {top}</p>{}{slack_chart}<p class=\"axis\"><span>Frame 1</span>\
         <span>{grouping}The dashed line marks the worst frame.</span><span>{}</span></p>",
        svg(HEIGHT, &bars),
        profile.frames.len()
    )
}
