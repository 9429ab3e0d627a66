//! Segments, each with an origin (`ORG`) for its bytes and perhaps another address (`RORG`) for its labels.

use super::expression::Value;
use super::{Assembler, Step};
use crate::common::hashed::HashMap;

const DEFAULT_GAP_FILL: u8 = 0xff;

#[derive(Default)]
struct Segment {
    origin: Value,
    relocated: Option<Value>,
    is_uninitialised: bool,
}

/// As in dasm, a pass starts in the segment and with the gap fill that the one before ended with.
pub(super) struct Segments {
    all: Vec<Segment>,
    by_name: HashMap<String, usize>,
    current: usize,
    pub(super) gap_fill: u8,
    /// Whether this pass began in a `SEG.U`, which is never what was meant.
    pub(super) began_uninitialised: bool,
}

impl Segments {
    pub(super) fn new() -> Self {
        Self {
            all: vec![Segment::default()],
            by_name: HashMap::default(),
            current: 0,
            gap_fill: DEFAULT_GAP_FILL,
            began_uninitialised: false,
        }
    }

    pub(super) fn begin_pass(&mut self) {
        for segment in &mut self.all {
            (segment.origin.is_known, segment.relocated) = (false, None);
        }
        self.began_uninitialised = self.is_uninitialised();
    }

    /// Only a segment's first mention decides whether it is uninitialised.
    pub(super) fn select(&mut self, name: &str, is_uninitialised: bool) {
        self.current = self.by_name.get(name).copied().unwrap_or_else(|| {
            self.by_name.insert(name.into(), self.all.len());
            self.all.push(Segment { is_uninitialised, ..Segment::default() });
            self.all.len() - 1
        });
    }

    pub(super) fn is_uninitialised(&self) -> bool {
        self.all[self.current].is_uninitialised
    }

    pub(super) fn is_relocated(&self) -> bool {
        self.all[self.current].relocated.is_some()
    }

    pub(super) fn origin(&self) -> Value {
        self.all[self.current].origin.clone()
    }

    /// The value of `.` and of a label.
    pub(super) fn address(&self) -> Value {
        let segment = &self.all[self.current];
        segment.relocated.as_ref().unwrap_or(&segment.origin).clone()
    }

    pub(super) fn advance(&mut self, bytes: u64) {
        let Segment { origin, relocated, .. } = &mut self.all[self.current];
        for counter in [Some(origin), relocated.as_mut()].into_iter().flatten() {
            counter.number = counter.number.wrapping_add(bytes as i64);
        }
    }

    pub(super) fn end_relocation(&mut self) {
        self.all[self.current].relocated = None;
    }
}

impl Assembler<'_> {
    /// A relocated address stays as it is.
    pub(super) fn set_origin(&mut self, operand: &str) -> Step {
        let (origin, fill) = self.value_and_fill(operand)?;
        self.note_origin_doubt(&origin);
        self.segments.all[self.segments.current].origin = Value { text: None, ..origin };
        self.pass.output.note_origin(self.cursor.span);
        if fill.as_ref().is_some_and(|fill| !fill.is_known) {
            self.stops_dasm(self.cursor.span, "has no value for this fill");
        }
        if let Some(fill) = fill.and_then(|fill| self.need(&fill)) {
            self.segments.gap_fill = fill as u8;
        }
        Ok(())
    }

    pub(super) fn relocate(&mut self, operand: &str) -> Step {
        let address = self.sole_value(operand)?;
        self.note_origin_doubt(&address);
        self.segments.all[self.segments.current].relocated = Some(Value { text: None, ..address });
        Ok(())
    }
}
