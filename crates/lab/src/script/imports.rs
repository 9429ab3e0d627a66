//! Reading scripts, and `import`, which reaches other scripts under the tests folder.

use std::cell::Cell;
use std::path::{Component, Path};

use beamrace_asm::limits::MACRO_LEVELS;
use rhai::{AST, Engine, EvalAltResult, Module, ModuleResolver, Position, Scope};

use super::FOLDER;
use crate::expression::Fallible;
use crate::files::Folder;
use crate::{Error, Result, sandbox};

/// A script that imports itself twice over would otherwise take for ever within the limit on depth.
const IMPORTS_PER_TEST: usize = 4 * MACRO_LEVELS;

pub(super) fn compile(engine: &Engine, folder: &Folder, file: &str) -> Result<AST> {
    let text = folder.read_text(file)?;
    if text.trim().is_empty() {
        return Err(Error::at(
            folder.shown(file),
            "this script is empty, so it would pass without testing anything",
        ));
    }
    let mut ast = engine.compile(text).map_err(|cause| {
        Error::at(
            format!("{}:{}", folder.shown(file), cause.1.line().unwrap_or(1)),
            sandbox::explain_syntax(&cause),
        )
    })?;
    ast.set_source(file);
    Ok(ast)
}

pub(super) struct Imports {
    folder: Folder,
    depth: Cell<usize>,
    count: Cell<usize>,
}

impl Imports {
    pub(super) fn new(folder: Folder) -> Self {
        Self { folder, depth: Cell::new(0), count: Cell::new(0) }
    }
}

impl ModuleResolver for Imports {
    fn resolve(
        &self,
        engine: &Engine,
        _: Option<&str>,
        name: &str,
        at: Position,
    ) -> Fallible<rhai::Shared<Module>> {
        let refuse = |cause: String| Box::new(EvalAltResult::ErrorRuntime(cause.into(), at));
        if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(refuse(format!("`import` takes a path inside {FOLDER}/, not `{name}`")));
        }
        self.count.update(|count| count + 1);
        if self.depth.get() >= MACRO_LEVELS || self.count.get() > IMPORTS_PER_TEST {
            return Err(refuse(format!(
                "this passes the limit of {IMPORTS_PER_TEST} imports, {MACRO_LEVELS} deep"
            )));
        }
        let file = format!("{FOLDER}/{}.rhai", name.trim_end_matches(".rhai"));
        let ast = compile(engine, &self.folder, &file).map_err(|cause| refuse(cause.to_string()))?;
        self.depth.update(|depth| depth + 1);
        let module = Module::eval_ast_as_new(Scope::new(), &ast, engine);
        self.depth.update(|depth| depth - 1);
        Ok(module.map_err(|cause| EvalAltResult::ErrorInModule(file, cause, at))?.into())
    }
}
