//! The lines met in one pass, and what each made.

use std::ops::Range;

use super::reading::brief;
use crate::{DebugInfo, Extent, Sources, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Content {
    Nothing,
    Label,
    /// With its first byte.
    Instruction(u8),
    Data,
    /// Bytes that only bring what follows to its place.
    Padding,
}

/// One line as it was met.
pub(crate) struct Row {
    pub(crate) span: Span,
    /// The statement outside every macro that led to it.
    pub(crate) site: Span,
    pub(crate) content: Content,
    pub(crate) address: u32,
    /// How many bytes it makes or reserves.
    pub(crate) length: u32,
    /// Its bytes in the image. Empty in an uninitialised segment.
    pub(crate) bytes: Range<u32>,
    /// For a line of a macro, its text with the arguments in place, in [`Rows::expansions`].
    pub(crate) expansion: Range<u32>,
    pub(crate) is_listed: bool,
    /// From `;@no-cross`.
    pub(crate) stays_in_page: bool,
    /// A line of a macro or a repetition is kept only if it makes something.
    is_provisional: bool,
}

#[derive(Default)]
pub(crate) struct Rows {
    pub(crate) all: Vec<Row>,
    pub(crate) expansions: String,
    /// Lines for the listing, each to follow that many rows.
    pub(crate) notes: Vec<(usize, String)>,
}

impl Rows {
    /// For a line of a macro, `call` is the outermost call and the line's text with the arguments in place.
    pub(crate) fn begin(
        &mut self,
        span: Span,
        call: Option<(Span, &str)>,
        is_listed: bool,
        is_repeated: bool,
    ) {
        self.count();
        let start = self.expansions.len() as u32;
        self.expansions.extend(call.map(|(_, text)| brief(text)));
        self.all.push(Row {
            span,
            site: call.map_or(span, |(site, _)| site),
            content: Content::Nothing,
            address: 0,
            length: 0,
            bytes: 0..0,
            expansion: start..self.expansions.len() as u32,
            is_listed,
            stays_in_page: false,
            is_provisional: call.is_some() || is_repeated,
        });
    }

    /// Says what the latest row makes.
    pub(crate) fn fill(&mut self, content: Content, address: u32, length: u32, bytes: Range<u32>) {
        if let Some(row) = self.all.last_mut() {
            (row.content, row.address, row.length, row.bytes) = (content, address, length, bytes);
            row.is_provisional = false;
        }
    }

    pub(crate) fn show_address(&mut self, address: u32) {
        if let Some(row) = self.all.last_mut().filter(|row| row.content == Content::Nothing) {
            (row.content, row.address) = (Content::Label, address);
        }
    }

    pub(crate) fn note(&mut self, text: String) {
        let after = self.count();
        self.notes.push((after, text));
    }

    /// How many rows there are, for good.
    pub(crate) fn count(&mut self) -> usize {
        if let Some(row) = self.all.pop_if(|row| row.is_provisional) {
            self.expansions.truncate(row.expansion.start as usize);
        }
        self.all.len()
    }

    /// Those that have bytes, in the order of the image.
    pub(crate) fn with_bytes(&self) -> Vec<&Row> {
        let mut rows: Vec<_> = self.all.iter().filter(|row| !row.bytes.is_empty()).collect();
        rows.sort_by_key(|row| row.bytes.start);
        rows
    }

    /// Each byte that a row made, once, numbered from `start` at the image's first.
    pub(crate) fn words(&self, start: u32, image: &[u8]) -> Vec<(u32, u32)> {
        let mut reached = 0;
        let offsets = self.with_bytes().into_iter().flat_map(|row| {
            let fresh = row.bytes.start.max(reached)..row.bytes.end;
            reached = reached.max(fresh.end);
            fresh
        });
        offsets.map(|offset| (start.wrapping_add(offset), image[offset as usize].into())).collect()
    }

    pub(crate) fn export(&self, sources: &Sources, debug_info: &mut DebugInfo) {
        let (mut extents, mut made) = (Vec::new(), Vec::new());
        for row in &self.all {
            let is_instruction = matches!(row.content, Content::Instruction(_));
            if row.bytes.is_empty() && !is_instruction {
                continue;
            }
            let (address, place) = (row.address, sources.place(row.site));
            made.push(((row.site.file, place.line), row.site, is_instruction));
            if row.bytes.is_empty() {
                debug_info.add_place(address, place);
            } else {
                let (image_offset, length) = (row.bytes.start, row.bytes.len() as u32);
                extents.push(Extent { image_offset, length, address, place });
            }
        }
        made.sort_by_key(|&(line, ..)| line);
        let lines = made.chunk_by(|one, other| one.0 == other.0);
        let data = lines.filter(|rows| rows.iter().all(|&(.., is_instruction)| !is_instruction));
        debug_info.set_map(extents, data.map(|rows| sources.place(rows[0].1)));
    }
}
