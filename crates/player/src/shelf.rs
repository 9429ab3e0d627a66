//! The shelf: the bundled games, with the chosen one playing by itself.

use beamrace_lab::debugger::Debugger;
use beamrace_lab::{Blurb, BuildOptions, Bundle, Project, Result, Setup};
use beamrace_machine::{Button as MachineButton, Controls};
use eframe::egui::{Button, CentralPanel, Frame, Grid, Key, Panel, RichText, ScrollArea, Ui, vec2};

use crate::app::{Desk, Request, Tick};
use crate::game::{Game, Motion};
use crate::settings::Settings;
use crate::theme;

pub(crate) struct Shelf {
    projects: Vec<(&'static Bundle, Project)>,
    chosen: usize,
    preview: Option<Result<Game>>,
}

/// What each control does, beside the key that works it.
pub(crate) fn controls_table(ui: &mut Ui, blurb: &Blurb, settings: &Settings) {
    let usual = [
        ("left right up down fire", "first player"),
        ("p2.left p2.right p2.up p2.down p2.fire", "second player"),
    ];
    let usual = usual.map(|(names, action)| (names.to_owned(), action.to_owned()));
    ui.label(theme::legend("controls"));
    Grid::new("controls").num_columns(2).spacing([14.0, 4.0]).show(ui, |ui| {
        for (names, action) in if blurb.controls.is_empty() { &usual[..] } else { &blurb.controls } {
            let names = names.split([' ', ',']).filter(|name| !name.is_empty());
            let keys: Vec<_> =
                names.map(|name| settings.key_name(name).trim_start_matches("switch.")).collect();
            ui.label(RichText::new(keys.join(", ")).color(theme::ACCENT));
            ui.add(eframe::egui::Label::new(action).wrap());
            ui.end_row();
        }
    });
}

impl Shelf {
    pub(crate) fn new(games: &'static [Bundle]) -> Self {
        let projects = games.iter().filter_map(|game| Some((game, Project::bundled(game).ok()?))).collect();
        Self { projects, chosen: 0, preview: None }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, desk: &Desk, tick: &Tick) -> Option<Request> {
        let pressed = |key| tick.has_keyboard && ui.input(|input| input.key_pressed(key));
        let mut wanted = self.chosen + usize::from(pressed(Key::ArrowDown));
        wanted = wanted.saturating_sub(pressed(Key::ArrowUp).into()).min(self.projects.len().checked_sub(1)?);
        let mut plays = pressed(Key::Enter)
            || desk.settings.key("fire").is_some_and(pressed)
            || tick.has_keyboard && tick.pads.controls.holds(0, MachineButton::Fire);
        let mut request = None;

        Panel::left("games").exact_size(380.0).resizable(false).frame(theme::panel(26)).show(ui, |ui| {
            ui.label(RichText::new("beamrace").size(34.0).color(theme::ACCENT));
            ui.label(RichText::new("Games for machines that race the beam").color(theme::FAINT));
            ui.add_space(8.0);
            ui.horizontal(|ui| {
                request = ui.button("Open…").clicked().then_some(Request::Browse);
                request = ui.button("Keys…").clicked().then_some(Request::Keys).or(request.take());
            });
            ui.add_space(22.0);
            ScrollArea::vertical().show(ui, |ui| {
                for (index, (_, project)) in self.projects.iter().enumerate() {
                    let title = RichText::new(&project.blurb().title).size(20.0);
                    let machine = RichText::new(project.system().description().title).color(theme::FAINT);
                    let row = Button::selectable(index == self.chosen, title).right_text(machine);
                    if ui.add(row.min_size(vec2(ui.available_width(), 42.0))).clicked() {
                        plays |= index == self.chosen;
                        wanted = index;
                    }
                    if index == self.chosen {
                        plays |= details(ui, project, &desk.settings);
                    }
                }
            });
        });
        if wanted != self.chosen {
            (self.chosen, self.preview) = (wanted, None);
        }

        let (game, project) = &self.projects[self.chosen];
        let start =
            || Debugger::new(project.build(&BuildOptions::default())?, Setup::default()).map(Game::new);
        CentralPanel::default().frame(Frame::new().fill(theme::BACKDROP)).show(ui, |ui| {
            match self.preview.get_or_insert_with(start) {
                Ok(preview) => {
                    preview.advance(tick.elapsed, Motion::Playing, &Controls::default(), None);
                    plays |= desk.show_screen(ui, &preview.screen, false).0.drag_stopped();
                }
                Err(error) => _ = ui.colored_label(theme::TROUBLE, error.to_string()),
            }
        });
        request.or(plays.then_some(Request::Play(game)))
    }
}

/// Whether Play was clicked.
fn details(ui: &mut Ui, project: &Project, settings: &Settings) -> bool {
    ui.add_space(8.0);
    ui.label(RichText::new(&project.blurb().about).size(15.0));
    ui.add_space(14.0);
    controls_table(ui, project.blurb(), settings);
    ui.add_space(16.0);
    let play = Button::new(RichText::new("Play").size(18.0).color(theme::BACKDROP)).fill(theme::ACCENT);
    let clicked = ui.add_sized([130.0, 36.0], play).clicked();
    ui.add_space(18.0);
    clicked
}
