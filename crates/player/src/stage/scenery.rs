//! What is drawn of a game in plain play: its picture or its errors, and the panel beside it.

use beamrace_lab::Severity;
use beamrace_screen::Screen;
use eframe::egui::{Align2, Area, CursorIcon, Frame, Id, Label, Rect, RichText, ScrollArea, Ui, vec2};

use super::Stage;
use crate::app::{Desk, Tick};
use crate::game::Motion;
use crate::settings::command;
use crate::{console, shelf, theme};

impl Stage {
    pub(super) fn side_panel(&mut self, ui: &mut Ui, desk: &Desk) {
        ui.label(RichText::new(self.title()).size(20.0));
        let Some(game) = &mut self.game else { return };
        let (machine, program) = (game.session().description(), game.session().program().clone());
        ui.label(
            RichText::new(format!("{}, frame {}", machine.title, game.session().frame())).color(theme::FAINT),
        );
        ui.add_space(8.0);
        // The machine hears of a click only when it next runs, but the lever moves at once.
        let unheard = if game.timeline().is_playing_back() {
            0
        } else {
            self.by_mouse.switches ^ game.timeline().controls().switches
        };
        self.by_mouse.switches ^=
            console::show(ui, machine, &game.lamps, game.session().switches() ^ unheard);
        ui.add_space(12.0);
        shelf::controls_table(ui, program.blurb(), &desk.settings);
        ui.add_space(12.0);
        if !machine.keys.is_empty() {
            game.typewriter.show(ui, machine, matches!(game.screen, Screen::Tube(_)));
        }
        if desk.speaker.is_none() && game.session().has_sound() {
            ui.add_space(8.0);
            ui.label(RichText::new("No sound device was found, so the game is silent.").color(theme::FAINT));
        }
        let warnings = program.warnings();
        if warnings.count(Severity::Warning) > 0 {
            ui.add_space(8.0);
            ui.label(theme::legend("warnings"));
            warnings
                .iter()
                .for_each(|(warning, place)| _ = ui.label(format!("{place}: {}", warning.message)));
        }
    }

    pub(super) fn picture(&mut self, ui: &mut Ui, desk: &Desk, tick: &Tick) {
        if let Some(errors) = &self.errors {
            Frame::new().inner_margin(20).show(ui, |ui| show_errors(ui, errors, self.watch.is_some()));
            return;
        }
        let Some(game) = &self.game else { return };
        let (response, pen) = desk.show_screen(ui, &game.screen, desk.settings.close_view);
        self.by_mouse.pen = pen;
        if let Some(paddle) = &mut self.paddle {
            paddle.follow_mouse(&response);
        }
        let has_console = matches!(game.screen, Screen::Tube(_));
        let cursor = if has_console {
            CursorIcon::Crosshair
        } else if self.paddle.is_some() {
            CursorIcon::None
        } else {
            CursorIcon::Default
        };
        let area = response.on_hover_cursor(cursor).rect;
        let status = match (self.motion, game.session().stopped()) {
            (Motion::Paused, _) if tick.has_keyboard => "Paused".into(),
            (Motion::Rewinding, _) => "Rewinding".into(),
            (Motion::FastForward, _) => "Fast forward".into(),
            (_, Some(stop)) => {
                let key = |action| desk.settings.key_name(action);
                let way_out = if has_console {
                    format!("{} continues and {} starts again", key("start"), key("reset"))
                } else {
                    format!("{} starts again", key(command::RESTART))
                };
                format!(
                    "At {}, {}. {way_out}.",
                    game.session().program().describe_address(stop.address),
                    stop.message
                )
            }
            _ if game.timeline().is_playing_back() => "Playing a replay".into(),
            _ => return,
        };
        show_status(ui, area, &status);
    }
}

fn show_status(ui: &Ui, over: Rect, status: &str) {
    let area =
        Area::new(Id::unique("status")).fixed_pos(over.left_top() + vec2(12.0, 12.0)).pivot(Align2::LEFT_TOP);
    area.interactable(false).show(ui.ctx(), |ui| {
        ui.set_max_width(over.width() - 48.0);
        theme::badge(ui, status, theme::TEXT);
    });
}

fn show_errors(ui: &mut Ui, errors: &str, is_watched: bool) {
    ui.label(RichText::new("This cannot be played yet").size(20.0).color(theme::TROUBLE));
    if is_watched {
        ui.label(RichText::new("It is built again as soon as a file is saved.").color(theme::FAINT));
    }
    ui.add_space(12.0);
    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for line in errors.lines() {
            let colour = match line.split([':', '[']).next() {
                Some("error") => theme::TROUBLE,
                Some("warning" | "note") => theme::ACCENT,
                _ => theme::TEXT,
            };
            ui.add(Label::new(RichText::new(line).monospace().color(colour)).extend().selectable(true));
        }
    });
}
