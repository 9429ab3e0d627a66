//! The run from power-on as a strip to scrub, with each frame's work and the rules that it broke.

use std::ops::Range;

use beamrace_lab::debugger::Debugger;
use beamrace_lab::{Moment, Timeline};
use eframe::egui::{Align2, Button, Color32, FontId, Rect, Role, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};

use crate::theme;

const HEIGHT: f32 = 42.0;
/// The near strip has a bar for each of so many frames round the present.
const NEAR_FRAMES: u64 = 48;
const NEAR_WIDTH: f32 = 6.0 * NEAR_FRAMES as f32;
const OPTIONS_WIDTH: f32 = 190.0;
/// A click this many points from a finding goes to it.
const SNAP: f32 = 4.0;
const WORK: Color32 = Color32::from_rgb(66, 116, 160);

/// The cycles that a bar's whole height stands for. Start-up's frames may be far longer than the rest.
fn usual_length(timeline: &Timeline) -> u32 {
    let last = timeline.moment().frame.max(NEAR_FRAMES);
    let mut lengths: Vec<_> =
        (last - NEAR_FRAMES..last).filter_map(|frame| Some(timeline.mark(frame)?.cycles)).collect();
    lengths.sort_unstable();
    lengths.get(lengths.len() / 2).map_or(1, |&length| length.max(1))
}

pub(super) fn show(ui: &mut Ui, debugger: &mut Debugger, keeps_inputs: &mut bool) {
    let (now, length) = (debugger.moment().frame, debugger.timeline().length());
    ui.horizontal(|ui| {
        let near_width = NEAR_WIDTH.min(0.25 * ui.available_width());
        let whole_width = (ui.available_width() - near_width - OPTIONS_WIDTH).max(40.0);
        strip(ui, debugger, "timeline", 0..length.max(NEAR_FRAMES), whole_width);
        // It turns by the page, so that it holds still under the mouse.
        let first = now.saturating_sub(1) / NEAR_FRAMES * NEAR_FRAMES;
        strip(ui, debugger, "nearby frames", first..first + NEAR_FRAMES, near_width);
        ui.vertical(|ui| {
            ui.spacing_mut().button_padding = vec2(5.0, 1.0);
            ui.checkbox(keeps_inputs, "Replay into a rebuild")
                .on_hover_text("Play the inputs so far into each new build");
            let button = Button::new("Take over from here");
            let response = ui.add_enabled(debugger.timeline().is_playing_back(), button);
            if response.on_hover_text("Forget the inputs after this moment").clicked() {
                debugger.take_over();
            }
        });
    });
}

fn strip(ui: &mut Ui, debugger: &mut Debugger, name: &str, frames: Range<u64>, width: f32) {
    let (response, painter) = ui.allocate_painter(vec2(width, HEIGHT), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, name));
    let (rect, timeline, count) = (response.rect, debugger.timeline(), frames.end - frames.start);
    let x_of = |frame: f64| rect.left() + width * ((frame - frames.start as f64) / count as f64) as f32;
    let frame_at =
        |x: f32| frames.start + (f64::from((x - rect.left()) / width).max(0.0) * count as f64) as u64;
    painter.rect_filled(rect, 3.0, theme::BACKDROP);
    let (full, per_bar) = (usual_length(timeline) as f32, count.div_ceil(width as u64));
    let gap = if width / count as f32 > 3.0 { 1.0 } else { 0.0 };
    for first in frames.clone().step_by(per_bar as usize) {
        let marks = (first..first + per_bar).filter_map(|frame| timeline.mark(frame));
        let (work, is_bad) =
            marks.fold((0, false), |(work, is_bad), it| (it.work.max(work), is_bad || it.breaks_rule));
        let across = x_of(first as f64)..=x_of((first + per_bar) as f64) - gap;
        let top = rect.bottom() - (HEIGHT - 12.0) * (work as f32 / full).min(1.0);
        painter.rect_filled(Rect::from_x_y_ranges(across.clone(), top..=rect.bottom()), 0.0, WORK);
        if is_bad {
            painter.rect_filled(
                Rect::from_x_y_ranges(across, rect.y_range()).expand2(vec2(0.5 - gap / 2.0, 0.0)),
                0.0,
                theme::TROUBLE,
            );
        }
    }
    for (corner, at, frame) in
        [(Align2::LEFT_TOP, rect.left_top(), frames.start), (Align2::RIGHT_TOP, rect.right_top(), frames.end)]
    {
        painter.text(
            at - vec2(4.0 * corner.x().to_sign(), 0.0),
            corner,
            frame,
            FontId::monospace(10.0),
            theme::FAINT,
        );
    }
    let into_frame = (debugger.cycles_into_frame() as f64 / f64::from(full)).min(1.0);
    let x = x_of(timeline.moment().frame as f64 + into_frame).clamp(rect.left() + 1.0, rect.right() - 1.0);
    painter.line_segment([pos2(x, rect.top()), pos2(x, rect.bottom())], Stroke::new(2.0, Color32::WHITE));

    let goal = response
        .interact_pointer_pos()
        .filter(|_| response.clicked() || response.drag_motion().x != 0.0)
        .map(|at| {
            let is_near = |frame: u64| response.clicked() && (x_of(frame as f64 - 0.5) - at.x).abs() <= SNAP;
            let breach = timeline.breaches().into_iter().find(|breach| is_near(breach.frame));
            breach.map_or(
                Moment::after(
                    (frame_at(at.x) + u64::from(at.x > rect.left())).min(frames.end).min(timeline.length()),
                ),
                |it| it.moment,
            )
        });
    let hovered = response.hover_pos().map(|at| frame_at(at.x));
    if let Some((frame, mark)) = hovered.and_then(|frame| Some((frame, timeline.mark(frame)?))) {
        response.on_hover_text_at_pointer(format!(
            "Frame {}: {} cycles of work in {}",
            frame + 1,
            mark.work,
            mark.cycles
        ));
    }
    if let Some(moment) = goal {
        debugger.go_to(moment);
    }
}
