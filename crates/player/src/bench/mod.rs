//! The debugger's face: a workbench of panels round a game that can stand still.

mod bar;
mod breakpoints;
mod chips;
mod code;
mod memory;
mod parts;
mod picture;
mod state;
#[cfg(test)]
mod tests;
mod timeline;

use std::time::{Duration, Instant};

use beamrace_lab::debugger::{Debugger, Direction, Halt, Reason, Stride};
use beamrace_lab::{Result, Session};
use eframe::egui::{CentralPanel, Context, Frame, Panel, ScrollArea, Ui};

pub(crate) use bar::STRIDES;

use crate::app::Desk;
use crate::game::Game;
use crate::theme;

/// How long a journey may keep the window from a repaint.
const SLICE: Duration = Duration::from_millis(20);

pub(crate) struct Bench {
    pub(crate) is_open: bool,
    /// Whether a rebuild plays the inputs so far into the new build.
    pub(crate) keeps_inputs: bool,
    /// Why it stands still, or what was wrong with the last thing asked of it.
    status: Option<Result<Halt>>,
    /// The machine at the last stop and the one before, to show what has changed.
    stops: [Option<Session>; 2],
    code: code::CodeView,
    picture: picture::PictureView,
    memory: memory::MemoryView,
    chips: chips::ChipsView,
    state: state::StateView,
    breakpoints: breakpoints::BreakpointsView,
}

/// What a panel can ask of the bench.
enum Ask {
    /// Something has changed the machine, or failed to.
    Changed(Result<()>),
    Refused(beamrace_lab::Error),
    /// Show the code at a packed location.
    Reveal(u32),
    /// Show and select a word of memory.
    Select(u32),
}

/// What the panels share for one repaint.
struct Scene<'a> {
    debugger: &'a mut Debugger,
    /// The machine at the stop before this one.
    before: Option<&'a Session>,
    asks: Vec<Ask>,
}

impl Bench {
    pub(crate) fn new(context: &Context, is_open: bool) -> Self {
        Self {
            is_open,
            keeps_inputs: false,
            status: None,
            stops: [None, None],
            code: code::CodeView::default(),
            picture: picture::PictureView::new(context),
            memory: memory::MemoryView::default(),
            chips: chips::ChipsView::new(context),
            state: state::StateView::default(),
            breakpoints: breakpoints::BreakpointsView::default(),
        }
    }

    /// For when a game has been started or built again.
    pub(crate) fn meet(&mut self, debugger: &Debugger) {
        self.stops = [None, None];
        self.status = debugger.trouble().cloned().map(Err);
        self.refresh(debugger);
    }

    /// For when the game has come to stand still.
    pub(crate) fn halt(&mut self, halt: Halt, debugger: &Debugger) {
        if !matches!(halt.reason, Reason::Found | Reason::NotFound) {
            self.picture.forget_pixel();
        }
        self.status = Some(Ok(halt));
        self.refresh(debugger);
    }

    fn refresh(&mut self, debugger: &Debugger) {
        self.stops = [self.stops[1].take(), Some(debugger.session().clone())];
        self.code.follow();
        self.picture.forget_sight();
        self.state.forget_values();
    }

    /// Takes any journey a little further.
    pub(crate) fn work(&mut self, debugger: &mut Debugger) {
        let began = Instant::now();
        while debugger.progress().is_some() && began.elapsed() < SLICE {
            if let Some(halt) = debugger.work() {
                self.halt(halt, debugger);
            }
        }
    }

    /// Ends any journey where it is.
    pub(crate) fn give_up(&mut self, debugger: &mut Debugger) {
        if debugger.progress().is_some() {
            self.halt(debugger.interrupt(), debugger);
        }
    }

    /// Running forward is plain play, which `paused` holds back.
    pub(crate) fn go(
        &mut self,
        stride: Stride,
        direction: Direction,
        debugger: &mut Debugger,
        paused: &mut bool,
    ) {
        let was_playing = !std::mem::replace(paused, true);
        match (stride, direction) {
            (Stride::Continue, _) if was_playing || debugger.progress().is_some() => self.give_up(debugger),
            (Stride::Continue, Direction::Forward) => *paused = false,
            (Stride::Into, _) if self.code.shows_instructions() => {
                debugger.go(Stride::Instruction, direction);
            }
            (Stride::Over, _) if self.code.shows_instructions() => {
                debugger.go(Stride::OverInstruction, direction);
            }
            _ => debugger.go(stride, direction),
        }
    }

    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        desk: &Desk,
        game: &mut Game,
        paused: &mut bool,
        is_playing: bool,
    ) {
        let is_playing = is_playing && game.debugger.progress().is_none();
        let debugger = &mut game.debugger;
        if is_playing {
            self.state.forget_values();
            self.picture.forget_pixel();
        }
        Panel::top("steps").frame(theme::panel(8)).show(ui, |ui| self.show_bar(ui, desk, debugger, paused));
        let mut scene =
            Scene { debugger, before: self.stops[0].as_ref().filter(|_| !is_playing), asks: Vec::new() };
        Panel::bottom("timeline").resizable(false).frame(theme::panel(8)).show(ui, |ui| {
            timeline::show(ui, scene.debugger, &mut self.keeps_inputs);
        });
        let width = ui.available_width();
        Panel::right("machine").default_size((0.35 * width).max(300.0)).frame(theme::panel(8)).show(
            ui,
            |ui| {
                let height = (0.5 * ui.available_height()).min(0.78 * ui.available_width());
                ui.allocate_ui([ui.available_width(), height].into(), |ui| {
                    if is_playing {
                        desk.show_screen(ui, &game.screen, true);
                    } else {
                        self.picture.show(ui, &mut scene);
                    }
                });
                self.picture.show_ingredients(ui, scene.debugger);
                self.chips.show(ui, &mut scene, &mut self.memory);
            },
        );
        Panel::right("state").default_size((0.21 * width).max(200.0)).frame(theme::panel(8)).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                self.state.show(ui, &mut scene);
                self.breakpoints.show(ui, &mut scene);
            });
        });
        let backdrop = Frame::new().fill(theme::BACKDROP).inner_margin(8);
        CentralPanel::default().frame(backdrop).show(ui, |ui| self.code.show(ui, &mut scene));
        for ask in scene.asks {
            self.answer(ask, &game.debugger);
        }
        *paused |= game.debugger.progress().is_some();
    }

    fn answer(&mut self, ask: Ask, debugger: &Debugger) {
        match ask {
            Ask::Changed(Ok(())) => {
                self.status = None;
                self.refresh(debugger);
            }
            Ask::Changed(Err(error)) | Ask::Refused(error) => self.status = Some(Err(error)),
            Ask::Reveal(location) => self.code.reveal(location),
            Ask::Select(address) => {
                self.chips.show_memory();
                self.memory.reveal(address);
            }
        }
    }
}
