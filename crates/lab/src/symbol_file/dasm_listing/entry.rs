//! One line of the listing, which is laid out in columns.

const TAB_WIDTH: usize = 8;
const SEGMENT_MARK_COLUMN: usize = 8;
/// From the end of the origin, which grows past four digits.
const BYTES_COLUMN: usize = 18;
const BYTES_WIDTH: usize = 11;

pub(super) struct Entry<'t> {
    /// In its file or macro. A macro call or an include has 0.
    pub(super) number: u32,
    pub(super) is_uninitialised: bool,
    /// Where its bytes go, whatever `RORG` says. For `ORG` and `ALIGN`, the origin after it.
    pub(super) origin: Option<u32>,
    /// The first few. An equate shows its value here.
    pub(super) bytes: Vec<u8>,
    pub(super) has_more_bytes: bool,
    pub(super) is_skipped: bool,
    pub(super) label: &'t str,
    /// In lower case, with no dot and no suffix.
    pub(super) word: String,
    pub(super) operand: &'t str,
}

pub(super) fn without_tabs(line: &str) -> String {
    let mut pieces = line.split('\t');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        text.extend(std::iter::repeat_n(' ', TAB_WIDTH - text.len() % TAB_WIDTH));
        text.push_str(piece);
    }
    text
}

impl<'t> Entry<'t> {
    /// `None` for what dasm puts between the lines, such as messages.
    pub(super) fn parse(line: &'t str) -> Option<Self> {
        let (number, rest) = line.split_at_checked(SEGMENT_MARK_COLUMN)?;
        let number = number.trim().parse().ok()?;
        let (segment_mark, rest) = rest.split_at_checked(1)?;
        let (origin, rest) = rest.split_at(rest.find(' ').unwrap_or(rest.len()));
        let origin = u64::from_str_radix(origin, 16).ok()? as u32;
        let (flags, rest) = cut(rest, BYTES_COLUMN);
        let (bytes, rest) = cut(rest, BYTES_WIDTH);
        let (mark, statement) = cut(rest, 1);
        let statement = statement.split(';').next().unwrap_or_default();
        let (label, rest) = statement.split_once(' ').unwrap_or((statement, ""));
        let (word, operand) = rest.trim().split_once(' ').unwrap_or((rest.trim(), ""));
        Some(Self {
            number,
            is_uninitialised: segment_mark == "U",
            origin: Some(origin).filter(|_| !flags.contains("????")),
            bytes: bytes.split_whitespace().map_while(|byte| u8::from_str_radix(byte, 16).ok()).collect(),
            has_more_bytes: mark == "*",
            is_skipped: mark == "-",
            label,
            word: word.split('.').find(|part| !part.is_empty()).unwrap_or_default().to_ascii_lowercase(),
            operand: operand.trim(),
        })
    }
}

/// A line ends early when its last columns are empty.
fn cut(text: &str, width: usize) -> (&str, &str) {
    text.split_at_checked(width).unwrap_or((text, ""))
}
