//! Rhai expressions that look at a machine, and the part of the language that test scripts share with them.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use beamrace_asm::limits::EXPRESSION_LEVELS;
use beamrace_machine::did_you_mean;
use rhai::{AST, Dynamic, Engine, EvalAltResult, INT};

use crate::{Error, Result, Session};

/// Steps of one expression or one test.
pub(crate) const OPERATIONS: u64 = 50_000_000;
const CALL_LEVELS: usize = 64;
/// Items of an array or a map, or bytes of a string.
const COLLECTION_SIZE: usize = 1 << 20;

pub(crate) type Shared<T> = Rc<RefCell<T>>;
pub(crate) type Fallible<T> = Result<T, Box<EvalAltResult>>;

/// Turns any error into one that a script can stop with.
#[expect(clippy::unnecessary_box_returns, reason = "Rhai takes its errors boxed")]
pub(crate) fn thrown(cause: impl std::fmt::Display) -> Box<EvalAltResult> {
    cause.to_string().into()
}

/// A compiled expression, from [`crate::Runner::compile`].
#[derive(Clone, Debug)]
pub struct Expression {
    pub(crate) text: String,
    /// The flag or manifest line that it came from.
    pub(crate) source: String,
    ast: AST,
}

impl Expression {
    pub(crate) fn compile(engine: &Engine, text: &str, source: &str) -> Result<Self> {
        let ast = engine
            .compile_expression(text)
            .map_err(|cause| Error::at(format!("{source} `{text}`"), cause.0))?;
        Ok(Self { text: text.into(), source: source.into(), ast })
    }

    pub(crate) fn evaluate(&self, engine: &Engine) -> Result<Dynamic> {
        engine.eval_ast(&self.ast).map_err(|cause| self.error(explain(&cause)))
    }

    pub(crate) fn is_true(&self, engine: &Engine) -> Result<bool> {
        let value = self.evaluate(engine)?;
        value
            .as_bool()
            .map_err(|_| self.error(format!("this gives {value:?}, where true or false is needed")))
    }

    pub(crate) fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error::at(format!("{} `{}`", self.source, self.text), cause)
    }
}

/// The cause of an error, without its position.
pub(crate) fn explain(error: &EvalAltResult) -> String {
    match error.unwrap_inner() {
        EvalAltResult::ErrorRuntime(message, _) => message.to_string(),
        EvalAltResult::ErrorTooManyOperations(_) => {
            format!("this passes the limit of {OPERATIONS} script operations")
        }
        EvalAltResult::ErrorStackOverflow(_) => {
            format!("this passes the limit of {CALL_LEVELS} levels of calls")
        }
        EvalAltResult::ErrorDataTooLarge(what, _) => format!("{what} passes the limit of {COLLECTION_SIZE}"),
        other => other.to_string().replace(&format!(" ({})", other.position()), ""),
    }
}

/// The address that a script means by a number or a symbol's name.
pub(crate) fn address(session: &Session, place: &Dynamic) -> Fallible<u32> {
    let number = match (place.as_int(), place.as_immutable_string_ref()) {
        (Ok(number), _) => number,
        (_, Ok(name)) => session.program().address_of(&name).map_err(thrown)?.into(),
        _ => return Err(thrown(format!("an address is a number or a symbol's name, not {place:?}"))),
    };
    let address = u32::try_from(number).ok().filter(|&address| session.peek(address).is_some());
    address.ok_or_else(|| thrown(format!("there is no memory at address {number}")))
}

pub(crate) fn register_index(session: &Session, name: &str) -> Fallible<usize> {
    let names: Vec<_> = session.description().registers.iter().map(|register| register.name).collect();
    names.iter().position(|known| *known == name).ok_or_else(|| {
        thrown(format!("there is no register `{name}` ({}){}", names.join(", "), did_you_mean(name, &names)))
    })
}

fn peek(session: &Session, place: &Dynamic) -> Fallible<INT> {
    Ok(session.peek(address(session, place)?).unwrap_or_default().into())
}

/// `frame`, and symbols written without `peek`.
///
/// A closure takes such a name's value once, when it is made. So the values are shared cells, which
/// [`BareNames::refresh`] keeps true, and `run_until(|| score > 0)` sees the score change.
#[derive(Clone)]
pub(crate) struct BareNames {
    session: Shared<Session>,
    cells: Shared<HashMap<String, Dynamic>>,
}

impl BareNames {
    pub(crate) fn new(session: &Shared<Session>) -> Self {
        Self { session: session.clone(), cells: Shared::default() }
    }

    pub(crate) fn refresh(&self) {
        for (name, cell) in self.cells.borrow_mut().iter_mut() {
            if let (Ok(value), Some(mut held)) = (self.value(name), cell.write_lock::<Dynamic>()) {
                *held = value.into();
            }
        }
    }

    fn cell(&self, name: &str) -> Fallible<Dynamic> {
        let value = self.value(name)?;
        let mut cells = self.cells.borrow_mut();
        let cell = cells.entry(name.into()).or_insert_with(|| Dynamic::from(value).into_shared());
        if let Some(mut held) = cell.write_lock::<Dynamic>() {
            *held = value.into();
        }
        Ok(cell.clone())
    }

    fn value(&self, name: &str) -> Fallible<INT> {
        let session = self.session.borrow();
        if name == "frame" { Ok(session.frame() as INT) } else { peek(&session, &name.into()) }
    }
}

/// An engine that can look at the session, and cannot change it or reach any file.
pub(crate) fn engine(names: &BareNames) -> Engine {
    let session = &names.session;
    let mut engine = Engine::new();
    engine.set_module_resolver(rhai::module_resolvers::DummyModuleResolver);
    engine.set_max_operations(OPERATIONS).set_max_call_levels(CALL_LEVELS);
    engine.set_max_expr_depths(EXPRESSION_LEVELS, EXPRESSION_LEVELS);
    engine
        .set_max_array_size(COLLECTION_SIZE)
        .set_max_map_size(COLLECTION_SIZE)
        .set_max_string_size(COLLECTION_SIZE);
    engine.on_print(|_| {}).on_debug(|_, _, _| {});

    let it = session.clone();
    engine.register_fn("peek", move |place: Dynamic| peek(&it.borrow(), &place));
    let it = session.clone();
    engine.register_fn("addr", move |name: &str| {
        it.borrow().program().address_of(name).map(INT::from).map_err(thrown)
    });
    let it = session.clone();
    engine.register_fn("reg", move |name: &str| -> Fallible<INT> {
        let session = it.borrow();
        Ok(session.register(register_index(&session, name)?).into())
    });
    let machine = session.borrow().description();
    engine.register_fn("signed", move |word: INT| machine.signed(word as u32));
    let it = session.clone();
    engine.register_fn("cycles", move || machine.cycles(it.borrow().time()) as INT);
    let names = names.clone();
    #[expect(deprecated, reason = "Rhai marks this as liable to change, not as going away")]
    engine.on_var(
        move |name, _, context| {
            if context.scope().contains(name) { Ok(None) } else { names.cell(name).map(Some) }
        },
    );
    engine
}
