//! The dialog in which keys are rebound.

use eframe::egui::{Button, Context, Event, Grid, Id, Key, Modal, RichText, Ui, vec2};

use crate::settings::{GROUPS, Settings};
use crate::theme;

/// Indices of [`GROUPS`]. The two short ones share a column.
const COLUMNS: [&[usize]; 4] = [&[0], &[1, 4], &[2], &[3]];

#[derive(Default)]
pub(crate) struct KeysDialog {
    /// The action that gets the next key pressed.
    listening: Option<&'static str>,
}

pub(crate) struct KeysResponse {
    pub(crate) changed: bool,
    pub(crate) closed: bool,
}

impl KeysDialog {
    pub(crate) fn show(&mut self, context: &Context, settings: &mut Settings) -> KeysResponse {
        let mut changed = self.listen(context, settings);
        let modal =
            Modal::new(Id::unique("keys")).frame(theme::panel(20).corner_radius(8)).show(context, |ui| {
                ui.heading("Keys");
                ui.label(
                    RichText::new("Click a key, then press the one that you want. Pads need no setting up.")
                        .color(theme::FAINT),
                );
                ui.add_space(10.0);
                ui.horizontal_top(|ui| {
                    for groups in COLUMNS {
                        ui.vertical(|ui| {
                            for &group in groups {
                                self.show_group(ui, settings, group);
                            }
                        });
                        ui.add_space(14.0);
                    }
                });
                ui.add_space(10.0);
                ui.horizontal(|ui| {
                    if ui.button("Done").clicked() {
                        ui.close();
                    }
                    if ui.button("Restore the usual keys").clicked() {
                        settings.restore_keys();
                        changed = true;
                    }
                });
            });
        KeysResponse { changed, closed: modal.should_close() }
    }

    fn show_group(&mut self, ui: &mut Ui, settings: &Settings, group: usize) {
        let (legend, actions) = GROUPS[group];
        ui.label(theme::legend(legend));
        Grid::new(legend).spacing([10.0, 5.0]).show(ui, |ui| {
            for &(action, _) in actions {
                let listening = self.listening == Some(action);
                ui.label(action);
                let text = if listening { "press a key" } else { settings.key_name(action) };
                if ui.add(Button::new(text).selected(listening).min_size(vec2(96.0, 0.0))).clicked() {
                    self.listening = Some(action);
                }
                ui.end_row();
            }
        });
        ui.add_space(6.0);
    }

    /// Whether a key was bound. Escape gives up, since it always leads out.
    fn listen(&mut self, context: &Context, settings: &mut Settings) -> bool {
        let Some(action) = self.listening else { return false };
        let pressed = context.input_mut(|input| {
            let at =
                input.events.iter().position(|event| matches!(event, Event::Key { pressed: true, .. }))?;
            Some(input.events.remove(at))
        });
        let Some(Event::Key { key, .. }) = pressed else { return false };
        self.listening = None;
        if key != Key::Escape {
            settings.bind(action, key);
        }
        key != Key::Escape
    }
}
