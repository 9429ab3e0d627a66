//! The window as a whole: the shelf or the stage, a dialog over it, and passing notices.

use std::path::{Path, PathBuf};
use std::time::Duration;

use beamrace_lab::{Bundle, Result};
use beamrace_screen::Screen;
use eframe::egui::{
    Align2, Area, Color32, Context, FocusDirection, Id, Order, Response, Ui, ViewportCommand,
};

use crate::browser::{Browser, Choice};
use crate::keys_dialog::KeysDialog;
use crate::pads::{PadInput, Pads};
use crate::settings::Settings;
use crate::shelf::Shelf;
use crate::sound::Speaker;
use crate::stage::Stage;
use crate::television::Television;
use crate::tube::Tube;
use crate::{Target, theme};

/// How often a stopped game looks at its pads and its files.
const STILL_REPAINT: Duration = Duration::from_millis(60);
const NOTICE_SECONDS: f64 = 4.0;

/// What the window is given from outside, so that tests can give it something else.
pub(crate) struct Surroundings {
    pub(crate) games: &'static [Bundle],
    pub(crate) settings_file: Option<PathBuf>,
    /// Where screenshots and replays go.
    pub(crate) save_folder: PathBuf,
    pub(crate) speaker: Result<Speaker, String>,
    pub(crate) pads: Option<Pads>,
    pub(crate) warn: fn(&str),
}

/// What the shelf and the stage share.
pub(crate) struct Desk {
    pub(crate) games: &'static [Bundle],
    pub(crate) context: Context,
    pub(crate) settings: Settings,
    tube: Tube,
    television: Television,
    pub(crate) speaker: Option<Speaker>,
    pub(crate) muted: bool,
    save_folder: PathBuf,
    warn: fn(&str),
    /// Each with its colour and the seconds that it has left.
    notices: Vec<(String, Color32, f64)>,
}

/// What is true for one repaint.
pub(crate) struct Tick {
    /// Seconds since the last one.
    pub(crate) elapsed: f64,
    /// False while a dialog is open.
    pub(crate) has_keyboard: bool,
    pub(crate) is_full_screen: bool,
    pub(crate) pads: PadInput,
}

pub(crate) enum Request {
    Play(&'static Bundle),
    Shelf,
    Browse,
    Keys,
    FullScreen,
}

enum Dialog {
    Browser(Browser),
    Keys(KeysDialog),
}

pub(crate) struct App {
    pub(crate) desk: Desk,
    pub(crate) stage: Option<Stage>,
    shelf: Shelf,
    dialog: Option<Dialog>,
    pads: Option<Pads>,
    last_time: Option<f64>,
    title: String,
}

pub(crate) fn is_replay(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("replay"))
}

impl Desk {
    /// Fills what is left of `ui` with a screen. Gives where a light pen is held to it, too.
    pub(crate) fn show_screen(
        &self,
        ui: &mut Ui,
        screen: &Screen,
        close: bool,
    ) -> (Response, Option<(i16, i16)>) {
        match screen {
            Screen::Tube(phosphor) => {
                let view = self.tube.show(ui, phosphor, close);
                let pen = view.pen();
                (view.response, pen)
            }
            Screen::Television(raster) => (self.television.show(ui, raster, self.settings.crt), None),
        }
    }

    pub(crate) fn tell(&mut self, notice: &str) {
        self.notices.push((notice.into(), theme::TEXT, NOTICE_SECONDS));
    }

    /// Shows trouble for longer, and passes it on to the terminal.
    pub(crate) fn complain(&mut self, notice: &str) {
        (self.warn)(notice);
        self.notices.push((notice.into(), theme::TROUBLE, 2.0 * NOTICE_SECONDS));
    }

    pub(crate) fn save_settings(&mut self) {
        if let Err(error) = self.settings.save() {
            self.complain(&format!("The settings were not saved: {error}"));
        }
    }

    /// Has `write` make the first of `name-1.extension`, `name-2.extension` and so on that is not there.
    pub(crate) fn save(&mut self, name: &str, extension: &str, write: impl FnOnce(&Path) -> Result<()>) {
        let mut paths =
            (1..=u32::MAX).map(|number| self.save_folder.join(format!("{name}-{number}.{extension}")));
        let path = paths.find(|path| !path.exists()).unwrap_or_default();
        match write(&path) {
            Ok(()) => self.tell(&format!("Saved {}", path.display())),
            Err(error) => self.complain(&format!("Nothing was saved: {error}")),
        }
    }

    fn show_notices(&mut self, context: &Context, elapsed: f64) {
        self.notices.retain_mut(|(.., seconds)| {
            *seconds -= elapsed;
            *seconds > 0.0
        });
        let area = Area::new(Id::unique("notices"))
            .anchor(Align2::CENTER_BOTTOM, [0.0, -14.0])
            .order(Order::Tooltip);
        area.interactable(false).show(context, |ui| {
            ui.set_max_width(640.0);
            self.notices.iter().for_each(|(text, colour, _)| theme::badge(ui, text, *colour));
        });
    }
}

impl App {
    pub(crate) fn new(context: &Context, surroundings: Surroundings, target: Option<Target>) -> Self {
        let Surroundings { games, settings_file, save_folder, speaker, pads, warn } = surroundings;
        theme::apply(context);
        let (settings, tube, notices) = (Settings::default(), Tube::new(context), Vec::new());
        let mut desk = Desk {
            games,
            context: context.clone(),
            settings,
            tube,
            television: Television::new(context),
            speaker: None,
            muted: false,
            save_folder,
            warn,
            notices,
        };
        match settings_file.map(Settings::load) {
            Some(Ok(settings)) => desk.settings = settings,
            Some(Err(error)) => {
                desk.complain(&format!("The usual keys apply, and changes will not be saved: {error}"));
            }
            None => {}
        }
        match speaker {
            Ok(speaker) => desk.speaker = Some(speaker),
            Err(cause) => {
                let notice = format!("No sound device was found, so games play silently ({cause})");
                warn(&notice);
                desk.tell(&notice);
            }
        }
        let stage = target.map(|target| Stage::new(target, None, &mut desk));
        Self {
            desk,
            stage,
            shelf: Shelf::new(games),
            dialog: None,
            pads,
            last_time: None,
            title: String::new(),
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        let (time, is_full_screen) =
            ui.input(|input| (input.time, input.viewport().fullscreen == Some(true)));
        let tick = Tick {
            elapsed: time - self.last_time.replace(time).unwrap_or(time),
            has_keyboard: self.dialog.is_none(),
            is_full_screen,
            pads: self.pads.as_mut().map(Pads::poll).unwrap_or_default(),
        };
        if !matches!(self.dialog, Some(Dialog::Browser(_))) {
            // Arrows, Tab and Space belong to the game, and must not also wander over the buttons.
            let has_fields = self.dialog.is_none() && self.stage.as_ref().is_some_and(|it| it.bench.is_open);
            context.memory_mut(|memory| {
                if !has_fields {
                    memory.stop_text_input();
                }
                memory.move_focus(FocusDirection::None);
            });
        }
        if let Some(path) =
            ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
        {
            self.open(&path);
        }
        let request = match &mut self.stage {
            Some(stage) => stage.show(ui, &mut self.desk, &tick),
            None => self.shelf.show(ui, &self.desk, &tick),
        };
        self.show_dialog(&context);
        match request {
            Some(Request::Play(game)) => {
                self.stage = Some(Stage::new(Target::new(Path::new(game.name)), Some(game), &mut self.desk));
            }
            Some(Request::Shelf) => self.stage = None,
            Some(Request::Browse) => self.dialog = Some(Dialog::Browser(Browser::at(&self.desk.save_folder))),
            Some(Request::Keys) => self.dialog = Some(Dialog::Keys(KeysDialog::default())),
            Some(Request::FullScreen) => {
                context.send_viewport_cmd(ViewportCommand::Fullscreen(!is_full_screen));
            }
            None => {}
        }
        self.desk.show_notices(&context, tick.elapsed);
        let title =
            self.stage.as_ref().map_or("beamrace".into(), |stage| format!("{} - beamrace", stage.title()));
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        let is_still = self.stage.as_ref().is_some_and(Stage::is_still);
        context.request_repaint_after(if is_still { STILL_REPAINT } else { Duration::ZERO });
    }

    fn show_dialog(&mut self, context: &Context) {
        match &mut self.dialog {
            Some(Dialog::Browser(browser)) => match browser.show(context) {
                Some(Choice::Open(path)) => self.open(&path),
                Some(Choice::Cancel) => self.dialog = None,
                None => {}
            },
            Some(Dialog::Keys(keys)) => {
                let response = keys.show(context, &mut self.desk.settings);
                if response.changed {
                    self.desk.save_settings();
                }
                self.dialog.take_if(|_| response.closed);
            }
            None => {}
        }
    }

    /// A file that was chosen or dropped. One that is no target leaves the game as it is.
    pub(crate) fn open(&mut self, path: &Path) {
        self.dialog = None;
        let result = match &mut self.stage {
            Some(stage) if is_replay(path) => stage.play_replay(path, &mut self.desk),
            None if is_replay(path) => {
                return self.desk.complain("Start the game first, then open its replay");
            }
            _ => beamrace_lab::Project::open(path, None, &[]).map(|_| {
                self.stage = Some(Stage::new(Target::new(path), None, &mut self.desk));
            }),
        };
        if let Err(error) = result {
            self.desk.complain(&error.to_string());
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
