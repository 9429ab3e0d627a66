//! CAS: chunks, each with a tag, a length and one word more.

use super::{Segment, boot_blocks, checksum, word};
use crate::Error;

const USUAL_BAUD: u16 = 600;
/// In milliseconds. The gap leaves a loader time to store a record before the next begins.
const LEADER: u16 = 20_000;
const SHORT_GAP: u16 = 320;
/// Two bytes to measure the speed by, and the kind of record.
const FULL: [u8; 3] = [0x55, 0x55, 0xfc];
const END: [u8; 3] = [0x55, 0x55, 0xfe];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The milliseconds of tone before it.
    pub(crate) gap: u16,
    pub(crate) baud: u16,
    pub(crate) bytes: Vec<u8>,
}

/// Chunks of raw pulses are passed over.
pub(super) fn read(file: &[u8]) -> Result<Vec<Record>, Error> {
    let (mut records, mut baud, mut at) = (Vec::new(), USUAL_BAUD, 0);
    while at < file.len() {
        let chunk = word(file, at + 4)
            .and_then(|length| Some((word(file, at + 6)?, file[at + 8..].get(..length.into())?)));
        let (extra, bytes) =
            chunk.ok_or_else(|| Error(format!("the tape's chunk at byte {at} is cut short")))?;
        match &file[at..at + 4] {
            b"baud" if extra == 0 => {
                return Err(Error(format!("the tape's chunk at byte {at} gives a speed of 0")));
            }
            b"baud" => baud = extra,
            b"data" if !bytes.is_empty() => records.push(Record { gap: extra, baud, bytes: bytes.into() }),
            _ => {}
        }
        at += 8 + bytes.len();
    }
    if records.is_empty() {
        Err(Error("this tape has no record of bytes, so it may be cut off".into()))
    } else {
        Ok(records)
    }
}

/// A tape that boots `loader`, which then reads the segments.
pub fn write_boot_tape(loader: &[u8], segments: &[Segment]) -> Result<Vec<u8>, Error> {
    let chunk = |tag: &[u8], extra: u16, bytes: &[u8]| {
        [tag, &(bytes.len() as u16).to_le_bytes(), &extra.to_le_bytes(), bytes].concat()
    };
    let mut file = [chunk(b"FUJI", 0, &[]), chunk(b"baud", USUAL_BAUD, &[])].concat();
    let blocks = boot_blocks(loader, segments)?;
    let records = blocks.chunks(128).map(|block| (FULL, block)).chain([(END, &[0; 128][..])]);
    for (index, (head, block)) in records.enumerate() {
        let mut record = [&head, block].concat();
        record.push(checksum(&record));
        file.extend(chunk(b"data", if index == 0 { LEADER } else { SHORT_GAP }, &record));
    }
    Ok(file)
}
