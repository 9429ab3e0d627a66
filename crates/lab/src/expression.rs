//! Rhai expressions that look at a machine, and the part of the language that test scripts share with them.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::rc::Rc;

use beamrace_asm::SymbolKind;
use beamrace_machine::did_you_mean;
use rhai::{AST, Dynamic, Engine, EvalAltResult, FnPtr, INT, Position};

use crate::{Error, Program, Result, Session, sandbox};

/// The tag on the value of a bare `frame`. That of a bare symbol is its address plus one.
const FRAME_TAG: i32 = -1;

pub(crate) type Shared<T> = Rc<RefCell<T>>;
pub(crate) type Fallible<T> = Result<T, Box<EvalAltResult>>;

/// An engine's tag. It is set when an expression reads what RAM woke up with.
#[derive(Clone, Default)]
struct Noise(Rc<Cell<bool>>);

impl Noise {
    fn listen(&self, session: &Session, address: u32) -> u32 {
        self.0.set(self.0.get() || session.is_noise(address));
        address
    }
}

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
            .map_err(|cause| Error::at(format!("{source} `{text}`"), sandbox::explain_syntax(&cause)))?;
        let expression = Self { text: text.into(), source: source.into(), ast };
        expression.check_names(engine).map(|()| expression)
    }

    pub(crate) fn evaluate(&self, engine: &Engine) -> Result<Dynamic> {
        engine.eval_ast(&self.ast).map_err(|cause| self.error(sandbox::explain(&cause)))
    }

    /// Fails if it names something that does not exist. Any other error may pass as the machine runs.
    fn check_names(&self, engine: &Engine) -> Result<()> {
        use EvalAltResult::{ErrorFunctionNotFound, ErrorVariableNotFound};
        match engine.eval_ast::<Dynamic>(&self.ast) {
            Err(cause)
                if matches!(cause.unwrap_inner(), ErrorVariableNotFound(..) | ErrorFunctionNotFound(..)) =>
            {
                Err(self.error(sandbox::explain(&cause)))
            }
            _ => Ok(()),
        }
    }

    /// `None` if it read RAM that the program has not yet set, and so says nothing of the program.
    pub(crate) fn verdict(&self, engine: &Engine) -> Result<Option<bool>> {
        let noise = engine.default_tag().clone().try_cast::<Noise>().unwrap_or_default();
        noise.0.set(false);
        let truth = self.is_true(engine);
        if noise.0.get() { Ok(None) } else { truth.map(Some) }
    }

    pub(crate) fn is_true(&self, engine: &Engine) -> Result<bool> {
        let value = self.evaluate(engine)?;
        value
            .as_bool()
            .map_err(|_| self.error(format!("this gives {value:?}, where true or false is needed")))
    }

    /// What each bare symbol in it reads, for the end of a message. A constant is told apart, since it is easily
    /// taken for its own value.
    pub(crate) fn readings(&self, engine: &Engine, program: &Program) -> String {
        let unquoted = self.text.split('"').step_by(2);
        let mut names: Vec<_> =
            unquoted.flat_map(|text| text.split(|it: char| !it.is_alphanumeric() && it != '_')).collect();
        let mut seen = HashSet::new();
        names.retain(|name| seen.insert(*name));
        let readings = names.into_iter().filter_map(|name| {
            let symbol = program.debug_info.symbol(name)?;
            let word = engine.eval_expression::<INT>(name).ok()?;
            Some(match symbol.kind {
                SymbolKind::Constant => {
                    format!("; {name} reads {word} from memory, and addr(\"{name}\") is {}", symbol.value)
                }
                _ => format!("; {name} is {word}"),
            })
        });
        readings.collect()
    }

    pub(crate) fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error::at(format!("{} `{}`", self.source, self.text), cause)
    }
}

/// An engine that can be shown one session after another.
pub(crate) struct Judge {
    /// What the engine looks at.
    session: Shared<Session>,
    engine: Engine,
}

impl Judge {
    pub(crate) fn new(session: Session) -> Self {
        let session = Rc::new(RefCell::new(session));
        Self { engine: engine(&session), session }
    }

    /// `source` is the flag or place to name in errors.
    pub(crate) fn compile(&self, text: &str, source: &str) -> Result<Expression> {
        Expression::compile(&self.engine, text, source)
    }

    /// The session is only borrowed: swapping it in saves a copy.
    pub(crate) fn look_at<T>(&self, session: &mut Session, look: impl FnOnce(&Engine) -> T) -> T {
        std::mem::swap(session, &mut self.session.borrow_mut());
        let seen = look(&self.engine);
        std::mem::swap(session, &mut self.session.borrow_mut());
        seen
    }
}

fn symbol(session: &Session, name: &str) -> Fallible<INT> {
    let unknown =
        |cause: Error| EvalAltResult::ErrorVariableNotFound(cause.to_string(), Position::NONE).into();
    session.program().address_of(name).map(INT::from).map_err(unknown)
}

/// The address that a script means by a number or a symbol's name.
pub(crate) fn address(session: &Session, place: &Dynamic) -> Fallible<u32> {
    let number = match (place.as_int(), place.as_immutable_string_ref()) {
        (Ok(number), _) => number,
        (_, Ok(name)) => symbol(session, &name)?,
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

fn peek(session: &Session, place: &Dynamic, noise: &Noise) -> Fallible<INT> {
    Ok(session.peek(noise.listen(session, address(session, place)?)).unwrap_or_default().into())
}

/// The value of `frame`, or of a symbol written without `peek`, tagged with where it came from.
fn bare_value(session: &Session, tag: i32) -> Dynamic {
    let word = || session.peek(tag as u32 - 1).unwrap_or_default().into();
    let mut value = Dynamic::from_int(if tag == FRAME_TAG { session.frame() as INT } else { word() });
    value.set_tag(tag);
    value
}

/// A closure takes a bare name's value once, when it is made. This reads each again, so that
/// `run_until(|| score > 0)` sees the score change. What it took from the script's own variables is shared.
pub(crate) fn refresh(closure: &mut FnPtr, session: &Session) {
    for value in closure.iter_curry_mut().filter(|value| !value.is_shared() && value.tag() != 0) {
        *value = bare_value(session, value.tag());
    }
}

/// An engine that can look at the session, and cannot change it.
pub(crate) fn engine(session: &Shared<Session>) -> Engine {
    let mut engine = sandbox::engine();
    let noise = Noise::default();
    engine.set_default_tag(Dynamic::from(noise.clone()));
    let (it, heard) = (session.clone(), noise.clone());
    engine.register_fn("peek", move |place: Dynamic| peek(&it.borrow(), &place, &heard));
    let it = session.clone();
    engine.register_fn("addr", move |name: &str| symbol(&it.borrow(), name));
    let it = session.clone();
    engine.register_fn("reg", move |name: &str| -> Fallible<INT> {
        let session = it.borrow();
        Ok(session.register(register_index(&session, name)?).into())
    });
    let machine = session.borrow().description();
    engine.register_fn("signed", move |word: INT| machine.signed(machine.word(word).unwrap_or(word as u32)));
    let it = session.clone();
    engine.register_fn("cycles", move || it.borrow().cycles(it.borrow().time()) as INT);
    let it = session.clone();
    #[expect(deprecated, reason = "Rhai marks this as liable to change, not as going away")]
    engine.on_var(move |name, _, context| {
        let session = it.borrow();
        let tag = match name {
            _ if context.scope().contains(name) => return Ok(None),
            "frame" => FRAME_TAG,
            _ => noise.listen(&session, address(&session, &name.into())?) as i32 + 1,
        };
        Ok(Some(bare_value(&session, tag).into_read_only()))
    });
    engine
}
