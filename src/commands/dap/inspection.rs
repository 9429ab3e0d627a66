//! What the editor is shown of a machine that stands still: the stack, sources and variables.

use std::path::Path;

use beamrace_lab::debugger::Debugger;
use beamrace_lab::{Error, Result};
use beamrace_machine::{Location, ViewBody};
use serde_json::{Value, json};

use super::adapter::Adapter;
use super::memory::reference;
use super::wire::Fields;

/// The numbers of the scopes. The machine's views follow.
pub(super) const REGISTERS: usize = 1;
const VARIABLES: usize = 2;
const TIME: usize = 3;
const FIRST_VIEW: usize = 4;

/// A file that is not on disk is known by its place among the program's, from 1.
pub(super) fn source(debugger: &Debugger, name: &str) -> Value {
    let short = Path::new(name).file_name().map(|it| it.to_string_lossy());
    let path = debugger.source(name).and_then(|file| std::path::absolute(file.path.as_ref()?).ok());
    match (path, debugger.file_names().position(|known| known == name)) {
        (Some(path), _) => json!({ "name": short, "path": path.to_string_lossy() }),
        (None, index) => json!({ "name": short, "sourceReference": index.map_or(0, |it| it + 1) }),
    }
}

fn variable(name: &str, value: impl std::fmt::Display, address: Option<u32>) -> Value {
    let mut variable = json!({ "name": name, "value": value.to_string(), "variablesReference": 0 });
    if let Some(address) = address {
        variable["memoryReference"] = reference(address).into();
    }
    variable
}

fn word_text(debugger: &Debugger, address: u32) -> String {
    debugger.session().description().format_number(debugger.session().peek(address).unwrap_or_default())
}

fn time(debugger: &Debugger) -> Vec<Value> {
    let mut all = vec![
        variable("frames ended", debugger.moment().frame, None),
        variable("cycles into the frame", debugger.cycles_into_frame(), None),
        variable("cycles since the last stop", debugger.cycles_since_last_stop(), None),
    ];
    all.extend(debugger.cycles_since_mark().map(|cycles| variable("cycles since the mark", cycles, None)));
    all.extend(debugger.session().beam().map(|(x, y)| variable("beam", format_args!("{x},{y}"), None)));
    all
}

impl Adapter {
    /// The name of the file that a protocol's source stands for.
    pub(super) fn file_in(&self, source: &Fields) -> Result<String> {
        match source.or_default::<usize>("sourceReference")?.checked_sub(1) {
            Some(index) => self
                .debugger()?
                .file_names()
                .nth(index)
                .map(Into::into)
                .ok_or_else(|| Error::new("there is no such source")),
            None => source.get("path")?.map_or_else(|| source.need("name"), Ok),
        }
    }

    pub(super) fn source_text(&self, arguments: &Fields) -> Result<Value> {
        let is_numbered = arguments.or_default::<usize>("sourceReference")? > 0;
        let name =
            self.file_in(&if is_numbered { arguments.clone() } else { arguments.need("source")? })?;
        let file = self
            .debugger()?
            .source(&name)
            .ok_or_else(|| Error::at(&name, "the program has no such source"))?;
        Ok(json!({ "content": file.text }))
    }

    pub(super) fn loaded_sources(&self) -> Result<Value> {
        let debugger = self.debugger()?;
        Ok(json!({ "sources": debugger.file_names().map(|name| source(debugger, name)).collect::<Value>() }))
    }

    pub(super) fn stack_trace(&self, arguments: &Fields) -> Result<Value> {
        let (debugger, first) = (self.debugger()?, arguments.or_default("startFrame")?);
        let (stack, levels) = (debugger.stack(), arguments.get("levels")?.filter(|&levels| levels > 0));
        let frames = stack.iter().zip(1..).skip(first).take(levels.unwrap_or(usize::MAX)).map(|(it, id)| {
            let address = Location::unpack(it.location).address;
            let mut name = if it.is_interrupt { format!("{} (interrupt)", it.name) } else { it.name.clone() };
            if id == 1 && (it.place.is_none() || debugger.is_rewritten(address)) {
                name = format!("{name}: {}", debugger.disassembled(address).text);
            }
            let mut frame = json!({ "id": id, "name": name, "line": 0, "column": 0, "instructionPointerReference": reference(address) });
            if let Some(place) = &it.place {
                frame["source"] = source(debugger, &place.file);
                frame["line"] = (place.line - self.line_shortfall).into();
                frame["column"] = (1 - self.column_shortfall).into();
            }
            frame
        });
        Ok(json!({ "stackFrames": frames.collect::<Value>(), "totalFrames": stack.len() }))
    }

    /// They are the same in every frame of the stack.
    pub(super) fn scopes(&self) -> Result<Value> {
        let views = self.debugger()?.session().views().into_iter().zip(FIRST_VIEW..);
        let chips = views
            .filter(|(view, _)| !matches!(view.body, ViewBody::Picture(_)))
            .map(|(view, number)| (view.title, number));
        let scopes =
            [("Registers", REGISTERS), ("Variables", VARIABLES), ("Time", TIME)].into_iter().chain(chips);
        let scopes = scopes
            .map(|(name, number)| json!({ "name": name, "variablesReference": number, "expensive": false }));
        Ok(json!({ "scopes": scopes.collect::<Value>() }))
    }

    pub(super) fn variables(&self, arguments: &Fields) -> Result<Value> {
        let (debugger, scope) = (self.debugger()?, arguments.need::<usize>("variablesReference")?);
        let session = debugger.session();
        let variables: Vec<_> = match scope {
            REGISTERS => {
                let registers = session.description().registers.iter().enumerate();
                let pointer = |index, bits| (bits >= 16).then(|| session.register(index));
                registers
                    .map(|(index, it)| {
                        variable(it.name, debugger.register_text(index), pointer(index, it.bits))
                    })
                    .collect()
            }
            VARIABLES => {
                let all = debugger.variables().into_iter();
                all.map(|(name, address)| variable(name, word_text(debugger, address), Some(address)))
                    .collect()
            }
            TIME => time(debugger),
            _ => match scope
                .checked_sub(FIRST_VIEW)
                .and_then(|index| session.views().into_iter().nth(index))
                .map(|it| it.body)
            {
                Some(ViewBody::Registers(all) | ViewBody::Listing(all)) => {
                    all.iter().map(|it| variable(&it.name, &it.value, it.address)).collect()
                }
                _ => return Err(Error::new(format!("there is no scope {scope}"))),
            },
        };
        Ok(json!({ "variables": variables }))
    }

    pub(super) fn set_variable(&mut self, arguments: &Fields) -> Result<Value> {
        let (debugger, name) = (self.debugger_mut()?, arguments.need::<String>("name")?);
        let number = debugger.number(&arguments.need::<String>("value")?)?;
        let register = debugger.session().description().registers.iter().position(|it| it.name == name);
        let value = match (arguments.need("variablesReference")?, register) {
            (REGISTERS, Some(index)) => {
                debugger.set_register(index, number).map(|()| debugger.register_text(index))?
            }
            (VARIABLES, _) => {
                let address = debugger.address_of(&name)?;
                debugger.set_memory(address, number).map(|()| word_text(debugger, address))?
            }
            _ => return Err(Error::new(format!("`{name}` cannot be changed"))),
        };
        Ok(json!({ "value": value }))
    }

    pub(super) fn evaluate(&mut self, arguments: &Fields) -> Result<Value> {
        let text: String = arguments.need("expression")?;
        // An editor asks for a watch or a hover of its own accord, and those must move nothing.
        let is_typed = arguments.get::<String>("context")?.is_none_or(|context| context == "repl");
        if let Some(command) = text.trim().strip_prefix(':').filter(|_| is_typed) {
            return Ok(json!({ "result": self.obey(command)?, "variablesReference": 0 }));
        }
        let debugger = self.debugger()?;
        let mut body = json!({ "result": debugger.evaluate(&text)?, "variablesReference": 0 });
        if let Ok(address) = debugger.program().address_of(text.trim()) {
            body["memoryReference"] = reference(address).into();
        }
        Ok(body)
    }
}
