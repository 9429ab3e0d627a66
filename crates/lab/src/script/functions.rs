//! What a script can do to its machine.

use beamrace_machine::{Controls, Picture, Stop};
use rhai::{Array, Dynamic, Engine, FnPtr, INT, Map, NativeCallContext};

use super::bench::{Bench, Snapshot, append_within_limit};
use crate::expression::{self, Fallible, Shared, thrown};

/// How long `run_until` waits unless it is told: a minute at sixty frames a second.
const PATIENCE: INT = 3600;

pub(super) fn register(engine: &mut Engine, bench: &Shared<Bench>) {
    // Registers a closure that is handed the bench before the script's own arguments.
    macro_rules! function {
        ($name:literal, |$it:ident $(, $argument:ident: $kind:ty)*| $body:expr) => {{
            let shared = bench.clone();
            engine.register_fn($name, move |$($argument: $kind),*| {
                let $it = &mut *shared.borrow_mut();
                $body
            });
        }};
    }
    function!("hold", |bench, names: &str| controls(bench, names).map(|held| bench.record.held = held));
    function!("release", |bench| bench.record.held = Controls::default());
    function!("press", |bench, names: &str| press(bench, names));
    function!("run", |bench, frames: INT| run(bench, frames));
    engine.register_fn("run_until", |_: bool| -> Fallible<INT> {
        Err(thrown("this condition is worked out only once; put it in quotes, or after `||`"))
    });
    function!("run_until", |bench, goal: &str| run_until_text(bench, goal, PATIENCE));
    function!("run_until", |bench, goal: &str, frames: INT| run_until_text(bench, goal, frames));
    function!("poke", |bench, place: Dynamic, value: INT| poke(bench, &place, value));
    function!("set_reg", |bench, name: &str, value: INT| set_register(bench, name, value));
    function!("call_routine", |bench, place: Dynamic| call(bench, &place, None));
    function!("call_routine", |bench, place: Dynamic, argument: INT| call(bench, &place, Some(argument)));
    function!("snapshot", |bench| bench.snapshot());
    function!("restore", |bench, snapshot: Snapshot| bench.restore(&snapshot));
    function!("power_on", |bench| bench.power_on(&[]));
    function!("power_on", |bench, settings: Map| power_on(bench, &settings));
    function!("allow", |bench, rule: &str| bench.runner.allow(rule).map_err(thrown));
    function!("points", |bench| points(&bench.record.last_frame().0));
    function!("pixel", |bench, x: INT, y: INT| pixel(&bench.record.last_frame().0, x, y));
    function!("frame_cycles", |bench| bench.runner.session().cycles(bench.record.last_frame().1) as INT);
    function!("loudness", |bench| {
        let samples = bench.record.output.sound.iter().flat_map(|sound| &sound.samples);
        samples.map(|&sample| INT::from(sample).abs()).max().unwrap_or_default()
    });
    function!("typed", |bench| bench.record.typed.clone());
    engine.register_type_with_name::<Snapshot>("snapshot");

    // This calls back into the script, so it must not keep the bench borrowed.
    let shared = bench.clone();
    let run_until_true = move |context: NativeCallContext, mut goal: FnPtr, patience: INT| {
        wait_until("the condition", patience, |frames| {
            run(&mut shared.borrow_mut(), frames)?;
            expression::refresh(&mut goal, &shared.borrow().runner.session());
            goal.call_within_context(&context, ())
        })
    };
    engine.register_fn("run_until", run_until_true.clone());
    engine.register_fn("run_until", move |context: NativeCallContext, goal: FnPtr| {
        run_until_true(context, goal, PATIENCE)
    });
    let shared = bench.clone();
    engine.on_print(move |text| append_within_limit(&mut shared.borrow_mut().printed, &format!("{text}\n")));
    let shared = bench.clone();
    engine.on_debug(move |text, _, _| {
        append_within_limit(&mut shared.borrow_mut().printed, &format!("{text}\n"));
    });
}

fn controls(bench: &Bench, names: &str) -> Fallible<Controls> {
    Controls::parse(names, bench.runner.session().description()).map_err(thrown)
}

fn word(bench: &Bench, value: INT) -> Fallible<u32> {
    let machine = bench.runner.session().description();
    machine.word(value).ok_or_else(|| thrown(format!("{value} does not fit in {} bits", machine.word_bits)))
}

fn run(bench: &mut Bench, frames: INT) -> Fallible<()> {
    if frames < 0 {
        return Err(thrown(format!("`run` cannot run {frames} frames")));
    }
    (0..frames).try_for_each(|_| bench.advance().map(drop))
}

/// Holds more controls for one whole frame.
fn press(bench: &mut Bench, names: &str) -> Fallible<()> {
    let (before, pressed) = (bench.record.held, controls(bench, names)?);
    let in_mid_frame = bench.runner.session().is_in_mid_frame();
    bench.record.held = before.union(&pressed);
    let result = run(bench, 1 + INT::from(in_mid_frame));
    bench.record.held = before;
    result
}

fn power_on(bench: &mut Bench, settings: &Map) -> Fallible<()> {
    let known = bench.runner.session().description().settings;
    let typed = settings.iter().map(|(name, value)| {
        let is_octal = known.iter().any(|setting| setting.name == name && setting.is_octal);
        let text = match value.as_int() {
            Ok(number) if is_octal => format!("{number:o}"),
            _ => value.to_string().trim_matches(['[', ']']).into(),
        };
        (name.to_string(), text)
    });
    bench.power_on(&typed.collect::<Vec<_>>())
}

fn poke(bench: &mut Bench, place: &Dynamic, value: INT) -> Fallible<()> {
    let address = expression::address(&bench.runner.session(), place)?;
    bench.poke(address, word(bench, value)?);
    Ok(())
}

fn set_register(bench: &mut Bench, name: &str, value: INT) -> Fallible<()> {
    let index = expression::register_index(&bench.runner.session(), name)?;
    let widest = bench.runner.session().description().registers[index].bits;
    let whole = u32::try_from(value).ok().filter(|value| value >> widest == 0);
    bench.set_register(index, whole.map_or_else(|| word(bench, value), Ok)?);
    Ok(())
}

fn map<const N: usize>(fields: [(&str, Dynamic); N]) -> Map {
    fields.into_iter().map(|(name, value)| (name.into(), value)).collect()
}

fn points(picture: &Picture) -> Array {
    let fields =
        picture.points.iter().map(|it| [("x", it.x), ("y", it.y), ("intensity", it.intensity.into())]);
    fields.map(|fields| map(fields.map(|(name, value)| (name, INT::from(value).into()))).into()).collect()
}

fn pixel(picture: &Picture, x: INT, y: INT) -> Fallible<INT> {
    let raster = picture
        .raster
        .as_ref()
        .ok_or_else(|| thrown("`pixel` needs a frame from a machine with a television"))?;
    let (width, height) = (raster.width as INT, raster.height() as INT);
    if !(0..width).contains(&x) || !(0..height).contains(&y) {
        return Err(thrown(format!("({x}, {y}) is outside the picture, which is {width} by {height}")));
    }
    Ok(raster.pixels[(y * width + x) as usize].into())
}

fn call(bench: &mut Bench, place: &Dynamic, argument: Option<INT>) -> Fallible<Map> {
    let address = expression::address(&bench.runner.session(), place)?;
    if let Ok(name) = place.as_immutable_string_ref() {
        let session = bench.runner.session();
        if !session.program().location_of(&name).map_err(thrown)?.is_at(session.locate(address)) {
            return Err(thrown(format!(
                "`{}` is in a bank that is not switched in; `run_until` a label there first",
                *name
            )));
        }
    }
    let argument = argument.map(|argument| word(bench, argument)).transpose()?;
    let (returned, picture) = bench.call(address, argument)?;
    Ok(map([
        ("result", INT::from(returned.result).into()),
        ("cycles", (bench.runner.session().cycles(returned.took) as INT).into()),
        ("skipped", INT::from(returned.skipped).into()),
        ("points", points(&picture).into()),
    ]))
}

/// Calls `arrives` for each frame until it says yes, and gives the number of frames that ended before then.
fn wait_for(goal: &str, patience: INT, mut arrives: impl FnMut() -> Fallible<bool>) -> Fallible<INT> {
    for frames in 0..=patience {
        if arrives()? {
            return Ok(frames);
        }
    }
    Err(thrown(format!("{goal} did not come within {patience} frames")))
}

/// Tries `holds` now, and again after each frame.
fn wait_until(
    goal: &str,
    patience: INT,
    mut holds_after: impl FnMut(INT) -> Fallible<bool>,
) -> Fallible<INT> {
    let mut frames_to_run = 0;
    wait_for(goal, patience, || holds_after(std::mem::replace(&mut frames_to_run, 1)))
}

/// A lone name is a label to stop before. Anything else is a condition.
fn run_until_text(bench: &mut Bench, goal: &str, patience: INT) -> Fallible<INT> {
    let described = format!("`{goal}`");
    if !goal.chars().all(|character| character.is_alphanumeric() || character == '_') {
        let condition = bench.runner.compile(goal, "run_until").map_err(thrown)?;
        return wait_until(&described, patience, |frames| {
            run(bench, frames)?;
            condition.is_true(&bench.runner.engine).map_err(thrown)
        });
    }
    let session = bench.runner.session();
    // Standing at the label after a pause, the script wants its next arrival.
    let stop_at = (
        session.program().location_of(goal).map_err(thrown)?,
        session.is_in_mid_frame().then(|| session.time()),
    );
    drop(session);
    bench.runner.checker.stop_at = Some(stop_at);
    let result = wait_for(&described, patience, || Ok(bench.advance()? == Stop::Paused));
    bench.runner.checker.stop_at = None;
    result
}
