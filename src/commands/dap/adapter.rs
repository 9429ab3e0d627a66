//! Answering requests, and telling the editor when the machine stops.

use std::ops::ControlFlow;
use std::path::PathBuf;

use beamrace_lab::debugger::{Debugger, Direction, Halt, Reason, Site, Stride};
use beamrace_lab::{Error, Result};
use serde_json::{Value, json};

use super::breakpoints::{self, Asked};
use super::launch::Launch;
use super::wire::{Fields, Outbox};

/// A machine has one processor.
pub(super) const THREAD: u32 = 1;

#[derive(Default)]
pub(super) struct Adapter {
    pub(super) outbox: Outbox,
    pub(super) launch: Option<Launch>,
    /// The folder that the adapter was started in, once it has left it.
    pub(super) home: Option<PathBuf>,
    pub(super) debugger: Option<Debugger>,
    pub(super) is_configured: bool,
    pub(super) asked: Asked,
    /// What the editor's first line and column are less than 1 by.
    pub(super) line_shortfall: u32,
    pub(super) column_shortfall: u32,
    pub(super) halt: Option<Halt>,
    last_request: i32,
}

pub(super) fn not_launched() -> Error {
    Error::new("no program has been launched")
}

impl Adapter {
    pub(super) fn debugger(&self) -> Result<&Debugger> {
        self.debugger.as_ref().ok_or_else(not_launched)
    }

    pub(super) fn debugger_mut(&mut self) -> Result<&mut Debugger> {
        self.debugger.as_mut().ok_or_else(not_launched)
    }

    /// Takes any journey a frame further. True if there is more of it.
    pub(super) fn work(&mut self) -> bool {
        if let Some(halt) = self.debugger.as_mut().and_then(Debugger::work) {
            self.tell_of(halt, None);
            self.outbox.send_events();
        }
        self.debugger.as_ref().is_some_and(|debugger| debugger.progress().is_some())
    }

    pub(super) fn answer(&mut self, message: Result<Value>) -> ControlFlow<()> {
        let request = message.and_then(|it| {
            serde_json::from_value::<Fields>(it).map_err(|cause| Error::at("a request", cause))
        });
        let known = request.clone().unwrap_or_default();
        // A request whose number cannot be read most likely had the next.
        let number = known.need("seq").ok().filter(|&number| number >= 0);
        self.last_request = number.unwrap_or(self.last_request.saturating_add(1));
        let command: String = known.need("command").unwrap_or_default();
        let result = request.and_then(|request| {
            if request.need::<String>("type")? != "request" || request.need::<i32>("seq")? < 0 {
                return Err(Error::new("this is not a request"));
            }
            self.carry_out(&request.need::<String>("command")?, &request.or_default("arguments")?)
        });
        let is_over = command == "disconnect" && result.is_ok();
        self.outbox.respond(self.last_request, &command, result);
        self.outbox.send_events();
        if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn carry_out(&mut self, command: &str, arguments: &Fields) -> Result<Value> {
        let by_instruction =
            || Ok::<_, Error>(arguments.or_default::<String>("granularity")? == "instruction");
        match command {
            "initialize" => return self.initialize(arguments),
            "launch" => self.launch(Launch::read(arguments)?, false)?,
            "restart" => {
                let launch = arguments.get("arguments")?.map(|it| Launch::read(&it)).transpose()?;
                self.launch(launch.or(self.launch.clone()).ok_or_else(not_launched)?, false)?;
            }
            "configurationDone" if !std::mem::replace(&mut self.is_configured, true) => self.start(),
            "terminate" if self.debugger.take().is_some() => self.outbox.event("terminated", json!({})),
            "configurationDone" | "terminate" | "disconnect" => {}
            "threads" => {
                let name = self.debugger.as_ref().map_or("beamrace", |it| it.session().description().title);
                return Ok(json!({ "threads": [{ "id": THREAD, "name": name }] }));
            }
            "continue" => self.go(Stride::Continue, Direction::Forward)?,
            "reverseContinue" => self.go(Stride::Continue, Direction::Backward)?,
            "next" if by_instruction()? => self.go(Stride::OverInstruction, Direction::Forward)?,
            "next" => self.go(Stride::Over, Direction::Forward)?,
            "stepIn" if by_instruction()? => self.go(Stride::Instruction, Direction::Forward)?,
            "stepIn" => self.go(Stride::Into, Direction::Forward)?,
            "stepOut" => self.go(Stride::Out, Direction::Forward)?,
            "stepBack" if by_instruction()? => self.go(Stride::Instruction, Direction::Backward)?,
            "stepBack" => self.go(Stride::Over, Direction::Backward)?,
            "pause" => {
                let halt = self.debugger_mut()?.interrupt();
                self.tell_of(halt, None);
            }
            "setBreakpoints" => return self.set_line_breakpoints(arguments),
            "setFunctionBreakpoints" => return self.set_function_breakpoints(arguments),
            "setInstructionBreakpoints" => return self.set_instruction_breakpoints(arguments),
            "setDataBreakpoints" => return self.set_data_breakpoints(arguments),
            "setExceptionBreakpoints" => self.set_rules(arguments)?,
            "dataBreakpointInfo" => return self.data_breakpoint_info(arguments),
            "exceptionInfo" => return self.exception_info(),
            "stackTrace" => return self.stack_trace(arguments),
            "scopes" => return self.scopes(),
            "variables" => return self.variables(arguments),
            "setVariable" => return self.set_variable(arguments),
            "evaluate" => return self.evaluate(arguments),
            "source" => return self.source_text(arguments),
            "loadedSources" => return self.loaded_sources(),
            "readMemory" => return self.read_memory(arguments),
            "writeMemory" => return self.write_memory(arguments),
            "disassemble" => return self.disassemble(arguments),
            _ => return Err(Error::new(format!("beamrace does not take the request `{command}`"))),
        }
        Ok(json!({}))
    }

    fn initialize(&mut self, arguments: &Fields) -> Result<Value> {
        self.line_shortfall = (arguments.get("linesStartAt1")? == Some(false)).into();
        self.column_shortfall = (arguments.get("columnsStartAt1")? == Some(false)).into();
        self.outbox.event("initialized", json!({}));
        let mut capabilities = json!({ "exceptionBreakpointFilters": breakpoints::rule_filters() });
        let supported = "ConfigurationDoneRequest FunctionBreakpoints ConditionalBreakpoints EvaluateForHovers \
            StepBack SetVariable RestartRequest ExceptionInfoRequest LoadedSourcesRequest TerminateRequest \
            DataBreakpoints ReadMemoryRequest WriteMemoryRequest DisassembleRequest SteppingGranularity \
            InstructionBreakpoints DataBreakpointBytes";
        supported.split(' ').for_each(|name| capabilities[format!("supports{name}")] = true.into());
        Ok(capabilities)
    }

    fn go(&mut self, stride: Stride, direction: Direction) -> Result<()> {
        self.debugger_mut().map(|debugger| debugger.go(stride, direction))
    }

    /// `kind` is the protocol's reason, where the halt's own would mislead.
    pub(super) fn tell_of(&mut self, halt: Halt, kind: Option<&str>) {
        let hit = if let Reason::Breakpoint(id) = halt.reason { self.asked.by_engine_id(id) } else { None };
        let reason = kind.unwrap_or(match (&halt.reason, hit) {
            (_, Some((_, Site::Memory { .. }))) => "data breakpoint",
            (Reason::Breakpoint(_), _) => "breakpoint",
            (Reason::Rule(_), _) => "exception",
            (Reason::Paused, _) => "pause",
            (Reason::PowerOn, _) => "entry",
            _ => "step",
        });
        let mut body = json!({ "reason": reason, "threadId": THREAD, "allThreadsStopped": true });
        if let Some((id, _)) = hit {
            body["hitBreakpointIds"] = json!([id]);
        }
        if let Reason::Rule(breach) = &halt.reason {
            body["text"] = breach.violation.rule.name.into();
        }
        if !halt.account.is_empty() {
            body["description"] = halt.account.as_str().into();
            self.outbox.print(&halt.account);
        }
        self.outbox.event("stopped", body);
        self.halt = Some(halt);
    }

    fn exception_info(&self) -> Result<Value> {
        let Some(Halt { reason: Reason::Rule(breach), account, .. }) = &self.halt else {
            return Err(Error::new("it has not stopped for a broken rule"));
        };
        let rule = breach.violation.rule;
        let description = format!("{account}\nWhy it matters: {}", rule.why);
        Ok(json!({ "exceptionId": rule.name, "description": description, "breakMode": "always" }))
    }
}
