//! One target being played: loading it, loading it again when it is saved, and what is drawn round it.

use std::path::Path;

use beamrace_lab::{Bundle, Project, Replay, Result, Severity, files, save_image};
use beamrace_machine::Controls;
use beamrace_screen::{Look, Screen};
use eframe::egui::{
    Align2, Area, CentralPanel, CursorIcon, Event, Frame, Id, Key, Label, Panel, Rect, RichText, ScrollArea,
    Ui, vec2,
};

use crate::app::{Desk, Request, Tick};
use crate::game::{Game, Motion};
use crate::paddle::Paddle;
use crate::settings::command;
use crate::watch::Watch;
use crate::{Target, console, shelf, theme, toolbar};

pub(crate) struct Stage {
    target: Target,
    /// Set when the target came off the shelf, so that no file of the same name is taken for it.
    bundle: Option<&'static Bundle>,
    /// The last build that ran. It stays, stopped, under any errors.
    pub(crate) game: Option<Game>,
    errors: Option<String>,
    watch: Option<Watch>,
    pub(crate) paused: bool,
    /// Fast-forward has run into a replay's pause, and must be let go before it goes further.
    is_held_at_pause: bool,
    pub(crate) motion: Motion,
    /// Plugged in, in place of the first joystick.
    pub(crate) paddle: Option<Paddle>,
    /// The switches that have been clicked, and the light pen.
    by_mouse: Controls,
}

impl Stage {
    pub(crate) fn new(target: Target, bundle: Option<&'static Bundle>, desk: &mut Desk) -> Self {
        let (paused, motion, by_mouse) = (false, Motion::Playing, Controls::default());
        let mut stage = Self {
            target,
            bundle,
            game: None,
            errors: None,
            watch: None,
            paused,
            is_held_at_pause: false,
            motion,
            paddle: None,
            by_mouse,
        };
        stage.restart(desk);
        stage
    }

    pub(crate) fn title(&self) -> String {
        let game = self.game.as_ref();
        game.map_or(self.target.path.display().to_string(), |game| {
            game.session().program().blurb().title.clone()
        })
    }

    pub(crate) fn is_still(&self) -> bool {
        self.motion == Motion::Paused
    }

    /// Starts again with a replay at the controls.
    pub(crate) fn play_replay(&mut self, path: &Path, desk: &mut Desk) -> Result<()> {
        if let Some(game) = &self.game {
            self.target.setup.replay = Replay::load(path, game.session().description())?;
            if self.target.setup.replay.is_foreign_to(game.session().program()) {
                desk.complain("This replay was recorded with another build, so it may play differently");
            }
            self.restart(desk);
        }
        Ok(())
    }

    fn restart(&mut self, desk: &mut Desk) {
        self.errors = self.load(desk).err().map(|error| error.to_string());
        self.paused = false;
    }

    fn load(&mut self, desk: &mut Desk) -> Result<()> {
        let target = &self.target;
        let project = self
            .bundle
            .map_or_else(|| Project::open(&target.path, target.system, desk.games), Project::bundled)?;
        let program = project.build(&target.build);
        let inputs = project.inputs();
        if self.watch.as_ref().map_or(&[][..], |watch| &watch.files) != inputs {
            let watch = Watch::new(inputs);
            self.watch =
                watch.map_err(|cause| desk.complain(&format!("Saved files will go unnoticed: {cause}"))).ok();
        }
        self.game = Some(Game::start(program?, target.setup.clone())?);
        Ok(())
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, desk: &mut Desk, tick: &Tick) -> Option<Request> {
        if self.watch.as_ref().is_some_and(Watch::was_saved) {
            self.restart(desk);
            if self.errors.is_none() {
                desk.tell("Rebuilt");
            }
        }
        let mut tools = toolbar::Response::default();
        if !tick.is_full_screen {
            Panel::top("tools").frame(theme::panel(8)).show(ui, |ui| {
                tools = toolbar::show(ui, desk, self);
            });
            Panel::right("console").exact_size(326.0).resizable(false).frame(theme::panel(12)).show(
                ui,
                |ui| {
                    ScrollArea::vertical().show(ui, |ui| self.side_panel(ui, desk));
                },
            );
        }

        let toolbar::Response { mut request, clicked, held_down } = tools;

        // While the typewriter has the keyboard, only function keys keep their jobs.
        let typing = self.game.as_ref().is_some_and(|game| game.typewriter.has_keyboard);
        let is_free = |key: Key| tick.has_keyboard && (!typing || (Key::F1..=Key::F35).contains(&key));
        let (down, events) = ui.input(|input| (input.keys_down.clone(), input.events.clone()));
        let is_down = |key: Key| is_free(key) && down.contains(&key);
        let was_struck = |wanted: Key| {
            let strikes = |event: &Event| matches!(event, Event::Key { key, pressed: true, repeat: false, .. } if *key == wanted);
            is_free(wanted) && events.iter().any(strikes)
        };
        for (_, action) in toolbar::TOOLS {
            let is_asked = clicked == Some(action) || desk.settings.key(action).is_some_and(was_struck);
            if is_asked && toolbar::applies(action, self.game.as_ref()) {
                request = self.obey(action, desk).or(request);
            }
        }
        let holds = |action| held_down == Some(action) || desk.settings.key(action).is_some_and(is_down);
        let hurries = holds(command::FAST_FORWARD) || tick.pads.fast_forward;
        self.is_held_at_pause &= hurries;
        self.motion = match () {
            () if self.errors.is_some() || !tick.has_keyboard => Motion::Paused,
            () if holds(command::REWIND) || tick.pads.rewind => Motion::Rewinding,
            () if hurries && !self.is_held_at_pause => Motion::FastForward,
            () if self.paused => Motion::Paused,
            () => Motion::Playing,
        };
        if let Some(game) = &mut self.game {
            let machine = game.session().description();
            if typing && tick.has_keyboard {
                for event in &events {
                    game.typewriter.hear(event, machine);
                }
            }
            let mut tapped = desk.settings.controls(machine, was_struck);
            let mut held =
                desk.settings.controls(machine, is_down).union(&tick.pads.controls).union(&self.by_mouse);
            if let Some(paddle) = &mut self.paddle {
                paddle.turn(&held, tick.elapsed);
                [tapped, held] = [tapped, held].map(|controls| paddle.plug_into(controls));
            }
            game.tap(&tapped);
            if game.advance(tick.elapsed, self.motion, &held, desk.speaker.as_ref().filter(|_| !desk.muted)) {
                (self.paused, self.is_held_at_pause) = (true, true);
                desk.tell(&format!("The replay stops here, after frame {}", game.session().frame()));
            }
        }
        CentralPanel::default()
            .frame(Frame::new().fill(theme::BACKDROP))
            .show(ui, |ui| self.picture(ui, desk, tick));

        if tick.has_keyboard && ui.input(|input| input.key_pressed(Key::Escape)) {
            match &mut self.game {
                Some(game) if typing => game.typewriter.has_keyboard = false,
                _ if tick.is_full_screen => return Some(Request::FullScreen),
                _ => return Some(Request::Shelf),
            }
        }
        request
    }

    fn obey(&mut self, action: &str, desk: &mut Desk) -> Option<Request> {
        match (action, &self.game) {
            (command::PAUSE, _) => self.paused = !self.paused,
            (command::RESTART, _) => {
                self.target.setup.replay.forget_inputs();
                self.restart(desk);
            }
            (command::FULL_SCREEN, _) => return Some(Request::FullScreen),
            (command::MUTE, _) => desk.muted = !desk.muted,
            (command::CLOSE_VIEW, _) => {
                desk.settings.close_view = !desk.settings.close_view;
                desk.save_settings();
            }
            (command::CRT, _) => {
                desk.settings.crt = !desk.settings.crt;
                desk.save_settings();
            }
            (command::PADDLE, _) => {
                self.paddle = self.paddle.is_none().then(Paddle::centred);
                desk.tell(if self.paddle.is_some() {
                    "The mouse turns the paddle"
                } else {
                    "The joystick is plugged in"
                });
            }
            (command::SCREENSHOT, Some(game)) => {
                let look = if desk.settings.crt { Look::Screenshot } else { Look::PlainScreenshot };
                desk.save(game.session().program().name(), "png", |path| {
                    save_image(&game.screen.image(look), path)
                });
            }
            (command::SAVE_REPLAY, Some(game)) => {
                let text = game.timeline.replay().to_text(game.session().description());
                desk.save(game.session().program().name(), "replay", |path| files::write(path, text));
            }
            _ => {}
        }
        None
    }

    fn side_panel(&mut self, ui: &mut Ui, desk: &Desk) {
        ui.label(RichText::new(self.title()).size(20.0));
        let Some(game) = &mut self.game else { return };
        let (machine, program) = (game.session().description(), game.session().program().clone());
        ui.label(
            RichText::new(format!("{}, frame {}", machine.title, game.session().frame())).color(theme::FAINT),
        );
        ui.add_space(8.0);
        // The machine hears of a click only when it next runs, but the lever moves at once.
        let unheard = if game.timeline.is_playing_back() {
            0
        } else {
            self.by_mouse.switches ^ game.timeline.controls().switches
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

    fn picture(&mut self, ui: &mut Ui, desk: &Desk, tick: &Tick) {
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
            _ if game.timeline.is_playing_back() => "Playing a replay".into(),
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
