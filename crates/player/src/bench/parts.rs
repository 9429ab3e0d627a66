//! Small pieces that the panels share.

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Color32, CursorIcon, FontId, Id, Key, Label, Response, RichText, Sense, TextEdit, Ui};

use crate::theme;

pub(super) const FONT: FontId = FontId::monospace(12.0);
pub(super) const ROW: f32 = 16.0;
/// A value that differs from what it was at the stop before.
pub(super) const CHANGED: Color32 = Color32::from_rgb(255, 214, 120);

pub(super) fn mono(text: impl Into<String>, colour: Color32) -> RichText {
    RichText::new(text).font(FONT).color(colour)
}

pub(super) fn colour_of(has_changed: bool) -> Color32 {
    if has_changed { CHANGED } else { theme::TEXT }
}

pub(super) fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(theme::legend(text));
}

/// Text to click, cut to the room that there is.
pub(super) fn link(ui: &mut Ui, text: RichText) -> Response {
    ui.add(Label::new(text).truncate().sense(Sense::CLICK)).on_hover_cursor(CursorIcon::PointingHand)
}

/// Whether a cross for removing something was clicked.
pub(super) fn cross(ui: &mut Ui) -> bool {
    link(ui, mono("\u{d7}", theme::FAINT)).on_hover_text("Remove").clicked()
}

/// Names a widget that has no text of its own, for a screen reader.
pub(super) fn name(ui: &Ui, response: &Response, name: &str) {
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(name));
}

/// A line to type in. True when Enter is pressed in it.
pub(super) fn field(ui: &mut Ui, text: &mut String, hint: &str, width: f32) -> bool {
    let edit =
        TextEdit::singleline(text).id(Id::unique(hint)).font(FONT).hint_text(hint).desired_width(width);
    let response = ui.add(edit);
    name(ui, &response, hint);
    response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) && !text.trim().is_empty()
}

/// The one value that is being typed over, if any.
#[derive(Default)]
pub(super) struct Editor(Option<(u32, String)>);

impl Editor {
    /// Starts on the value with this key, with all its text selected.
    pub(super) fn begin(&mut self, ui: &Ui, key: u32, text: &str) {
        let mut state = TextEdit::load_state(ui.ctx(), Self::id()).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.len()))));
        state.store(ui.ctx(), Self::id());
        ui.memory_mut(|memory| memory.request_focus(Self::id()));
        self.0 = Some((key, text.into()));
    }

    fn id() -> Id {
        Id::unique("value being edited")
    }

    /// Shows a value that a click makes editable. Gives what was typed, once Enter is pressed.
    pub(super) fn show(&mut self, ui: &mut Ui, key: u32, value: RichText) -> Option<String> {
        let Some((_, text)) = self.0.as_mut().filter(|(edited, _)| *edited == key) else {
            let number = value.text().split(' ').next().unwrap_or_default().to_owned();
            let response = ui.add(Label::new(value).extend().sense(Sense::CLICK));
            if response.on_hover_cursor(CursorIcon::Text).on_hover_text("Click to change").clicked() {
                self.begin(ui, key, &number);
            }
            return None;
        };
        let response =
            ui.add(TextEdit::singleline(text).id(Self::id()).font(FONT).margin(0).desired_width(62.0));
        name(ui, &response, "new value");
        let (_, text) = self.0.take_if(|_| !response.has_focus())?;
        ui.input(|input| input.key_pressed(Key::Enter)).then_some(text)
    }
}
