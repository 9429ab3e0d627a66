//! `beamrace.toml`.

use std::collections::{BTreeMap, BTreeSet};

use beamrace_kit::Generator;
use beamrace_machine::closest;
use serde::Deserialize;
use toml::{Spanned, Value};

use crate::{Error, Result, System, generator_named};

pub(crate) const FILE_NAME: &str = "beamrace.toml";

/// What the shelf says of a game.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Blurb {
    pub title: String,
    pub about: String,
    /// Control names, each with what it does, in the manifest's order.
    pub controls: Vec<(String, String)>,
}

/// Something that the user wrote, and where, for errors that show only later.
#[derive(Clone, Debug)]
pub(crate) struct Written<T = String> {
    pub(crate) value: T,
    pub(crate) place: String,
}

impl<T> Written<T> {
    pub(crate) fn new(value: T, place: impl Into<String>) -> Self {
        Self { value, place: place.into() }
    }

    pub(crate) fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error::at(&self.place, cause)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Checks {
    pub(crate) assertions: Vec<Written>,
    /// `rule` or `rule@label`.
    pub(crate) allowed: Vec<Written>,
    /// Cycles, by routine or for `frame`.
    pub(crate) budgets: BTreeMap<String, Written<u32>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Code {
    Sources(Vec<String>),
    Image(String),
}

/// A generator to run before assembling: the file that it reads, and the name by which its output is included.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub(crate) generator: &'static Generator,
    pub(crate) from: String,
    pub(crate) to: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Manifest {
    pub(crate) name: String,
    pub(crate) system: System,
    pub(crate) code: Code,
    pub(crate) symbols: Option<String>,
    /// Folders to look in for included files.
    pub(crate) include: Vec<String>,
    pub(crate) steps: Vec<Step>,
    pub(crate) blurb: Blurb,
    pub(crate) settings: BTreeMap<String, Written>,
    pub(crate) defines: BTreeMap<String, Written>,
    pub(crate) checks: Checks,
}

type Table = BTreeMap<String, Spanned<Value>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Document {
    name: Spanned<String>,
    machine: Spanned<String>,
    #[serde(default)]
    sources: Vec<String>,
    image: Option<String>,
    symbols: Option<String>,
    #[serde(default)]
    include: Vec<String>,
    #[serde(default)]
    generate: Vec<StepTable>,
    frame_at: Option<Spanned<Value>>,
    title: Option<String>,
    #[serde(default)]
    about: String,
    #[serde(default)]
    controls: BTreeMap<String, Spanned<String>>,
    #[serde(default)]
    settings: Table,
    #[serde(default)]
    defines: Table,
    #[serde(default)]
    check: CheckTable,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StepTable {
    kind: Spanned<String>,
    from: String,
    to: Spanned<String>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct CheckTable {
    assert: Vec<Spanned<String>>,
    allow: Vec<Spanned<String>>,
    budget: BTreeMap<String, Spanned<u32>>,
}

struct Reader<'a> {
    file: &'a str,
    text: &'a str,
    newlines: Vec<usize>,
}

/// serde names an unknown key and then the known ones, each between backticks.
fn refusal(file: &str, cause: &toml::de::Error) -> Error {
    let guess = cause.message().strip_prefix("unknown field").and_then(|rest| {
        let mut keys = rest.split('`').skip(1).step_by(2);
        closest(keys.next()?, keys)
    });
    let hint = guess.map(|key| format!("; did you mean `{key}`?")).unwrap_or_default();
    Error::at(file, format!("{}{hint}", cause.to_string().trim_end()))
}

impl Reader<'_> {
    fn written<T>(&self, spanned: Spanned<T>) -> Written<T> {
        let line = self.newlines.partition_point(|&at| at < spanned.span().start) + 1;
        Written::new(spanned.into_inner(), format!("{}:{line}", self.file))
    }

    /// A value as it would be typed on the command line. A number keeps its digits, which may be octal.
    fn typed(&self, spanned: Spanned<Value>) -> Written {
        let value = match spanned.get_ref() {
            Value::String(text) => text.clone(),
            Value::Array(items) => items.iter().map(Value::to_string).collect::<Vec<_>>().join(","),
            _ => self.text[spanned.span()].into(),
        };
        Written::new(value, self.written(spanned).place)
    }

    /// The value of `key`, which names a file in the build folder.
    fn file_name(&self, key: &str, name: Spanned<String>) -> Result<String> {
        let name = self.written(name);
        if name.value.is_empty() || name.value.starts_with('.') || name.value.contains(['/', '\\', ':']) {
            return Err(name.error(format!("`{key}` names the built files, so it must be a plain file name")));
        }
        Ok(name.value)
    }

    fn steps(&self, tables: Vec<StepTable>) -> Result<Vec<Step>> {
        let (mut steps, mut made) = (Vec::new(), BTreeSet::new());
        for StepTable { kind, from, to } in tables {
            let kind = self.written(kind);
            let generator = generator_named(&kind.value).map_err(|cause| kind.error(cause))?;
            if !made.insert(to.get_ref().clone()) {
                return Err(self.written(to).error("an earlier step makes this file"));
            }
            steps.push(Step { generator, from, to: self.file_name("to", to)? });
        }
        Ok(steps)
    }

    fn table(&self, table: Table) -> BTreeMap<String, Written> {
        table.into_iter().map(|(name, value)| (name, self.typed(value))).collect()
    }
}

impl Manifest {
    /// For a source or an image that stands alone.
    pub(crate) fn implied(name: &str, system: System, code: Code) -> Self {
        Self {
            name: name.into(),
            system,
            code,
            symbols: None,
            include: Vec::new(),
            steps: Vec::new(),
            blurb: Blurb { title: name.into(), ..Blurb::default() },
            settings: BTreeMap::new(),
            defines: BTreeMap::new(),
            checks: Checks::default(),
        }
    }

    pub(crate) fn parse(file: &str, text: &str) -> Result<Self> {
        let document: Document = toml::from_str(text).map_err(|cause| refusal(file, &cause))?;
        let reader = Reader { file, text, newlines: text.match_indices('\n').map(|(at, _)| at).collect() };
        let name = reader.file_name("name", document.name)?;
        let machine = reader.written(document.machine);
        let system = System::named(&machine.value).map_err(|cause| machine.error(cause))?;
        let code = match (document.sources, document.image) {
            (sources, None) if !sources.is_empty() => Code::Sources(sources),
            (sources, Some(image)) if sources.is_empty() => Code::Image(image),
            _ => {
                return Err(Error::at(
                    file,
                    "give either `sources`, a list of files, or `image`, a built program",
                ));
            }
        };
        let mut controls: Vec<_> = document.controls.into_iter().collect();
        controls.sort_by_key(|(_, action)| action.span().start);
        let controls = controls.into_iter().map(|(names, action)| {
            let action = reader.written(action);
            beamrace_machine::Controls::parse(&names, system.description())
                .map_err(|cause| action.error(cause))?;
            Ok((names, action.value))
        });
        let title = document.title.unwrap_or_else(|| name.clone());
        let mut settings = reader.table(document.settings);
        settings.extend(document.frame_at.map(|label| ("frame-at".into(), reader.typed(label))));
        let CheckTable { assert, allow, budget } = document.check;
        Ok(Self {
            name,
            system,
            code,
            symbols: document.symbols,
            include: document.include,
            steps: reader.steps(document.generate)?,
            blurb: Blurb { title, about: document.about, controls: controls.collect::<Result<_>>()? },
            settings,
            defines: reader.table(document.defines),
            checks: Checks {
                assertions: assert.into_iter().map(|text| reader.written(text)).collect(),
                allowed: allow.into_iter().map(|text| reader.written(text)).collect(),
                budgets: budget.into_iter().map(|(name, cycles)| (name, reader.written(cycles))).collect(),
            },
        })
    }
}
