//! Frames that are not as long as the others, and frames that stop coming.

use std::collections::BTreeMap;

use beamrace_machine::rules::HANG;

use super::{Case, LINE_COUNT};
use crate::LONGEST_FRAME;

/// Start-up is over when two frames running are alike, or after this many.
const LONGEST_START_UP: u32 = 10;
/// About a second of frames that no VSYNC ends.
const PATIENCE: u32 = 30;

#[derive(Clone, Debug)]
pub(super) struct Frames {
    declared: Option<u32>,
    /// How many frames have had each length since start-up.
    lengths: BTreeMap<u32, u32>,
    ended: u32,
    last_length: Option<u32>,
    /// Whether the TIA has been written to in this frame, WSYNC aside.
    pub(super) is_alive: bool,
    lifeless: u32,
    /// Where a run of frames with no VSYNC was first noticed, so that it makes one finding.
    lost_at: Option<u32>,
}

impl Frames {
    pub(super) fn new(declared: Option<u32>) -> Self {
        Self {
            declared,
            lengths: BTreeMap::new(),
            ended: 0,
            last_length: None,
            is_alive: false,
            lifeless: 0,
            lost_at: None,
        }
    }

    /// `lines` is `None` for a frame that no VSYNC ended.
    pub(super) fn end(&mut self, lines: Option<u32>, case: &mut Case) {
        self.ended += 1;
        self.lifeless = if std::mem::take(&mut self.is_alive) { 0 } else { self.lifeless + 1 };
        let previous = std::mem::replace(&mut self.last_length, lines);
        let is_started = !self.lengths.is_empty() || self.ended > LONGEST_START_UP;
        let Some(lines) = lines else {
            let at = *self.lost_at.get_or_insert(case.at);
            if self.lifeless >= PATIENCE {
                case.find(&HANG, at, "the program has sent nothing to the TIA for a second".into());
            } else if is_started && (self.lifeless == 0 || !self.lengths.is_empty()) {
                case.find(&LINE_COUNT, at, format!("no VSYNC comes in {LONGEST_FRAME} lines"));
            }
            return;
        };
        // The rest of a frame that was cut off has been counted with its start.
        if self.lost_at.take().is_some()
            || !is_started && previous != Some(lines) && self.declared != Some(lines)
        {
            return;
        }
        let usual = self.lengths.iter().max_by_key(|(_, count)| **count).map(|(&length, _)| length);
        let (wanted, kind) = self.declared.map_or((usual, "usual"), |lines| (Some(lines), "declared"));
        if let Some(wanted) = wanted.filter(|&wanted| wanted != lines) {
            case.find(
                &LINE_COUNT,
                case.at,
                format!("the frame has {lines} lines, and the {kind} number is {wanted}"),
            );
        }
        // The first length starts with the two frames that showed it, so one odd frame cannot tie with it.
        *self.lengths.entry(lines).or_insert(u32::from(usual.is_none())) += 1;
    }
}
