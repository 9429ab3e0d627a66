//! Tiles for the TMS9918A's Graphics I and II.
//!
//! A drawing has a *view* for each of its frames at each of its shifts. Usually every view's tiles stay in VRAM,
//! and the game moves the drawing by writing another map of names. A *streamed* drawing has one map, and the game
//! writes other patterns. Tiles that look alike share a name.

mod emit;
mod table;
mod views;

use std::collections::BTreeMap;
use std::ops::Range;

use table::{Table, Tile};
use views::Views;

use crate::art::{self, Drawing, Format, LONE_PICTURE};
use crate::statements::{quoted, unless_mistaken};
use crate::{Files, Generated, Mistake, count};

const FORMAT: Format = Format {
    name: "Tiles",
    settings: &[("mode", 1..=2), ("first", 0..=255), ("last", 0..=255)],
    kinds: &[
        ("tiles", &["paper", "shift", "wrap", "streamed"]),
        ("font", &["paper", "characters"]),
        ("screen", &["paper"]),
    ],
};

/// The cells in a third of the screen, which in Graphics II has 256 tiles of its own.
const THIRD: usize = 256;
/// In all the views of a file's drawings.
const MOST_CELLS: usize = 1 << 16;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tiles {
    name: String,
    /// Graphics 1 or 2.
    pub mode: usize,
    /// All that stays in VRAM, with the first view of what is streamed.
    pub resident: Block,
    pub figures: Vec<Figure>,
    used: usize,
}

/// A run of tiles.
#[derive(Clone, Debug)]
pub struct Block {
    pub first: usize,
    pub patterns: Vec<u8>,
    /// In Graphics I, one for each group of eight names.
    pub colours: Vec<u8>,
}

/// What a `tiles` or `screen` drawing becomes. A font needs no map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Figure {
    pub name: String,
    /// In tiles.
    pub width: usize,
    pub height: usize,
    /// Across and down. The views go through the first, then the second, and then the frames.
    pub shifts: (usize, usize),
    /// Names, along the rows: a map for each view, or one for them all if it is streamed.
    pub maps: Vec<Vec<u8>>,
    /// The tiles that change, for each view.
    pub streamed: Vec<Block>,
    /// A screen's own tiles, for each third.
    pub thirds: Vec<Block>,
}

/// Gives the tiles, or every mistake.
pub fn parse(text: &str, files: Files) -> Result<Tiles, Vec<Mistake>> {
    let sheet = art::parse(text, &FORMAT, files)?;
    let mode = sheet.setting("mode").unwrap_or(2);
    let free = sheet.setting("first").unwrap_or(0)..sheet.setting("last").unwrap_or(255) + 1;
    if free.is_empty() {
        return Err(sheet.mistake("last", "`last` is below `first`"));
    }
    if mode == 1 && !free.start.is_multiple_of(table::GROUP) {
        return Err(sheet
            .mistake("first", "in mode 1 eight tiles share their colours, so `first` is a multiple of 8"));
    }
    // Those with the least choice of names go first. Screens add to what all the others share.
    let mut drawings: Vec<_> = sheet.drawings.iter().collect();
    drawings.sort_by_key(|it| (it.kind != "font", it.kind == "screen", !it.options.streamed));
    let mut packer =
        Packer { table: Table::new(mode == 1, free), figures: Vec::new(), runs: Vec::new(), cells: 0 };
    let mistakes = drawings.iter().filter_map(|drawing| packer.add(drawing, &sheet.name).err()).collect();

    let Packer { table, mut figures, runs, .. } = packer;
    // In Graphics I a pattern's bits are not known until its group has both its colours.
    for (figure, run) in figures.iter_mut().zip(runs) {
        figure.streamed = (0..run.views).map(|view| table.block(run.names.clone(), view)).collect();
    }
    let resident = table.block(table.span(), 0);
    unless_mistaken(Tiles { name: sheet.name, mode, resident, figures, used: table.len() }, mistakes)
}

/// Where a figure's streamed tiles are.
#[derive(Default)]
struct Run {
    names: Range<usize>,
    views: usize,
}

struct Packer {
    table: Table,
    figures: Vec<Figure>,
    runs: Vec<Run>,
    cells: usize,
}

impl Packer {
    fn add(&mut self, drawing: &Drawing, file_name: &str) -> Result<(), Mistake> {
        let views = Views::new(drawing)?;
        self.cells += views.count() * views.area();
        if self.cells > MOST_CELLS {
            return Err(
                drawing.mistake(format!("this file's views are over the limit of {MOST_CELLS} cells"))
            );
        }
        let mut figure = Figure {
            name: drawing.name.clone(),
            width: views.across.cells,
            height: views.down.cells,
            shifts: (views.across.shifts, views.down.shifts),
            maps: Vec::new(),
            streamed: Vec::new(),
            thirds: Vec::new(),
        };
        let mut run = Run::default();
        match drawing.kind {
            "font" => return self.font(drawing, &views),
            "screen" => self.screen(drawing, &views, &mut figure)?,
            _ if drawing.options.streamed && drawing.name.eq_ignore_ascii_case(file_name) => {
                return Err(drawing
                    .mistake(format!("`{file_name}` names the whole file; give it another with `name`")));
            }
            _ if drawing.options.streamed => run = self.stream(drawing, &views, &mut figure)?,
            _ => {
                for view in 0..views.count() {
                    figure.maps.push(map(&mut self.table, drawing, &views, view, 0..views.area())?);
                }
            }
        }
        self.figures.push(figure);
        self.runs.push(run);
        Ok(())
    }

    /// Each glyph is named by its character's code.
    fn font(&mut self, drawing: &Drawing, views: &Views) -> Result<(), Mistake> {
        let characters: Vec<char> = match &drawing.options.characters {
            Some(characters) => characters.chars().collect(),
            None => (' '..='\u{FF}').take(views.count()).collect(),
        };
        if views.area() != 1 || characters.len() != views.count() {
            let (characters, glyphs) = (count(characters.len(), "character"), count(views.count(), "glyph"));
            return Err(drawing.mistake(format!(
                "a font needs an 8x8 glyph for each character, and has {glyphs} for {characters}"
            )));
        }
        for (view, character) in characters.into_iter().enumerate() {
            let glyph = views.cells(view..=view, 0, self.table.is_graphics_1)?;
            u8::try_from(character).ok().and_then(|code| self.table.put(code.into(), &glyph)).ok_or_else(
                || {
                    let causes =
                        "it is given twice, is not in Latin-1, or in mode 1 has other colours than its group";
                    drawing
                        .mistake(format!("{} cannot have its code: {causes}", quoted(&character.to_string())))
                },
            )?;
        }
        Ok(())
    }

    fn screen(&self, drawing: &Drawing, views: &Views, figure: &mut Figure) -> Result<(), Mistake> {
        if self.table.is_graphics_1 || views.count() != 1 || figure.width != 32 || figure.height > 24 {
            return Err(drawing
                .mistake("a screen is one frame in mode 2, 256 pixels wide and at most 192 high".into()));
        }
        let first = self.table.span().end.max(self.table.free.start);
        let mut names = Vec::new();
        for start in (0..views.area()).step_by(THIRD) {
            let mut table = self.table.clone();
            table.free.start = first;
            names.extend(map(&mut table, drawing, views, 0, start..views.area().min(start + THIRD))?);
            figure.thirds.push(table.block(first..table.span().end.max(first), 0));
        }
        figure.maps.push(names);
        Ok(())
    }

    fn stream(&mut self, drawing: &Drawing, views: &Views, figure: &mut Figure) -> Result<Run, Mistake> {
        let is_still = |tile: &Tile| tile.iter().all(|cell| *cell == tile[0]);
        let places =
            (0..views.area()).map(|place| views.cells(0..views.count(), place, self.table.is_graphics_1));
        let places: Vec<Tile> = places.collect::<Result<_, _>>()?;
        let mut order = BTreeMap::new();
        let mut changing = Vec::new();
        for tile in places.iter().filter(|tile| !is_still(tile)) {
            order.entry(tile).or_insert_with(|| {
                changing.push(tile.clone());
                changing.len() - 1
            });
        }
        if changing.is_empty() {
            return Err(drawing.mistake(format!(
                "the views of `{}` are all alike, so there is nothing to stream",
                drawing.name
            )));
        }
        let no_room =
            no_room(&self.table, drawing, &format!("{} in a row", count(changing.len(), "streamed tile")));
        let names = self.table.put_together(&changing).ok_or_else(|| no_room.clone())?;
        let name =
            |tile| order.get(tile).map(|at| names[*at]).or_else(|| self.table.share(&Vec::as_slice(tile)[0]));
        figure.maps.push(places.iter().map(name).collect::<Option<_>>().ok_or(no_room)?);
        Ok(Run { names: names[0].into()..usize::from(names[names.len() - 1]) + 1, views: views.count() })
    }
}

fn map(
    table: &mut Table,
    drawing: &Drawing,
    views: &Views,
    view: usize,
    places: Range<usize>,
) -> Result<Vec<u8>, Mistake> {
    let name = |place| {
        let cell = views.cells(view..=view, place, table.is_graphics_1)?[0];
        table.share(&cell).ok_or_else(|| {
            let (x, y) = (place % views.across.cells * 8, place / views.across.cells * 8);
            no_room(table, drawing, &format!("the tile at {x},{y} in view {view}"))
        })
    };
    places.map(name).collect()
}

fn no_room(table: &Table, drawing: &Drawing, what: &str) -> Mistake {
    let (first, last) = (table.free.start, table.free.end - 1);
    drawing
        .mistake(format!("`{}` does not fit: names {first} to {last} have no room for {what}", drawing.name))
}

pub(crate) fn implied_text(name: &str, width: usize, height: usize) -> String {
    let kind = if (width, height) == (256, 192) { "screen" } else { "tiles" };
    format!("name {name}\n{kind} {name} from '{LONE_PICTURE}'")
}

pub(crate) fn generate(text: &str, files: Files) -> Result<Generated, Vec<Mistake>> {
    let set = parse(text, files)?;
    let in_screens: usize =
        set.figures.iter().flat_map(|it| &it.thirds).map(|it| it.patterns.len() / 8).sum();
    let maps = set.figures.iter().map(|figure| figure.maps.len()).sum();
    let summary = format!("{}, {}", count(set.used + in_screens, "tile"), count(maps, "map"));
    Ok(Generated { files: Vec::new(), source: emit::Include(&set).to_string(), summary })
}
