//! What a machine's picture looks like on its tube or television, without a GPU.
//!
//! [`Phosphor`] turns frames of points into [`Glow`]s. The window hands those to the GPU and
//! [`Image::of_tube`] adds them up itself, so screenshots and the window look alike.

mod film;
mod image;
mod phosphor;
mod screen;
pub mod television;
pub mod tube;

pub use film::Film;
pub use image::Image;
pub use phosphor::{Glow, Phosphor};
pub use screen::{Look, Screen};
