//! Memory as a table of words, and what can be done with the one that is selected.

use beamrace_lab::debugger::{Site, Trigger};
use eframe::egui::{Align2, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use super::parts::{Editor, FONT, ROW, colour_of, field, mono};
use super::{Ask, Scene};
use crate::theme;

#[derive(Default)]
pub(super) struct MemoryView {
    pub(super) selected: Option<u32>,
    region: usize,
    must_scroll: bool,
    sought: String,
    editor: Editor,
}

impl MemoryView {
    pub(super) fn reveal(&mut self, address: u32) {
        (self.selected, self.must_scroll) = (Some(address), true);
    }

    /// The selected word's name and value, and the questions that can be asked of it.
    pub(super) fn show_selection(&mut self, ui: &mut Ui, scene: &mut Scene, is_editable: bool) {
        let Some((address, word)) =
            self.selected.and_then(|it| Some((it, scene.debugger.session().peek(it)?)))
        else {
            let change = if is_editable { "to change it, or " } else { "" };
            ui.label(mono(format!("Click a value {change}to find what wrote it."), theme::FAINT));
            return;
        };
        let debugger = &mut *scene.debugger;
        let name = debugger.name_of(address);
        ui.horizontal_wrapped(|ui| {
            ui.label(mono(&name, theme::ACCENT));
            let value = mono(debugger.session().description().format_word(word), theme::TEXT);
            if is_editable && let Some(text) = self.editor.show(ui, address, value) {
                scene.asks.push(Ask::Changed(
                    debugger.number(&text).and_then(|it| debugger.set_memory(address, it)),
                ));
            }
            if ui.small_button("Who wrote it?").clicked() {
                debugger.find_writer(address);
            }
            for (text, trigger) in [("Stop on write", Trigger::Write), ("Stop on read", Trigger::Read)] {
                if ui.small_button(text).clicked() {
                    let site = Site::Memory { trigger, address: name.clone(), length: 1 };
                    scene.asks.extend(debugger.add_breakpoint(site, None).err().map(Ask::Refused));
                }
            }
        });
    }

    pub(super) fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let (debugger, mut regions) = (&*scene.debugger, scene.debugger.session().regions());
        let (session, machine) = (debugger.session(), debugger.session().description());
        let wanted = self.selected.filter(|_| std::mem::take(&mut self.must_scroll));
        if let Some(address) = wanted {
            self.region =
                regions.iter().position(|it| it.addresses.contains(&address)).unwrap_or(self.region);
        }
        ui.horizontal(|ui| {
            for (index, region) in regions.iter().enumerate().filter(|_| regions.len() > 1) {
                ui.selectable_value(&mut self.region, index, region.name);
            }
            if field(ui, &mut self.sought, "go to name or address", f32::INFINITY) {
                scene.asks.push(debugger.address_of(&self.sought).map_or_else(Ask::Refused, Ask::Select));
            }
        });
        if self.region >= regions.len() {
            self.region = 0;
            return;
        }
        let addresses = regions.swap_remove(self.region).addresses;
        let letter = ui.painter().layout_no_wrap("0".into(), FONT, theme::TEXT).size().x;
        let margin = letter * (machine.format_address(addresses.end - 1).len() as f32 + 1.0);
        let cell = letter * machine.format_word(0).len() as f32;
        let columns = 1 << (((ui.available_width() - margin - 8.0) / cell).max(1.0) as u32).ilog2();
        let mut area = ScrollArea::vertical().id_salt(self.region).auto_shrink(false);
        if let Some(address) = wanted.filter(|it| addresses.contains(it)) {
            area = area.vertical_scroll_offset(
                ((address - addresses.start) / columns).saturating_sub(2) as f32 * ROW,
            );
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        area.show_rows(ui, ROW, addresses.len().div_ceil(columns as usize), |ui, rows| {
            for first in rows.map(|row| addresses.start + row as u32 * columns) {
                let (id, rect) = ui.allocate_space(vec2(ui.available_width(), ROW));
                ui.painter().text(
                    rect.left_center(),
                    Align2::LEFT_CENTER,
                    machine.format_address(first),
                    FONT,
                    theme::FAINT,
                );
                for (address, word) in (first..first + columns).filter_map(|at| Some((at, session.peek(at)?)))
                {
                    let place = Rect::from_min_size(
                        rect.min + vec2(margin + cell * (address - first) as f32, 0.0),
                        vec2(cell, ROW),
                    );
                    let response = ui.interact(place, id.with(address), Sense::CLICK);
                    response.widget_info(|| {
                        WidgetInfo::labeled(
                            Role::Button,
                            true,
                            format!("word {}", machine.format_address(address)),
                        )
                    });
                    if self.selected == Some(address) || response.hovered() {
                        ui.painter().rect_filled(place, 2.0, theme::CABINET);
                    }
                    let colour =
                        colour_of(scene.before.is_some_and(|before| before.peek(address) != Some(word)));
                    let text = machine.format_word(word);
                    ui.painter().text(place.center(), Align2::CENTER_CENTER, &text[1..], FONT, colour);
                    if response
                        .on_hover_ui(|ui| _ = ui.label(format!("{} = {word}", debugger.name_of(address))))
                        .clicked()
                    {
                        self.selected = Some(address);
                        self.editor.begin(ui, address, &text);
                    }
                }
            }
        });
    }
}
