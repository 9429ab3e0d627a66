//! A built or loaded program, with all that is known of it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use beamrace_asm::{Area, Assembly, DebugInfo, Symbol};
use beamrace_machine::{Description, Location, did_you_mean};

use crate::files::{self, Draft};
use crate::includes::Supplied;
use crate::manifest::{Manifest, Written};
use crate::{Blurb, Error, Messages, Replay, Result, symbol_file};

/// No image of this size or less has banks.
const BANK: usize = 0x1000;
const FARTHEST_FROM_LABEL: u32 = 0x1000;

#[derive(Debug)]
pub struct Program {
    pub(crate) manifest: Manifest,
    /// The file to name when the image is at fault.
    pub(crate) origin: String,
    pub(crate) image: Arc<[u8]>,
    pub(crate) debug_info: DebugInfo,
    /// `None` for an image that was built elsewhere. Its diagnostics and debug info have moved to the fields here.
    pub(crate) assembly: Option<Assembly>,
    pub(crate) warnings: Messages,
    pub(crate) supplied: Vec<Supplied>,
}

impl Program {
    pub fn name(&self) -> &str {
        &self.manifest.name
    }

    pub fn blurb(&self) -> &Blurb {
        &self.manifest.blurb
    }

    pub fn description(&self) -> &'static Description {
        self.manifest.system.description()
    }

    pub fn warnings(&self) -> &Messages {
        &self.warnings
    }

    /// How many words the assembler made.
    pub fn words(&self) -> Option<usize> {
        self.assembly.as_ref().map(|assembly| assembly.words.len())
    }

    /// How full its banks and its RAM are, if the assembler knows their sizes.
    pub fn areas(&self) -> &[Area] {
        self.assembly.as_ref().map_or(&[], |assembly| &assembly.areas)
    }

    /// The format that suits what the assembler made.
    pub fn usual_extension(&self) -> &'static str {
        let toolchain = self.manifest.system.toolchain();
        self.assembly.as_ref().map_or(toolchain.image_extensions[0], toolchain.usual_extension)
    }

    /// The CRC-32 of the image, by which a replay knows its program.
    pub fn hash(&self) -> u32 {
        crc32fast::hash(&self.image)
    }

    pub fn address_of(&self, name: &str) -> Result<u32> {
        self.symbol(name).map(|symbol| symbol.value)
    }

    pub(crate) fn location_of(&self, name: &str) -> Result<Location> {
        self.symbol(name).map(Symbol::location)
    }

    /// The manifest's and then a replay's, each once.
    pub(crate) fn assertions_with(&self, replay: &Replay) -> Vec<Written> {
        let (all, mut seen) =
            (self.manifest.checks.assertions.iter().chain(&replay.assertions), HashSet::new());
        all.filter(|assertion| seen.insert(assertion.value.trim())).cloned().collect()
    }

    fn symbol(&self, name: &str) -> Result<&Symbol> {
        self.debug_info.symbol(name).ok_or_else(|| {
            let hint = if self.debug_info.symbols().next().is_none() {
                "; it came with no symbols, so give its source or `--symbols FILE`".into()
            } else {
                did_you_mean(name, self.debug_info.symbols().map(|symbol| &symbol.name))
            };
            Error::new(format!("the program has no symbol `{name}`{hint}"))
        })
    }

    /// An address or a packed [`Location`], and how far it is past a label: `0362 (fr0+5)`.
    pub fn describe_address(&self, address: u32) -> String {
        let number = self.description().format_address(Location::unpack(address).address);
        self.past_label(address).map_or(number.clone(), |label| format!("{number} ({label})"))
    }

    /// The same, after its line if it has one: `ship.mac:40, 0362 (fr0+5)`.
    pub(crate) fn describe_place(&self, address: u32) -> String {
        let place = self.debug_info.place(address).map(|place| format!("{place}, "));
        format!("{}{}", place.unwrap_or_default(), self.describe_address(address))
    }

    /// By its label if it has one, and else by its number and any bank's offset: `fr0+5`, `$F123@$1123`.
    pub(crate) fn name_address(&self, packed: u32) -> String {
        let (number, here) = (|it| self.description().format_address(it), Location::unpack(packed));
        self.past_label(packed).unwrap_or_else(|| {
            match here.image_offset.filter(|_| self.image.len() > BANK) {
                Some(offset) => format!("{}@{}", number(here.address), number(offset)),
                None => number(here.address),
            }
        })
    }

    fn past_label(&self, packed: u32) -> Option<String> {
        let (here, label) = (Location::unpack(packed), self.debug_info.label_before(packed)?);
        let distance = match here.image_offset.zip(label.image_offset) {
            Some((offset, start)) => offset.checked_sub(start),
            None => here.address.checked_sub(label.value),
        };
        // Far past the last label lies the firmware, or nothing.
        let distance =
            distance.filter(|&it| it < FARTHEST_FROM_LABEL || self.debug_info.place(packed).is_some());
        Some(match (&label.name, distance?) {
            (name, 0) => name.clone(),
            (name, offset) if self.description().octal => format!("{name}+{offset:o}"),
            (name, offset) => format!("{name}+{offset}"),
        })
    }

    /// The text of the line that made the word at an address.
    pub fn source_line(&self, address: u32) -> Option<&str> {
        self.warnings.sources.line_at(self.debug_info.place(address)?)
    }

    /// Writes the generated files and our own headers that it includes, so that another assembler can build it.
    pub fn write_includes(&self, folder: &Path) -> Result<()> {
        let wanted = self.supplied.iter().map(|file| (folder.join(&file.name), file.text.as_bytes()));
        // Most are as the last build left them, and replacing a file is slow.
        let mut stale =
            wanted.filter(|(path, text)| !path.is_file() || !files::read(path).is_ok_and(|old| old == *text));
        stale.try_for_each(|(path, text)| files::write(&path, text))
    }

    /// Writes the image in the format that `path` names, with its listing and symbols beside it.
    /// No file is replaced until all three are written. Gives their paths.
    pub fn write(&self, path: &Path) -> Result<[PathBuf; 3]> {
        let Some(assembly) = &self.assembly else {
            return Err(Error::at(
                &self.origin,
                "this is built already; `build` takes a source or a project",
            ));
        };
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        let image = (self.manifest.system.toolchain().write_image)(assembly, &file_name)
            .map_err(files::failed(path))?;
        let symbols = symbol_file::write(&self.debug_info, crc32fast::hash(&image), self.description());
        let drafts = [
            Draft::holding(path, &image)?,
            Draft::holding(&path.with_extension("lst"), assembly.listing.as_bytes())?,
            Draft::holding(&path.with_extension("sym"), symbols.as_bytes())?,
        ];
        let paths = drafts.each_ref().map(|draft| draft.path().to_owned());
        drafts.into_iter().try_for_each(Draft::publish)?;
        Ok(paths)
    }
}
