//! Tabs for memory and for each view that the machine publishes.

use beamrace_machine::{Reading, View, ViewBody};
use eframe::egui::{Align2, Context, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use super::Scene;
use super::memory::MemoryView;
use super::parts::{FONT, ROW, colour_of, mono};
use crate::television::Television;
use crate::theme;

pub(super) struct ChipsView {
    /// With none, it is memory.
    tab: Option<&'static str>,
    television: Television,
}

fn readings(view: &View) -> &[Reading] {
    match &view.body {
        ViewBody::Registers(readings) | ViewBody::Listing(readings) => readings,
        _ => &[],
    }
}

impl ChipsView {
    pub(super) fn new(context: &Context) -> Self {
        Self { tab: None, television: Television::new(context) }
    }

    pub(super) fn show_memory(&mut self) {
        self.tab = None;
    }

    pub(super) fn show(&mut self, ui: &mut Ui, scene: &mut Scene, memory: &mut MemoryView) {
        let views = scene.debugger.session().views();
        ui.spacing_mut().button_padding = vec2(5.0, 1.0);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.selectable_value(&mut self.tab, None, "Memory");
            for view in &views {
                ui.selectable_value(&mut self.tab, Some(view.title), view.title);
            }
        });
        ui.separator();
        let Some(view) = views.iter().find(|view| Some(view.title) == self.tab) else {
            memory.show_selection(ui, scene, true);
            return memory.show(ui, scene);
        };
        if let ViewBody::Picture(raster) = &view.body {
            self.television.show(ui, raster, false);
            return;
        }
        if readings(view).is_empty() {
            ui.label(mono("There are none.", theme::FAINT));
        } else if readings(view).iter().any(|reading| reading.address.is_some()) {
            memory.show_selection(ui, scene, false);
        }
        let before =
            scene.before.and_then(|session| session.views().into_iter().find(|it| it.title == view.title));
        ScrollArea::vertical().id_salt(view.title).auto_shrink(false).show(ui, |ui| {
            show_readings(ui, view, before.as_ref().map(readings), &mut memory.selected);
        });
    }
}

fn show_readings(ui: &mut Ui, view: &View, before: Option<&[Reading]>, selected: &mut Option<u32>) {
    let letter = ui.painter().layout_no_wrap("0".into(), FONT, theme::TEXT).size().x;
    let widest = |part: fn(&Reading) -> &String| {
        letter * (readings(view).iter().map(|it| part(it).len()).max().unwrap_or_default() as f32 + 1.0)
    };
    let (name_width, room) = (widest(|it| &it.name), ui.available_width());
    let fit = (room / (name_width + widest(|it| &it.value) + letter)).max(1.0) as usize;
    let columns = if matches!(view.body, ViewBody::Listing(_)) { 1 } else { fit };
    // Registers that belong together stand under each other.
    let rows = readings(view).len().div_ceil(columns);
    let (id, whole) = ui.allocate_space(vec2(room, rows as f32 * ROW));
    for (index, reading) in readings(view).iter().enumerate() {
        let size = vec2(room / columns as f32, ROW);
        let rect =
            Rect::from_min_size(whole.min + size * vec2((index / rows) as f32, (index % rows) as f32), size);
        let response = ui.interact(rect, id.with(index), Sense::CLICK);
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Button, true, format!("{} {}", reading.name, reading.value))
        });
        if reading.address.is_some() && (response.hovered() || *selected == reading.address) {
            ui.painter().rect_filled(rect, 2.0, theme::CABINET);
        } else if reading.is_current {
            ui.painter().rect_filled(rect, 2.0, theme::CURRENT);
        }
        if response.clicked() {
            *selected = reading.address;
        }
        let was =
            |before: &[Reading]| before.iter().any(|it| it.name == reading.name && it.value == reading.value);
        let colour = colour_of(before.is_some_and(|before| !was(before)));
        ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, &reading.name, FONT, theme::FAINT);
        ui.painter().text(
            rect.left_center() + vec2(name_width, 0.0),
            Align2::LEFT_CENTER,
            &reading.value,
            FONT,
            colour,
        );
    }
}
