//! What a script can insist on. A failure shows the values on both sides.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use beamrace_screen::Image;
use rhai::{Dynamic, Engine, FLOAT, INT, NativeCallContext};

use super::bench::Bench;
use super::{FOLDER, Suite};
use crate::expression::{Fallible, Shared, thrown};
use crate::files::{self, Folder};

type Comparison = fn(&INT, &INT) -> bool;

const COMPARISONS: [(&str, Comparison); 6] =
    [("==", INT::eq), ("!=", INT::ne), ("<", INT::lt), ("<=", INT::le), (">", INT::gt), (">=", INT::ge)];

fn sides(left: impl std::fmt::Debug, right: impl std::fmt::Debug) -> String {
    format!("\n   left: {left:?}\n  right: {right:?}")
}

fn insist(holds: bool, note: &str, complaint: impl FnOnce() -> String) -> Fallible<()> {
    let separator = if note.is_empty() { "" } else { ": " };
    if holds { Ok(()) } else { Err(thrown(format!("{note}{separator}{}", complaint()))) }
}

fn equality(
    context: &NativeCallContext,
    left: &Dynamic,
    right: &Dynamic,
    wanted: bool,
    note: &str,
) -> Fallible<()> {
    let equal: bool = context.call_native_fn("==", (left.clone(), right.clone()))?;
    insist(equal == wanted, note, || {
        format!("the values {}{}", if wanted { "differ" } else { "are equal" }, sides(left, right))
    })
}

fn nearness(left: &Dynamic, right: &Dynamic, tolerance: &Dynamic, note: &str) -> Fallible<()> {
    let number = |value: &Dynamic| {
        let number = value.as_float().or(value.as_int().map(|whole| whole as FLOAT));
        number.map_err(|_| thrown(format!("`assert_near` takes numbers, not {value:?}")))
    };
    let near = (number(left)? - number(right)?).abs() <= number(tolerance)?;
    insist(near, note, || format!("the values differ by more than {tolerance}{}", sides(left, right)))
}

pub(super) fn register(engine: &mut Engine) {
    // `assert(a < b)` is handed only a bool, so comparisons of whole numbers leave their sides here.
    let last: Shared<Option<(Option<usize>, INT, INT)>> = Rc::new(RefCell::new(None));
    engine.set_fast_operators(false);
    for (operator, compare) in COMPARISONS {
        let last = last.clone();
        engine.register_fn(operator, move |context: NativeCallContext, left: INT, right: INT| {
            let holds = compare(&left, &right);
            last.replace((!holds).then(|| (context.call_position().line(), left, right)));
            holds
        });
    }
    let assert = move |context: NativeCallContext, holds: bool, note: &str| {
        let on_this_line = last.take().filter(|(line, ..)| *line == context.call_position().line());
        insist(holds, note, || {
            format!("the assertion is false{}", on_this_line.map(|it| sides(it.1, it.2)).unwrap_or_default())
        })
    };
    engine.register_fn("assert", assert.clone());
    engine.register_fn("assert", move |context: NativeCallContext, holds: bool| assert(context, holds, ""));
    for (name, wanted) in [("assert_eq", true), ("assert_ne", false)] {
        engine.register_fn(name, move |context: NativeCallContext, left: Dynamic, right: Dynamic| {
            equality(&context, &left, &right, wanted, "")
        });
        engine.register_fn(
            name,
            move |context: NativeCallContext, left: Dynamic, right: Dynamic, note: &str| {
                equality(&context, &left, &right, wanted, note)
            },
        );
    }
    engine.register_fn("assert_near", |left: Dynamic, right: Dynamic, by: Dynamic| {
        nearness(&left, &right, &by, "")
    });
    engine.register_fn("assert_near", |left: Dynamic, right: Dynamic, by: Dynamic, note: &str| {
        nearness(&left, &right, &by, note)
    });
}

pub(super) fn register_pictures(engine: &mut Engine, bench: &Shared<Bench>, suite: &Suite) {
    let (bench, suite) = (bench.clone(), suite.clone());
    engine.register_fn("assert_picture", move |name: &str| {
        let name = name.trim_end_matches(".png");
        if name.is_empty() || name.contains(['/', '\\', ':']) {
            return Err(thrown(format!(
                "a picture's name is a plain file name in {FOLDER}/pictures, not `{name}`"
            )));
        }
        compare_picture(&suite, name, &Image::native(&bench.borrow().record.last_frame().0))
    });
}

fn compare_picture(suite: &Suite, name: &str, seen: &Image) -> Fallible<()> {
    let folder = &suite.project.folder;
    let file = format!("{FOLDER}/pictures/{name}.png");
    let save =
        |path: PathBuf| files::write(&path, seen.to_png().map_err(thrown)?).map(|()| path).map_err(thrown);
    if suite.update_pictures && matches!(folder, Folder::Disk(_)) {
        return save(folder.shown(&file).into()).map(drop);
    }
    let stored =
        folder.read(&file).map_err(|cause| thrown(format!("{cause}; `--update-pictures` stores it")))?;
    let stored =
        Image::from_png(&stored).map_err(|cause| thrown(format!("{}: {cause}", folder.shown(&file))))?;
    if stored == *seen {
        return Ok(());
    }
    let differences =
        || (0..).zip(seen.pixels.iter().zip(&stored.pixels)).filter(|(_, (left, right))| left != right);
    let how = match differences().next().filter(|_| stored.width == seen.width) {
        Some((at, (left, right))) => {
            let (count, column, row) = (differences().count(), at % seen.width, at / seen.width);
            format!("in {count} pixels, first at column {column}, row {row}{}", sides(left, right))
        }
        None => format!("in size{}", sides((seen.width, seen.height), (stored.width, stored.height))),
    };
    let path = save(suite.project.build_folder().join(format!("failures/{name}.seen.png")))?;
    Err(thrown(format!("the picture ({}) differs from {} {how}", path.display(), folder.shown(&file))))
}
