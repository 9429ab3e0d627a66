//! Whichever kind of screen a machine has.

use std::io::{self, Write};

use beamrace_machine::{Nanos, Picture, Raster};

use crate::{Film, Image, Phosphor};

/// What an image of the screen is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Look {
    Screenshot,
    /// The same, but a television's pixels stay crisp.
    PlainScreenshot,
    Film,
}

#[derive(Clone, Debug)]
pub enum Screen {
    Tube(Phosphor),
    Television(Raster),
}

impl Screen {
    /// Dark. A machine with no raster has a point-plotting tube.
    pub fn new(blank_raster: Option<Raster>) -> Self {
        blank_raster.map_or_else(|| Self::Tube(Phosphor::default()), Self::Television)
    }

    /// Shows a frame of this length.
    pub fn expose(&mut self, picture: &Picture, length: Nanos) {
        match (self, &picture.raster) {
            (Self::Tube(phosphor), _) => phosphor.expose(picture, length),
            (Self::Television(shown), Some(raster)) => shown.clone_from(raster),
            (Self::Television(_), None) => {}
        }
    }

    pub fn image(&self, look: Look) -> Image {
        match (self, look) {
            (Self::Tube(phosphor), Look::Film) => Image::of_tube(phosphor, 640),
            (Self::Tube(phosphor), _) => Image::of_tube(phosphor, 1024),
            (Self::Television(raster), Look::Film) => Image::of_television(raster, 2, false),
            (Self::Television(raster), _) => Image::of_television(raster, 4, look == Look::Screenshot),
        }
    }

    /// A film in this screen's colours, of images like this one.
    pub fn film<W: Write>(&self, writer: W, like: &Image) -> io::Result<Film<W>> {
        match self {
            Self::Tube(_) => Film::new(writer, like.width, like.height),
            Self::Television(raster) => {
                let mut palette = raster.palette.to_vec();
                palette.dedup();
                Film::with_palette(writer, like.width, like.height, palette)
            }
        }
    }
}
