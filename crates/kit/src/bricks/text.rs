//! Reads the wall format.
//!
//! ```text
//! r = $44, R = $48, S = $0A tough    ; what the letters stand for, from here on
//! wall Sunrise
//! frame $06
//! |rrrrRRRRrrrr........SSSSSSSS........rrrrRRRRrrrr| > r
//! ```

use std::collections::BTreeMap;

use super::row::{self, Kind, Paint, Span};
use super::{MOST_ROWS, NAME_LENGTH, Row, Wall, reach};
use crate::Mistake;
use crate::statements::{MOST_MISTAKES, atari_colour, quote};

/// A wall's number is one byte.
const MOST_WALLS: usize = 255;
const GREY: u8 = 0x06;
const GAP: char = '.';

/// Gives every wall in the text, or every mistake.
pub fn parse(text: &str) -> Result<Vec<Wall>, Vec<Mistake>> {
    let mut reader = Reader::default();
    for line in text.lines() {
        reader.line = reader.line.saturating_add(1);
        if reader.mistakes.len() >= MOST_MISTAKES {
            reader.mistakes.truncate(MOST_MISTAKES);
            reader.refuse(format!("gave up after {MOST_MISTAKES} mistakes"));
            return Err(reader.mistakes);
        }
        reader.read(line.split(';').next().unwrap_or_default().trim());
    }
    reader.finish_wall();
    if reader.begun == 0 && reader.mistakes.is_empty() {
        reader
            .mistakes
            .push(Mistake { line: 1, message: "there is no wall; begin one with `wall NAME`".into() });
    }
    reader.mistakes.sort_by_key(|mistake| mistake.line);
    if reader.mistakes.is_empty() { Ok(reader.walls) } else { Err(reader.mistakes) }
}

#[derive(Default)]
struct Reader {
    line: u32,
    /// `None` for a letter whose definition was refused, so that its uses are not refused too.
    paints: BTreeMap<char, Option<Paint>>,
    begun: usize,
    draft: Option<Draft>,
    walls: Vec<Wall>,
    mistakes: Vec<Mistake>,
}

struct Draft {
    wall: Wall,
    line: u32,
    /// The line of each row, including those that were refused.
    row_lines: Vec<u32>,
}

impl Draft {
    fn mistake_in_row(&self, row: usize, fault: &str) -> Mistake {
        let message = format!("wall {}, row {}: {fault}", self.wall.name, row + 1);
        Mistake { line: self.row_lines[row], message }
    }
}

impl Reader {
    fn refuse(&mut self, message: impl Into<String>) {
        self.mistakes.push(Mistake { line: self.line, message: message.into() });
    }

    fn read(&mut self, line: &str) {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match word {
            "" => {}
            "wall" => self.begin_wall(rest.trim()),
            "frame" => match (colour(rest.trim()), &mut self.draft) {
                (Err(fault), _) => self.refuse(fault),
                (_, None) => self.refuse("`frame` belongs after a line `wall NAME`"),
                (Ok(colour), Some(draft)) => draft.wall.frame = colour,
            },
            _ if line.starts_with('|') => self.add_row(&line[1..]),
            _ if line.contains('=') => {
                line.split(',').take(MOST_MISTAKES).for_each(|it| self.define(it.trim()));
            }
            _ => self.refuse(format!(
                "expected `wall NAME`, `frame $06`, `r = $44` or a row between bars, but found {}",
                quote(line)
            )),
        }
    }

    fn define(&mut self, definition: &str) {
        let (name, meaning) = definition.split_once('=').unwrap_or((definition, ""));
        let Some(letter) = letter(name.trim()) else {
            let name = quote(name.trim());
            return self
                .refuse(format!("{name} cannot name a brick; use one ASCII character but . | > = or ,"));
        };
        let paint = paint(meaning.trim());
        self.paints.insert(letter, paint.as_ref().ok().copied());
        if let Err(fault) = paint {
            self.refuse(format!("`{letter}`: {fault}"));
        }
    }

    fn begin_wall(&mut self, name: &str) {
        self.finish_wall();
        self.begun += 1;
        if self.begun == MOST_WALLS + 1 {
            self.refuse(format!("a file holds at most {MOST_WALLS} walls"));
        }
        let can_be_shown = (1..=NAME_LENGTH).contains(&name.len())
            && name.chars().all(|it| it.is_ascii_alphanumeric() || it == ' ');
        if !can_be_shown {
            self.refuse(format!(
                "a wall's name is 1 to {NAME_LENGTH} letters, digits and spaces, not {}",
                quote(name)
            ));
        }
        let name = if can_be_shown { name.to_ascii_uppercase() } else { self.begun.to_string() };
        let wall = Wall { name, frame: GREY, rows: Vec::new() };
        self.draft = Some(Draft { wall, line: self.line, row_lines: Vec::new() });
    }

    fn add_row(&mut self, text: &str) {
        let Some(draft) = &mut self.draft else {
            return self.refuse("a row belongs after a line `wall NAME`");
        };
        let index = draft.row_lines.len();
        draft.row_lines.push(self.line);
        if index == MOST_ROWS {
            self.mistakes.push(draft.mistake_in_row(index, &format!("a wall has at most {MOST_ROWS} rows")));
        }
        match read_row(text, &self.paints) {
            Ok(row) if index < MOST_ROWS => draft.wall.rows.push(row),
            Ok(_) => {}
            Err(faults) => {
                self.mistakes.extend(faults.iter().map(|fault| draft.mistake_in_row(index, fault)));
            }
        }
    }

    fn finish_wall(&mut self) {
        let Some(draft) = self.draft.take().filter(|draft| draft.wall.rows.len() == draft.row_lines.len())
        else {
            return;
        };
        let wall = &draft.wall;
        if wall.breakable() == 0 {
            let message = format!("wall {} has no brick to break", wall.name);
            self.mistakes.push(Mistake { line: draft.line, message });
        }
        for (row, span) in reach::shut_in(&wall.rows) {
            let brick = row::name(&wall.rows[row].spans, span);
            self.mistakes.push(draft.mistake_in_row(row, &format!("{brick} is shut in by steel")));
        }
        if self.mistakes.is_empty() {
            self.walls.push(draft.wall);
        }
    }
}

/// Reads what follows a row's first bar. Gives no fault of its own for a letter that was refused before.
fn read_row(text: &str, paints: &BTreeMap<char, Option<Paint>>) -> Result<Row, Vec<String>> {
    let (picture, rest) =
        text.split_once('|').ok_or_else(|| vec!["the closing `|` is missing".to_owned()])?;
    let look_up = |letter| match paints.get(&letter) {
        _ if letter == GAP => Some(Paint { colour: 0, kind: Kind::Gap }),
        known => known.copied().flatten(),
    };

    let mut spans: Vec<Span> = Vec::new();
    for letter in picture.chars() {
        let Paint { colour, kind } = look_up(letter).unwrap_or(Paint { colour: 0, kind: Kind::Plain });
        if let Some(span) = spans.last_mut().filter(|span| span.letter == letter) {
            span.width += 1;
        } else if spans.len() > super::CELLS {
            break;
        } else {
            spans.push(Span { letter, width: 1, colour, kind });
        }
    }

    let mut faults = Vec::new();
    let mut all_known = true;
    for (index, span) in spans.iter().enumerate().filter(|(_, span)| look_up(span.letter).is_none()) {
        all_known = false;
        if !paints.contains_key(&span.letter) && spans[..index].iter().all(|it| it.letter != span.letter) {
            let brick = row::name(&spans, index);
            faults.push(format!(
                "{brick} has no colour; define one above, as in `r = $44`, or draw a gap with dots"
            ));
        }
    }

    let rest = rest.trim();
    let mark = (!rest.is_empty()).then(|| {
        let letter =
            rest.strip_prefix('>').and_then(|it| letter(it.trim())).filter(|it| paints.contains_key(it));
        if letter.is_none() {
            faults.push(format!("only `>` and a defined letter may follow the row, not {}", quote(rest)));
        }
        letter.and_then(look_up).map_or(0, |paint| paint.colour)
    });

    match Row::fit(spans, mark) {
        Ok(row) if all_known && faults.is_empty() => Ok(row),
        outcome => {
            faults.extend(outcome.err().unwrap_or_default());
            Err(faults)
        }
    }
}

fn letter(text: &str) -> Option<char> {
    text.parse().ok().filter(|&it: &char| it.is_ascii_graphic() && !".|>=,".contains(it))
}

fn paint(text: &str) -> Result<Paint, String> {
    let (number, word) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let kind = match word.trim() {
        "" => Kind::Plain,
        "tough" => Kind::Tough,
        "steel" => Kind::Steel,
        other => return Err(format!("a brick may be `tough` or `steel`, not {}", quote(other))),
    };
    match colour(number)? {
        0 => Err("a black brick could not be seen".into()),
        colour => Ok(Paint { colour, kind }),
    }
}

fn colour(text: &str) -> Result<u8, String> {
    atari_colour(text, "the TIA")?
        .ok_or_else(|| format!("a colour is `$` and two hex digits, not {}", quote(text)))
}
