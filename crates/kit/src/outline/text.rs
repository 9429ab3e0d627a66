//! The text that describes outlines: settings, then each shape with its paths or rows of dots.

use std::collections::BTreeSet;

use super::{Dot, Outlines, Shape, emit, order, path};
use crate::Mistake;
use crate::statements::{Words, number, quoted, read_lines, unknown, unless_mistaken};

const STATEMENTS: &[&str] = &["name", "centre", "angle", "grid", "radix", "preview", "shape", "path"];
const OPTIONS: &[&str] = &["turns", "quick", "mirror", "intensity", "spacing", "scale", "offset", "cycles"];
const MOST_DOTS: usize = 256;
const MOST_SHAPES: usize = 64;
/// Of a dot from the centre, each way. Any two dots are then less than half the screen apart.
const REACH: i32 = 255;
const MEMORY_WORDS: usize = 4096;
/// A label of one of these would change what the output's own instructions mean.
const RESERVED: &str = "i add sub lac lio dac dap law jmp jsp rcl sar nop dpy iot octal start";

/// A shape as it is written.
struct Draft {
    line: u32,
    shape: Shape,
    mirror: Option<String>,
    spacing: f64,
    scale: f64,
    offset: Dot,
    path_dots: Vec<(f64, f64)>,
    rows: Vec<Vec<bool>>,
}

struct Reader {
    outlines: Outlines,
    drafts: Vec<Draft>,
    /// With the line that claims each.
    labels: Vec<(String, u32)>,
}

/// Gives the shapes with their dots in order, or every mistake.
pub fn parse(text: &str) -> Result<Outlines, Vec<Mistake>> {
    let outlines = Outlines {
        name: "out".into(),
        centre: None,
        angle: None,
        grid: 1,
        ends_in_decimal: false,
        has_preview: false,
        shapes: Vec::new(),
    };
    let mut reader = Reader { outlines, drafts: Vec::new(), labels: Vec::new() };
    let mistakes = read_lines(text, |line, statement| reader.statement(line, statement));
    unless_mistaken(reader, mistakes)?.finish()
}

impl Reader {
    fn statement(&mut self, line: u32, statement: &str) -> Result<(), String> {
        let mut words = Words(statement);
        match words.next().unwrap_or_default() {
            "name" => self.outlines.name = name(words.after("name")?, 3)?,
            "centre" => self.outlines.centre = Some(self.pair(line, &mut words, "centre")?),
            "angle" => self.outlines.angle = Some(self.pair(line, &mut words, "angle")?),
            "grid" => match words.number_after("grid", 1..=8)? {
                grid @ (1 | 2 | 4 | 8) => self.outlines.grid = grid as i32,
                _ => return Err("`grid` is 1, 2, 4 or 8".into()),
            },
            "radix" => match words.after("radix")? {
                radix @ ("octal" | "decimal") => self.outlines.ends_in_decimal = radix == "decimal",
                other => return Err(unknown(other, "a radix", &["octal", "decimal"])),
            },
            "preview" => self.outlines.has_preview = true,
            "shape" => self.shape(line, &mut words)?,
            "path" => self.draft()?.add_path(words.after("path")?)?,
            row if row.starts_with(['.', '#']) => self.draft()?.add_row(row)?,
            other => return Err(unknown(other, "a row of `.` and `#`, or a statement", STATEMENTS)),
        }
        words.end()
    }

    fn draft(&mut self) -> Result<&mut Draft, String> {
        self.drafts.last_mut().ok_or_else(|| "dots must follow a `shape`".into())
    }

    fn claim(&mut self, line: u32, word: &str) -> Result<String, String> {
        let label = name(word, 6)?;
        if RESERVED.split(' ').any(|it| it == label) {
            return Err(format!("`{label}` is one of Macro's own names"));
        }
        if self.labels.iter().any(|(known, _)| *known == label) {
            return Err(format!("`{label}` is named twice"));
        }
        if self.labels.len() == 4 * MOST_SHAPES {
            return Err(format!("a file has at most {} names", self.labels.len()));
        }
        self.labels.push((label.clone(), line));
        Ok(label)
    }

    fn pair(&mut self, line: u32, words: &mut Words, keyword: &str) -> Result<[String; 2], String> {
        let (Some(first), Some(second)) = (words.next(), words.next()) else {
            return Err(format!("two names must follow `{keyword}`"));
        };
        Ok([self.claim(line, first)?, self.claim(line, second)?])
    }

    fn shape(&mut self, line: u32, words: &mut Words) -> Result<(), String> {
        if self.drafts.len() == MOST_SHAPES {
            return Err(format!("a file has at most {MOST_SHAPES} shapes"));
        }
        let mut draft = Draft {
            line,
            shape: Shape {
                name: String::new(),
                turns: false,
                intensity: 0,
                dots: Vec::new(),
                cycles_name: None,
                is_quick: false,
            },
            mirror: None,
            spacing: 6.0,
            scale: 1.0,
            offset: (0, 0),
            path_dots: Vec::new(),
            rows: Vec::new(),
        };
        // Even a faulty heading starts a shape, so that its rows are not blamed as well.
        let heading = self.heading(&mut draft, words);
        self.drafts.push(draft);
        heading
    }

    fn heading(&mut self, draft: &mut Draft, words: &mut Words) -> Result<(), String> {
        draft.shape.name = self.claim(draft.line, words.after("shape")?)?;
        while let Some(option) = words.next() {
            let mut whole = |range| number(words.after(option)?, &quoted(option), range);
            match option {
                "turns" => draft.shape.turns = true,
                "quick" => draft.shape.is_quick = true,
                "intensity" => draft.shape.intensity = whole(-4..=3)?,
                "offset" => draft.offset = (whole(-REACH..=REACH)?, whole(-REACH..=REACH)?),
                "spacing" => draft.spacing = fraction(words, option, 1.0)?,
                "scale" => draft.scale = fraction(words, option, 0.01)?,
                "mirror" => draft.mirror = Some(self.claim(draft.line, words.after(option)?)?),
                "cycles" => draft.shape.cycles_name = Some(self.claim(draft.line, words.after(option)?)?),
                other => return Err(unknown(other, "an option of a shape", OPTIONS)),
            }
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Outlines, Vec<Mistake>> {
        let mut mistakes = Vec::new();
        let mut blame = |line, message| mistakes.push(Mistake { line, message });
        for (label, line) in &self.labels {
            if emit::own_labels(&self.outlines).contains(label) {
                blame(
                    *line,
                    format!("the output needs the label `{label}`; `name` changes how its labels start"),
                );
            }
        }
        if self.drafts.is_empty() {
            blame(1, "there is no `shape` in this file".into());
        }
        for draft in &self.drafts {
            match draft.shapes(self.outlines.grid) {
                Ok(shapes) => self.outlines.shapes.extend(shapes),
                Err(message) => blame(draft.line, message),
            }
            if self.outlines.words() > MEMORY_WORDS {
                blame(
                    draft.line,
                    format!("with this shape, the code is over the {MEMORY_WORDS} words of a memory"),
                );
                break;
            }
        }
        unless_mistaken(self.outlines, mistakes)
    }
}

impl Draft {
    fn add_path(&mut self, data: &str) -> Result<(), String> {
        if self.path_dots.len() > 2 * MOST_DOTS {
            return Err(format!("a shape has at most {MOST_DOTS} dots"));
        }
        self.path_dots.extend(path::dots(data, self.scale, self.spacing, MOST_DOTS)?);
        Ok(())
    }

    fn add_row(&mut self, row: &str) -> Result<(), String> {
        if let Some(stray) = row.chars().find(|it| !".#".contains(*it)) {
            return Err(format!("a row is made of `.` and `#`, not {}", quoted(&stray.to_string())));
        }
        if row.len().max(self.rows.len()) > 2 * REACH as usize {
            return Err(format!("a drawing is at most {} characters each way", 2 * REACH));
        }
        if let Some(first) = self.rows.first().filter(|first| first.len() != row.len()) {
            return Err(format!("this row is {} wide, and the first is {}", row.len(), first.len()));
        }
        self.rows.push(row.chars().map(|it| it == '#').collect());
        Ok(())
    }

    /// The middle of the drawing is the centre.
    fn row_dots(&self) -> impl Iterator<Item = (f64, f64)> {
        let place = |index: usize, of: usize| (index as f64 - (of - 1) as f64 / 2.0) * self.spacing;
        self.rows.iter().enumerate().flat_map(move |(down, row)| {
            let lit = (0..row.len()).filter(|across| row[*across]);
            lit.map(move |across| (place(across, row.len()), -place(down, self.rows.len())))
        })
    }

    /// The shape, and its mirror image if it has one.
    fn shapes(&self, grid: i32) -> Result<Vec<Shape>, String> {
        let style = self.shape.style(grid);
        let unit = f64::from(style.grid.unwrap_or(1));
        let snap = |at: f64, offset: i32| (libm::round((at + f64::from(offset)) / unit) * unit) as i32;
        let dots = self.row_dots().chain(self.path_dots.iter().copied());
        let dots: BTreeSet<_> = dots.map(|(x, y)| (snap(x, self.offset.0), snap(y, self.offset.1))).collect();
        let dots = Vec::from_iter(dots);
        if !(1..=MOST_DOTS).contains(&dots.len()) {
            return Err(format!("a shape has from 1 to {MOST_DOTS} dots, and this has {}", dots.len()));
        }
        if let Some((x, y)) =
            dots.iter().find(|(x, y)| [x, y].iter().any(|it| !(-REACH..=REACH).contains(*it)))
        {
            return Err(format!("the dot at {x}, {y} is more than {REACH} points from the centre"));
        }
        let shape = Shape { dots: order::cheapest(&dots, style), ..self.shape.clone() };
        let mirror = self.mirror.clone().map(|name| {
            let dots = shape.dots.iter().map(|(x, y)| (-x, *y)).collect();
            Shape { name, dots, cycles_name: None, ..shape.clone() }
        });
        Ok([shape].into_iter().chain(mirror).collect())
    }
}

/// Macro heeds only a name's first six letters.
fn name(word: &str, longest: usize) -> Result<String, String> {
    let is_fit = word.starts_with(|it: char| it.is_ascii_lowercase())
        && word.chars().all(|it| it.is_ascii_lowercase() || it.is_ascii_digit())
        && word.len() <= longest;
    is_fit.then(|| word.into()).ok_or_else(|| {
        format!(
            "this name is a small letter and then small letters or digits, {longest} at most, not {}",
            quoted(word)
        )
    })
}

fn fraction(words: &mut Words, option: &str, least: f64) -> Result<f64, String> {
    let word = words.after(option)?;
    let value = word.parse().ok().filter(|value| (least..=100.0).contains(value));
    value.ok_or_else(|| format!("`{option}` is a number from {least} to 100, not {}", quoted(word)))
}
