//! The protocol's messages as bytes: a header that gives a length, a blank line, and JSON.

use std::io::{BufRead, Read, Write};

use beamrace_lab::{Error, Result};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

const MEBIBYTES: u64 = 16;
const LENGTH: &str = "content-length:";

/// `None` at the end of the input. After a bad message, the next is found by its header.
pub(super) fn read(input: &mut impl BufRead) -> Option<Result<Value>> {
    let (mut length, mut has_header) = (None, false);
    loop {
        let mut line = Vec::new();
        input.take(MEBIBYTES << 20).read_until(b'\n', &mut line).ok().filter(|&count| count > 0)?;
        let line = String::from_utf8_lossy(&line).trim().to_ascii_lowercase();
        if line.is_empty() && has_header {
            break;
        }
        has_header |= !line.is_empty();
        length = line.rsplit_once(LENGTH).map(|(_, digits)| digits.trim().parse::<u64>().ok()).or(length);
    }
    let Some(length) = length.flatten().filter(|&length| length <= MEBIBYTES << 20) else {
        return Some(Err(Error::new(format!("a message needs a Content-Length of at most {MEBIBYTES} MiB"))));
    };
    let mut body = vec![0; length as usize];
    input.read_exact(&mut body).ok()?;
    Some(serde_json::from_slice(&body).map_err(|cause| Error::at("the message is not JSON", cause)))
}

/// An object in a request, whose members are read by name.
#[derive(Clone, Default, serde::Deserialize)]
pub(super) struct Fields(serde_json::Map<String, Value>);

impl Fields {
    pub(super) fn get<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let value = self.0.get(name).filter(|value| !value.is_null());
        value
            .map(|value| T::deserialize(value).map_err(|cause| Error::at(format!("`{name}`"), cause)))
            .transpose()
    }

    pub(super) fn need<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        self.get(name)?.ok_or_else(|| Error::new(format!("`{name}` is missing")))
    }

    pub(super) fn or_default<T: DeserializeOwned + Default>(&self, name: &str) -> Result<T> {
        self.get(name).map(Option::unwrap_or_default)
    }
}

#[derive(Default)]
pub(super) struct Outbox {
    sent: u64,
    /// They wait, since the response to what caused them must come first.
    events: Vec<Value>,
}

impl Outbox {
    pub(super) fn event(&mut self, name: &str, body: Value) {
        let mut event = json!({ "type": "event", "event": name });
        event["body"] = body;
        self.events.push(event);
    }

    /// A line for the editor's console.
    pub(super) fn print(&mut self, text: impl std::fmt::Display) {
        self.event("output", json!({ "category": "console", "output": format!("{text}\n") }));
    }

    pub(super) fn respond(&mut self, request: i32, command: &str, result: Result<Value>) {
        let mut response = json!({ "type": "response", "request_seq": request, "command": command, "success": result.is_ok() });
        response["body"] = result.unwrap_or_else(|error| {
            response["message"] = error.to_string().into();
            json!({ "error": { "id": 1, "format": error.to_string() } })
        });
        self.send(response);
    }

    pub(super) fn send_events(&mut self) {
        for event in std::mem::take(&mut self.events) {
            self.send(event);
        }
    }

    fn send(&mut self, mut message: Value) {
        self.sent += 1;
        message["seq"] = self.sent.into();
        let (text, mut output) = (message.to_string(), std::io::stdout().lock());
        // If the editor has gone, the end of its input ends the adapter.
        let _ = write!(output, "Content-Length: {}\r\n\r\n{text}", text.len()).and_then(|()| output.flush());
    }
}
