//! The one place that lists the machines. Each has a module here that ties it to its assembler and media.

mod pdp1;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use beamrace_asm::{Assembly, Sources, Span};
use beamrace_machine::{Description, Machine, did_you_mean};
use beamrace_pdp1::Pdp1;
use include_dir::Dir;

use crate::manifest::Written;
use crate::{Error, Program, Result, files};

/// A kind of machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum System {
    Pdp1,
}

/// What it takes to build and load programs for one machine.
pub(crate) struct Toolchain {
    description: &'static Description,
    pub(crate) source_extensions: &'static [&'static str],
    /// The first is what `build` writes unless told otherwise.
    pub(crate) image_extensions: &'static [&'static str],
    pub(crate) template: &'static Dir<'static>,
    /// Takes the files, then the `name=value` texts.
    pub(crate) assemble: fn(&Sources, &[Span], &[Span]) -> Assembly,
    /// The bytes of an image with this file name, or why there is no such format.
    pub(crate) write_image: fn(&Assembly, &str) -> Result<Vec<u8>, String>,
    pub(crate) power_on: fn(&Program, &PowerOn) -> Result<Emulator>,
}

pub(crate) struct PowerOn<'a> {
    pub(crate) settings: &'a BTreeMap<String, Written>,
    /// A second tape, for the program to read.
    pub(crate) medium: Option<&'a Arc<[u8]>>,
}

/// Any machine. It is an enum and not a trait object so that running stays generic over the observer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Emulator {
    Pdp1(Pdp1),
}

/// Evaluates an expression on whichever machine an [`Emulator`] is.
macro_rules! on_machine {
    ($emulator:expr, $machine:ident => $expression:expr) => {
        match $emulator {
            $crate::machines::Emulator::Pdp1($machine) => $expression,
        }
    };
}
pub(crate) use on_machine;

static PDP1: Toolchain = Toolchain {
    description: Pdp1::DESCRIPTION,
    source_extensions: &["mac"],
    image_extensions: &["rim", "bin", "ptp"],
    template: &include_dir::include_dir!("$CARGO_MANIFEST_DIR/templates/pdp1"),
    assemble: beamrace_asm::macro_dialect::assemble,
    write_image: pdp1::write_image,
    power_on: pdp1::power_on,
};

impl System {
    pub const ALL: &[Self] = &[Self::Pdp1];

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

    /// The machine whose sources or images have this file's extension.
    pub fn of_file(path: &Path) -> Option<Self> {
        let extension = files::extension(path);
        Self::ALL.iter().copied().find(|system| {
            let toolchain = system.toolchain();
            toolchain
                .source_extensions
                .iter()
                .chain(toolchain.image_extensions)
                .any(|known| *known == extension)
        })
    }

    pub(crate) fn toolchain(self) -> &'static Toolchain {
        match self {
            Self::Pdp1 => &PDP1,
        }
    }
}
