//! Commands typed in the editor's console, for all that the protocol has no request for.

use std::path::Path;

use beamrace_lab::debugger::{Debugger, Direction, Stride};
use beamrace_lab::{Error, Moment, Result, files, save_image};
use beamrace_machine::{Controls, Nanos};
use beamrace_screen::{Image, Look, Screen};
use serde_json::json;

use super::adapter::{Adapter, THREAD, not_launched};

const HELP: &str = "\
:into, :over, :out, :instruction, :scanline, :frame   step; with `back` after it, backward
:goto FRAMES        go to where so many frames have ended
:writer ADDRESS     go back to the instruction that last wrote it
:pixel X Y [N]      go back to the instruction that drew it, or that supplied its Nth part
:mark               count cycles from here
:findings           list the rules that have been broken so far
:hold CONTROLS      forget the inputs after this moment, and hold these
:screenshot FILE    save the picture as far as the beam has come
:save FILE          save the inputs so far as a replay
:rebuild            build again, and play the inputs so far into the new build";

const STRIDES: [(&str, Stride); 6] = [
    ("into", Stride::Into),
    ("over", Stride::Over),
    ("out", Stride::Out),
    ("instruction", Stride::Instruction),
    ("scanline", Stride::Scanline),
    ("frame", Stride::Frame),
];

fn number<T: std::str::FromStr>(text: &str) -> Result<T> {
    text.parse().map_err(|_| Error::new(format!("`{text}` is not a whole number in range")))
}

fn find_painter(debugger: &mut Debugger, words: &str) -> Result<String> {
    let (x, y, part) = match words.split([' ', ',']).filter(|word| !word.is_empty()).collect::<Vec<_>>()[..] {
        [x, y] => (x, y, "1"),
        [x, y, part] => (x, y, part),
        _ => return Err(Error::new("`:pixel` takes X and Y, and perhaps the number of a part")),
    };
    if debugger.session().scan().is_none() {
        debugger.find_plotter(number(x)?, number(y)?);
        return Ok(String::new());
    }
    let pixel = debugger.pixel(number(x)?, number(y)?)?;
    let parts: Vec<_> =
        pixel.ingredients.iter().zip(1..).map(|(it, nth)| format!("{nth} {}", it.what)).collect();
    let parts = format!("the pixel's parts are {}", parts.join(", "));
    let ingredient = number::<usize>(part)?.checked_sub(1).and_then(|index| pixel.ingredients.get(index));
    debugger.find_supplier(&pixel, ingredient.ok_or_else(|| Error::new(&parts))?);
    Ok(parts)
}

fn screenshot(debugger: &mut Debugger, path: &Path) -> Result<()> {
    let mut screen = Screen::new(debugger.session().blank_raster());
    screen.expose(&debugger.sight().picture, Nanos::ZERO);
    let image = match &screen {
        Screen::Television(raster) => Image::of_raster(raster),
        Screen::Tube(_) => screen.image(Look::Screenshot),
    };
    save_image(&image, path)
}

fn carry_out(debugger: &mut Debugger, verb: &str, rest: &str) -> Result<String> {
    let stride = STRIDES.iter().find(|(name, _)| *name == verb).map(|(_, stride)| *stride);
    let is_a =
        |extension: &str| Path::new(rest).extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
    match (verb, rest, stride) {
        (_, "", Some(stride)) => debugger.go(stride, Direction::Forward),
        (_, "back", Some(stride)) => debugger.go(stride, Direction::Backward),
        ("goto", ..) => debugger.go_to(Moment::after(number(rest)?)),
        ("writer", ..) => debugger.find_writer(debugger.address_of(rest)?),
        ("pixel", ..) => return find_painter(debugger, rest),
        ("mark", ..) => debugger.set_mark(true),
        ("findings", ..) => {
            let breaches = debugger.timeline().breaches().into_iter();
            let lines = breaches.map(|it| {
                format!("frame {}, {}: {}", it.frame, it.violation.rule.name, it.violation.message)
            });
            return Ok(lines.reduce(|all, line| format!("{all}\n{line}")).unwrap_or("none so far".into()));
        }
        ("hold", ..) => {
            debugger.held = Controls::parse(rest, debugger.session().description()).map_err(Error::new)?;
            debugger.take_over();
        }
        ("screenshot", ..) if is_a("png") => screenshot(debugger, rest.as_ref())?,
        ("save", ..) if is_a("replay") => {
            files::write(
                rest.as_ref(),
                debugger.timeline().replay().to_text(debugger.session().description()),
            )?;
            if !debugger.timeline().is_repeatable() {
                return Ok("A replay cannot hold a change to a register, or to memory in mid-frame".into());
            }
        }
        ("screenshot" | "save", ..) => {
            return Err(Error::new("a picture's name ends in .png, and a replay's in .replay"));
        }
        ("help", ..) => return Ok(HELP.into()),
        _ => {
            return Err(Error::new(format!(
                "there is no command `:{}`; `:help` lists them",
                format!("{verb} {rest}").trim()
            )));
        }
    }
    Ok(String::new())
}

impl Adapter {
    /// Gives what to print.
    pub(super) fn obey(&mut self, command: &str) -> Result<String> {
        let (verb, rest) = command.split_once(' ').map_or((command, ""), |(verb, rest)| (verb, rest.trim()));
        let reply = if verb == "rebuild" {
            self.launch(self.launch.clone().ok_or_else(not_launched)?, true).map(|()| "Rebuilt".into())?
        } else {
            carry_out(self.debugger_mut()?, verb, rest)?
        };
        if self.debugger()?.progress().is_some() {
            self.outbox.event("continued", json!({ "threadId": THREAD }));
        }
        Ok(reply)
    }
}
