//! Memory as bytes and as instructions. A reference is a word's address, and a longer word is its bytes from the top.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use beamrace_lab::debugger::Debugger;
use beamrace_lab::{Error, Result};
use serde_json::{Value, json};

use super::adapter::Adapter;
use super::inspection::source;
use super::wire::Fields;

/// More than any machine has.
const MOST_BYTES: u64 = 1 << 18;
const MOST_INSTRUCTIONS: usize = 1 << 16;

pub(super) fn reference(address: u32) -> String {
    format!("0x{address:04X}")
}

pub(super) fn address_in(reference: &str) -> Result<u32> {
    let (digits, radix) = reference.strip_prefix("0x").map_or((reference, 10), |digits| (digits, 16));
    u32::from_str_radix(digits, radix).map_err(|_| Error::new(format!("`{reference}` is not an address")))
}

/// The bytes of memory, counted from a request's reference and offset.
struct Bytes {
    per_word: i64,
    first: i64,
}

impl Bytes {
    fn of(debugger: &Debugger, arguments: &Fields) -> Result<Self> {
        let text: String = arguments.need("memoryReference")?;
        let address = address_in(&text).or_else(|_| debugger.address_of(&text))?;
        let per_word = i64::from(debugger.session().description().word_bits.div_ceil(8));
        Ok(Self {
            per_word,
            first: i64::from(address) * per_word + i64::from(arguments.or_default::<i32>("offset")?),
        })
    }

    /// The address of a byte's word, and how far up the word it is in bits.
    fn place(&self, index: usize) -> Option<(u32, u32)> {
        let byte = self.first + index as i64;
        Some((
            byte.div_euclid(self.per_word).try_into().ok()?,
            8 * (self.per_word - 1 - byte % self.per_word) as u32,
        ))
    }
}

impl Adapter {
    pub(super) fn read_memory(&self, arguments: &Fields) -> Result<Value> {
        let (debugger, count) = (self.debugger()?, arguments.need::<u64>("count")?);
        let bytes = Bytes::of(debugger, arguments)?;
        let byte = |index| {
            bytes.place(index).and_then(|(at, shift)| Some((debugger.session().peek(at)? >> shift) as u8))
        };
        let data: Vec<_> = (0..count.min(MOST_BYTES) as usize).map_while(byte).collect();
        let address = reference(bytes.place(0).map_or(0, |(address, _)| address));
        // Memory begins at address 0, so a read from below it can go on after so many bytes.
        let below = u64::try_from(-bytes.first).ok().filter(|&below| below > 0);
        let unreadable = below.unwrap_or(u64::MAX).min(count.min(MOST_BYTES) - data.len() as u64);
        Ok(json!({ "address": address, "unreadableBytes": unreadable, "data": STANDARD.encode(data) }))
    }

    /// Writes all of it or none, unless the request allows a part.
    pub(super) fn write_memory(&mut self, arguments: &Fields) -> Result<Value> {
        let debugger = self.debugger_mut()?;
        let data =
            STANDARD.decode(arguments.need::<String>("data")?).map_err(|cause| Error::at("`data`", cause))?;
        let (bytes, mut trial) = (Bytes::of(debugger, arguments)?, debugger.session().clone());
        let changes = data.iter().enumerate().map_while(|(index, &byte)| {
            let (address, shift) = bytes.place(index)?;
            let word = trial.peek(address)? & !(0xff << shift) | u32::from(byte) << shift;
            trial.poke(address, word);
            (trial.peek(address) == Some(word)).then_some((address, word))
        });
        let changes: Vec<_> = changes.collect();
        if changes.len() < data.len() && !arguments.or_default::<bool>("allowPartial")? {
            return Err(Error::new(format!("byte {} of these cannot be written there", changes.len())));
        }
        changes.iter().try_for_each(|&(address, word)| debugger.set_memory(address, word.into()))?;
        Ok(json!({ "bytesWritten": changes.len() }))
    }

    /// The protocol wants exactly the count that was asked for, so what lies outside memory is filled in.
    pub(super) fn disassemble(&self, arguments: &Fields) -> Result<Value> {
        let (debugger, count) = (self.debugger()?, arguments.need::<usize>("instructionCount")?);
        let shift = arguments.or_default::<i32>("instructionOffset")?;
        let (behind, ahead) = (shift.min(0).unsigned_abs() as usize, shift.max(0) as usize);
        if count.max(behind) > MOST_INSTRUCTIONS {
            return Err(Error::new(format!("this passes the limit of {MOST_INSTRUCTIONS} instructions")));
        }
        let start = Bytes::of(debugger, arguments)?.place(0);
        let (address, _) = start.ok_or_else(|| Error::new("that is outside memory"))?;
        let before = debugger.instructions_before(address, behind);
        let starts = before.iter().copied().chain(debugger.instructions_from(address)).skip(ahead);
        let listed = starts.map(|address| self.instruction(debugger, address));
        let nothing = json!({ "address": "-1", "instruction": "", "presentationHint": "invalid" });
        let all = std::iter::repeat_n(nothing.clone(), behind - before.len())
            .chain(listed)
            .chain(std::iter::repeat(nothing));
        Ok(json!({ "instructions": all.take(count).collect::<Value>() }))
    }

    fn instruction(&self, debugger: &Debugger, address: u32) -> Value {
        let (it, machine) = (debugger.disassembled(address), debugger.session().description());
        let words: Vec<_> = it.words.iter().map(|&word| machine.format_word(word)[1..].to_owned()).collect();
        let mut instruction = json!({ "address": reference(address), "instructionBytes": words.join(" "), "instruction": it.text });
        if let Some(label) = it.label {
            instruction["symbol"] = label.into();
        }
        if let Some(place) = it.place {
            instruction["location"] = source(debugger, &place.file);
            instruction["line"] = (place.line - self.line_shortfall).into();
        }
        instruction
    }
}
