//! The one place that lists the machines. Each has a module here that ties it to its assembler and media.

mod atari8;
mod coleco;
mod firmware;
mod identity;
mod pdp1;
mod vcs;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use beamrace_asm::dasm_dialect::{self, Files};
use beamrace_asm::{Assembly, Sources, Span, macro_dialect, z80_dialect};
use beamrace_atari8::Atari8;
use beamrace_coleco::Coleco;
use beamrace_machine::{Description, Machine, did_you_mean};
use beamrace_pdp1::Pdp1;
use beamrace_vcs::Vcs;
use include_dir::Dir;

pub(crate) use self::identity::Identity;
use crate::manifest::Written;
use crate::{Error, Program, Result, files};

/// Extensions of sources that do not tell their machine.
pub(crate) const SHARED_SOURCE_EXTENSIONS: &[&str] = &["asm", "s", "txt"];

/// A kind of machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum System {
    Pdp1,
    Vcs,
    Atari8,
    Coleco,
}

/// Takes the files, then the `name=value` texts.
type Assemble = fn(&mut Sources, &[Span], &[Span], &mut dyn Files) -> Assembly;

/// What it takes to build and load programs for one machine.
pub(crate) struct Toolchain {
    description: &'static Description,
    pub(crate) source_extensions: &'static [&'static str],
    pub(crate) image_extensions: &'static [&'static str],
    /// What `build` writes unless told otherwise. It is the first of those for most programs.
    pub(crate) usual_extension: fn(&Assembly) -> &'static str,
    /// Whether it can be given a tape for its reader, and a ROM in place of our own firmware.
    pub(crate) has_reader: bool,
    pub(crate) has_firmware: bool,
    pub(crate) template: &'static Dir<'static>,
    pub(crate) assemble: Assemble,
    /// Whether a source or an image is for this machine, where its extension leaves that open.
    is_source: fn(&str) -> bool,
    is_image: fn(&[u8]) -> bool,
    /// The same with no name to go by, which takes more evidence.
    has_source_marks: fn(&str) -> bool,
    has_image_marks: fn(&[u8]) -> bool,
    /// How an image that loads all the same shows that it is cut off.
    shortfall: fn(&[u8]) -> Option<String>,
    /// The bytes of an image with this file name, or why there is no such format.
    pub(crate) write_image: fn(&Assembly, &str) -> Result<Vec<u8>, String>,
    pub(crate) power_on: fn(&Program, &PowerOn) -> Result<Emulator>,
}

pub(crate) struct PowerOn<'a> {
    pub(crate) seed: u64,
    pub(crate) settings: &'a BTreeMap<String, Written>,
    /// A second tape, for the program to read.
    pub(crate) medium: Option<&'a Arc<[u8]>>,
    pub(crate) firmware: Option<&'a [u8]>,
    pub(crate) firmware_name: &'a str,
}

impl PowerOn<'_> {
    /// Hands each setting to a machine, and blames a refusal on the place where it was written.
    fn apply<E: Display>(&self, mut set: impl FnMut(&str, &str) -> Result<(), E>) -> Result<()> {
        self.settings.iter().try_for_each(|(name, it)| set(name, &it.value).map_err(|cause| it.error(cause)))
    }

    /// The user's ROM as a machine reads it, if one was given.
    fn own_firmware<F, E: Display>(&self, read: fn(&[u8]) -> Result<F, E>) -> Result<Option<F>> {
        let Some(rom) = self.firmware else { return Ok(None) };
        read(rom).map(Some).map_err(|cause| match Identity::of(rom) {
            Identity::Binary => {
                Error::at(self.firmware_name, format!("{cause}, so it is cut off or is some other ROM"))
            }
            found => Error::at(self.firmware_name, format!("{}; {cause}", found.instead_of("firmware"))),
        })
    }
}

/// A machine's refusal of an image, unless the file is plainly something else. Then that is said in its place.
fn refusal(program: &Program, cause: impl Display) -> Error {
    let misfit = program.assembly.is_none().then(|| program.manifest.system.misfit(&program.image));
    Error::at(&program.origin, misfit.flatten().unwrap_or_else(|| cause.to_string()))
}

/// Any machine. It is an enum and not a trait object so that running stays generic over the observer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Emulator {
    Pdp1(Box<Pdp1>),
    Vcs(Box<Vcs>),
    Atari8(Box<Atari8>),
    Coleco(Box<Coleco>),
}

/// Evaluates an expression on whichever machine an [`Emulator`] is.
macro_rules! on_machine {
    ($emulator:expr, $machine:ident => $expression:expr) => {
        match $emulator {
            $crate::machines::Emulator::Pdp1($machine) => $expression,
            $crate::machines::Emulator::Vcs($machine) => $expression,
            $crate::machines::Emulator::Atari8($machine) => $expression,
            $crate::machines::Emulator::Coleco($machine) => $expression,
        }
    };
}
pub(crate) use on_machine;

static PDP1: Toolchain = Toolchain {
    description: Pdp1::DESCRIPTION,
    source_extensions: &["mac"],
    image_extensions: &["rim", "bin", "ptp"],
    usual_extension: |_| "rim",
    has_reader: true,
    has_firmware: false,
    template: &include_dir::include_dir!("$CARGO_MANIFEST_DIR/templates/pdp1"),
    assemble: |sources, files, defines, _| macro_dialect::assemble(sources, files, defines),
    is_source: |_| false,
    is_image: pdp1::is_image,
    has_source_marks: pdp1::has_source_marks,
    has_image_marks: pdp1::has_image_marks,
    shortfall: |_| None,
    write_image: pdp1::write_image,
    power_on: pdp1::power_on,
};

static VCS: Toolchain = Toolchain {
    description: Vcs::DESCRIPTION,
    source_extensions: &["a", "dasm"],
    image_extensions: vcs::IMAGE_EXTENSIONS,
    usual_extension: |_| "a26",
    has_reader: false,
    has_firmware: false,
    template: &include_dir::include_dir!("$CARGO_MANIFEST_DIR/templates/vcs"),
    assemble: dasm_dialect::assemble,
    is_source: |text| {
        (has_line(text, "processor", "6502") || has_line(text, "include", "vcs.h"))
            && !(ATARI8.is_source)(text)
    },
    is_image: |bytes| beamrace_vcs::is_cartridge_sized(bytes.len()) && !(COLECO.is_image)(bytes),
    has_source_marks: |text| has_line(text, "include", "vcs.h"),
    has_image_marks: vcs::has_image_marks,
    shortfall: vcs::shortfall,
    write_image: vcs::write_image,
    power_on: vcs::power_on,
};

static ATARI8: Toolchain = Toolchain {
    description: Atari8::DESCRIPTION,
    source_extensions: &["a", "dasm"],
    image_extensions: atari8::IMAGE_EXTENSIONS,
    usual_extension: atari8::usual_extension,
    has_reader: false,
    has_firmware: true,
    template: &include_dir::include_dir!("$CARGO_MANIFEST_DIR/templates/atari8"),
    assemble: dasm_dialect::assemble,
    is_source: |text| has_line(text, "include", "atari.h"),
    is_image: |bytes| !(COLECO.is_image)(bytes),
    has_source_marks: |text| has_line(text, "include", "atari.h"),
    has_image_marks: beamrace_atari8::media::has_marks,
    shortfall: atari8::shortfall,
    write_image: atari8::write_image,
    power_on: atari8::power_on,
};

static COLECO: Toolchain = Toolchain {
    description: Coleco::DESCRIPTION,
    source_extensions: &["z80"],
    image_extensions: coleco::IMAGE_EXTENSIONS,
    usual_extension: |_| "col",
    has_reader: false,
    has_firmware: true,
    template: &include_dir::include_dir!("$CARGO_MANIFEST_DIR/templates/coleco"),
    assemble: z80_dialect::assemble,
    is_source: z80_dialect::is_for_coleco,
    is_image: beamrace_coleco::is_cartridge,
    has_source_marks: z80_dialect::is_for_coleco,
    has_image_marks: beamrace_coleco::is_cartridge,
    shortfall: coleco::shortfall,
    write_image: coleco::write_image,
    power_on: coleco::power_on,
};

/// Whether a source in DASM's dialect has this directive with this operand.
fn has_line(text: &str, directive: &str, operand: &str) -> bool {
    text.lines().any(|line| {
        let mut words = line.split_whitespace().map(|word| word.trim_matches(['.', '"']));
        [directive, operand]
            .iter()
            .all(|wanted| words.next().is_some_and(|it| it.eq_ignore_ascii_case(wanted)))
    })
}

impl System {
    pub const ALL: &[Self] = &[Self::Pdp1, Self::Vcs, Self::Atari8, Self::Coleco];

    pub fn named(name: &str) -> Result<Self> {
        let names = || Self::ALL.iter().map(|system| system.description().name);
        Self::ALL.iter().copied().find(|system| system.description().name == name).ok_or_else(|| {
            let known = names().collect::<Vec<_>>().join(", ");
            Error::new(format!(
                "`{name}` is not a machine that beamrace has ({known}){}",
                did_you_mean(name, names())
            ))
        })
    }

    pub fn description(self) -> &'static Description {
        self.toolchain().description
    }

    /// The first machine whose sources or images have this file's extension.
    pub fn of_file(path: &Path) -> Option<Self> {
        Self::with_extension_of(path).next()
    }

    /// Whether a file's name is like that of a source or an image for any machine.
    pub fn may_run(path: &Path) -> bool {
        Self::of_file(path).is_some() || files::extension(path) == "asm"
    }

    /// By the extension, and where that is shared, by what the file holds.
    pub(crate) fn of_contents(path: &Path) -> Result<Option<Self>> {
        let extension = files::extension(path);
        if [SHARED_SOURCE_EXTENSIONS, ATARI8.source_extensions].concat().contains(&extension.as_str()) {
            let text = files::read_text(path)?;
            let told = Self::ALL.iter().copied().find(|system| (system.toolchain().is_source)(&text));
            return Ok(told.or(Self::of_file(path)));
        }
        if Self::with_extension_of(path).count() < 2 {
            return Ok(Self::of_file(path));
        }
        let bytes = files::read(path)?;
        Ok(Self::with_extension_of(path)
            .find(|system| (system.toolchain().is_image)(&bytes))
            .or(Self::of_file(path)))
    }

    fn with_extension_of(path: &Path) -> impl Iterator<Item = Self> {
        let extension = files::extension(path);
        Self::ALL.iter().copied().filter(move |system| {
            let Toolchain { source_extensions, image_extensions, .. } = system.toolchain();
            source_extensions.iter().chain(*image_extensions).any(|known| *known == extension)
        })
    }

    pub(crate) fn toolchain(self) -> &'static Toolchain {
        match self {
            Self::Pdp1 => &PDP1,
            Self::Vcs => &VCS,
            Self::Atari8 => &ATARI8,
            Self::Coleco => &COLECO,
        }
    }
}
