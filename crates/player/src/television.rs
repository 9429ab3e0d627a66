//! A raster picture in its true shape, crisp or with the look of a television.

use std::cell::RefCell;

use beamrace_machine::Raster;
use beamrace_screen::{Image, television};
use eframe::egui::{
    Color32, ColorImage, Context, Pos2, Rect, Response, Sense, TextureHandle, TextureOptions, Ui, pos2, vec2,
};

const GAP_STEPS: usize = 16;
/// With fewer of the display's pixels than this to a line, the gaps would beat against them and are faded out.
const PIXELS_FOR_GAPS: f32 = 3.0;
const MARGIN: f32 = 8.0;

pub(crate) struct Television {
    picture: TextureHandle,
    gaps: TextureHandle,
    /// What `picture` holds, and whether with the look of a television.
    uploaded: RefCell<Option<(Raster, bool)>>,
}

impl Television {
    pub(crate) fn new(context: &Context) -> Self {
        let darkness =
            |step: usize| 1.0 - television::line_brightness((step as f32 + 0.5) / GAP_STEPS as f32);
        let gap =
            (0..GAP_STEPS).map(|step| Color32::from_black_alpha((255.0 * darkness(step)) as u8)).collect();
        Self {
            uploaded: RefCell::default(),
            picture: context.load_texture(
                "picture",
                ColorImage::filled([1, 1], Color32::BLACK),
                TextureOptions::NEAREST,
            ),
            gaps: context.load_texture(
                "gaps",
                ColorImage::new([1, GAP_STEPS], gap),
                TextureOptions::LINEAR_REPEAT,
            ),
        }
    }

    /// Fills what it can of `ui`. The response's rectangle is the picture's.
    pub(crate) fn show(&self, ui: &mut Ui, raster: &Raster, crt: bool) -> Response {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::DRAG);
        let room = response.rect.shrink(MARGIN).size();
        let height = room.y.min(room.x / raster.aspect()).max(1.0);
        let rect = Rect::from_center_size(response.rect.center(), vec2(height * raster.aspect(), height));

        self.upload(raster, crt);
        let down_to = |bottom| Rect::from_min_max(Pos2::ZERO, pos2(1.0, bottom));
        painter.image(self.picture.id(), rect, down_to(1.0), Color32::WHITE);
        if crt {
            let lines = raster.height() as f32;
            let strength = (height * ui.pixels_per_point() / lines - PIXELS_FOR_GAPS + 1.0).clamp(0.0, 1.0);
            painter.image(self.gaps.id(), rect, down_to(lines), Color32::WHITE.gamma_multiply(strength));
        }
        response.with_new_rect(rect)
    }

    /// A monitor may repaint several times for each of the machine's frames, and a picture often stands still.
    fn upload(&self, raster: &Raster, crt: bool) {
        if self.uploaded.borrow().as_ref().is_some_and(|(last, was_crt)| (last, *was_crt) == (raster, crt)) {
            return;
        }
        self.uploaded.replace(Some((raster.clone(), crt)));
        // Each line goes up twice, so that the GPU's blending blurs little of one into the next.
        let (image, copies, filter) = if crt {
            (television::soften(raster), 2, TextureOptions::LINEAR)
        } else {
            (Image::of_raster(raster), 1, TextureOptions::NEAREST)
        };
        let mut pixels = Vec::with_capacity(copies * image.pixels.len());
        for line in image.pixels.chunks(image.width).flat_map(|line| std::iter::repeat_n(line, copies)) {
            pixels.extend(line.iter().map(|&[red, green, blue]| Color32::from_rgb(red, green, blue)));
        }
        self.picture.clone().set(ColorImage::new([image.width, copies * image.height], pixels), filter);
    }
}
