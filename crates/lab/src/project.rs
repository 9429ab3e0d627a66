//! What a TARGET names, and building it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use beamrace_asm::{DebugInfo, Severity, Sources};
use beamrace_machine::did_you_mean;
use include_dir::Dir;

use crate::files::{self, Folder};
use crate::generate::generate_in;
use crate::includes::{Includes, Supplied};
use crate::machines::{Identity, SHARED_SOURCE_EXTENSIONS};
use crate::manifest::{self, Code, Manifest};
use crate::{Blurb, Error, Messages, Program, Result, Session, Setup, System, symbol_file};

/// Where a project's built files go.
pub(crate) const BUILD_FOLDER: &str = "build";

/// A project that is part of the program.
#[derive(Clone, Copy, Debug)]
pub struct Bundle {
    pub name: &'static str,
    pub files: &'static Dir<'static>,
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BuildOptions {
    /// Each of the form `NAME=VALUE`.
    pub defines: Vec<String>,
    pub symbols: Option<PathBuf>,
    /// Folders to look in for included files.
    pub include: Vec<PathBuf>,
}

/// A folder with a manifest, a bundled game, or one source or image standing alone.
#[derive(Clone, Debug)]
pub struct Project {
    pub(crate) folder: Folder,
    manifest: Manifest,
    has_manifest_file: bool,
    /// Whether `--machine` chose the machine, whatever the file says.
    is_told: bool,
    /// Where the last build looked for included files, whether or not it succeeded.
    included: Arc<Mutex<Vec<PathBuf>>>,
}

impl Project {
    /// A path that holds a program wins over a bundled game of the same name.
    pub fn open(target: &Path, system: Option<System>, games: &[Bundle]) -> Result<Self> {
        let game = games.iter().find(|game| target == Path::new(game.name));
        if Self::is_folder_of_one(target) {
            Self::with_manifest(Folder::Disk(target.into()))
        } else if let Some(game) = game.filter(|_| !target.is_file()) {
            Self::bundled(game)
        } else if target.is_dir() {
            let cause =
                format!("this folder has no {}; `beamrace new` starts a project", manifest::FILE_NAME);
            Err(Error::at(target.display(), cause))
        } else if target.exists() {
            Self::single_file(target, system)
        } else {
            let guess = did_you_mean(&target.to_string_lossy(), games.iter().map(|game| game.name));
            Err(Error::at(target.display(), format!("no such file, folder or bundled game{guess}")))
        }
    }

    /// Whether a folder has a manifest.
    pub fn is_folder_of_one(folder: &Path) -> bool {
        folder.join(manifest::FILE_NAME).exists()
    }

    pub fn bundled(game: &Bundle) -> Result<Self> {
        Self::with_manifest(Folder::Embedded { name: game.name, files: game.files })
    }

    fn with_manifest(folder: Folder) -> Result<Self> {
        let (file, bytes) = (folder.shown(manifest::FILE_NAME), folder.read(manifest::FILE_NAME)?);
        let manifest =
            Manifest::parse(&file, &files::text(&bytes)).map_err(|refusal| match Identity::of(&bytes) {
                // A word or two of a game's description may pass for code.
                Identity::Source(_) => refusal,
                found => found.explain(refusal, &file, "a manifest"),
            })?;
        Ok(Self { folder, manifest, has_manifest_file: true, is_told: false, included: Arc::default() })
    }

    fn single_file(path: &Path, system: Option<System>) -> Result<Self> {
        let folder = Folder::Disk(path.parent().unwrap_or(path).into());
        let Some(file_name) = path.file_name().and_then(|name| name.to_str()) else {
            return Err(Error::at(path.display(), "the file's name is not UTF-8"));
        };
        if file_name == manifest::FILE_NAME {
            return Self::with_manifest(folder);
        }
        let is_told = system.is_some();
        let Some(system) = system.map_or_else(|| System::of_contents(path), |system| Ok(Some(system)))?
        else {
            return Err(Error::at(path.display(), why_unknown(path)?));
        };
        let toolchain = system.toolchain();
        let extension = files::extension(path);
        let is_source = toolchain
            .source_extensions
            .iter()
            .chain(SHARED_SOURCE_EXTENSIONS)
            .any(|known| *known == extension);
        let code =
            if is_source { Code::Sources(vec![file_name.into()]) } else { Code::Image(file_name.into()) };
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        Ok(Self {
            folder,
            manifest: Manifest::implied(&name, system, code),
            has_manifest_file: false,
            is_told,
            included: Arc::default(),
        })
    }

    pub fn name(&self) -> &str {
        &self.manifest.name
    }

    pub fn system(&self) -> System {
        self.manifest.system
    }

    pub fn blurb(&self) -> &Blurb {
        &self.manifest.blurb
    }

    /// The files on disk that a build reads. Those that it includes are known once it has been tried.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let Folder::Disk(folder) = &self.folder else { return Vec::new() };
        let code = match &self.manifest.code {
            Code::Sources(names) => &names[..],
            Code::Image(name) => std::slice::from_ref(name),
        };
        let manifest = self.has_manifest_file.then_some(manifest::FILE_NAME);
        code.iter()
            .filter(|name| self.manifest.steps.iter().all(|step| step.to != **name))
            .chain(&self.manifest.symbols)
            .chain(self.manifest.steps.iter().map(|step| &step.from))
            .map(String::as_str)
            .chain(manifest)
            .map(|name| folder.join(name))
            .chain(self.included.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned())
            .collect()
    }

    /// Fails if writing to `output` would replace a file that a build reads.
    pub fn guard_inputs(&self, output: &Path) -> Result<()> {
        if self.inputs().iter().any(|input| files::is_same(input, output)) {
            return Err(Error::at(
                output.display(),
                "the program is made from this file, so it will not be replaced",
            ));
        }
        Ok(())
    }

    /// `build` in a project's folder. For a lone file or a bundled game, `build` in the current one.
    pub fn build_folder(&self) -> PathBuf {
        if self.has_own_folder() { self.folder.shown(BUILD_FOLDER).into() } else { BUILD_FOLDER.into() }
    }

    /// Whether it is a folder on disk with a manifest.
    pub fn has_own_folder(&self) -> bool {
        self.has_manifest_file && matches!(self.folder, Folder::Disk(_))
    }

    /// Where `build` writes the image unless it is told otherwise, but see [`Program::usual_extension`].
    pub fn image_path(&self) -> PathBuf {
        self.build_folder().join(format!("{}.{}", self.name(), self.system().toolchain().image_extensions[0]))
    }

    /// Assembles or reads the program. Nothing is written.
    pub fn build(&self, options: &BuildOptions) -> Result<Arc<Program>> {
        let mut program = match &self.manifest.code {
            Code::Sources(names) => self.assemble(names, options)?,
            Code::Image(name) => self.load(name, options)?,
        };
        if let Some(name) = &self.manifest.symbols {
            program.debug_info.merge(symbol_file::load(&self.folder.shown(name), &self.folder.read(name)?)?);
        }
        if let Some(path) = &options.symbols {
            program.debug_info.merge(symbol_file::load(&path.to_string_lossy(), &files::read(path)?)?);
        }
        Ok(Arc::new(program))
    }

    fn assemble(&self, names: &[String], options: &BuildOptions) -> Result<Program> {
        let mut sources = Sources::default();
        let mut includes = self.includes(&names[0], options)?;
        let mut spans = Vec::new();
        for name in names {
            // Macro has no include directive, so a generator's output may be one of the sources.
            spans.push(match includes.supplied.iter().find(|file| file.name == *name) {
                Some(file) => sources.add(&self.build_folder().join(name).to_string_lossy(), &file.text),
                None => sources.add(&self.folder.shown(name), &self.folder.read_text(name)?),
            });
        }
        let written = self.manifest.defines.iter();
        let mut defines: BTreeMap<_, _> =
            written.map(|(name, it)| (name.as_str(), (&*it.value, "[defines]"))).collect();
        for define in &options.defines {
            let (name, value) = define.split_once('=').unwrap_or((define, "1"));
            defines.insert(name, (value, "-D"));
        }
        let defines: Vec<_> = defines
            .iter()
            .map(|(name, (value, place))| sources.add(place, &format!("{name}={value}")))
            .collect();
        let toolchain = self.system().toolchain();
        let mut assembly = (toolchain.assemble)(&mut sources, &spans, &defines, &mut includes);
        *self.included.lock().unwrap_or_else(PoisonError::into_inner) = includes.tried;
        let mut messages = Messages { sources, diagnostics: std::mem::take(&mut assembly.diagnostics) };
        let has_failed = messages.count(Severity::Error) > 0;
        if has_failed || self.is_told {
            self.doubt_source(&names[0], &mut messages)?;
        }
        if has_failed {
            return Err(Error::Assembly(Box::new(messages)));
        }
        let (origin, image_name) =
            (self.folder.shown(&names[0]), format!("a.{}", (toolchain.usual_extension)(&assembly)));
        Ok(Program {
            manifest: self.manifest.clone(),
            image: (toolchain.write_image)(&assembly, &image_name)
                .map_err(|cause| Error::at(&origin, cause))?
                .into(),
            origin,
            debug_info: std::mem::take(&mut assembly.debug_info),
            assembly: Some(assembly),
            warnings: messages,
            supplied: includes.supplied,
        })
    }

    /// Says so if a source is something else. The assembler's view of a binary file is of no use, so that is an error.
    fn doubt_source(&self, name: &str, messages: &mut Messages) -> Result<()> {
        let Ok(bytes) = self.folder.read(name) else { return Ok(()) };
        let (file, found) = (self.folder.shown(name), Identity::of(&bytes));
        let said = found.instead_of(&format!("source for the {}", self.system().description().title));
        if found.is_binary() && messages.count(Severity::Error) > 0 {
            return Err(Error::at(file, said));
        }
        // A project's first source may have too little code to be told by.
        let is_own =
            matches!(found, Identity::Source(system) if system == self.system() || self.has_manifest_file);
        if !is_own && found != Identity::Text && !found.is_binary() {
            messages.diagnostics.warn_of_file(&mut messages.sources, &file, "wrong-file", said);
        }
        Ok(())
    }

    /// Runs the generators.
    fn includes(&self, first_source: &str, options: &BuildOptions) -> Result<Includes<'_>> {
        let mut tried = Vec::new();
        let generated = self.manifest.steps.iter().map(|step| {
            let text = generate_in(&self.folder, step.generator, &step.from, &mut tried)?.source;
            Ok(Supplied { name: step.to.clone(), text })
        });
        let supplied = generated.collect::<Result<_>>();
        // Mending a picture that was refused must start another build.
        self.included.lock().unwrap_or_else(PoisonError::into_inner).clone_from(&tried);
        let mut root = PathBuf::from(self.folder.shown(first_source));
        root.pop();
        let named = self.manifest.include.iter().map(|folder| self.folder.shown(folder).into());
        Ok(Includes {
            folder: &self.folder,
            search_path: [root].into_iter().chain(options.include.iter().cloned()).chain(named).collect(),
            supplied: supplied?,
            build_folder: self.build_folder(),
            tried,
        })
    }

    fn load(&self, name: &str, options: &BuildOptions) -> Result<Program> {
        let origin = self.folder.shown(name);
        if !options.defines.is_empty() {
            return Err(Error::at(origin, "this is built already, so `-D` cannot change it"));
        }
        let image = self.folder.read(name)?;
        // The symbols that `build` left beside this very image need no flag.
        let beside = Path::new(name).with_extension("sym").to_string_lossy().into_owned();
        let debug_info = match self.folder.read_text(&beside) {
            Ok(text) if symbol_file::belongs_to(&text, crc32fast::hash(&image)) => {
                symbol_file::read(&self.folder.shown(&beside), &text)?
            }
            _ => DebugInfo::default(),
        };
        let image = Arc::<[u8]>::from(image);
        let bare = || Program {
            manifest: self.manifest.clone(),
            origin: origin.clone(),
            image: image.clone(),
            debug_info: DebugInfo::default(),
            assembly: None,
            warnings: Messages::default(),
            supplied: Vec::new(),
        };
        let mut warnings = Messages::default();
        // An image that its machine refuses gets an error then, and needs no warning now.
        if let Some((code, doubt)) = self.system().doubt(&image)
            && Session::power_on(Arc::new(bare()), &Setup::default()).is_ok()
        {
            warnings.diagnostics.warn_of_file(&mut warnings.sources, &origin, code, doubt);
        }
        Ok(Program { debug_info, warnings, ..bare() })
    }
}

/// Of a file whose machine cannot be told.
fn why_unknown(path: &Path) -> Result<String> {
    let is_named_as_source = SHARED_SOURCE_EXTENSIONS.contains(&files::extension(path).as_str());
    let advice = "its extension does not tell which machine it is for; say so with `--machine`";
    Ok(match Identity::of(&files::read(path)?) {
        found if found.is_binary() && is_named_as_source => found.instead_of("source"),
        Identity::Image(system) => {
            let machine = system.description();
            format!(
                "{advice}. It looks like a built program for the {}, which is `{}`",
                machine.title, machine.name
            )
        }
        Identity::Binary | Identity::Source(_) | Identity::Text => advice.into(),
        found => found.instead_of("a program"),
    })
}
