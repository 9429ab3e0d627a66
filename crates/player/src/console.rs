//! The machine's console: a row of lamps for each register, and switches to click.

use beamrace_lab::Session;
use beamrace_machine::Description;
use eframe::egui::{Color32, CursorIcon, Frame, Pos2, Rect, Role, Sense, Stroke, Ui, WidgetInfo, vec2};

use crate::theme;

const PITCH: f32 = 14.0;
/// Left between each three lamps or switches, so that they read as octal digits.
const GROUP_GAP: f32 = 5.0;
/// How long a filament takes to warm or cool, in seconds.
const FILAMENT: f32 = 0.04;
const LAMP_OFF: Color32 = Color32::from_rgb(19, 33, 46);
const LAMP_ON: Color32 = Color32::from_rgb(255, 226, 160);
const LEGEND: Color32 = Color32::from_rgb(205, 221, 235);

/// A lamp flickers far faster than the eye, and shows the share of the time that its bit is set.
pub(crate) struct Lamps {
    /// For each register, for each bit from the lowest: glances that saw it set, and its brightness.
    rows: Vec<Vec<(u32, f32)>>,
    glances: u32,
}

impl Lamps {
    pub(crate) fn new(machine: &Description) -> Self {
        Self {
            rows: machine.registers.iter().map(|register| vec![(0, 0.0); register.bits as usize]).collect(),
            glances: 0,
        }
    }

    pub(crate) fn glance(&mut self, session: &Session) {
        self.glances += 1;
        for (index, row) in self.rows.iter_mut().enumerate() {
            let value = session.register(index);
            row.iter_mut().zip(0..).for_each(|((seen, _), bit)| *seen += value >> bit & 1);
        }
    }

    /// Moves each lamp towards what has been seen since the last time.
    pub(crate) fn settle(&mut self, session: &Session, elapsed: f64) {
        if self.glances == 0 {
            self.glance(session);
        }
        let (glances, step) =
            (std::mem::take(&mut self.glances) as f32, (elapsed as f32 / FILAMENT).min(1.0));
        for (seen, brightness) in self.rows.iter_mut().flatten() {
            *brightness += (std::mem::take(seen) as f32 / glances - *brightness) * step;
        }
    }
}

/// Makes room for a row under its legend, and gives the centre of each place in it from the left.
fn row(ui: &mut Ui, legend: &str, places: usize, height: f32) -> Vec<Pos2> {
    let from_right = |place: usize| PITCH * (place as f32 + 0.5) + GROUP_GAP * (place / 3) as f32;
    ui.label(theme::legend(legend).color(LEGEND));
    let (_, rect) = ui.allocate_space(vec2(from_right(places - 1) + PITCH / 2.0, height));
    (0..places).rev().map(|place| rect.right_center() - vec2(from_right(place), 0.0)).collect()
}

fn lamp_row(ui: &mut Ui, legend: &str, lamps: &[(u32, f32)]) {
    for (centre, (_, brightness)) in row(ui, legend, lamps.len(), PITCH).into_iter().zip(lamps.iter().rev()) {
        ui.painter().circle_filled(centre, 7.5, LAMP_ON.gamma_multiply(0.16 * brightness));
        let colour = LAMP_OFF.lerp_to_gamma(LAMP_ON, *brightness);
        ui.painter().circle(centre, 4.5, colour, Stroke::new(1.0, Color32::from_black_alpha(110)));
    }
}

/// Whether it was clicked.
fn switch(ui: &mut Ui, centre: Pos2, name: &str, on: bool) -> bool {
    let response = ui.interact(
        Rect::from_center_size(centre, vec2(PITCH, 26.0)),
        ui.scope_id().with(name),
        Sense::CLICK,
    );
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, true, on, name));
    let knob = centre + vec2(0.0, if on { -7.0 } else { 7.0 });
    let metal = Color32::from_gray(if on || response.hovered() { 245 } else { 160 });
    ui.painter().circle_filled(centre, 5.0, LAMP_OFF);
    ui.painter().line_segment([centre, knob], Stroke::new(3.0, metal.gamma_multiply(0.8)));
    ui.painter().circle_filled(knob, 3.8, metal);
    response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(name).clicked()
}

/// `on` has a bit for each switch. Gives the bits of those that were clicked.
pub(crate) fn show(ui: &mut Ui, machine: &Description, lamps: &Lamps, on: u64) -> u64 {
    let mut clicked = 0;
    Frame::new().fill(theme::CABINET).corner_radius(6).inner_margin(12).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing = vec2(16.0, 4.0);
        let registers: Vec<_> = machine.registers.iter().zip(&lamps.rows).collect();
        // Short rows stand side by side.
        let alike =
            registers.chunk_by(|a, b| a.0.bits.max(b.0.bits) <= 8 && (a.0.bits == 1) == (b.0.bits == 1));
        for line in alike.flat_map(|line| line.chunks(if line[0].0.bits == 1 { 4 } else { 2 })) {
            ui.horizontal(|ui| {
                for (register, lamps) in line {
                    ui.vertical(|ui| lamp_row(ui, register.legend, lamps));
                }
            });
        }
        ui.add_space(6.0);
        let mut bits = (0..).map(|bit| 1 << bit);
        for line in machine.switches.chunk_by(|a, b| a.names.len().max(b.names.len()) <= 8) {
            ui.horizontal(|ui| {
                for switches in line {
                    ui.vertical(|ui| {
                        let centres = row(ui, switches.legend, switches.names.len(), 26.0);
                        for ((centre, name), bit) in centres.into_iter().zip(switches.names).zip(&mut bits) {
                            clicked |= if switch(ui, centre, name, on & bit != 0) { bit } else { 0 };
                        }
                    });
                }
            });
        }
    });
    clicked
}
