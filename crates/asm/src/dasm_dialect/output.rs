//! The bytes made in one pass, and the lines that made them.

use super::Assembler;
use super::segments::Segments;
use crate::common::rows::{Content, Rows};
use crate::{Diagnostic, Span, limits};

/// How many lines may lie between an `ECHO` and the `ECHO` or `ERR` that goes with it.
const ECHO_REACH: usize = 3;

pub(super) struct Output {
    pub(super) image: Vec<u8>,
    /// The origin of the image's first byte.
    start: Option<i64>,
    pub(super) rows: Rows,
    pub(super) echoes: Vec<String>,
    /// Where the latest run of `ECHO`s starts, and the line count at its last.
    echo_run: Option<(usize, usize)>,
    /// The value of `...`.
    pub(super) checksum: i64,
    last_origin: Option<Span>,
    /// Whether bytes that do not fit have been reported since that `ORG`.
    is_misplaced: bool,
    is_listed: bool,
    /// In this file or macro.
    pub(super) is_listed_here: bool,
}

impl Default for Output {
    fn default() -> Self {
        Self {
            image: Vec::new(),
            start: None,
            rows: Rows::default(),
            echoes: Vec::new(),
            echo_run: None,
            checksum: 0,
            last_origin: None,
            is_misplaced: false,
            is_listed: true,
            is_listed_here: true,
        }
    }
}

impl Output {
    pub(super) fn start(&self) -> i64 {
        self.start.unwrap_or(0)
    }

    fn end(&self) -> i64 {
        self.start().wrapping_add(self.image.len() as i64)
    }

    pub(super) fn offset_of(&self, origin: i64) -> Option<u32> {
        u32::try_from(origin.checked_sub(self.start?)?)
            .ok()
            .filter(|&offset| offset as usize <= self.image.len())
    }

    pub(super) fn show_address(&mut self, segments: &Segments) {
        self.rows.show_address(segments.address().number as u32);
    }

    pub(super) fn note_origin(&mut self, span: Span) {
        (self.last_origin, self.is_misplaced) = (Some(span), false);
    }

    pub(super) fn switch_listing(&mut self, operand: &str) {
        match operand.to_ascii_lowercase().as_str() {
            "localon" => self.is_listed_here = true,
            "localoff" => self.is_listed_here = false,
            other => self.is_listed = other != "off",
        }
        if let Some(row) = self.rows.all.last_mut() {
            row.is_listed = self.is_listed && self.is_listed_here;
        }
    }

    pub(super) fn echo(&mut self, line: String, lines_read: usize) {
        let first = self.echo_run_at(lines_read).unwrap_or(self.echoes.len());
        self.echo_run = Some((first, lines_read));
        self.rows.note(line.clone());
        self.echoes.push(line);
    }

    pub(super) fn take_echoes_before(&mut self, lines_read: usize) -> Option<String> {
        let first = self.echo_run_at(lines_read)?;
        self.echo_run = None;
        let lines: Vec<_> =
            self.echoes[first..].iter().map(|line| line.trim()).filter(|it| !it.is_empty()).collect();
        (!lines.is_empty()).then(|| lines.join("\n"))
    }

    fn echo_run_at(&self, lines_read: usize) -> Option<usize> {
        self.echo_run.filter(|(_, last)| lines_read - last <= ECHO_REACH).map(|(first, _)| first)
    }
}

impl Assembler<'_> {
    pub(super) fn begin_row(&mut self, code: &str) {
        let (call, is_repeating) = (self.pass.calls.first().copied(), self.is_repeating());
        let output = &mut self.pass.output;
        let is_listed = output.is_listed && output.is_listed_here;
        output.rows.begin(self.cursor.span, call.map(|call| (call, code)), is_listed, is_repeating);
    }

    pub(super) fn emit_instruction(&mut self, bytes: &[u8]) {
        self.emit(Content::Instruction(bytes[0]), bytes, 1);
    }

    pub(super) fn emit_data(&mut self, bytes: &[u8]) {
        self.emit(Content::Data, bytes, 1);
    }

    pub(super) fn emit_fill(&mut self, content: Content, pattern: &[u8], count: u64) {
        if count > 0 {
            self.emit(content, pattern, count);
        }
    }

    fn emit(&mut self, content: Content, pattern: &[u8], count: u64) {
        let length = count.saturating_mul(pattern.len() as u64);
        let address = self.segments.address().number as u32;
        let offset = if self.segments.is_uninitialised() { None } else { self.make_room(length) };
        self.segments.advance(length);
        let output = &mut self.pass.output;
        if offset.is_some() {
            (0..count).for_each(|_| output.image.extend_from_slice(pattern));
            // dasm makes no bytes once it knows that there will be another pass, and so sums none.
            if !self.pass.unsettled.needs_pass() {
                output.checksum += pattern.iter().map(|&byte| i64::from(byte)).sum::<i64>() * count as i64;
            }
        }
        let bytes = offset.map_or(0..0, |offset| offset..output.image.len() as u32);
        output.rows.fill(content, address, u32::try_from(length).unwrap_or(u32::MAX), bytes);
    }

    /// Fills the gap up to the origin, and gives its offset. `None` if the bytes cannot go there, which may be
    /// only because this pass has guessed some sizes.
    fn make_room(&mut self, length: u64) -> Option<u32> {
        let origin = self.segments.origin();
        if !origin.is_known && !self.trusts_guess(origin.number) {
            self.doubt_origin();
            return None;
        }
        let output = &mut self.pass.output;
        let offset = i128::from(origin.number) - i128::from(*output.start.get_or_insert(origin.number));
        let overlap = output.image.len() as i128 - offset;
        if overlap <= 0 && offset + i128::from(length) <= limits::OUTPUT_WORDS as i128 {
            output.image.resize(offset as usize, self.segments.gap_fill);
            return Some(offset as u32);
        }
        if std::mem::replace(&mut output.is_misplaced, true) {
            return None;
        }
        let error = if overlap > 0 {
            let (origin, reached) = (origin.number, output.end());
            let plural = if overlap == 1 { "" } else { "s" };
            let message =
                format!("the origin goes back {overlap} byte{plural}, from ${reached:X} to ${origin:X}");
            Diagnostic::error("origin-reversed", output.last_origin.unwrap_or(self.cursor.span), message)
                .help("bytes are made in rising order; what comes before this may have grown too long")
        } else {
            let message = format!("the image would be over the limit of {} MiB", limits::OUTPUT_WORDS >> 20);
            Diagnostic::error("too-big", self.cursor.span, message)
        };
        if !self.pass.unsettled.needs_pass() {
            self.stops_dasm(error.span, "finds the origin out of place");
        }
        self.report(error);
        None
    }

    /// dasm takes another pass for an unknown origin only at the first byte. After that it uses what it has.
    fn trusts_guess(&mut self, origin: i64) -> bool {
        let output = &self.pass.output;
        if self.pass.unsettled.needs_pass() || output.start.is_none() {
            return false;
        }
        let span = output.last_origin.unwrap_or(self.cursor.span);
        if origin < output.end() {
            self.stops_dasm(span, "has no origin to go on from");
            return false;
        }
        let message = "this uses a name before its definition, and dasm goes on as if that were 0";
        self.report(Diagnostic::warning("origin-guessed", span, message));
        true
    }
}
