//! The dialog that opens a file. It is our own, since the system's needs libraries or a portal that may be missing.

use std::path::{Path, PathBuf};

use beamrace_lab::{Project, System};
use eframe::egui::{Button, Context, Id, Key, Modal, RichText, ScrollArea, TextEdit};

use crate::theme;

pub(crate) struct Browser {
    folder: PathBuf,
    /// Folders first, each with whether it is one.
    entries: std::io::Result<Vec<(bool, String)>>,
    typed: String,
}

pub(crate) enum Choice {
    Open(PathBuf),
    Cancel,
}

fn entries(folder: &Path) -> std::io::Result<Vec<(bool, String)>> {
    let paths = std::fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    let playable = paths.filter(|path| path.is_dir() || System::may_run(path) || crate::app::is_replay(path));
    let named = playable.filter_map(|path| Some((path.is_dir(), path.file_name()?.to_str()?.to_owned())));
    let mut entries: Vec<_> = named.filter(|(_, name)| !name.starts_with('.')).collect();
    entries.sort_by_key(|(is_folder, name)| (!is_folder, name.to_lowercase()));
    Ok(entries)
}

impl Browser {
    pub(crate) fn at(folder: &Path) -> Self {
        Self { folder: folder.into(), entries: entries(folder), typed: folder.display().to_string() }
    }

    pub(crate) fn show(&mut self, context: &Context) -> Option<Choice> {
        let mut picked = None;
        let modal =
            Modal::new(Id::unique("open")).frame(theme::panel(20).corner_radius(8)).show(context, |ui| {
                ui.set_width(520.0);
                ui.heading("Open a program, a project or a replay");
                ui.add_space(6.0);
                ui.horizontal(|ui| {
                    if ui.button("Up").clicked() {
                        picked = self.folder.parent().map(PathBuf::from);
                    }
                    let field = ui.add(TextEdit::singleline(&mut self.typed).desired_width(f32::INFINITY));
                    if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
                        picked = Some(self.folder.join(&self.typed));
                    }
                });
                ScrollArea::vertical().max_height(300.0).auto_shrink(false).show(ui, |ui| {
                    match &self.entries {
                        Err(cause) => _ = ui.colored_label(theme::TROUBLE, cause.to_string()),
                        Ok(entries) => {
                            for (is_folder, name) in entries {
                                let text = if *is_folder {
                                    RichText::new(format!("{name}/")).color(theme::ACCENT)
                                } else {
                                    name.into()
                                };
                                if ui.add(Button::new(text).frame_when_inactive(false)).clicked() {
                                    picked = Some(self.folder.join(name));
                                }
                            }
                        }
                    }
                });
                ui.horizontal(|ui| {
                    if ui.button("Cancel").clicked() {
                        ui.close();
                    }
                    Project::is_folder_of_one(&self.folder) && ui.button("Play this project").clicked()
                })
                .inner
            });
        match picked {
            Some(folder) if folder.is_dir() => *self = Self::at(&folder),
            Some(file) => return Some(Choice::Open(file)),
            None if modal.inner => return Some(Choice::Open(self.folder.clone())),
            None => {}
        }
        modal.should_close().then_some(Choice::Cancel)
    }
}
