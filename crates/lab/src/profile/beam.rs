//! The worst frame as SVG: the beam's path, coloured by the routine that was running.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::ControlFlow;

use base64::Engine;
use beamrace_machine::{Nanos, Observer, Output, Raster, Scan, Stop, Unwatched};
use beamrace_screen::Image;
use quick_xml::escape::escape;

use super::Worst;
use super::meter::Step;

/// For the routines that take the most of the frame. The rest are grey.
const COLOURS: [&str; 14] = [
    "#4e9af1", "#f28e2b", "#59c45a", "#e8505b", "#b07aff", "#edc948", "#2ec4b6", "#ff8fc7", "#a9714b",
    "#b5e853", "#5560e0", "#c43d9b", "#9be3f5", "#f5d9b0",
];
const GREY: &str = "#8a8f98";
/// A frame that has hung may run to thousands of lines.
const MOST_LINES: u64 = 640;

/// The picture and its legend.
pub(super) fn write(worst: &Worst) -> String {
    let cycle = worst.before.cycle();
    let mut busy = BTreeMap::<u32, u64>::new();
    for (step, routine) in &worst.steps {
        *busy.entry(*routine).or_default() += super::Times::of(step, false, cycle).busy();
    }
    let mut ranking: Vec<_> = busy.into_iter().collect();
    ranking.sort_by_key(|&(_, cycles)| std::cmp::Reverse(cycles));
    let colours: BTreeMap<_, _> = ranking.iter().map(|(routine, _)| *routine).zip(COLOURS).collect();
    let paint = |routine: u32| {
        let name = escape(&worst.names[routine as usize]);
        (colours.get(&routine).copied().unwrap_or(GREY), format!("<title>{name}</title>"))
    };
    let (picture, caption) = match worst.before.scan() {
        Some(scan) => (
            raster(worst, scan, paint),
            "Each row is a line of the beam, from the start of the frame. Dim stretches are waiting.",
        ),
        None => (
            tube(worst, paint),
            "The points in the order in which they were lit, and below them the frame's time.",
        ),
    };
    let mut legend = String::new();
    for ((routine, cycles), colour) in ranking.iter().zip(COLOURS).filter(|((_, cycles), _)| *cycles > 0) {
        let name = escape(&worst.names[*routine as usize]);
        let _ = write!(legend, r#"<tr><td><i style="background:{colour}"></i>{name}<td>{cycles}"#);
    }
    let rest: u64 = ranking.iter().skip(COLOURS.len()).map(|(_, cycles)| cycles).sum();
    if rest > 0 {
        let _ = write!(legend, r#"<tr><td><i style="background:{GREY}"></i>The rest<td>{rest}"#);
    }
    format!(
        r#"<div class="beam"><figure>{picture}<figcaption>{caption}</figcaption></figure><table><tr><th>Routine<th>Own cycles{legend}</table></div>"#
    )
}

/// A stretch of time, in cycles from the start of the frame, with one routine at work or waiting.
struct Span {
    start: u64,
    end: u64,
    routine: u32,
    is_waiting: bool,
}

fn spans(worst: &Worst) -> Vec<Span> {
    let cycles =
        |time: Nanos| time.0 / worst.before.cycle().0 - worst.before.time().0 / worst.before.cycle().0;
    let mut spans = Vec::<Span>::new();
    for &(Step { start, length, held, is_idle, .. }, routine) in &worst.steps {
        let (end, hold) = (start + length, start + length - held.min(length));
        for (start, end, is_waiting) in
            [(cycles(start), cycles(hold), is_idle), (cycles(hold), cycles(end), true)]
        {
            match spans.last_mut() {
                _ if start == end => {}
                Some(last) if (last.routine, last.is_waiting) == (routine, is_waiting) => last.end = end,
                _ => spans.push(Span { start, end, routine, is_waiting }),
            }
        }
    }
    spans
}

fn class(span: &Span) -> &'static str {
    if span.is_waiting { r#" class="idle""# } else { "" }
}

fn raster(worst: &Worst, scan: Scan, paint: impl Fn(u32) -> (&'static str, String)) -> String {
    let (line, (x, y)) = (u64::from(scan.cycles_per_line), worst.before.beam().unwrap_or_default());
    let cycles_per_x = line as f64 / f64::from(scan.width);
    let lead = (f64::from(x - scan.first_x) * cycles_per_x) as u64;
    let (spans, mut body) = (spans(worst), String::new());
    let lines = (spans.last().map_or(0, |span| span.end) + lead).div_ceil(line).clamp(1, MOST_LINES);
    for span in spans.iter().take_while(|span| span.start + lead < lines * line) {
        let ((colour, title), mut path) = (paint(span.routine), String::new());
        let (start, end) = (span.start + lead, (span.end + lead).min(lines * line));
        for row in start / line..end.div_ceil(line) {
            let (from, to) = (start.max(row * line), end.min((row + 1) * line));
            let _ = write!(path, "M{} {row}h{}v1H{0}z", from % line, to - from);
        }
        let _ = write!(body, r#"<path{} fill="{colour}" d="{path}">{title}</path>"#, class(span));
    }
    let mut output = Output::drawn();
    worst.before.clone().run(&worst.controls, &mut output, &mut Unwatched);
    if let Some(raster) = output.picture.and_then(|picture| picture.raster) {
        let length = (spans.last().map_or(0, |span| span.end) as f64 / line as f64).round().max(1.0);
        let left = f64::from(scan.picture_origin.0 - scan.first_x) * cycles_per_x;
        let width = raster.width as f64 / f64::from(scan.pixels_per_x) * cycles_per_x;
        let top = (scan.picture_origin.1 - y).rem_euclid(length as i32);
        let frame = format!(r#"x="{left:.2}" y="{top}" width="{width:.2}" height="{}""#, raster.height());
        let _ = write!(
            body,
            r#"<image {frame} preserveAspectRatio="none" href="{}"/><rect class="edge" {frame}/>"#,
            data_url(&raster)
        );
    }
    format!(
        r#"<input type="checkbox" id="overlay"><label for="overlay">Lay the frame's picture over it</label><svg class="raster" style="aspect-ratio:380/{lines}" viewBox="0 0 {line} {lines}" preserveAspectRatio="none">{body}</svg>"#
    )
}

fn data_url(raster: &Raster) -> String {
    let png = Image::of_raster(raster).to_png().unwrap_or_default();
    format!("data:image/png;base64,{}", base64::engine::general_purpose::STANDARD.encode(png))
}

/// Pauses at the first instruction on or after a moment.
struct Alarm(Nanos);

impl Observer for Alarm {
    /// A machine shares one copy of its processor among the observers that check rules.
    const CHECKS_RULES: bool = true;

    fn instruction(&mut self, _: u32, time: Nanos) -> ControlFlow<()> {
        if time >= self.0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

fn tube(worst: &Worst, paint: impl Fn(u32) -> (&'static str, String)) -> String {
    let (mut session, mut output) = (worst.before.clone(), Output::drawn());
    let (mut dots, mut path, mut drawn) = (String::new(), String::new(), 0);
    loop {
        let now = session.time();
        let stop = session.run(&worst.controls, &mut output, &mut Alarm(now + Nanos(1)));
        let index = worst.steps.partition_point(|(step, _)| step.start <= now).saturating_sub(1);
        let points = output.picture.as_ref().map_or(&[][..], |picture| &picture.points);
        for point in &points[std::mem::replace(&mut drawn, points.len())..] {
            let ((colour, title), x, y) = (paint(worst.steps[index].1), point.x, -point.y);
            let _ = write!(dots, r#"<circle cx="{x}" cy="{y}" r="3" fill="{colour}">{title}</circle>"#);
            let _ = write!(path, "{x},{y} ");
        }
        if stop != Stop::Paused {
            break;
        }
    }
    let (spans, mut strip) = (spans(worst), String::new());
    for span in &spans {
        let ((colour, title), x, width) = (paint(span.routine), span.start, span.end - span.start);
        let _ = write!(
            strip,
            r#"<rect{} fill="{colour}" x="{x}" width="{width}" height="1">{title}</rect>"#,
            class(span)
        );
    }
    format!(
        r#"<svg class="tube" viewBox="-520 -520 1040 1040"><polyline points="{path}"/>{dots}</svg><svg class="strip" viewBox="0 0 {} 1" preserveAspectRatio="none">{strip}</svg>"#,
        spans.last().map_or(1, |span| span.end)
    )
}
