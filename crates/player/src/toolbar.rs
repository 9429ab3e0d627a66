//! The row of buttons over a game.

use beamrace_screen::Screen;
use eframe::egui::{Button, Ui};

use crate::app::{Desk, Request};
use crate::game::{Game, Motion};
use crate::settings::command;
use crate::stage::Stage;

/// The buttons that stand for a key.
pub(crate) const TOOLS: [(&str, &str); 12] = [
    ("Pause", command::PAUSE),
    ("Reset", command::RESTART),
    ("Rewind", command::REWIND),
    ("Fast", command::FAST_FORWARD),
    ("Debug", command::DEBUG),
    ("Screenshot", command::SCREENSHOT),
    ("Save replay", command::SAVE_REPLAY),
    ("Close view", command::CLOSE_VIEW),
    ("CRT", command::CRT),
    ("Paddle", command::PADDLE),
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

/// Whether a command means anything to the machine being played.
pub(crate) fn applies(action: &str, game: Option<&Game>) -> bool {
    match action {
        command::CLOSE_VIEW => game.is_some_and(|game| matches!(game.screen, Screen::Tube(_))),
        command::CRT => game.is_some_and(|game| matches!(game.screen, Screen::Television(_))),
        command::PADDLE => game.is_some_and(|game| game.session().has_paddles()),
        _ => true,
    }
}

pub(crate) fn show(ui: &mut Ui, desk: &Desk, stage: &Stage) -> Response {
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
        for (text, action) in TOOLS.into_iter().filter(|(_, action)| applies(action, stage.game.as_ref())) {
            let (verb, is_on) = match action {
                command::REWIND => ("Hold", stage.motion == Motion::Rewinding),
                command::FAST_FORWARD => ("Hold", stage.motion == Motion::FastForward),
                command::PAUSE => ("Press", stage.paused),
                command::DEBUG => ("Press", stage.bench.is_open),
                command::CRT => ("Press", desk.settings.crt),
                command::PADDLE => ("Press", stage.paddle.is_some()),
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
