//! The picture as far as the beam has come. A click asks what drew that part of it.

use beamrace_lab::debugger::{Debugger, Pixel, Sight};
use beamrace_machine::Raster;
use beamrace_screen::tube::HALF_RASTER;
use eframe::egui::{
    Color32, Context, CursorIcon, Pos2, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, vec2,
};

use super::parts::{CHANGED, mono};
use super::{Ask, Scene};
use crate::television::Television;
use crate::theme;

/// Laid over what is left of the last frame.
const VEIL: Color32 = Color32::from_black_alpha(150);
const LIT: Color32 = Color32::from_rgb(200, 225, 255);
const FADED: Color32 = Color32::from_rgb(70, 96, 40);
const GLASS: Color32 = Color32::from_rgb(10, 14, 16);

pub(super) struct PictureView {
    sight: Option<Sight>,
    /// The one that was clicked, with its place as a share of the picture.
    pixel: Option<(Pixel, Vec2)>,
    television: Television,
}

/// Where a click ended, as a share of the picture.
fn click_in(response: Response) -> Option<Vec2> {
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "picture"));
    let position =
        response.interact_pointer_pos().filter(|&at| response.drag_stopped() && response.rect.contains(at));
    let rect = response.on_hover_cursor(CursorIcon::Crosshair).rect;
    position.map(|position| (position - rect.min) / rect.size())
}

fn ring(ui: &Ui, centre: Pos2, colour: Color32) {
    ui.painter().circle_stroke(centre, 5.0, Stroke::new(1.5, colour));
}

impl PictureView {
    pub(super) fn new(context: &Context) -> Self {
        Self { sight: None, pixel: None, television: Television::new(context) }
    }

    pub(super) fn forget_sight(&mut self) {
        self.sight = None;
    }

    pub(super) fn forget_pixel(&mut self) {
        self.pixel = None;
    }

    pub(super) fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let sight = self.sight.get_or_insert_with(|| scene.debugger.sight());
        let Some(raster) = &sight.picture.raster else { return show_tube(ui, sight, scene.debugger) };
        let response = self.television.show(ui, raster, false);
        show_beam(ui, response.rect, raster, sight.fresh_pixels);
        if let Some((_, share)) = &self.pixel {
            ring(ui, response.rect.lerp_inside(*share), CHANGED);
        }
        let Some(share) = click_in(response) else { return };
        let at = share * vec2(raster.width as f32, raster.height() as f32);
        match scene.debugger.pixel(at.x as usize, at.y as usize) {
            Ok(pixel) => {
                pixel
                    .ingredients
                    .iter()
                    .take(1)
                    .for_each(|shape| scene.debugger.find_supplier(&pixel, shape));
                self.pixel = Some((pixel, share));
            }
            Err(error) => scene.asks.push(Ask::Refused(error)),
        }
    }

    /// A button for each part of the pixel that was clicked.
    pub(super) fn show_ingredients(&self, ui: &mut Ui, debugger: &mut Debugger) {
        let Some((pixel, _)) = &self.pixel else { return };
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding = vec2(5.0, 1.0);
            ui.label(mono(format!("Pixel {},{}:", pixel.beam.0, pixel.beam.1), CHANGED));
            for ingredient in &pixel.ingredients {
                if ui.button(&ingredient.what).on_hover_text("Go to the instruction that wrote it").clicked()
                {
                    debugger.find_supplier(pixel, ingredient);
                }
            }
            if ui.button("the beam").on_hover_text("Go to the instruction that was running").clicked() {
                debugger.go_to(pixel.moment);
            }
        });
    }
}

fn show_beam(ui: &Ui, rect: Rect, raster: &Raster, fresh: usize) {
    ui.painter().rect_stroke(rect, 0.0, Stroke::new(1.0, theme::CABINET), StrokeKind::Outside);
    if fresh == raster.pixels.len() {
        return;
    }
    let pixel = rect.size() / vec2(raster.width as f32, raster.height() as f32);
    let beam = rect.min + pixel * vec2((fresh % raster.width) as f32, (fresh / raster.width) as f32);
    let below = beam.y + pixel.y;
    ui.painter().rect_filled(Rect::from_x_y_ranges(beam.x..=rect.right(), beam.y..=below), 0.0, VEIL);
    ui.painter().rect_filled(Rect::from_x_y_ranges(rect.x_range(), below..=rect.bottom()), 0.0, VEIL);
    if fresh > 0 {
        ui.painter().hline(rect.x_range(), below + 0.5, Stroke::new(1.0, theme::TROUBLE.gamma_multiply(0.4)));
        ring(ui, beam + vec2(0.0, pixel.y / 2.0), theme::TROUBLE);
    }
}

fn show_tube(ui: &mut Ui, sight: &Sight, debugger: &mut Debugger) {
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::DRAG);
    let rect =
        Rect::from_center_size(response.rect.center(), Vec2::splat(response.rect.size().min_elem() - 8.0));
    let scale = rect.width() / 2.0 / HALF_RASTER;
    let place = |x: i32, y: i32| rect.center() + vec2(x as f32, -y as f32) * scale;
    painter.rect(rect, 0.0, GLASS, Stroke::new(1.0, theme::CABINET), StrokeKind::Outside);
    for (points, colour) in [(&sight.stale_points, FADED), (&sight.picture.points, LIT)] {
        for point in points {
            painter.rect_filled(
                Rect::from_center_size(place(point.x.into(), point.y.into()), Vec2::splat(1.5)),
                0.0,
                colour,
            );
        }
    }
    if let Some((x, y)) = debugger.session().beam() {
        ring(ui, place(x, y), theme::TROUBLE);
    }
    if let Some(share) = click_in(response.with_new_rect(rect)) {
        let at = (share - Vec2::splat(0.5)) * 2.0 * HALF_RASTER;
        debugger.find_plotter(at.x as i32, -at.y as i32);
    }
}
