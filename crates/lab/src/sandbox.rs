//! A Rhai engine within which no script can run or grow without end, or reach a file.

use std::cell::Cell;
use std::time::{Duration, Instant};

use beamrace_asm::limits::EXPRESSION_LEVELS;
use rhai::{Dynamic, Engine, EvalAltResult, FLOAT, INT, ParseError, ParseErrorType};

/// These hold for one test, or one evaluation of an expression.
const OPERATIONS: u64 = 50_000_000;
const CALL_LEVELS: usize = 64;
/// Items of an array or a map. Rhai counts them all again at each change, so more would crawl.
const ITEMS: usize = 1 << 16;
const STRING_BYTES: usize = 1 << 20;
/// Rhai's own limits miss what closures hold, and say nothing of how long an operation takes.
const MEBIBYTES: usize = 256;
const MINUTES: u64 = 5;
const OPERATIONS_PER_LOOK: u64 = 1024;

pub(crate) fn engine() -> Engine {
    let mut engine = Engine::new();
    engine.set_module_resolver(rhai::module_resolvers::DummyModuleResolver);
    engine.set_max_operations(OPERATIONS).set_max_call_levels(CALL_LEVELS);
    // Rhai spends two of its levels on each bracket.
    engine.set_max_expr_depths(2 * EXPRESSION_LEVELS + 2, 2 * EXPRESSION_LEVELS + 2);
    engine.set_max_array_size(ITEMS).set_max_map_size(ITEMS).set_max_string_size(STRING_BYTES);
    engine.on_print(|_| {}).on_debug(|_, _, _| {});
    let sleepless =
        || Err::<(), Box<EvalAltResult>>("`sleep` is no use here: time passes only with `run`".into());
    engine.register_fn("sleep", move |_: INT| sleepless()).register_fn("sleep", move |_: FLOAT| sleepless());

    let first_look = Cell::new((Instant::now(), 0));
    engine.on_progress(move |operations| {
        if !operations.is_multiple_of(OPERATIONS_PER_LOOK) {
            return None;
        }
        let memory = memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem >> 20);
        if operations == OPERATIONS_PER_LOOK {
            first_look.set((Instant::now(), memory));
        }
        let (began, memory_then) = first_look.get();
        let too_big = (memory > memory_then + MEBIBYTES).then(|| format!("{MEBIBYTES} MiB of memory"));
        let too_long =
            || (began.elapsed() > Duration::from_mins(MINUTES)).then(|| format!("{MINUTES} minutes"));
        too_big.or_else(too_long).map(Dynamic::from)
    });
    engine
}

/// The cause of an error, without its position.
pub(crate) fn explain(error: &EvalAltResult) -> String {
    let limit = match error.unwrap_inner() {
        EvalAltResult::ErrorTooManyOperations(_) => format!("{OPERATIONS} script operations"),
        EvalAltResult::ErrorStackOverflow(_) => format!("{CALL_LEVELS} levels of calls"),
        EvalAltResult::ErrorDataTooLarge(..) => format!("{ITEMS} items, or {STRING_BYTES} bytes of text"),
        EvalAltResult::ErrorTerminated(limit, _) => limit.to_string(),
        EvalAltResult::ErrorRuntime(message, _) => return message.to_string(),
        EvalAltResult::ErrorVariableNotFound(message, _) if message.contains(' ') => return message.clone(),
        EvalAltResult::ErrorAssignmentToConstant(name, _) => {
            return format!("`{name}` cannot be assigned to; `poke` changes memory");
        }
        other => return other.to_string().replace(&format!(" ({})", other.position()), ""),
    };
    format!("this passes the limit of {limit}")
}

pub(crate) fn explain_syntax(error: &ParseError) -> String {
    match error.err_type() {
        ParseErrorType::ExprTooDeep => {
            format!("this passes the limit of {EXPRESSION_LEVELS} levels of expression")
        }
        ParseErrorType::Reserved(symbol) if symbol == "$" => {
            "hexadecimal is written as `0x1F` here, and not with `$`".into()
        }
        other => other.to_string(),
    }
}
