//! The registers, the stopwatch, the call stack and the watched expressions.

use beamrace_lab::Result;
use eframe::egui::{Grid, Ui};

use super::code::short;
use super::parts::{Editor, colour_of, cross, field, heading, link, mono};
use super::{Ask, Scene};
use crate::theme;

/// Runaway recursion must not push all else out of sight.
const FRAMES_SHOWN: usize = 12;

#[derive(Default)]
pub(super) struct StateView {
    editor: Editor,
    watches: Vec<Watch>,
    typed: String,
    is_fresh: bool,
}

struct Watch {
    text: String,
    value: Result<String>,
    has_changed: bool,
}

impl StateView {
    pub(super) fn forget_values(&mut self) {
        self.is_fresh = false;
    }

    pub(super) fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 14.0;
        ui.spacing_mut().button_padding = [5.0, 0.0].into();
        ui.label(theme::legend("registers"));
        self.show_registers(ui, scene);
        heading(ui, "cycles");
        show_stopwatch(ui, scene);
        heading(ui, "call stack");
        for frame in scene.debugger.stack().into_iter().take(FRAMES_SHOWN) {
            ui.horizontal(|ui| {
                let name =
                    if frame.is_interrupt { format!("{} (interrupt)", frame.name) } else { frame.name };
                let mut response = link(ui, mono(name, theme::TEXT));
                if let Some(place) = frame.place {
                    response |=
                        link(ui, mono(format!("{}:{}", short(&place.file), place.line), theme::FAINT));
                }
                scene.asks.extend(response.clicked().then_some(Ask::Reveal(frame.location)));
            });
        }
        heading(ui, "watches");
        self.show_watches(ui, scene);
    }

    fn show_registers(&mut self, ui: &mut Ui, scene: &mut Scene) {
        const ENTRY: f32 = 115.0;
        let registers = scene.debugger.session().description().registers;
        let columns = ((ui.available_width() / ENTRY) as usize).max(1);
        Grid::new("registers").min_col_width(0.0).min_row_height(14.0).spacing([7.0, 2.0]).show(ui, |ui| {
            for (index, register) in registers.iter().enumerate() {
                let now = scene.debugger.session().register(index);
                let colour = colour_of(scene.before.is_some_and(|before| before.register(index) != now));
                ui.label(mono(register.name, theme::FAINT)).on_hover_text(register.legend);
                if let Some(text) =
                    self.editor.show(ui, index as u32, mono(scene.debugger.register_text(index), colour))
                {
                    let number = scene.debugger.number(&text);
                    scene
                        .asks
                        .push(Ask::Changed(number.and_then(|it| scene.debugger.set_register(index, it))));
                }
                if index % columns == columns - 1 {
                    ui.end_row();
                }
            }
        });
    }

    fn show_watches(&mut self, ui: &mut Ui, scene: &mut Scene) {
        if !std::mem::replace(&mut self.is_fresh, true) {
            for watch in &mut self.watches {
                let old = std::mem::replace(&mut watch.value, scene.debugger.evaluate(&watch.text));
                watch.has_changed = old.ok().as_ref() != watch.value.as_ref().ok();
            }
        }
        self.watches.retain(|watch| {
            let row = ui.horizontal(|ui| {
                let is_removed = cross(ui);
                if link(ui, mono(&watch.text, theme::FAINT)).clicked() {
                    scene.asks.extend(scene.debugger.address_of(&watch.text).map(Ask::Select));
                }
                link(
                    ui,
                    match &watch.value {
                        Ok(value) => mono(value, colour_of(watch.has_changed)),
                        Err(error) => mono(error.to_string(), theme::TROUBLE),
                    },
                );
                is_removed
            });
            !row.inner
        });
        if field(ui, &mut self.typed, "a name or an expression", f32::INFINITY) {
            match scene.debugger.evaluate(&self.typed) {
                Ok(value) => self.watches.push(Watch {
                    text: std::mem::take(&mut self.typed),
                    value: Ok(value),
                    has_changed: false,
                }),
                Err(error) => scene.asks.push(Ask::Refused(error)),
            }
        }
    }
}

fn show_stopwatch(ui: &mut Ui, scene: &mut Scene) {
    let debugger = &mut *scene.debugger;
    ui.label(mono(format!("{:+} since the last stop", debugger.cycles_since_last_stop()), theme::TEXT));
    ui.horizontal(|ui| {
        if ui.small_button("Mark").on_hover_text("Count cycles from here").clicked() {
            debugger.set_mark(true);
        }
        if let Some(cycles) = debugger.cycles_since_mark() {
            ui.label(mono(format!("{cycles:+} since the mark"), theme::TEXT));
            if cross(ui) {
                debugger.set_mark(false);
            }
        }
    });
}
