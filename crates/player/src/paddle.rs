//! The first player's paddle, turned by the mouse or by whatever else would move the joystick.

use beamrace_machine::{Button, Controls};
use eframe::egui::{Response, Vec2};

/// Steps a second, of 255 from end to end.
const TURN_RATE: f32 = 220.0;

pub(crate) struct Paddle {
    position: f32,
    is_clicked: bool,
}

impl Paddle {
    pub(crate) fn centred() -> Self {
        Self { position: 128.0, is_clicked: false }
    }

    /// The width of the picture is the whole turn. A mouse at rest leaves the paddle to the keys.
    pub(crate) fn follow_mouse(&mut self, picture: &Response) {
        let (place, motion) = picture.ctx.input(|input| (input.pointer.latest_pos(), input.pointer.delta()));
        if let Some(place) = place.filter(|_| motion != Vec2::ZERO) {
            self.position =
                (255.0 * (place.x - picture.rect.left()) / picture.rect.width()).clamp(0.0, 255.0);
        }
        self.is_clicked = picture.is_pointer_button_down_on();
    }

    pub(crate) fn turn(&mut self, held: &Controls, elapsed: f64) {
        let direction = f32::from(held.holds(0, Button::Right)) - f32::from(held.holds(0, Button::Left));
        self.position = (self.position + direction * TURN_RATE * elapsed as f32).clamp(0.0, 255.0);
    }

    /// Puts it in the joystick's place. Left and right share their pins with the paddles' buttons, so they must go.
    pub(crate) fn plug_into(&self, mut controls: Controls) -> Controls {
        controls.release(0, Button::Left);
        controls.release(0, Button::Right);
        controls.paddles[0] = Some(self.position.round() as u8);
        if self.is_clicked {
            controls.press(0, Button::Fire);
        }
        controls
    }
}
