//! The buttons that step, where the machine stands, and why.

use beamrace_lab::debugger::{Debugger, Direction, Reason, Stride};
use eframe::egui::{Label, RichText, Ui};

use super::Bench;
use super::parts::mono;
use crate::app::Desk;
use crate::settings::command;
use crate::theme;

/// Each with its button's word and its key's command, from the shortest.
pub(crate) const STRIDES: [(Stride, &str, &str); 6] = [
    (Stride::Into, "Step", command::STEP),
    (Stride::Over, "Over", command::STEP_OVER),
    (Stride::Out, "Out", command::STEP_OUT),
    (Stride::Scanline, "Scanline", command::STEP_SCANLINE),
    (Stride::Frame, "Frame", command::STEP_FRAME),
    (Stride::Continue, "Run", command::RUN),
];

fn position(debugger: &Debugger) -> String {
    let (moment, session) = (debugger.moment(), debugger.session());
    let frame = match moment.step {
        0 => format!("after frame {}", moment.frame),
        _ => format!("frame {}, cycle {}", moment.frame + 1, debugger.cycles_into_frame()),
    };
    session.beam().map_or(frame.clone(), |(x, y)| format!("{frame}, beam {x},{y}"))
}

impl Bench {
    pub(super) fn show_bar(&mut self, ui: &mut Ui, desk: &Desk, debugger: &mut Debugger, paused: &mut bool) {
        let (has_lines, is_moving) =
            (debugger.session().scan().is_some(), !*paused || debugger.progress().is_some());
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let backward = STRIDES.iter().rev().map(|it| (it, Direction::Backward));
            for (&(stride, word, action), direction) in
                backward.chain(STRIDES.iter().map(|it| (it, Direction::Forward)))
            {
                let word = if stride == Stride::Scanline && !has_lines { "Point" } else { word };
                let (text, shift) = match direction {
                    Direction::Forward if stride == Stride::Continue && is_moving => ("Stop".into(), ""),
                    Direction::Forward => (format!("{word} \u{203a}"), ""),
                    Direction::Backward => (format!("\u{2039} {word}"), "Shift+"),
                };
                if (stride, direction) == (Stride::Into, Direction::Forward) {
                    ui.separator();
                }
                if ui
                    .button(text)
                    .on_hover_text(format!("{shift}{}", desk.settings.key_name(action)))
                    .clicked()
                {
                    self.go(stride, direction, debugger, paused);
                }
            }
            ui.add_space(8.0);
            ui.label(mono(position(debugger), theme::TEXT));
        });
        ui.add_space(2.0);
        let (text, colour) = match (debugger.progress(), &self.status) {
            (Some(frame), _) => (format!("Working, at frame {frame}"), theme::FAINT),
            _ if !*paused => ("Playing until a breakpoint or a broken rule".into(), theme::FAINT),
            (_, Some(Err(error))) => (error.to_string(), theme::TROUBLE),
            (_, Some(Ok(halt))) if matches!(halt.reason, Reason::Rule(_)) => {
                (halt.account.clone(), theme::TROUBLE)
            }
            (_, Some(Ok(halt))) if !halt.account.is_empty() => (halt.account.clone(), theme::ACCENT),
            _ => ("Stopped".into(), theme::FAINT),
        };
        let status = ui.add(Label::new(RichText::new(text).color(colour)).truncate());
        if let Some(Ok(halt)) = &self.status
            && let Reason::Rule(breach) = &halt.reason
        {
            status.on_hover_text(format!("Why it matters: {}", breach.violation.rule.why));
        }
    }
}
