//! The picture as far as the beam has come, and finding the instruction that drew a part of it.

use beamrace_machine::{Controls, Ingredient, Output, Picture, Point, Scan};

use super::Debugger;
use super::search::{Inquiry, Purpose};
use crate::timeline::{Goal, Lookout, Spot};
use crate::{Error, Moment, Result};

/// A point that was last lit longer ago than this many frames has faded.
const AFTERGLOW_FRAMES: u64 = 120;
/// No chip runs ahead of the processor by more instructions than this.
const MOST_AHEAD: usize = 64;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sight {
    /// This frame's points so far. A raster has this frame's pixels up to the beam, and the last frame's after it.
    pub picture: Picture,
    /// How many of the raster's pixels, in rows from the top, are this frame's. Between frames, that is all.
    pub fresh_pixels: usize,
    /// Those of the frame or two before, since a program may draw half of its picture in each.
    pub stale_points: Vec<Point>,
}

/// What made a pixel.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pixel {
    pub beam: (i32, i32),
    /// Its shape comes first.
    pub ingredients: Vec<Ingredient>,
    /// The last moment before it was drawn.
    pub moment: Moment,
}

impl Debugger {
    /// It runs the last frame or two again, on the side.
    pub fn sight(&mut self) -> Sight {
        let (now, blank) = (self.moment(), Picture::of(self.session().blank_raster()));
        let history = &mut self.timeline.history;
        let mut drawn = |from: u64, to: Moment| {
            let mut output = Output::default();
            output.picture = Some(blank.clone());
            history.cursor_at(Moment::after(from)).run_to(to, history, &mut output);
            output.picture.unwrap_or_default()
        };
        let last = drawn(now.frame.saturating_sub(1), Moment::after(now.frame));
        let [earlier, earliest] = [1, 2].map(|back| now.frame.saturating_sub(back));
        let is_tube = last.raster.is_none();
        let mut stale_points =
            if is_tube { drawn(earliest, Moment::after(earlier)).points } else { Vec::new() };
        if now.step == 0 {
            let fresh_pixels = last.raster.as_ref().map_or(0, |raster| raster.pixels.len());
            return Sight { picture: last, fresh_pixels, stale_points };
        }
        let (mut picture, mut fresh_pixels) = (drawn(now.frame, now), 0);
        if let Some((raster, last)) = picture.raster.as_mut().zip(last.raster) {
            fresh_pixels = self.pixels_passed(raster.width).unwrap_or(0).min(raster.pixels.len());
            raster.pixels[fresh_pixels..].copy_from_slice(&last.pixels[fresh_pixels..]);
        }
        stale_points.extend(last.points);
        Sight { picture, fresh_pixels, stale_points }
    }

    /// In mid-frame. `None` until the beam has come to the picture.
    fn pixels_passed(&self, width: usize) -> Option<usize> {
        let (Scan { picture_origin: (left, top), pixels_per_x, .. }, (x, y)) =
            self.session().scan().zip(self.session().beam())?;
        let start = &self.timeline.history.snapshots.at_or_before(self.moment().frame).session;
        let row = usize::try_from(y - top)
            .ok()
            .filter(|_| start.time_of_beam(left, top) <= Some(self.session().time()))?;
        Some(row * width + ((x - left).max(0) as usize * pixels_per_x as usize).min(width))
    }

    /// What made a pixel of [`Sight::picture`].
    pub fn pixel(&mut self, column: usize, row: usize) -> Result<Pixel> {
        let (session, now) = (self.session(), self.moment());
        let (scan, raster) = session
            .scan()
            .zip(session.blank_raster())
            .ok_or_else(|| Error::new("a tube has points, and no pixels"))?;
        if column >= raster.width || row >= raster.height() {
            return Err(Error::new(format!("the picture is {} by {}", raster.width, raster.height())));
        }
        let (x, y) = (
            scan.picture_origin.0 + column as i32 / scan.pixels_per_x as i32,
            scan.picture_origin.1 + row as i32,
        );
        let is_fresh = now.step > 0 && self.pixels_passed(raster.width) > Some(row * raster.width + column);
        let undrawn = || Error::new("the beam has not drawn that pixel");
        let frame = if is_fresh { now.frame } else { now.frame.checked_sub(1).ok_or_else(undrawn)? };

        let history = &mut self.timeline.history;
        let mut cursor = history.cursor_at(Moment::after(frame));
        let time = cursor.session.time_of_beam(x, y).ok_or_else(undrawn)?;
        let (mut lookout, end) = (Lookout::for_goal(Goal::By(time)), now.min(Moment::after(frame + 1)));
        (lookout.until, lookout.horizon) = (Some(end), Some(Moment::after(frame + 1)));
        while cursor.moment() < end {
            cursor.run(history, &mut lookout, None, &Controls::default(), &mut Output::default());
        }
        let last =
            lookout.last_goal.filter(|_| is_fresh || cursor.session.time() >= time).ok_or_else(undrawn)?;
        let earlier = (0..=last.step).rev().take(MOST_AHEAD).map(|step| Moment { frame, step });
        let mut pixels = earlier.filter_map(|moment| {
            let ingredients = history.cursor_at(moment).session.ingredients(x, y)?;
            Some(Pixel { beam: (x, y), ingredients, moment })
        });
        pixels.next().ok_or_else(undrawn)
    }

    /// Goes back to the instruction that supplied one of a pixel's ingredients.
    pub fn find_supplier(&mut self, pixel: &Pixel, ingredient: &Ingredient) {
        let (what, name) = (&ingredient.what, self.name_of(ingredient.address));
        let subject = if *what == name { name } else { format!("{what} ({name})") };
        self.seek_writer(ingredient.address, ingredient.copied_by, pixel.moment, subject);
    }

    /// Goes back to the instruction that last lit a point near this one on a tube.
    pub fn find_plotter(&mut self, x: i32, y: i32) {
        let (now, subject) = (self.moment(), format!("a point near ({x}, {y})"));
        let failure = format!("No instruction has drawn {subject} in the last {AFTERGLOW_FRAMES} frames");
        let inquiry =
            Inquiry { subject, failure, then: None, floor: now.frame.saturating_sub(AFTERGLOW_FRAMES) };
        self.search_back(Lookout::for_spots(vec![Spot::Beam(x, y)]), now, now, Purpose::Inquiry(inquiry));
    }
}
