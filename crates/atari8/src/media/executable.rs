//! XEX: $FFFF, then segments, each with its first and last address.

use super::word;
use crate::Error;

/// A program starts at the address that it leaves here, and one left in the next word is called while it loads.
pub(crate) const RUNAD: u16 = 0x2e0;
pub(crate) const INITAD: u16 = 0x2e2;
const MARK: u16 = 0xffff;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Segment {
    pub address: u16,
    /// At least one, and none past $FFFF.
    pub bytes: Vec<u8>,
}

impl Segment {
    pub(crate) fn covers(&self, address: u16) -> bool {
        usize::from(address.wrapping_sub(self.address)) < self.bytes.len()
    }
}

/// A last segment that is cut short, or padding after it, is let pass, as DOS lets it.
pub fn read_executable(file: &[u8]) -> Result<Vec<Segment>, Error> {
    read(file).map(|(segments, _)| segments)
}

/// Also gives how many bytes the last segment lacks.
pub(super) fn read(file: &[u8]) -> Result<(Vec<Segment>, usize), Error> {
    let (mut segments, mut at, mut missing) = (Vec::new(), 0, 0);
    while let (Some(first), Some(last)) = (word(file, at), word(file, at + 2)) {
        let rest = &file[at + 4..];
        if first == MARK {
            at += 2;
        } else if !segments.is_empty() && first == last && file[at..].iter().all(|&byte| byte == file[at]) {
            break;
        } else if rest.is_empty() {
            missing = (usize::from(last) + 1).saturating_sub(first.into());
            break;
        } else if let Some(length) = last.checked_sub(first) {
            let bytes = rest[..rest.len().min(usize::from(length) + 1)].to_vec();
            at += 4 + bytes.len();
            missing = usize::from(length) + 1 - bytes.len();
            segments.push(Segment { address: first, bytes });
        } else {
            return Err(Error(format!(
                "the segment at byte {at} runs backwards, from ${first:04X} to ${last:04X}"
            )));
        }
    }
    if segments.is_empty() {
        Err(Error("this executable has no segment, so it is cut off".into()))
    } else {
        Ok((segments, missing))
    }
}

/// Unless a segment says where to start, that is the first byte outside page 2.
pub fn write_executable(segments: &[Segment]) -> Vec<u8> {
    let start = segments.iter().find(|segment| segment.address >> 8 != RUNAD >> 8);
    let start = start.filter(|_| !segments.iter().any(|segment| segment.covers(RUNAD + 1)));
    let start = start.map(|first| Segment { address: RUNAD, bytes: first.address.to_le_bytes().into() });
    let mut file = MARK.to_le_bytes().to_vec();
    for Segment { address, bytes } in segments.iter().chain(&start) {
        file.extend([*address, address + (bytes.len() - 1) as u16].map(u16::to_le_bytes).as_flattened());
        file.extend(bytes);
    }
    file
}
