//! HMOVE: a train of extra clocks, one every four, which each object takes until its motion register says stop.

use super::object::Object;
use super::{BALL, BAR, BLANK, FIELD, Pixels, Tia, mixer, ones};

/// After this many pulses the counter that is compared with the motion registers rests at zero.
const PULSES: u8 = 16;

/// How many of `offered` pulses, from number `first`, an object takes. One whose motion register was changed to a
/// number that has gone by never stops.
#[inline]
fn take_pulses(object: &mut Object, first: u8, offered: u32) -> u32 {
    let last = if object.motion == 0 && first > 0 { PULSES } else { object.motion };
    let wanted = if object.moving { last.checked_sub(first).map_or(u32::MAX, u32::from) } else { 0 };
    object.moving = wanted >= offered;
    object.is_jostled &= object.moving;
    wanted.min(offered)
}

impl Tia {
    pub(super) fn start_motion(&mut self) {
        self.pulse = Some(0);
        self.objects.iter_mut().for_each(|object| object.moving = true);
        // The latch that lengthens the blank is cleared at a line's first clock.
        if (1..BLANK).contains(&self.position) {
            self.blank_end = BLANK + BAR;
        }
    }

    /// Gives how many pulses each object took.
    #[inline]
    fn send_pulses(&mut self, count: u32) -> [u32; 5] {
        let Some(first) = self.pulse.filter(|_| count > 0) else { return [0; 5] };
        let mut taken = [0; 5];
        for (taken, object) in taken.iter_mut().zip(&mut self.objects) {
            *taken = take_pulses(object, first, count);
        }
        let next = (u32::from(first) + count).min(PULSES.into()) as u8;
        self.pulse = self.objects.iter().any(|object| object.moving).then_some(next);
        taken
    }

    /// The pulses up to `end`, each of which moves an object a pixel to the left.
    #[inline(never)]
    pub(super) fn move_in_blank(&mut self, end: u32) {
        let first_clock = self.position.next_multiple_of(4);
        let taken = self.send_pulses(end.saturating_sub(first_clock).div_ceil(4));
        self.objects[BALL].is_jostled = false;
        let latches = self.open_latches();
        let mut layers = [0; 6];
        for (index, object) in self.objects.iter_mut().enumerate() {
            let is_showing = latches != 0 && self.showing >> index & 1 != 0;
            if is_showing && !object.stays_dark(self.object_clocks, taken[index]) {
                let lit = object.draw(self.object_clocks, taken[index]) & ones(taken[index]);
                layers[index] = lit | if object.is_lit() { !ones(taken[index]) } else { 0 };
            }
            object.owe(taken[index]);
        }
        if layers != [0; 6] {
            // Nothing is seen, but objects collide as they pass, and with the playfield under the black bar.
            let count = taken.into_iter().max().unwrap_or_default();
            let under_bar =
                (0..count).filter_map(|pulse| Some((pulse, (first_clock + 4 * pulse).checked_sub(BLANK)?)));
            layers[FIELD] =
                under_bar.map(|(pulse, x)| (self.playfield.pixels(x) & 1) << pulse).sum::<Pixels>();
            self.collisions |= mixer::collide(&layers.map(|layer| layer & ones(count)), latches);
        }
    }

    /// In the picture a pulse merges with an ordinary clock and moves nothing. Gives how far to draw before
    /// calling again.
    #[inline(never)]
    pub(super) fn move_in_picture(&mut self, end: u32) -> u32 {
        let since_pulse = self.position % 4;
        self.objects.iter_mut().for_each(|object| object.catch_up(self.object_clocks));
        if since_pulse == 0 {
            self.objects[BALL].meet_pulse();
            self.send_pulses(1);
        }
        self.objects.iter_mut().filter(|object| object.moving).for_each(|object| object.jostle(since_pulse));
        if self.pulse.is_some() { self.position + 1 } else { end }
    }
}
