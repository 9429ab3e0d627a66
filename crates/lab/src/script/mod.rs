//! A project's tests: Rhai scripts that play the program and look at it.
//!
//! Each `fn test_*` in `tests/*.rhai` runs on a machine of its own, after the file's other statements.
//! A file with no such function is one test. `docs/tests.md` lists what a script can call.

mod assertions;
mod bench;
mod functions;
mod imports;
mod junit;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use beamrace_asm::Place;
use rhai::{AST, Dynamic, Engine, EvalAltResult, Scope};

use self::bench::Bench;
pub use self::junit::junit;
use crate::expression::{self, Shared};
use crate::{Error, Finding, Program, Project, Result, Setup, sandbox};

const FOLDER: &str = "tests";
const TEST_PREFIX: &str = "test_";

#[derive(Clone, Debug)]
pub struct Test {
    /// The script's name in the tests folder.
    pub file: String,
    function: Option<String>,
    ast: Rc<AST>,
}

impl Test {
    /// The file's stem, then the function's name without `test_`: `rocket::wraps`.
    pub fn name(&self) -> String {
        let stem = self.file.rsplit_once('.').map_or(&*self.file, |(stem, _)| stem);
        self.function
            .as_ref()
            .map_or(stem.into(), |function| format!("{stem}::{}", &function[TEST_PREFIX.len()..]))
    }
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    pub message: String,
    /// The script line that failed and its text, then the lines that called it.
    pub trace: Vec<(Place, String)>,
    /// The hardware rules that were broken.
    pub findings: Vec<Finding>,
    pub frame: u64,
    /// The replay and the screenshot, or why they could not be written.
    pub evidence: Result<Evidence>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Evidence {
    pub replay: PathBuf,
    pub screenshot: PathBuf,
    /// False if the test did something that a replay cannot say, such as calling a routine.
    pub replay_is_exact: bool,
}

impl Evidence {
    fn at(folder: &Path, name: &str) -> Self {
        let [replay, screenshot] =
            ["replay", "png"].map(|extension| folder.join(format!("{name}.{extension}")));
        Self { replay, screenshot, replay_is_exact: true }
    }
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    pub test: Test,
    pub failure: Option<Failure>,
    /// What the script printed.
    pub printed: String,
    pub took: Duration,
}

#[derive(Clone)]
pub struct Suite {
    project: Project,
    program: Arc<Program>,
    setup: Setup,
    /// Whether `assert_picture` stores the picture in place of comparing it.
    pub update_pictures: bool,
}

impl Suite {
    pub fn new(project: Project, program: Arc<Program>, setup: Setup) -> Self {
        Self { project, program, setup, update_pictures: false }
    }

    /// Every test, in the order of file and name. A script that does not parse is an error, as is having none.
    pub fn tests(&self) -> Result<Vec<Test>> {
        let (engine, _) = self.engine()?;
        let mut tests = Vec::new();
        for file in self.project.folder.list(FOLDER, "rhai") {
            let ast = Rc::new(imports::compile(&engine, &self.project.folder, &format!("{FOLDER}/{file}"))?);
            let mut functions = Vec::new();
            for function in ast.iter_functions().filter(|function| function.name.starts_with(TEST_PREFIX)) {
                if !function.params.is_empty() {
                    let cause =
                        format!("`{}` is named as a test, so it can take no arguments", function.name);
                    return Err(Error::at(self.project.folder.shown(&format!("{FOLDER}/{file}")), cause));
                }
                functions.push(Some(function.name.to_owned()));
            }
            functions.sort();
            functions.resize(functions.len().max(1), None);
            tests.extend(functions.into_iter().map(|function| Test {
                file: file.clone(),
                function,
                ast: ast.clone(),
            }));
        }
        if tests.is_empty() {
            return Err(Error::at(self.project.folder.shown(FOLDER), "there are no .rhai files here to run"));
        }
        Ok(tests)
    }

    pub fn run(&self, test: &Test) -> Result<Outcome> {
        let began = Instant::now();
        let (engine, bench) = self.engine()?;
        let result = match &test.function {
            Some(function) => engine.call_fn::<Dynamic>(&mut Scope::new(), &test.ast, function, ()).map(drop),
            None => engine.run_ast(&test.ast),
        };
        let bench = bench.borrow();
        // A script can catch an error, but a broken rule fails it all the same.
        let mut error = result.and_then(|()| bench.obeys_rules()).err();
        if test.function.is_none() && test.ast.iter_functions().next().is_some() && bench.is_unused() {
            let cause =
                format!("this script runs nothing, and none of its functions is named `{TEST_PREFIX}...`");
            error = error.or(Some(cause.into()));
        }
        let evidence =
            Evidence::at(&self.project.build_folder().join("failures"), &test.name().replace("::", "-"));
        if error.is_none() {
            // What an earlier failure left would mislead. Usually there is none.
            let _ = [&evidence.replay, &evidence.screenshot].map(std::fs::remove_file);
        }
        let failure = error.map(|error| Failure {
            message: sandbox::explain(&error),
            trace: self.trace(&error, &format!("{FOLDER}/{}", test.file)),
            findings: bench.runner.findings().to_vec(),
            frame: bench.runner.session().frame(),
            evidence: bench.leave_evidence(evidence),
        });
        Ok(Outcome { test: test.clone(), failure, printed: bench.printed.clone(), took: began.elapsed() })
    }

    fn engine(&self) -> Result<(Engine, Shared<Bench>)> {
        let bench = Rc::new(RefCell::new(Bench::new(self.program.clone(), self.setup.clone())?));
        let mut engine = expression::engine(&bench.borrow().runner.session);
        engine.set_module_resolver(imports::Imports::new(self.project.folder.clone()));
        functions::register(&mut engine, &bench);
        assertions::register(&mut engine);
        assertions::register_pictures(&mut engine, &bench, self);
        Ok((engine, bench))
    }

    /// The lines that an error passed through, innermost first. `file` is the one that it came out in.
    fn trace(&self, error: &EvalAltResult, file: &str) -> Vec<(Place, String)> {
        let mut trace = match error {
            EvalAltResult::ErrorInFunctionCall(_, inner_file, inner, _) => {
                self.trace(inner, if inner_file.is_empty() { file } else { inner_file })
            }
            EvalAltResult::ErrorInModule(inner_file, inner, _) => self.trace(inner, inner_file),
            _ => Vec::new(),
        };
        if let Some(line) = error.position().line() {
            let text = self.project.folder.read_text(file).unwrap_or_default();
            let place = Place { file: self.project.folder.shown(file), line: line as u32 };
            trace.push((place, text.lines().nth(line - 1).unwrap_or_default().trim().into()));
        }
        trace.dedup();
        trace
    }
}
