//! The look of the tube, read back from the pixels.

use beamrace_machine::{Nanos, Picture, Point};
use beamrace_screen::{Film, Image, Phosphor, tube};

const SIXTIETH: Nanos = Nanos::micros(16_667);
/// One pixel for each screen point.
const SIZE: usize = 2 * tube::RIM_RADIUS as usize;

fn picture(points: &[(i16, i16, i8)]) -> Picture {
    let mut picture = Picture::default();
    picture.points = points.iter().map(|&(x, y, intensity)| Point { x, y, intensity }).collect();
    picture
}

/// The light at a screen point, less the glass's own colour.
fn light(phosphor: &Phosphor, x: usize, y: usize) -> [u8; 3] {
    let at = (SIZE / 2 - y) * SIZE + SIZE / 2 + x;
    let [lit, dark] =
        [phosphor, &Phosphor::default()].map(|phosphor| Image::of_tube(phosphor, SIZE).pixels[at]);
    std::array::from_fn(|channel| lit[channel] - dark[channel])
}

#[test]
fn a_point_flashes_blue_blooms_glows_yellow_green_and_goes_dark() {
    let mut phosphor = Phosphor::default();
    phosphor.expose(&picture(&[(100, 200, 0)]), SIXTIETH);
    let [red, _, blue] = light(&phosphor, 100, 200);
    assert!(blue > 200 && blue > red);
    assert!(light(&phosphor, 108, 200)[2] > 2, "bloom");
    for wait in [Nanos::micros(300_000), Nanos::SECOND * 3] {
        phosphor.expose(&Picture::default(), wait);
        let [red, green, blue] = light(&phosphor, 100, 200);
        assert!(green > blue && red > blue, "{red} {green} {blue} after {wait} more");
    }
    phosphor.expose(&Picture::default(), Nanos::SECOND * 10);
    assert_eq!(phosphor.glows().count(), 0);
}

#[test]
fn each_intensity_gives_more_light_than_the_last() {
    let light = |intensity| {
        let mut phosphor = Phosphor::default();
        phosphor.expose(&picture(&[(0, 0, intensity)]), SIXTIETH);
        phosphor.glows().map(|glow| glow.colour[1] * glow.spread).sum::<f32>()
    };
    assert!((-4..=3).map(light).is_sorted_by(|dimmer, brighter| dimmer < brighter));
}

#[test]
fn a_native_picture_has_a_pixel_for_each_point_and_survives_png() {
    let image = Image::native(&picture(&[(-511, 511, 3), (0, 0, 0)]));
    let lit: Vec<_> = (0..).zip(&image.pixels).filter(|(_, pixel)| pixel[0] != 0).map(|(at, _)| at).collect();
    assert_eq!(lit, [1, 511 * 1024 + 512]);
    assert_eq!(Image::from_png(&image.to_png().unwrap()).unwrap(), image);
}

#[test]
fn a_film_lasts_as_long_as_its_frames() {
    let image = || Image::of_tube(&Phosphor::default(), 16);
    let mut film = Film::new(Vec::new(), 16, 16).unwrap();
    (0..120).for_each(|_| film.add(SIXTIETH, image).unwrap());
    let bytes = film.finish(image).unwrap();
    let frames = gif::Decoder::new(&bytes[..]).unwrap().into_iter();
    assert_eq!(frames.map(|frame| frame.unwrap().delay).sum::<u16>(), 200);
}
