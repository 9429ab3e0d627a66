//! The console typewriter: its paper, and the keyboard lent to it.

use std::collections::VecDeque;

use beamrace_machine::Description;
use eframe::egui::{Button, Color32, Event, Frame, Key, RichText, ScrollArea, Ui};

use crate::theme;

/// Bytes of text that stay on the paper.
const PAPER: usize = 8000;
/// Frames from one keystroke to the next: the machine's own ten a second.
const STROKE_FRAMES: u32 = 6;
const WAITING_STROKES: usize = 1000;

#[derive(Default)]
pub(crate) struct Typewriter {
    /// Whether the keyboard types, in place of working the controls.
    pub(crate) has_keyboard: bool,
    paper: String,
    strokes: VecDeque<usize>,
    rest: u32,
}

impl Typewriter {
    pub(crate) fn print(&mut self, text: &str) {
        self.paper += text;
        self.paper.drain(..self.paper.ceil_char_boundary(self.paper.len().saturating_sub(PAPER)));
    }

    /// The keys to hold in the next frame.
    pub(crate) fn next_keys(&mut self) -> u128 {
        self.rest = self.rest.saturating_sub(1);
        let Some(key) = self.strokes.pop_front_if(|_| self.rest == 0) else { return 0 };
        self.rest = STROKE_FRAMES;
        1 << key
    }

    pub(crate) fn hear(&mut self, event: &Event, machine: &Description) {
        let text = match event {
            Event::Text(text) | Event::Paste(text) => text,
            Event::Key { key: Key::Enter, pressed: true, .. } => "\n",
            Event::Key { key: Key::Tab, pressed: true, .. } => "\t",
            Event::Key { key: Key::Backspace, pressed: true, .. } => "\x08",
            _ => return,
        };
        let key = |typed: char| {
            machine.keys.iter().position(|(_, known)| *known == Some(typed.to_ascii_lowercase()))
        };
        self.strokes.extend(text.chars().filter_map(key));
        self.strokes.truncate(WAITING_STROKES);
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, machine: &Description, has_paper: bool) {
        ui.horizontal_wrapped(|ui| {
            ui.label(theme::legend(if has_paper { "typewriter" } else { "keyboard" }));
            let button = ui.add(Button::new("Type").selected(self.has_keyboard));
            self.has_keyboard ^= button.clicked();
            button.on_hover_text("Lend your keyboard to the machine");
            let without_a_character =
                machine.keys.iter().enumerate().filter(|(_, (_, typed))| typed.is_none());
            for (key, (name, _)) in without_a_character.filter(|_| self.has_keyboard) {
                if ui.button(*name).clicked() {
                    self.strokes.push_back(key);
                }
            }
        });
        if has_paper && self.has_keyboard || !self.paper.is_empty() {
            Frame::new().fill(Color32::from_rgb(232, 226, 208)).corner_radius(3).inner_margin(8).show(
                ui,
                |ui| {
                    ScrollArea::vertical().max_height(150.0).auto_shrink(false).stick_to_bottom(true).show(
                        ui,
                        |ui| {
                            ui.label(
                                RichText::new(self.paper.replace('\x08', ""))
                                    .monospace()
                                    .color(Color32::from_gray(30)),
                            );
                        },
                    );
                },
            );
        }
    }
}
