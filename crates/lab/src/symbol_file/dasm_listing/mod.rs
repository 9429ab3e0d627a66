//! The listing that dasm writes with `-l` or `-L`: labels and source lines, with their offsets in a `-f3` image.
//!
//! It shows origins and not addresses, so each `RORG` is worked out again from the symbols listed before it.

mod entry;
mod position;

use std::collections::HashMap;

use beamrace_asm::dasm_dialect::{self, NoFiles};
use beamrace_asm::{DebugInfo, Extent, Place, Sources, Symbol, SymbolKind};

use self::entry::{Entry, without_tabs};
use self::position::Position;

pub(super) const FILE_MARK: &str = "------- FILE ";
/// Each costs a run of the assembler. Past this many, only plain numbers are read.
const RELOCATIONS_WORKED_OUT: usize = 4096;

pub(super) fn read(text: &str) -> DebugInfo {
    let mut reader = Reader::default();
    for line in text.lines() {
        match line.strip_prefix(FILE_MARK).map(|rest| rest.rsplit_once(" LEVEL ")) {
            Some(Some((file, level))) => {
                // With -L every pass is listed, and the last one counts.
                if level.starts_with("1 ") {
                    reader = Reader { relocations: reader.relocations, ..Reader::default() };
                }
                reader.position.enter(file);
            }
            Some(None) => reader.position.leave_file(),
            None => Entry::parse(&without_tabs(line)).iter().for_each(|entry| reader.take(entry)),
        }
    }
    reader.finish()
}

#[derive(Clone, Copy, Default)]
struct Segment {
    /// The origin of its next byte, as far as the listing has shown.
    origin: u32,
    /// What `RORG` adds to an origin.
    shift: Option<u32>,
}

impl Segment {
    fn address(self) -> u32 {
        self.origin.wrapping_add(self.shift.unwrap_or(0))
    }
}

/// Until the end, each `image_offset` here is an origin.
#[derive(Default)]
struct Reader {
    position: Position,
    segment: Segment,
    segment_name: String,
    other_segments: HashMap<String, Segment>,
    globals: HashMap<String, Symbol>,
    locals: Vec<Symbol>,
    owner: String,
    extents: Vec<Extent>,
    /// Whether the last extent has more bytes than were shown.
    is_extent_open: bool,
    /// Each line that has bytes, and whether they are an instruction.
    made: Vec<(Place, bool)>,
    relocations: usize,
}

impl Reader {
    fn take(&mut self, entry: &Entry) {
        if !self.position.advance(entry) {
            return;
        }
        let is_assignment = matches!(entry.word.as_str(), "=" | "equ");
        let sets_counter = is_assignment && matches!(entry.label, "." | "*");
        let word = match entry.word.as_str() {
            _ if sets_counter && self.segment.shift.is_some() => "rorg",
            _ if sets_counter => "org",
            word => word,
        };
        if word == "seg" {
            self.select_segment(entry.operand);
        }
        let (before, follows_long_line) = (self.segment, self.is_extent_open);
        if let Some(origin) = entry.origin {
            self.move_to(origin);
        }
        match word {
            "org" => {
                self.segment.shift = before.shift.map(|_| before.address().wrapping_sub(self.segment.origin));
            }
            "rorg" => {
                self.segment.shift =
                    self.value_of(entry.operand).map(|it| it.wrapping_sub(self.segment.origin));
            }
            _ => {}
        }
        if is_assignment && !sets_counter {
            let value = entry.bytes.iter().fold(0, |value, &byte| value << 8 | u32::from(byte));
            return self.add_symbol(Symbol::new(entry.label, value, SymbolKind::Constant));
        }
        if entry.origin.is_none() || sets_counter || matches!(word, "set" | "eqm" | "setstr") {
            return;
        }
        self.add_label(entry);
        let extents = self.extents.len();
        match word {
            "rend" => self.segment.shift = None,
            _ if entry.is_uninitialised => {}
            // The listing does not show where the long line ends and the padding starts.
            "align" if follows_long_line => {}
            "align" => self.add_extent(before, self.segment.origin.saturating_sub(before.origin), false),
            "incbin" => self.add_extent(self.segment, 1, true),
            _ => {
                self.add_extent(self.segment, entry.bytes.len() as u32, entry.has_more_bytes);
                self.segment.origin = self.segment.origin.wrapping_add(entry.bytes.len() as u32);
            }
        }
        // Every mnemonic has three letters, and of the directives that make bytes only this one has.
        let is_instruction = word.len() == 3 && word != "hex";
        self.made.extend(self.extents.get(extents).map(|extent| (extent.place.clone(), is_instruction)));
    }

    fn select_segment(&mut self, name: &str) {
        self.is_extent_open = false;
        self.other_segments.insert(std::mem::replace(&mut self.segment_name, name.into()), self.segment);
        self.segment = self.other_segments.get(name).copied().unwrap_or_default();
    }

    /// A long line's bytes end where the next line starts. If that is after a gap, the gap goes with them.
    fn move_to(&mut self, origin: u32) {
        if std::mem::take(&mut self.is_extent_open)
            && let Some(extent) = self.extents.last_mut()
        {
            extent.length = extent.length.max(origin.saturating_sub(extent.image_offset));
        }
        self.segment.origin = origin;
    }

    fn add_label(&mut self, entry: &Entry) {
        let kind = if entry.is_uninitialised { SymbolKind::Variable } else { SymbolKind::Label };
        let mut symbol = Symbol::new(entry.label, self.segment.address(), kind);
        symbol.image_offset = entry.origin.filter(|_| !entry.is_uninitialised);
        self.add_symbol(symbol);
    }

    fn add_symbol(&mut self, mut symbol: Symbol) {
        if symbol.name.starts_with('.') || symbol.name.ends_with('$') {
            symbol.name = DebugInfo::local_name(&self.owner, &symbol.name);
            self.locals.push(symbol);
        } else if !symbol.name.is_empty() {
            if symbol.kind != SymbolKind::Constant {
                self.owner.clone_from(&symbol.name);
            }
            self.globals.insert(symbol.name.clone(), symbol);
        }
    }

    fn add_extent(&mut self, start: Segment, length: u32, is_open: bool) {
        if length == 0 {
            return;
        }
        let place = self.position.place().unwrap_or(Place { file: String::new(), line: 0 });
        self.extents.push(Extent { image_offset: start.origin, length, address: start.address(), place });
        self.is_extent_open = is_open;
    }

    /// `None` if it uses a name whose value is not in the listing, as that of a `SET` is not.
    fn value_of(&mut self, expression: &str) -> Option<u32> {
        if let Some(value) =
            expression.strip_prefix('$').and_then(|digits| u32::from_str_radix(digits, 16).ok())
        {
            return Some(value);
        }
        self.relocations += 1;
        if self.relocations > RELOCATIONS_WORKED_OUT {
            return None;
        }
        let mut sources = Sources::default();
        let names = expression.split(|letter: char| !letter.is_alphanumeric() && !"_.@".contains(letter));
        let defines: Vec<_> = (names.filter_map(|name| self.globals.get(name)))
            .map(|symbol| sources.add("", &format!("{}={}", symbol.name, symbol.value)))
            .collect();
        let program = format!(" org {}\n@value = {expression}\n", self.segment.address());
        let program = sources.add("", &program);
        let assembly = dasm_dialect::assemble(&mut sources, &[program], &defines, &mut NoFiles);
        Some(assembly.debug_info.symbol("@value")?.value)
    }

    fn finish(self) -> DebugInfo {
        let start = self.extents.first().map(|first| first.image_offset);
        let offset = |origin: u32| origin.checked_sub(start?);
        let placed = |mut symbol: Symbol| {
            symbol.image_offset = symbol.image_offset.and_then(offset);
            symbol
        };
        let mut debug_info = DebugInfo::default();
        self.globals.into_values().for_each(|symbol| debug_info.insert_symbol(placed(symbol)));
        debug_info.insert_locals(self.locals.into_iter().map(placed));
        debug_info.sort_lines(self.made);
        for extent in self.extents {
            if let Some(image_offset) = offset(extent.image_offset) {
                debug_info.add_extent(Extent { image_offset, ..extent });
            }
        }
        debug_info
    }
}
