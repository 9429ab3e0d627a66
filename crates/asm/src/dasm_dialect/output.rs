//! The bytes made in one pass, and the lines that made them.

use std::ops::Range;

use super::segments::Segments;
use super::{Assembler, brief};
use crate::{DebugInfo, Diagnostic, Extent, Sources, Span, limits};

/// How many lines may lie between an `ECHO` and the `ECHO` or `ERR` that goes with it.
const ECHO_REACH: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    Nothing,
    Label,
    /// With its opcode.
    Instruction(u8),
    Data,
    /// From `ALIGN`.
    Padding,
}

/// One line as it was met.
pub(super) struct Row {
    pub(super) span: Span,
    /// The statement outside every macro that led to it.
    pub(super) site: Span,
    pub(super) content: Content,
    pub(super) address: u32,
    /// How many bytes it makes or reserves.
    pub(super) length: u32,
    /// Its bytes in the image. Empty in an uninitialised segment.
    pub(super) bytes: Range<u32>,
    /// For a line of a macro, its text with the arguments in place, in [`Output::expansions`].
    pub(super) expansion: Range<u32>,
    pub(super) is_listed: bool,
    /// From `;@no-cross`.
    pub(super) stays_in_page: bool,
    /// A line of a macro or a repetition is kept only if it makes something.
    is_provisional: bool,
}

pub(super) struct Output {
    pub(super) image: Vec<u8>,
    /// The origin of the image's first byte.
    start: Option<i64>,
    pub(super) rows: Vec<Row>,
    pub(super) expansions: String,
    /// Lines for the listing, each to follow that many rows.
    pub(super) notes: Vec<(usize, String)>,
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
            rows: Vec::new(),
            expansions: String::new(),
            notes: Vec::new(),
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

    pub(super) fn bytes(&self, row: &Row) -> &[u8] {
        &self.image[row.bytes.start as usize..row.bytes.end as usize]
    }

    pub(super) fn words(&self) -> Vec<(u32, u32)> {
        let word =
            |offset: u32| ((self.start() as u32).wrapping_add(offset), self.image[offset as usize].into());
        self.rows.iter().flat_map(|row| row.bytes.clone()).map(word).collect()
    }

    pub(super) fn export(&self, sources: &Sources, debug_info: &mut DebugInfo) {
        for row in &self.rows {
            let (address, place) = (row.address, || sources.place(row.site));
            if !row.bytes.is_empty() {
                let (image_offset, length) = (row.bytes.start, row.bytes.len() as u32);
                debug_info.add_extent(Extent { image_offset, length, address, place: place() });
            } else if let Content::Instruction(_) = row.content {
                debug_info.add_place(address, place());
            }
        }
    }

    /// How many rows there are, for good.
    pub(super) fn row_count(&mut self) -> usize {
        if let Some(row) = self.rows.pop_if(|row| row.is_provisional) {
            self.expansions.truncate(row.expansion.start as usize);
        }
        self.rows.len()
    }

    pub(super) fn show_address(&mut self, segments: &Segments) {
        if let Some(row) = self.rows.last_mut().filter(|row| row.content == Content::Nothing) {
            (row.content, row.address) = (Content::Label, segments.address().number as u32);
        }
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
        if let Some(row) = self.rows.last_mut() {
            row.is_listed = self.is_listed && self.is_listed_here;
        }
    }

    pub(super) fn echo(&mut self, line: String, lines_read: usize) {
        let first = self.echo_run_at(lines_read).unwrap_or(self.echoes.len());
        self.echo_run = Some((first, lines_read));
        let after = self.row_count();
        self.notes.push((after, line.clone()));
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
        output.row_count();
        let start = output.expansions.len() as u32;
        if call.is_some() {
            output.expansions.push_str(brief(code));
        }
        output.rows.push(Row {
            span: self.cursor.span,
            site: call.unwrap_or(self.cursor.span),
            content: Content::Nothing,
            address: 0,
            length: 0,
            bytes: 0..0,
            expansion: start..output.expansions.len() as u32,
            is_listed: output.is_listed && output.is_listed_here,
            stays_in_page: false,
            is_provisional: call.is_some() || is_repeating,
        });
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
        if let Some(row) = output.rows.last_mut() {
            (row.content, row.address, row.is_provisional) = (content, address, false);
            row.length = u32::try_from(length).unwrap_or(u32::MAX);
            row.bytes = offset.map_or(0..0, |offset| offset..output.image.len() as u32);
        }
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
