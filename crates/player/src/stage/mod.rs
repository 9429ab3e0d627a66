//! One target being played: loading it, loading it again when it is saved, and taking the player's orders.

mod scenery;

use std::path::Path;

use beamrace_lab::debugger::{Debugger, Direction, Stride};
use beamrace_lab::{Bundle, Project, Replay, Result, files, save_image};
use beamrace_machine::Controls;
use beamrace_screen::Look;
use eframe::egui::{CentralPanel, Frame, Key, Panel, ScrollArea, Ui};

use crate::app::{Desk, Request, Tick};
use crate::bench::{Bench, STRIDES};
use crate::game::{Game, Motion};
use crate::keys::Keys;
use crate::paddle::Paddle;
use crate::settings::command;
use crate::watch::Watch;
use crate::{Target, theme, toolbar};

pub(crate) struct Stage {
    target: Target,
    /// Set when the target came off the shelf, so that no file of the same name is taken for it.
    bundle: Option<&'static Bundle>,
    /// The last build that ran. It stays, stopped, under any errors.
    pub(crate) game: Option<Game>,
    pub(crate) bench: Bench,
    /// Whether one of the debugger's fields had the keyboard at the last repaint.
    is_in_field: bool,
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
        let (motion, by_mouse) = (Motion::Paused, Controls::default());
        let mut stage = Self {
            bench: Bench::new(&desk.context, target.debug),
            is_in_field: false,
            bundle,
            game: None,
            errors: None,
            watch: None,
            paused: target.debug,
            is_held_at_pause: false,
            motion,
            paddle: None,
            by_mouse,
            target,
        };
        stage.restart(desk, false);
        stage
    }

    pub(crate) fn title(&self) -> String {
        let game = self.game.as_ref();
        game.map_or(self.target.path.display().to_string(), |game| {
            game.session().program().blurb().title.clone()
        })
    }

    pub(crate) fn is_still(&self) -> bool {
        self.motion == Motion::Paused && !self.is_on_journey()
    }

    fn is_on_journey(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.debugger.progress().is_some())
    }

    /// Starts again with a replay at the controls.
    pub(crate) fn play_replay(&mut self, path: &Path, desk: &mut Desk) -> Result<()> {
        if let Some(game) = &self.game {
            self.target.setup.replay = Replay::load(path, game.session().description())?;
            if self.target.setup.replay.is_foreign_to(game.session().program()) {
                desk.complain("This replay was recorded with another build, so it may play differently");
            }
            self.restart(desk, false);
        }
        Ok(())
    }

    /// With `keeps_inputs`, the new build is brought to the frame that the old one was at.
    fn restart(&mut self, desk: &mut Desk, keeps_inputs: bool) {
        self.errors = self.load(desk, keeps_inputs).err().map(|error| error.to_string());
        self.paused = self.bench.is_open && (self.paused || self.is_on_journey());
    }

    fn load(&mut self, desk: &mut Desk, keeps_inputs: bool) -> Result<()> {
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
        let (program, setup) = (program?, target.setup.clone());
        let old =
            self.game.as_ref().filter(|old| std::ptr::eq(old.session().description(), program.description()));
        let mut debugger = match old {
            Some(old) => old.debugger.rebuilt(program, setup, keeps_inputs)?,
            None => Debugger::new(program, setup)?,
        };
        if self.bench.is_open && !keeps_inputs {
            debugger.go_to_bad_frame();
        }
        self.bench.meet(&debugger);
        self.game = Some(Game::new(debugger));
        Ok(())
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, desk: &mut Desk, tick: &Tick) -> Option<Request> {
        if self.watch.as_ref().is_some_and(Watch::was_saved) {
            self.restart(desk, self.bench.is_open && self.bench.keeps_inputs);
            if self.errors.is_none() {
                desk.tell("Rebuilt");
            }
        }
        let mut tools = toolbar::Response::default();
        if !tick.is_full_screen {
            Panel::top("tools").frame(theme::panel(8)).show(ui, |ui| {
                tools = toolbar::show(ui, desk, self);
            });
        }
        let typing = self.game.as_ref().is_some_and(|game| game.typewriter.has_keyboard);
        let keys = Keys::read(ui, tick.has_keyboard, typing || self.is_in_field);
        let mut request = tools.request.take();
        for (_, action) in toolbar::TOOLS {
            let is_asked = tools.clicked == Some(action)
                || desk.settings.key(action).is_some_and(|it| keys.was_struck(it));
            if is_asked && toolbar::applies(action, self.game.as_ref()) {
                request = self.obey(action, desk).or(request);
            }
        }
        self.steer_debugger(desk, &keys);
        let holds = |action| {
            tools.held_down == Some(action) || desk.settings.key(action).is_some_and(|it| keys.is_down(it))
        };
        let hurries = holds(command::FAST_FORWARD) || tick.pads.fast_forward;
        self.is_held_at_pause &= hurries;
        let motion = match () {
            () if self.errors.is_some() || !tick.has_keyboard || self.is_on_journey() => Motion::Paused,
            () if holds(command::REWIND) || tick.pads.rewind => Motion::Rewinding,
            () if hurries && !self.is_held_at_pause => Motion::FastForward,
            () if self.paused => Motion::Paused,
            () => Motion::Playing,
        };
        self.play(motion, desk, tick, &keys);

        if let Some(game) = self.game.as_mut().filter(|_| self.bench.is_open && self.errors.is_none()) {
            self.bench.show(ui, desk, game, &mut self.paused, motion != Motion::Paused);
        } else {
            if !tick.is_full_screen {
                let panel =
                    Panel::right("console").exact_size(326.0).resizable(false).frame(theme::panel(12));
                panel.show(ui, |ui| ScrollArea::vertical().show(ui, |ui| self.side_panel(ui, desk)));
            }
            CentralPanel::default()
                .frame(Frame::new().fill(theme::BACKDROP))
                .show(ui, |ui| self.picture(ui, desk, tick));
        }

        let was_in_field = std::mem::replace(&mut self.is_in_field, ui.ctx().text_edit_focused());
        if tick.has_keyboard && !was_in_field && ui.input(|input| input.key_pressed(Key::Escape)) {
            match &mut self.game {
                Some(game) if typing => game.typewriter.has_keyboard = false,
                Some(_) if self.bench.is_open => self.toggle_debugger(),
                _ if tick.is_full_screen => return Some(Request::FullScreen),
                _ => return Some(Request::Shelf),
            }
        }
        request
    }

    fn play(&mut self, motion: Motion, desk: &mut Desk, tick: &Tick, keys: &Keys) {
        let was_moving = std::mem::replace(&mut self.motion, motion) != Motion::Paused;
        let Some(game) = &mut self.game else { return };
        let machine = game.session().description();
        if game.typewriter.has_keyboard && tick.has_keyboard && !self.is_in_field {
            keys.events.iter().for_each(|event| game.typewriter.hear(event, machine));
        }
        let mut tapped = desk.settings.controls(machine, |key| keys.was_struck(key));
        let held = desk.settings.controls(machine, |key| keys.is_down(key));
        let mut held = held.union(&tick.pads.controls).union(&self.by_mouse);
        if let Some(paddle) = &mut self.paddle {
            paddle.turn(&held, tick.elapsed);
            [tapped, held] = [tapped, held].map(|controls| paddle.plug_into(controls));
        }
        game.tap(&tapped);
        (game.debugger.held, game.is_armed) = (held, self.bench.is_open);
        let halt = game.advance(tick.elapsed, motion, &held, desk.speaker.as_ref().filter(|_| !desk.muted));
        if let Some(halt) = halt {
            (self.paused, self.is_held_at_pause, self.motion) = (true, true, Motion::Paused);
            if !self.bench.is_open {
                let key = desk.settings.key_name(command::DEBUG);
                desk.tell(&format!("{}. {key} opens the debugger", halt.account));
            }
            self.bench.halt(halt, &game.debugger);
        } else if was_moving && motion == Motion::Paused && game.debugger.progress().is_none() {
            self.bench.halt(game.debugger.interrupt(), &game.debugger);
        }
        self.bench.work(&mut game.debugger);
    }

    /// The debugger's keys go backward with Shift, and repeat.
    fn steer_debugger(&mut self, desk: &Desk, keys: &Keys) {
        let Some(game) = self.game.as_mut().filter(|_| self.bench.is_open && self.errors.is_none()) else {
            return;
        };
        for (stride, _, action) in STRIDES {
            let repeats = stride != Stride::Continue && game.debugger.progress().is_none();
            if let Some(has_shift) = desk.settings.key(action).and_then(|key| keys.strike(key, repeats)) {
                let direction = if has_shift { Direction::Backward } else { Direction::Forward };
                self.bench.go(stride, direction, &mut game.debugger, &mut self.paused);
            }
        }
    }

    fn toggle_debugger(&mut self) {
        self.bench.is_open = !self.bench.is_open;
        self.paused = self.bench.is_open;
        let Some(Game { debugger, .. }) = &mut self.game else { return };
        self.bench.give_up(debugger);
        if self.bench.is_open && debugger.timeline().is_at_pause() {
            debugger.go_to_bad_frame();
        }
    }

    fn obey(&mut self, action: &str, desk: &mut Desk) -> Option<Request> {
        match (action, &self.game) {
            (command::PAUSE, _) => self.paused = !self.paused,
            (command::RESTART, _) => {
                self.target.setup.replay.forget_inputs();
                self.restart(desk, false);
            }
            (command::DEBUG, _) => self.toggle_debugger(),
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
                let text = game.timeline().replay().to_text(game.session().description());
                desk.save(game.session().program().name(), "replay", |path| files::write(path, text));
                if !game.timeline().is_repeatable() {
                    desk.complain("A replay cannot hold a change to a register, or to memory in mid-frame");
                }
            }
            _ => {}
        }
        None
    }
}
