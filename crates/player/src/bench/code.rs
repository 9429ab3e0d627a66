//! The source, or the disassembly where the source is missing or no longer true.

use std::ops::RangeInclusive;

use beamrace_lab::Place;
use beamrace_lab::debugger::{Debugger, Disassembled, Site};
use beamrace_machine::Location;
use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align2, Color32, ComboBox, CursorIcon, Rect, Role, ScrollArea, Sense, Stroke, TextFormat, Ui, WidgetInfo,
    vec2,
};

use super::parts::{CHANGED, FONT, ROW, field, link, mono, name};
use super::{Ask, Scene};
use crate::theme;

const COMMENT: Color32 = Color32::from_rgb(118, 140, 128);
const TAB: usize = 8;
/// The instructions that are listed on each side of the one in view.
const INSTRUCTIONS_AROUND: usize = 80;
/// The line in view is kept this many rows from the edge.
const MARGIN_ROWS: f32 = 4.0;

#[derive(Default)]
pub(super) struct CodeView {
    /// The packed location that is in view, if that is not the next instruction.
    revealed: Option<u32>,
    file: Option<String>,
    wants_instructions: bool,
    shows_instructions: bool,
    /// The address round which instructions are listed.
    anchor: Option<u32>,
    must_scroll: bool,
    /// The part of the rows that was seen, in points from their top.
    seen: (f32, f32),
    sought: String,
}

/// A line of either kind.
struct Row {
    number: String,
    cycles: Option<RangeInclusive<u32>>,
    text: LayoutJob,
    /// Where a click puts a breakpoint.
    site: Site,
    is_current: bool,
    is_revealed: bool,
}

fn cycles_text(cycles: Option<&RangeInclusive<u32>>) -> String {
    cycles.map_or(String::new(), |it| {
        if it.start() == it.end() { it.start().to_string() } else { format!("{}-{}", it.start(), it.end()) }
    })
}

fn without_tabs(text: &str) -> String {
    let mut pieces = text.split('\t');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |line, piece| format!("{line}{}{piece}", " ".repeat(TAB - line.chars().count() % TAB)))
}

fn coloured(pieces: &[(&str, Color32)]) -> LayoutJob {
    let mut job = LayoutJob::default();
    for &(text, colour) in pieces {
        job.append(text, 0.0, TextFormat::simple(FONT, colour));
    }
    job
}

/// Whatever starts a line is a label, in every dialect.
fn highlighted(line: &str, comment_mark: char) -> LayoutJob {
    let line = without_tabs(line);
    let (code, comment) = line.split_at(line.find(comment_mark).unwrap_or(line.len()));
    let (label, rest) = code.split_at(code.find(' ').unwrap_or(code.len()));
    coloured(&[(label, theme::ACCENT), (rest, theme::TEXT), (comment, COMMENT)])
}

fn instruction_row(debugger: &Debugger, it: &Disassembled, revealed: Option<u32>) -> Row {
    let machine = debugger.session().description();
    let words: Vec<_> = it.words.iter().map(|&word| machine.format_word(word)[1..].to_owned()).collect();
    let colour = if debugger.is_rewritten(it.address) { CHANGED } else { theme::TEXT };
    let origin =
        it.place.as_ref().map_or(String::new(), |place| format!(" {}:{}", short(&place.file), place.line));
    let Location { address, image_offset } = Location::unpack(it.location);
    let bank = image_offset.map_or(String::new(), |offset| format!("@{}", machine.format_address(offset)));
    Row {
        number: machine.format_address(address),
        cycles: it.cycles.clone(),
        text: coloured(&[
            (&format!("{:9}", words.concat()), theme::FAINT),
            (&format!("{:15} ", it.label.as_deref().unwrap_or_default()), theme::ACCENT),
            (&format!("{:26}", it.text), colour),
            (&origin, COMMENT),
        ]),
        site: Site::Code(format!("{}{bank}", machine.format_address(address))),
        is_current: address == debugger.session().program_counter(),
        is_revealed: revealed == Some(it.location),
    }
}

/// A file's name without its folders.
pub(super) fn short(file: &str) -> &str {
    file.rsplit(['/', '\\']).next().unwrap_or(file)
}

impl CodeView {
    pub(super) fn shows_instructions(&self) -> bool {
        self.shows_instructions
    }

    /// Brings the next instruction into view.
    pub(super) fn follow(&mut self) {
        (self.revealed, self.must_scroll) = (None, true);
    }

    pub(super) fn reveal(&mut self, location: u32) {
        (self.revealed, self.must_scroll) = (Some(location), true);
    }

    pub(super) fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let debugger = &*scene.debugger;
        let here = debugger.session().program_counter();
        let address = self.revealed.map_or(here, |location| Location::unpack(location).address);
        let place = self.revealed.map_or(debugger.place(), |location| debugger.place_of(location)).cloned();
        if self.must_scroll {
            let is_untrue = self.revealed.is_none() && debugger.is_rewritten(here);
            self.shows_instructions = self.wants_instructions || place.is_none() || is_untrue;
            self.file = place.as_ref().map(|place| place.file.clone()).or(self.file.take());
        }
        self.show_header(ui, scene);
        let debugger = &*scene.debugger;
        let source = self.file.clone().filter(|_| !self.shows_instructions);
        let clicked = match source.and_then(|file| Some((debugger.source(&file)?, file))) {
            Some((source, file)) => {
                let line_of =
                    |place: Option<&Place>| place.filter(|it| it.file == file).map(|it| it.line as usize - 1);
                let (current, in_view) = (line_of(debugger.place()), line_of(place.as_ref()));
                let comment_mark = if debugger.session().description().octal { '/' } else { ';' };
                let is_revealing = self.revealed.is_some();
                self.show_rows(ui, debugger, source.lines.len(), in_view, |index| Row {
                    number: (index + 1).to_string(),
                    cycles: source.lines[index].cycles.clone(),
                    text: highlighted(&source.lines[index].text, comment_mark),
                    site: Site::Line(Place { file: file.clone(), line: index as u32 + 1 }),
                    is_current: current == Some(index),
                    is_revealed: is_revealing && in_view == Some(index),
                })
            }
            None => self.show_instructions(ui, debugger, address),
        };
        if let Some(site) = clicked {
            toggle(scene, site);
        }
    }

    fn show_header(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let debugger = &*scene.debugger;
        ui.horizontal(|ui| {
            let chosen = self.file.as_deref().map_or("no source", short).to_owned();
            let files =
                ComboBox::from_id_salt("file").selected_text(chosen).height(480.0).show_ui(ui, |ui| {
                    for name in debugger.file_names() {
                        if ui.selectable_label(self.file.as_deref() == Some(name), name).clicked() {
                            (self.file, self.shows_instructions, self.wants_instructions) =
                                (Some(name.into()), false, false);
                        }
                    }
                });
            name(ui, &files.response, "file");
            if ui.toggle_value(&mut self.shows_instructions, "Disassembly").clicked() {
                self.wants_instructions = self.shows_instructions;
                self.must_scroll = self.shows_instructions
                    || debugger.place().is_some()
                        && !debugger.is_rewritten(debugger.session().program_counter());
            }
            if field(ui, &mut self.sought, "go to label", 90.0) {
                scene.asks.push(debugger.code_named(&self.sought).map_or_else(Ask::Refused, Ask::Reveal));
            }
            let next = debugger.disassembled(debugger.session().program_counter());
            let text =
                format!("{}  {}", debugger.session().description().format_address(next.address), next.text);
            if link(ui, mono(text, theme::FAINT)).on_hover_text("The next instruction").clicked() {
                self.follow();
            }
        });
        ui.add_space(4.0);
    }

    fn show_instructions(&mut self, ui: &mut Ui, debugger: &Debugger, address: u32) -> Option<Site> {
        let around = |anchor: u32| {
            let mut starts = debugger.instructions_before(anchor, INSTRUCTIONS_AROUND);
            starts.extend(debugger.instructions_from(anchor).take(INSTRUCTIONS_AROUND));
            starts
        };
        // The listing holds still for as long as the place in view is well inside it.
        let mut starts = around(*self.anchor.get_or_insert(address));
        let inner = starts.len().saturating_sub(INSTRUCTIONS_AROUND / 2);
        if self.must_scroll
            && !starts.get(INSTRUCTIONS_AROUND / 2..inner).is_some_and(|it| it.contains(&address))
        {
            starts = around(*self.anchor.insert(address));
        }
        let (in_view, revealed) = (starts.iter().position(|&start| start == address), self.revealed);
        self.show_rows(ui, debugger, starts.len(), in_view, |index| {
            instruction_row(debugger, &debugger.disassembled(starts[index]), revealed)
        })
    }

    /// Gives the site of a row whose margin was clicked.
    fn show_rows(
        &mut self,
        ui: &mut Ui,
        debugger: &Debugger,
        count: usize,
        in_view: Option<usize>,
        row: impl Fn(usize) -> Row,
    ) -> Option<Site> {
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut area = ScrollArea::both()
            .id_salt(self.file.as_ref().filter(|_| !self.shows_instructions))
            .auto_shrink(false);
        let scrolls = std::mem::take(&mut self.must_scroll);
        if let Some(top) = in_view.filter(|_| scrolls).map(|index| index as f32 * ROW) {
            let is_seen = (self.seen.0 + MARGIN_ROWS * ROW..self.seen.1 - MARGIN_ROWS * ROW).contains(&top);
            area = area.vertical_scroll_offset(if is_seen {
                self.seen.0
            } else {
                (top - 0.45 * ui.available_height()).max(0.0)
            });
        }
        let shown = area.show_rows(ui, ROW, count, |ui, rows| {
            rows.map(|index| show_row(ui, debugger, row(index))).fold(None, Option::or)
        });
        self.seen =
            (shown.state.clamped_offset().y, shown.state.clamped_offset().y + shown.inner_rect.height());
        shown.inner
    }
}

fn show_row(ui: &mut Ui, debugger: &Debugger, row: Row) -> Option<Site> {
    const NUMBER_END: f32 = 56.0;
    const CYCLES_END: f32 = 102.0;
    const TEXT_START: f32 = 114.0;
    let text = ui.painter().layout_job(row.text);
    let (id, rect) = ui.allocate_space(vec2((TEXT_START + text.size().x).max(ui.available_width()), ROW));
    let margin = ui.interact(Rect::from_min_size(rect.min, vec2(CYCLES_END, ROW)), id, Sense::CLICK);
    margin.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("break at {}", row.site)));
    let (painter, at) = (ui.painter(), |x: f32| rect.left_center() + vec2(x, 0.0));
    if row.is_current || row.is_revealed {
        painter.rect_filled(rect, 2.0, if row.is_current { theme::CURRENT } else { theme::CABINET });
    }
    match debugger.breakpoints().iter().find(|it| it.site == row.site) {
        Some(it) if it.is_enabled => {
            _ = painter.circle_filled(
                at(7.0),
                4.5,
                if it.condition.is_some() { CHANGED } else { theme::TROUBLE },
            );
        }
        Some(_) => _ = painter.circle_stroke(at(7.0), 4.0, Stroke::new(1.0, theme::TROUBLE)),
        None if margin.hovered() => {
            _ = painter.circle_filled(at(7.0), 4.5, theme::TROUBLE.gamma_multiply(0.35));
        }
        None => {}
    }
    painter.text(at(NUMBER_END), Align2::RIGHT_CENTER, &row.number, FONT, theme::FAINT);
    painter.text(at(CYCLES_END), Align2::RIGHT_CENTER, cycles_text(row.cycles.as_ref()), FONT, theme::CYCLES);
    painter.galley(at(TEXT_START) - vec2(0.0, text.size().y / 2.0), text, theme::TEXT);
    margin.on_hover_cursor(CursorIcon::PointingHand).clicked().then_some(row.site)
}

fn toggle(scene: &mut Scene, site: Site) {
    let debugger = &mut *scene.debugger;
    let id_at = |debugger: &Debugger, site: &Site| {
        debugger.breakpoints().iter().find(|it| it.site == *site).map(|it| it.id)
    };
    if let Some(id) = id_at(debugger, &site) {
        return debugger.remove_breakpoint(id);
    }
    match debugger.add_breakpoint(site, None).map(|added| (added.id, added.site.clone())) {
        // A line with no code passes it on to one that may have one already.
        Ok((id, site)) if id_at(debugger, &site) != Some(id) => debugger.remove_breakpoint(id),
        Ok(_) => {}
        Err(error) => scene.asks.push(Ask::Refused(error)),
    }
}
