//! Which source line an entry belongs to. The listing numbers a macro's lines from 1 and the call itself 0, and
//! does not mark where the macro ends, so that is worked out from the length of its definition.

use std::collections::HashMap;

use beamrace_asm::{Place, limits};

use super::entry::Entry;
use crate::symbol_file::short_name;

struct Frame {
    /// `None` for a macro.
    file: Option<String>,
    line: u32,
    /// A macro's, if its definition was listed.
    length: Option<u32>,
}

#[derive(Default)]
pub(super) struct Position {
    frames: Vec<Frame>,
    /// A file that has been announced, whose `INCLUDE` is listed next.
    entering: Option<String>,
    /// The macro being defined, and its lines so far.
    defining: Option<(String, u32)>,
    macro_lengths: HashMap<String, u32>,
}

impl Position {
    pub(super) fn enter(&mut self, file: &str) {
        let file = short_name(file);
        if self.frames.is_empty() {
            self.push(Some(file), None);
        } else {
            self.entering = Some(file);
        }
    }

    pub(super) fn leave_file(&mut self) {
        if let Some(index) = self.frames.iter().rposition(|frame| frame.file.is_some()).filter(|&it| it > 0) {
            self.frames.truncate(index);
        }
    }

    /// For a line of a macro, that of the outermost call.
    pub(super) fn place(&self) -> Option<Place> {
        let frame = self.frames.iter().take_while(|frame| frame.file.is_some()).last()?;
        Some(Place { file: frame.file.clone()?, line: frame.line })
    }

    /// Moves on to an entry, and says whether it is assembled and not just part of a definition.
    pub(super) fn advance(&mut self, entry: &Entry) -> bool {
        if entry.number == 0 {
            self.leave_macros_while(|frame| frame.length.is_none_or(|length| frame.line >= length));
            if let Some(caller) = self.frames.last_mut() {
                caller.line = caller.line.saturating_add(1);
            }
            let file = self.entering.take();
            self.push(file, self.macro_lengths.get(&entry.word).copied());
            return true;
        }
        self.follow(entry);
        match (self.defining.take(), entry.word.as_str()) {
            (Some((name, length)), "endm") => drop(self.macro_lengths.entry(name).or_insert(length)),
            (Some((name, length)), _) => self.defining = Some((name, length + 1)),
            (None, "mac" | "macro") if !entry.is_skipped => {
                self.defining = Some((entry.operand.to_ascii_lowercase(), 0));
            }
            (None, _) => return !entry.is_skipped,
        }
        false
    }

    fn follow(&mut self, entry: &Entry) {
        // A REPEND that goes round again has the number of its REPEAT, and MEXIT has that of the call.
        let may_go_back = entry.word == "repend";
        if entry.word == "mexit" && !entry.is_skipped {
            self.frames.pop_if(|frame| frame.file.is_none());
            return;
        }
        self.leave_macros_while(|frame| {
            let has_ended = frame.length.is_some_and(|length| frame.line >= length);
            has_ended || !(entry.number - 1 == frame.line || may_go_back && entry.number <= frame.line)
        });
        // Any other step back is the rest of a macro of unknown length, which was taken to have ended.
        if let Some(frame) = self.frames.last_mut().filter(|frame| may_go_back || entry.number > frame.line) {
            frame.line = entry.number;
        }
    }

    fn leave_macros_while(&mut self, is_over: impl Fn(&Frame) -> bool) {
        while self.frames.pop_if(|frame| frame.file.is_none() && is_over(frame)).is_some() {}
    }

    fn push(&mut self, file: Option<String>, length: Option<u32>) {
        if self.frames.len() <= limits::MACRO_LEVELS {
            self.frames.push(Frame { file, line: 0, length });
        }
    }
}
