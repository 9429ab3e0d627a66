//! The round tube, drawn by the GPU from the same glows that screenshots are made of.

use std::f32::consts::TAU;

use beamrace_screen::{Glow, Phosphor, tube};
use eframe::egui::{
    Color32, ColorImage, Context, Mesh, Pos2, Rect, Response, Sense, TextureHandle, TextureOptions, Ui, Vec2,
    pos2, vec2,
};

const SPRITE_PIXELS: usize = 64;
const SEGMENTS: u32 = 180;
/// What is left round the program's square in the close view, in screen points.
const CLOSE_MARGIN: f32 = 14.0;

pub(crate) struct Tube {
    sprite: TextureHandle,
}

/// Where the tube was drawn.
pub(crate) struct View {
    pub(crate) response: Response,
    scale: f32,
}

impl View {
    /// Where the mouse is held down on the program's square.
    pub(crate) fn pen(&self) -> Option<(i16, i16)> {
        let offset = (self.response.interact_pointer_pos()? - self.response.rect.center()) / self.scale;
        (offset.abs().max_elem() < tube::HALF_RASTER - 1.0).then_some((offset.x as i16, -offset.y as i16))
    }
}

impl Tube {
    pub(crate) fn new(context: &Context) -> Self {
        let falloff = |pixel: usize| {
            Glow::falloff(((pixel as f32 + 0.5) / SPRITE_PIXELS as f32 - 0.5) * 2.0 * Glow::REACH)
        };
        let light =
            (0..SPRITE_PIXELS.pow(2)).map(|at| falloff(at % SPRITE_PIXELS) * falloff(at / SPRITE_PIXELS));
        let pixels = light.map(|light| additive([light; 3])).collect();
        Self {
            sprite: context.load_texture(
                "glow",
                ColorImage::new([SPRITE_PIXELS; 2], pixels),
                TextureOptions::LINEAR,
            ),
        }
    }

    /// Fills what is left of `ui`: with the whole tube, or close up with the square that programs draw in.
    pub(crate) fn show(&self, ui: &mut Ui, phosphor: &Phosphor, close: bool) -> View {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::DRAG);
        let centre = response.rect.center();
        let half_shown =
            if close { tube::HALF_RASTER + CLOSE_MARGIN } else { tube::RIM_RADIUS + CLOSE_MARGIN };
        let scale = response.rect.size().min_elem().max(1.0) / 2.0 / half_shown;
        painter.add(face(centre, scale));

        let mut mesh = Mesh::with_texture(self.sprite.id());
        let pixels_per_screen_point = scale * ui.pixels_per_point();
        for glow in
            phosphor.glows().map(|glow| glow.at_least(Glow::NARROWEST_PIXELS / pixels_per_screen_point))
        {
            let middle = centre + vec2(glow.centre[0], -glow.centre[1]) * scale;
            let square = Rect::from_center_size(middle, Vec2::splat(2.0 * Glow::REACH * glow.spread * scale));
            // A vertex cannot be brighter than white, so a brighter glow is laid down more than once.
            let coats = glow.colour.into_iter().fold(1.0, f32::max).ceil();
            let colour = additive(glow.colour.map(|channel| channel / coats));
            for _ in 0..coats as u32 {
                mesh.add_rect_with_uv(square, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), colour);
            }
        }
        painter.add(mesh);
        View { response, scale }
    }
}

fn additive(light: [f32; 3]) -> Color32 {
    let [red, green, blue] = light.map(|channel| (channel * 255.0 + 0.5) as u8);
    Color32::from_rgb_additive(red, green, blue)
}

fn face(centre: Pos2, scale: f32) -> Mesh {
    let mut mesh = Mesh::default();
    for (ring, (radius, [red, green, blue])) in (0..).zip(tube::FACE) {
        for segment in 0..SEGMENTS {
            let direction = Vec2::angled(TAU * segment as f32 / SEGMENTS as f32);
            mesh.colored_vertex(centre + direction * radius * scale, Color32::from_rgb(red, green, blue));
            if ring > 0 {
                let (this, next) = (ring * SEGMENTS + segment, ring * SEGMENTS + (segment + 1) % SEGMENTS);
                mesh.add_triangle(this, next, this - SEGMENTS);
                mesh.add_triangle(next, next - SEGMENTS, this - SEGMENTS);
            }
        }
    }
    mesh
}
