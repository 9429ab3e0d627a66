//! Colours and small shared pieces, after the PDP-1's blue cabinets and white legends.

use beamrace_screen::tube::SURROUND;
use eframe::egui::{self, Color32, Context, Frame, RichText, Stroke, TextStyle, Theme, Ui, vec2};

pub(crate) const BACKDROP: Color32 = Color32::from_rgb(SURROUND[0], SURROUND[1], SURROUND[2]);
pub(crate) const PANEL: Color32 = Color32::from_rgb(22, 27, 33);
pub(crate) const CABINET: Color32 = Color32::from_rgb(38, 72, 104);
pub(crate) const ACCENT: Color32 = Color32::from_rgb(143, 190, 255);
pub(crate) const TEXT: Color32 = Color32::from_rgb(214, 221, 228);
pub(crate) const FAINT: Color32 = Color32::from_rgb(140, 152, 164);
pub(crate) const TROUBLE: Color32 = Color32::from_rgb(255, 138, 122);
/// Behind what the machine is working on.
pub(crate) const CURRENT: Color32 = Color32::from_rgb(40, 78, 58);
pub(crate) const CYCLES: Color32 = Color32::from_rgb(186, 160, 226);

pub(crate) fn apply(context: &Context) {
    context.set_theme(Theme::Dark);
    context.all_styles_mut(|style| {
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.selection.bg_fill) = (PANEL, PANEL, CABINET);
        visuals.selection.stroke.color = Color32::WHITE;
        visuals.widgets.noninteractive.fg_stroke.color = TEXT;
        visuals.widgets.inactive.fg_stroke.color = TEXT;
        visuals.widgets.inactive.weak_bg_fill = Color32::from_rgb(39, 47, 57);
        visuals.widgets.hovered.weak_bg_fill = Color32::from_rgb(52, 66, 82);
        style.interaction.selectable_labels = false;
        style.spacing.button_padding = vec2(9.0, 4.0);
        for kind in [TextStyle::Body, TextStyle::Button] {
            style.text_styles.entry(kind).and_modify(|font| font.size = 14.0);
        }
    });
}

pub(crate) fn panel(margin: i8) -> Frame {
    Frame::new().fill(PANEL).inner_margin(margin)
}

pub(crate) fn legend(text: &str) -> RichText {
    RichText::new(text.to_uppercase()).size(10.0).extra_letter_spacing(1.0).color(FAINT)
}

/// A line of text that floats over the picture.
pub(crate) fn badge(ui: &mut Ui, text: &str, colour: Color32) {
    let frame = Frame::new().fill(PANEL).stroke(Stroke::new(1.0, CABINET)).corner_radius(6);
    frame
        .inner_margin(egui::Margin::symmetric(12, 6))
        .show(ui, |ui| ui.label(RichText::new(text).color(colour)));
}
