//! The row of buttons over a game.

use eframe::egui::{Button, Ui};

use crate::app::{Desk, Request};
use crate::game::Motion;
use crate::settings::command;

/// The buttons that stand for a key.
pub(crate) const TOOLS: [(&str, &str); 9] = [
    ("Pause", command::PAUSE),
    ("Reset", command::RESTART),
    ("Rewind", command::REWIND),
    ("Fast", command::FAST_FORWARD),
    ("Screenshot", command::SCREENSHOT),
    ("Save replay", command::SAVE_REPLAY),
    ("Close view", command::CLOSE_VIEW),
    ("Full screen", command::FULL_SCREEN),
    ("Mute", command::MUTE),
];

#[derive(Default)]
pub(crate) struct Response {
    pub(crate) request: Option<Request>,
    /// The commands whose buttons were clicked, and are being held down.
    pub(crate) clicked: Option<&'static str>,
    pub(crate) held_down: Option<&'static str>,
}

pub(crate) fn show(ui: &mut Ui, desk: &Desk, paused: bool, motion: Motion) -> Response {
    let mut response = Response::default();
    ui.horizontal_wrapped(|ui| {
        for (text, request) in
            [("Shelf", Request::Shelf), ("Open…", Request::Browse), ("Keys…", Request::Keys)]
        {
            if ui.button(text).clicked() {
                response.request = Some(request);
            }
        }
        ui.separator();
        for (text, action) in TOOLS {
            let (verb, is_on) = match action {
                command::REWIND => ("Hold", motion == Motion::Rewinding),
                command::FAST_FORWARD => ("Hold", motion == Motion::FastForward),
                command::PAUSE => ("Press", paused),
                command::CLOSE_VIEW => ("Press", desk.settings.close_view),
                command::MUTE => ("Press", desk.muted),
                _ => ("Press", false),
            };
            let button = ui.add(Button::new(text).selected(is_on));
            response.clicked = response.clicked.or(button.clicked().then_some(action));
            response.held_down = response.held_down.or(button.is_pointer_button_down_on().then_some(action));
            button.on_hover_text(format!("{verb} {}", desk.settings.key_name(action)));
        }
    });
    response
}
