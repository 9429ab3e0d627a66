//! What stops a run: the breakpoints and the rules, and the rules that have been broken so far.

use beamrace_lab::debugger::Site;
use eframe::egui::{Checkbox, CollapsingHeader, Ui};

use super::code::short;
use super::parts::{cross, field, heading, link, mono, name};
use super::{Ask, Scene};
use crate::theme;

const FINDINGS_SHOWN: usize = 50;

#[derive(Default)]
pub(super) struct BreakpointsView {
    typed: String,
    /// The breakpoint that what is typed will replace.
    edited: Option<u32>,
}

impl BreakpointsView {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let debugger = &mut *scene.debugger;
        heading(ui, "breakpoints");
        for mut breakpoint in debugger.breakpoints().to_vec() {
            let condition = breakpoint.condition.as_ref().map_or(String::new(), |it| format!(" if {it}"));
            let text = format!("{}{condition}", short(&breakpoint.site.to_string()));
            ui.horizontal(|ui| {
                if cross(ui) {
                    debugger.remove_breakpoint(breakpoint.id);
                }
                let tick = ui.add(Checkbox::without_text(&mut breakpoint.is_enabled));
                name(ui, &tick, "enabled");
                if tick.changed() {
                    debugger.enable_breakpoint(breakpoint.id, breakpoint.is_enabled);
                }
                let (colour, hint) = match &breakpoint.trouble {
                    Some(trouble) => (theme::TROUBLE, trouble.to_string()),
                    None => (theme::TEXT, "Click to change it, or to add `if` and a condition".into()),
                };
                if link(ui, mono(text, colour)).on_hover_text(hint).clicked() {
                    (self.typed, self.edited) =
                        (format!("{}{condition}", breakpoint.site), Some(breakpoint.id));
                }
            });
        }
        self.edited.take_if(|_| self.typed.is_empty());
        if field(ui, &mut self.typed, "label, beam 40 or write name", f32::INFINITY) {
            match Site::parse(&self.typed)
                .and_then(|(site, condition)| debugger.add_breakpoint(site, condition).map(drop))
            {
                Ok(()) => {
                    self.edited.take().into_iter().for_each(|id| debugger.remove_breakpoint(id));
                    self.typed.clear();
                }
                Err(error) => scene.asks.push(Ask::Refused(error)),
            }
        }
        CollapsingHeader::new(theme::legend("stop on rules")).show_unindented(ui, |ui| {
            for (rule, mut stops) in debugger.rules().to_vec() {
                if ui.checkbox(&mut stops, mono(rule.name, theme::TEXT)).on_hover_text(rule.why).changed() {
                    debugger.stop_on_rule(rule.name, stops);
                }
            }
        });
        let breaches: Vec<_> =
            debugger.timeline().breaches().into_iter().take(FINDINGS_SHOWN).cloned().collect();
        if !breaches.is_empty() {
            heading(ui, "findings");
        }
        for breach in breaches {
            let text = format!("{}, frame {}", breach.violation.rule.name, breach.frame);
            if link(ui, mono(text, theme::TROUBLE)).on_hover_text(&breach.violation.message).clicked() {
                debugger.go_to(breach.moment);
            }
        }
    }
}
