//! The keyboard, as it is for one repaint.

use std::collections::HashSet;

use eframe::egui::{Event, Key, Ui};

pub(crate) struct Keys {
    pub(crate) events: Vec<Event>,
    down: HashSet<Key>,
    has_keyboard: bool,
    /// While text is being typed, only function keys keep their jobs.
    is_typing: bool,
}

impl Keys {
    pub(crate) fn read(ui: &Ui, has_keyboard: bool, is_typing: bool) -> Self {
        let (down, events) =
            ui.input(|input| (input.keys_down.iter().copied().collect(), input.events.clone()));
        Self { events, down, has_keyboard, is_typing }
    }

    fn is_free(&self, key: Key) -> bool {
        self.has_keyboard && (!self.is_typing || (Key::F1..=Key::F35).contains(&key))
    }

    pub(crate) fn is_down(&self, key: Key) -> bool {
        self.is_free(key) && self.down.contains(&key)
    }

    pub(crate) fn was_struck(&self, key: Key) -> bool {
        self.strike(key, false).is_some()
    }

    /// If a key was struck, whether that was with Shift.
    pub(crate) fn strike(&self, wanted: Key, may_repeat: bool) -> Option<bool> {
        self.events.iter().filter(|_| self.is_free(wanted)).find_map(|event| match *event {
            Event::Key { key, pressed: true, repeat, modifiers, .. }
                if key == wanted && (may_repeat || !repeat) =>
            {
                Some(modifiers.shift)
            }
            _ => None,
        })
    }
}
