//! Reads the starfield format.
//!
//! ```text
//! mode D                      ; what lies under the stars
//! objects m3
//! layer $0E left 1            ; a colour, and a move
//! layer $06 left 1 every 3
//! ```

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::antic::{Screen, Width};
use super::kernel::Object;
use super::motion::Layer;
use super::{Kernel, PAGE_STEP, Starfield, count};
use crate::Mistake;
use crate::statements::{MOST_MISTAKES, atari_colour, quote};

const SETTINGS: [&str; 8] = ["name", "kernel", "mode", "top", "lines", "objects", "extra", "seed"];

/// ANTIC's first line is 8, and the interrupt takes the one above the stars.
const FIRST_LINE: usize = 9;
/// The interrupt needs one more line to return in before the vertical blank, on 248.
const LAST_LINE: usize = 246;
const MOST_LOOPED_LINES: usize = 256 - PAGE_STEP;
const MOST_LAYERS: usize = 32;
const MOST_EXTRA: usize = 114;
const LONGEST_MOVE: usize = 32;
const LONGEST_NAME: usize = 16;

/// Gives the field, or every mistake.
pub fn parse(text: &str) -> Result<Starfield, Vec<Mistake>> {
    let mut reader = Reader::new();
    for (line, number) in text.lines().zip(1..=u32::MAX) {
        if reader.mistakes.len() >= MOST_MISTAKES {
            reader.mistakes.truncate(MOST_MISTAKES);
            reader.refuse(number, format!("gave up after {MOST_MISTAKES} mistakes"));
            return Err(reader.mistakes);
        }
        let words =
            line.split(';').next().unwrap_or_default().split(|it: char| it.is_whitespace() || it == ',');
        reader.read(number, &words.filter(|it| !it.is_empty()).collect::<Vec<_>>());
    }
    reader.finish();
    reader.mistakes.sort_by_key(|mistake| mistake.line);
    if reader.mistakes.is_empty() { Ok(reader.field) } else { Err(reader.mistakes) }
}

struct Reader {
    field: Starfield,
    /// The line of each setting that was given.
    given: BTreeMap<&'static str, u32>,
    /// The keywords of the lines that were refused, so that nothing is deduced from them.
    refused: Vec<&'static str>,
    /// The line of each layer in the field.
    layer_lines: Vec<u32>,
    mistakes: Vec<Mistake>,
}

impl Reader {
    fn new() -> Self {
        let field = Starfield {
            name: "Stars".into(),
            kernel: Kernel::Unrolled,
            screen: Screen { mode: None, width: Width::Normal },
            top: 32,
            lines: 192,
            objects: vec![Object::Missile(3)],
            layers: Vec::new(),
            extra: 0,
            later_extra: 0,
            seed: 1,
        };
        Self {
            field,
            given: BTreeMap::new(),
            refused: Vec::new(),
            layer_lines: Vec::new(),
            mistakes: Vec::new(),
        }
    }

    fn refuse(&mut self, line: u32, message: impl Into<String>) {
        self.mistakes.push(Mistake { line, message: message.into() });
    }

    fn read(&mut self, line: u32, words: &[&str]) {
        let [first, values @ ..] = words else { return };
        if first.eq_ignore_ascii_case("layer") {
            return self.add_layer(line, values);
        }
        let Some(setting) = SETTINGS.into_iter().find(|it| it.eq_ignore_ascii_case(first)) else {
            let known = SETTINGS.join(", ");
            return self.refuse(line, format!("expected {known} or layer, but found {}", quote(first)));
        };
        if let Some(earlier) = self.given.get(setting) {
            return self.refuse(line, format!("`{setting}` was given already, on line {earlier}"));
        }
        self.given.insert(setting, line);
        if let Err(fault) = self.set(setting, values) {
            self.refused.push(setting);
            self.refuse(line, fault);
        }
    }

    fn set(&mut self, setting: &str, values: &[&str]) -> Result<(), String> {
        let (field, value) = (&mut self.field, values.join(" "));
        match setting {
            "name" => field.name = name(&value)?,
            "kernel" => field.kernel = kernel(&value)?,
            "mode" => field.screen = screen(&value)?,
            "top" => field.top = number(setting, &value, FIRST_LINE..=LAST_LINE)?,
            "lines" => field.lines = number(setting, &value, 1..=LAST_LINE - FIRST_LINE + 1)?,
            "objects" => field.objects = objects(values)?,
            "extra" => {
                let (first, later) = value.split_once(' ').unwrap_or((&value, &value));
                let cycles = |text| number(setting, text, 0..=MOST_EXTRA);
                (field.extra, field.later_extra) = (cycles(first)?, cycles(later)?);
            }
            _ => field.seed = number(setting, &value, 0..=u32::MAX as usize)? as u32,
        }
        Ok(())
    }

    fn add_layer(&mut self, line: u32, values: &[&str]) {
        let (layer, mut faults) = layer(values);
        if self.layer_lines.len() == MOST_LAYERS {
            faults.push(format!("a field has at most {MOST_LAYERS} layers"));
        }
        if faults.is_empty() {
            self.field.layers.push(layer);
            self.layer_lines.push(line);
        } else {
            self.refused.push("layer");
        }
        self.mistakes.extend(faults.into_iter().map(|message| Mistake { line, message }));
    }

    fn understood(&self, keywords: &[&str]) -> bool {
        keywords.iter().all(|it| !self.refused.contains(it))
    }

    /// Refuses at the first of these settings that the text gives.
    fn refuse_setting(&mut self, settings: &[&str], fault: Option<String>) {
        let line = settings.iter().find_map(|it| self.given.get(it)).copied().unwrap_or(1);
        self.mistakes.extend(fault.map(|message| Mistake { line, message }));
    }

    fn finish(&mut self) {
        if !self.given.contains_key("mode") {
            self.refuse(1, "say what lies under the stars, as in `mode E` or `mode blank`");
        }
        if self.layer_lines.is_empty() && self.understood(&["layer"]) {
            self.refused.push("layer");
            self.refuse(1, "there is no layer; add one, as in `layer $0E left 1 every 2`");
        }
        let Starfield { top, lines, kernel, .. } = self.field;
        let last = top + lines - 1;
        if last > LAST_LINE && self.understood(&["top", "lines"]) {
            let fault = format!(
                "{} from line {top} end on {last}, but the kernel must end by {LAST_LINE} to return before the \
                 vertical blank",
                count(lines, "line")
            );
            self.refuse_setting(&["lines", "top"], Some(fault));
        }
        if self.field.extra != self.field.later_extra && !self.field.screen.has_later_lines() {
            let fault = format!("a row of {} is one line, so `extra` takes one figure", self.field.screen);
            self.refuse_setting(&["extra"], Some(fault));
            self.field.later_extra = 0;
        }
        if !self.understood(&["kernel"]) {
            return;
        }
        match kernel {
            Kernel::Unrolled => self.check_unrolled(),
            Kernel::Looped => self.check_looped(),
        }
        if self.given.contains_key("mode") && self.understood(&["mode", "objects"]) {
            self.refuse_setting(&["mode"], self.field.overrun());
            self.refuse_setting(&["objects"], self.field.late_store());
        }
        if self.mistakes.is_empty() {
            self.field.stagger();
            self.refuse_setting(&["lines", "objects"], self.field.slow_mover());
        }
    }

    fn check_unrolled(&mut self) {
        for (index, line) in self.layer_lines.clone().into_iter().enumerate() {
            if self.field.layers[index].down != 0 {
                self.refuse(line, "an unrolled kernel ties each star to its line; `kernel looped` does not");
            }
            if index == self.field.lines {
                let lines = count(index, "line");
                self.refuse(line, format!("this layer would have no star: the layers take turns on {lines}"));
            }
        }
    }

    fn check_looped(&mut self) {
        let Starfield { lines, objects, layers, .. } = self.field.clone();
        if lines > MOST_LOOPED_LINES {
            let fault = format!("a looped kernel draws at most {MOST_LOOPED_LINES} lines, not {lines}");
            self.refuse_setting(&["lines"], Some(fault));
        }
        if !self.understood(&["layer", "objects"]) {
            return;
        }
        if layers.len() != objects.len() {
            let fault = format!(
                "a looped kernel gives each object one layer, but this has {} and {}",
                count(objects.len(), "object"),
                count(layers.len(), "layer")
            );
            self.refuse_setting(&["objects", "kernel"], Some(fault));
        } else if let (Some((a, b)), Some(_)) =
            (self.field.colour_clash(false), self.field.colour_clash(true))
        {
            let fault = format!(
                "{} cannot be ${:02X} while {} is ${:02X}: each missile has its player's colour, unless all \
                 missiles have one colour",
                objects[b], layers[b].colour, objects[a], layers[a].colour
            );
            self.refuse(self.layer_lines[b], fault);
        }
    }
}

fn name(text: &str) -> Result<String, String> {
    let is_label = text.starts_with(|it: char| it.is_ascii_alphabetic())
        && text.len() <= LONGEST_NAME
        && text.chars().all(|it| it.is_ascii_alphanumeric());
    if is_label {
        return Ok(text.into());
    }
    Err(format!("a name is 1 to {LONGEST_NAME} letters and digits, a letter first, not {}", quote(text)))
}

fn kernel(text: &str) -> Result<Kernel, String> {
    match text.to_ascii_lowercase().as_str() {
        "unrolled" => Ok(Kernel::Unrolled),
        "looped" => Ok(Kernel::Looped),
        _ => Err(format!("a kernel is `unrolled` or `looped`, not {}", quote(text))),
    }
}

fn screen(text: &str) -> Result<Screen, String> {
    let (mode, width) = text.split_once(' ').unwrap_or((text, "normal"));
    let width = match width.to_ascii_lowercase().as_str() {
        "narrow" => Width::Narrow,
        "normal" => Width::Normal,
        "wide" => Width::Wide,
        _ => return Err(format!("a screen is `narrow`, `normal` or `wide`, not {}", quote(width))),
    };
    // Two digits are refused: 15 could be ANTIC's mode F, or BASIC's name for mode E.
    match mode.parse().ok().and_then(|it: char| it.to_digit(16)) {
        Some(digit @ 2..) => Ok(Screen { mode: Some(digit as u8), width }),
        _ if mode.eq_ignore_ascii_case("blank") => Ok(Screen { mode: None, width }),
        _ => Err(format!("a mode is `blank` or ANTIC's hex digit, 2 to F, not {}", quote(mode))),
    }
}

fn objects(words: &[&str]) -> Result<Vec<Object>, String> {
    let unknown = |word| format!("an object is p0 to p3 or m0 to m3, not {}", quote(word));
    let mut objects = Vec::new();
    for &word in words {
        let object = match *word.as_bytes() {
            [b'p' | b'P', digit @ b'0'..=b'3'] => Object::Player(digit - b'0'),
            [b'm' | b'M', digit @ b'0'..=b'3'] => Object::Missile(digit - b'0'),
            _ => return Err(unknown(word)),
        };
        if objects.contains(&object) {
            return Err(format!("{object} is named twice"));
        }
        objects.push(object);
    }
    if objects.is_empty() { Err(unknown("")) } else { Ok(objects) }
}

/// Reads what follows `layer`. It is of no use unless there are no faults.
fn layer(words: &[&str]) -> (Layer, Vec<String>) {
    let mut layer = Layer { colour: 0, right: 0, down: 0, every: 1, first: 1 };
    let mut faults = Vec::new();
    let (first, rest) = words.split_first().unwrap_or((&"", &[]));
    match colour(first) {
        Ok(colour) => layer.colour = colour,
        Err(fault) => faults.push(fault),
    }

    let mut given = Vec::new();
    for pair in rest.chunks(2) {
        let word = pair[0].to_ascii_lowercase();
        let (group, most) = match word.as_str() {
            "left" | "right" => ("`left` or `right`", LONGEST_MOVE),
            "up" | "down" => ("`up` or `down`", LONGEST_MOVE),
            "every" => ("`every`", 255),
            _ => {
                faults.push(format!("expected left, right, up, down or every, but found {}", quote(pair[0])));
                break;
            }
        };
        if given.contains(&group) {
            faults.push(format!("a layer has only one {group}"));
            break;
        }
        given.push(group);
        match (word.as_str(), number(&word, pair.get(1).unwrap_or(&""), 1..=most)) {
            (_, Err(fault)) => faults.push(fault),
            ("left", Ok(n)) => layer.right = -(n as isize),
            ("right", Ok(n)) => layer.right = n as isize,
            ("up", Ok(n)) => layer.down = -(n as isize),
            ("down", Ok(n)) => layer.down = n as isize,
            (_, Ok(n)) => layer.every = n,
        }
    }
    if faults.is_empty() && layer.is_still() && !given.is_empty() {
        faults.push("`every` needs a move, as in `left 1 every 2`".into());
    }
    (layer, faults)
}

fn colour(text: &str) -> Result<u8, String> {
    atari_colour(text, "GTIA")?
        .ok_or_else(|| format!("a layer begins with its colour, `$` and two hex digits, not {}", quote(text)))
}

fn number(keyword: &str, text: &str, range: RangeInclusive<usize>) -> Result<usize, String> {
    text.parse().ok().filter(|it| range.contains(it)).ok_or_else(|| {
        format!(
            "`{keyword}` takes a whole number from {} to {}, not {}",
            range.start(),
            range.end(),
            quote(text)
        )
    })
}
