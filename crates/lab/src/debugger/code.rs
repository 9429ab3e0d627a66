//! The program as it was written and built: its files, the code that each line made, and names for addresses.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use beamrace_asm::{Place, Symbol, SymbolKind};
use beamrace_machine::{Location, ViewBody, did_you_mean};

use super::Debugger;
use crate::timeline::words_into;
use crate::{Error, Program, Result, Session, files};

/// A constant below this is far more often a number than an address.
const LEAST_CONSTANT_ADDRESS: u32 = 0x100;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SourceLine {
    pub text: String,
    /// Of all its instructions, once each. `None` for a line that makes none.
    pub cycles: Option<RangeInclusive<u32>>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SourceFile {
    pub text: String,
    pub lines: Vec<SourceLine>,
    /// `None` for one that is not on disk as it was built: a bundled game's, a header of ours or a generator's output.
    pub path: Option<PathBuf>,
}

/// Where it begins, and its length in words.
type Stretch = (Location, u32);

struct File {
    /// The text and where it is on disk. `None` if a symbol file names it and it cannot be read.
    content: Option<(String, Option<PathBuf>)>,
    /// For each line that makes code.
    stretches: BTreeMap<u32, Vec<Stretch>>,
    annotated: OnceCell<SourceFile>,
}

pub(super) struct Code {
    files: BTreeMap<String, File>,
    /// The lines that are known to be data.
    data: BTreeSet<Place>,
    symbols: BTreeMap<u32, Vec<Symbol>>,
    /// The chips' registers that a program writes, by address.
    pub(super) registers: BTreeMap<u32, String>,
}

fn read(program: &Program, name: &str) -> Option<(String, Option<PathBuf>)> {
    let beside = Path::new(&program.origin).with_file_name("").join(name);
    let on_disk =
        [name.into(), beside].into_iter().find_map(|path| Some((files::read_text(&path).ok()?, path)));
    match program.warnings.sources.file_text(name) {
        Some(built) => Some((built.into(), on_disk.filter(|(text, _)| text == built).map(|(_, path)| path))),
        None => on_disk.map(|(text, path)| (text, Some(path))),
    }
}

impl Code {
    pub(super) fn new(session: &Session) -> Self {
        let (program, info) = (session.program(), &session.program().debug_info);
        let data: BTreeSet<_> = info.data_lines().cloned().collect();
        let in_image = info.extents().map(|it| (&it.place, it.address, Some(it.image_offset), it.length));
        let made = in_image.chain(info.places().map(|(address, place)| (place, address, None, 1)));
        let mut files = BTreeMap::<String, File>::new();
        for (place, address, image_offset, length) in made.filter(|(place, ..)| place.line > 0) {
            let file = files.entry(place.file.clone()).or_insert_with(|| File {
                content: read(program, &place.file),
                stretches: BTreeMap::new(),
                annotated: OnceCell::new(),
            });
            if data.contains(place) {
                continue;
            }
            let stretches = file.stretches.entry(place.line).or_default();
            let start = Location { address, image_offset };
            match stretches.last_mut().filter(|(first, length)| after(*first, *length) == start) {
                Some((_, so_far)) => *so_far = so_far.saturating_add(length),
                None => stretches.push((start, length)),
            }
        }
        let mut symbols = BTreeMap::<u32, Vec<Symbol>>::new();
        for symbol in info.symbols() {
            symbols.entry(symbol.value).or_default().push(symbol.clone());
        }
        let readings = session.views().into_iter().flat_map(|view| match view.body {
            ViewBody::Registers(readings) => readings,
            _ => Vec::new(),
        });
        let named = readings.filter(|reading| !reading.name.contains(' '));
        let registers = named.filter_map(|reading| Some((reading.address?, reading.name))).collect();
        Self { files, data, symbols, registers }
    }

    pub(super) fn text(&self, name: &str) -> Option<&str> {
        self.files.get(name)?.content.as_ref().map(|(text, _)| text.as_str())
    }

    pub(super) fn is_data(&self, place: &Place) -> bool {
        self.data.contains(place)
    }

    pub(super) fn stretches(&self, place: &Place) -> Vec<Stretch> {
        self.files
            .get(&place.file)
            .and_then(|file| file.stretches.get(&place.line))
            .cloned()
            .unwrap_or_default()
    }

    /// The line whose code has a byte of the image.
    pub(super) fn place_in_image(&self, location: Location) -> Option<Place> {
        let offset = location.image_offset?;
        let holds = |(first, length): &Stretch| {
            first.image_offset.is_some_and(|it| offset.wrapping_sub(it) < *length)
        };
        self.files.iter().find_map(|(name, file)| {
            let (&line, _) = file.stretches.iter().find(|(_, stretches)| stretches.iter().any(holds))?;
            Some(Place { file: name.clone(), line })
        })
    }

    /// A file may be named by any path that leads to it, or by the end of its name.
    pub(super) fn file_named(&self, wanted: &str) -> Result<&str> {
        let is_same = |file: &File| {
            file.content
                .as_ref()
                .and_then(|(_, path)| path.as_ref())
                .is_some_and(|it| files::is_same(it, wanted.as_ref()))
        };
        let first =
            |is_it: &dyn Fn(&str, &File) -> bool| self.files.iter().find(|(name, file)| is_it(name, file));
        let found = first(&|name, file| {
            name == wanted || is_same(file) || files::is_same(name.as_ref(), wanted.as_ref())
        })
        .or_else(|| first(&|name, _| Path::new(name).ends_with(wanted)));
        found.map(|(name, _)| name.as_str()).ok_or_else(|| {
            let names = self.files.keys().filter_map(|name| Path::new(name).file_name()?.to_str());
            Error::new(format!(
                "no code of this program comes from `{wanted}`{}",
                did_you_mean(wanted, names)
            ))
        })
    }

    pub(super) fn first_code_from(&self, place: &Place) -> Result<Place> {
        let file = self.file_named(&place.file)?;
        let line = self.files[file].stretches.range(place.line..).next().map(|(&line, _)| line);
        line.map(|line| Place { file: file.into(), line })
            .ok_or_else(|| Error::new(format!("{file} has no code from line {} on", place.line)))
    }

    /// The symbols for an address, with the banks as they are.
    pub(super) fn symbols_at<'a>(
        &'a self,
        session: &'a Session,
        address: u32,
    ) -> impl Iterator<Item = &'a Symbol> {
        let offset = session.peek(address).and_then(|_| session.locate(address).image_offset);
        let symbols = self.symbols.get(&address).into_iter().flatten();
        symbols.filter(move |symbol| match (symbol.image_offset, offset) {
            (Some(its), Some(here)) => its == here,
            // RAM that stands in for a bank has none of its labels.
            (Some(_), None) => session.program().debug_info.place(address).is_some(),
            (None, _) => true,
        })
    }
}

/// Whether a symbol is more likely to be an address than a number.
pub(super) fn is_address(symbol: &Symbol) -> bool {
    symbol.kind != SymbolKind::Constant || symbol.value >= LEAST_CONSTANT_ADDRESS
}

fn after(first: Location, words: u32) -> Location {
    let image_offset = first.image_offset.map(|offset| offset.wrapping_add(words));
    Location { address: first.address.wrapping_add(words), image_offset }
}

/// The word that was built for a location, or if that is not known the one that is there.
fn built_word(session: &Session, at: Location) -> u32 {
    let program = session.program();
    let byte_of = |image: &[u8]| image.get(at.image_offset? as usize).map(|&byte| byte.into());
    let built = match &program.assembly {
        Some(assembly) if assembly.image.is_empty() => {
            let index = assembly.words.binary_search_by_key(&at.address, |(address, _)| *address);
            index.ok().map(|index| assembly.words[index].1)
        }
        Some(assembly) => byte_of(&assembly.image),
        None => session.locate(at.address).image_offset.and_then(|_| byte_of(&program.image)),
    };
    built.or(session.peek(at.address)).unwrap_or_default()
}

fn cycles_of(session: &Session, (first, length): Stretch) -> RangeInclusive<u32> {
    let (mut done, mut fewest, mut most) = (0, 0, 0);
    while done < length.min(u16::MAX.into()) {
        let words = std::array::from_fn(|nth| built_word(session, after(first, done + nth as u32)));
        let instruction = session.disassemble(words, after(first, done).address);
        let cycles = instruction.cycles.unwrap_or(0..=0);
        (done, fewest, most) = (done + instruction.length, fewest + cycles.start(), most + cycles.end());
    }
    fewest..=most
}

impl Debugger {
    /// The sources that can be shown, by the names that places have.
    pub fn file_names(&self) -> impl Iterator<Item = &str> {
        self.code().files.iter().filter(|(_, file)| file.content.is_some()).map(|(name, _)| name.as_str())
    }

    pub fn source(&self, name: &str) -> Option<&SourceFile> {
        let file = self.code().files.get(self.code().file_named(name).ok()?)?;
        let (text, path) = file.content.as_ref()?;
        Some(file.annotated.get_or_init(|| {
            let lines = text.lines().zip(1..).map(|(text, line)| SourceLine {
                text: text.into(),
                cycles: file.stretches.get(&line).map(|stretches| cycles_of(self.session(), stretches[0])),
            });
            SourceFile { text: text.clone(), lines: lines.collect(), path: path.clone() }
        }))
    }

    /// The line that made what is at a packed [`Location`], if its file can be shown.
    pub fn place_of(&self, location: u32) -> Option<&Place> {
        self.program()
            .debug_info
            .place(location)
            .filter(|place| place.line > 0 && self.code().text(&place.file).is_some())
    }

    /// The line of the next instruction.
    pub fn place(&self) -> Option<&Place> {
        self.place_of(self.session().next_location())
    }

    /// Of the line that made the word at an address: the stretch that has that word, and how far into it that is.
    fn stretch_at(&self, address: u32) -> Option<(Stretch, u32)> {
        let here = self.session().locate(address);
        let stretches = self.code().stretches(self.place_of(here.pack())?);
        stretches.into_iter().find_map(|stretch| Some((stretch, words_into(here, stretch)?)))
    }

    /// If the next instruction is not its line's first, where that is, and all of the line after its first word.
    pub(super) fn line_under_way(&self) -> Option<(Location, Stretch)> {
        let ((first, length), words) = self.stretch_at(self.session().program_counter())?;
        (words > 0).then(|| (first, (after(first, 1), length - 1)))
    }

    /// Whether the instruction at an address has a line, and is no longer what that line made.
    pub fn is_rewritten(&self, address: u32) -> bool {
        let session = self.session();
        let Some(((first, _), words)) = self.stretch_at(address) else {
            // A line of data that is run as code has no instruction to show.
            return self.place_of(session.locate(address).pack()).is_some();
        };
        let built = |nth| built_word(session, after(first, words + nth));
        (0..self.instruction_at(address).length).any(|nth| session.peek(address + nth) != Some(built(nth)))
    }
}
