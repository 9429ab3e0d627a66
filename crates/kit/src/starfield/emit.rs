//! Writes a starfield in DASM's dialect.

use std::fmt::{self, Display, Formatter};

use super::kernel::{Ink, Object};
use super::motion::Layer;
use super::{Kernel, LEFT, PAGE_STEP, PATTERN, SHEAR, Starfield, TABLE_PAGES, WIDTH};

const FIFTH_PLAYER: u8 = 0x10;
/// The pages of the missiles and of player 0 in the single-line layout.
const MISSILE_PAGE: u8 = 3;
const PLAYER_PAGE: u8 = 4;

pub(super) struct Include<'a>(pub(super) &'a Starfield);

impl Display for Include<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let field = self.0;
        preamble(out, field)?;
        match field.kernel {
            Kernel::Unrolled => unrolled(out, field)?,
            Kernel::Looped => looped(out, field)?,
        }
        interrupt(out, field)?;
        mover(out, field)?;
        light(out, field)
    }
}

fn preamble(out: &mut Formatter, field: &Starfield) -> fmt::Result {
    let Starfield { name, top, lines, extra, later_extra, screen, .. } = field;
    let capitals = name.to_ascii_uppercase();
    writeln!(
        out,
        "\
; Made by `beamrace gen starfield`. Change the field's text, not this file.
; {}.
; It must be in RAM. It fits over {screen}, with single-line DMA for the players and missiles.
;
; The program includes atari.h, asks for a DLI on the blank line above the stars, and defines:
;   {capitals}_OBJECTS  the address that it gives to PMBASE",
        field.summary()
    )?;
    if field.kernel == Kernel::Looped {
        writeln!(out, ";   {capitals}_TABLE    the first of {TABLE_PAGES} whole pages, below $B000")?;
    }
    if field.has_extra() {
        writeln!(out, ";   {capitals}_EXTRA    a macro for every line, of at most {extra} cycles")?;
        if later_extra != extra {
            writeln!(out, ";     on a row's first line and {later_extra} on the others")?;
        }
        match field.kernel {
            Kernel::Unrolled => {
                writeln!(out, ";     It is given the line, from 0. Its bytes must not vary in number.")?;
            }
            Kernel::Looped => writeln!(out, ";     It must keep Y.")?,
        }
    }
    let prior = if field.fifth_player() { FIFTH_PLAYER } else { 0 };
    writeln!(
        out,
        "
{capitals}_TOP = {top}
{capitals}_LINES = {lines}
{capitals}_PRIOR = ${prior:02X}         ; add this to GPRIOR
"
    )
}

/// Each value of an unrolled line, with the registers that it goes to: the columns, and then the colour.
fn destinations(field: &Starfield) -> Vec<Vec<String>> {
    let colours = field.inks().into_iter().map(|(ink, _)| match ink {
        Ink::Player(n) => format!("COLPM{n}"),
        Ink::Fifth => "COLPF3".into(),
    });
    field.objects.iter().map(|&it| vec![position(it)]).chain([colours.collect()]).collect()
}

/// Where in an unrolled line an object's column is: three are loaded first, and the rest after WSYNC and three stores.
fn operand_offset(object: usize) -> usize {
    1 + if object < 3 { 2 * object } else { 3 * 2 + 4 * 3 + 5 * (object - 3) }
}

fn unrolled(out: &mut Formatter, field: &Starfield) -> fmt::Result {
    let (name, capitals) = (&field.name, field.name.to_ascii_uppercase());
    writeln!(
        out,
        "\
; Two laps of the screen's columns, so that a star's place is one indexed load away.
        align 256
{name}Columns"
    )?;
    bytes(out, (0..2 * WIDTH - 1).map(|column| LEFT + column % WIDTH))?;

    writeln!(
        out,
        "\n; One line: its stars' columns, their colour, and its number.\n        mac {capitals}_LINE"
    )?;
    let values = destinations(field);
    let registers = ['a', 'x', 'y'];
    for (index, register) in registers.iter().enumerate().take(values.len()) {
        writeln!(out, "        ld{register} #{{{}}}", index + 1)?;
    }
    writeln!(out, "        sta WSYNC")?;
    for (index, targets) in values.iter().enumerate() {
        if index >= registers.len() {
            writeln!(out, "        lda #{{{}}}", index + 1)?;
        }
        let register = registers.get(index).unwrap_or(&'a');
        targets.iter().try_for_each(|target| writeln!(out, "        st{register} {target}"))?;
    }
    extra(out, field, &format!(" {{{}}}", values.len() + 1))?;
    writeln!(
        out,
        "        endm

; The kernel. Call it on the line above the stars; it returns on their last. Uses {}.
{name}Draw",
        if field.objects.len() == 1 { "A and X" } else { "A, X and Y" }
    )?;
    for line in field.stars(0).chunks(field.objects.len()) {
        let columns: Vec<_> = line.iter().map(|star| star.column.to_string()).collect();
        writeln!(
            out,
            "        {capitals}_LINE {},${:02X},{}",
            columns.join(","),
            line[0].colour,
            line[0].line
        )?;
    }
    writeln!(out, "{capitals}_LINE_BYTES = [* - {name}Draw] / {capitals}_LINES\n        rts\n")
}

fn looped(out: &mut Formatter, field: &Starfield) -> fmt::Result {
    let (name, capitals) = (&field.name, field.name.to_ascii_uppercase());
    writeln!(
        out,
        "\
; The kernel. Call it on the line above the stars; it returns on their last. Y counts the lines down to 1.
; Each layer reads its columns from its own place in the table, which the mover changes. Uses A and Y.
        align 128               ; a branch across a page would take a cycle more
{name}Draw subroutine
        ldy #{capitals}_LINES
.line"
    )?;
    for (index, &object) in field.objects.iter().enumerate() {
        let entry = field.first_entry(index);
        let (page, offset) = (entry / PAGE_STEP, entry % PAGE_STEP);
        writeln!(out, "{name}Layer{index}\n        lda {capitals}_TABLE + ${page:02X}{offset:02X},y")?;
        if index == 0 {
            writeln!(out, "        sta WSYNC\n        sta {}", position(object))?;
            extra(out, field, "")?;
        } else {
            writeln!(out, "        sta {}", position(object))?;
        }
    }
    writeln!(
        out,
        "        dey
        bne .line
        rts

; Fills the table; call it once. Every {PATTERN} entries repeat those before, {SHEAR} columns further right, so a step
; along it can move a layer in any direction. Each page starts {PAGE_STEP} entries after the last, so that no load
; in the kernel crosses one. Uses A, X and Y.
{name}Build subroutine
        ldy #0
.first  cpy #{PATTERN}
        bcs .repeat
        lda .pattern,y
        bcc .column
.repeat lda {capitals}_TABLE - {PATTERN},y"
    )?;
    add_columns(out, LEFT, SHEAR, ".sheared")?;
    writeln!(out, ".column ldx #>{capitals}_TABLE\n.page   stx .store + 2\n.store  sta {capitals}_TABLE,y")?;
    add_columns(out, LEFT, PAGE_STEP / PATTERN * SHEAR % WIDTH, ".turned")?;
    writeln!(
        out,
        "        inx
        cpx #[>{capitals}_TABLE] + {TABLE_PAGES}
        bne .page
        iny
        bne .first
        rts
.pattern"
    )?;
    bytes(out, (0..PATTERN).map(|index| LEFT + field.table_entry(index)))?;
    writeln!(out)
}

fn interrupt(out: &mut Formatter, field: &Starfield) -> fmt::Result {
    let name = &field.name;
    writeln!(out, "; A DLI that draws the stars and does nothing else.\n{name}Interrupt")?;
    let code =
        ["pha", "txa", "pha", "tya", "pha", &format!("jsr {name}Draw"), "pla", "tay", "pla", "tax", "pla"];
    code.iter().try_for_each(|it| writeln!(out, "        {it}"))?;
    writeln!(out, "        rti\n")
}

fn mover(out: &mut Formatter, field: &Starfield) -> fmt::Result {
    let name = &field.name;
    writeln!(
        out,
        "\
; Call it once in each vertical blank. A layer moves when its counter runs out. Uses A and X.
{name}Move subroutine"
    )?;
    for (index, layer) in field.moving_layers() {
        writeln!(
            out,
            "        dec {name}Counters + {index}
        beq .move{index}
        jmp .done{index}
.move{index}
        lda #{}
        sta {name}Counters + {index}",
            layer.every
        )?;
        match field.kernel {
            Kernel::Unrolled => rewrite_operands(out, field, index, layer)?,
            Kernel::Looped => step_along_table(out, field, index, layer)?,
        }
        writeln!(out, ".done{index}")?;
    }
    writeln!(out, "        rts\n\n; They start out of step, so that few layers move in any one frame.")?;
    writeln!(out, "{name}Counters")?;
    bytes(out, field.layers.iter().map(|layer| layer.first))?;
    if field.kernel == Kernel::Unrolled {
        writeln!(out, "; How far to the right each layer has gone.\n{name}Shifts")?;
        bytes(out, field.layers.iter().map(|_| 0))?;
    }
    writeln!(out)
}

fn rewrite_operands(out: &mut Formatter, field: &Starfield, index: usize, layer: &Layer) -> fmt::Result {
    let (name, capitals) = (&field.name, field.name.to_ascii_uppercase());
    writeln!(out, "        lda {name}Shifts + {index}")?;
    add_columns(out, 0, layer.shift(), &format!(".add{index}"))?;
    writeln!(out, "        sta {name}Shifts + {index}\n        tax")?;
    for line in field.lines_of(index) {
        for object in 0..field.objects.len() {
            writeln!(out, "        lda {name}Columns + {},x", field.first_column(line, object))?;
            writeln!(
                out,
                "        sta {name}Draw + {line} * {capitals}_LINE_BYTES + {}",
                operand_offset(object)
            )?;
        }
    }
    Ok(())
}

fn step_along_table(out: &mut Formatter, field: &Starfield, index: usize, layer: &Layer) -> fmt::Result {
    let (name, capitals) = (&field.name, field.name.to_ascii_uppercase());
    let (pages, entries) = (layer.stride() / PAGE_STEP, layer.stride() % PAGE_STEP);
    writeln!(
        out,
        "        lda {name}Layer{index} + 1
        clc
        adc #{entries}
        cmp #{PAGE_STEP}
        and #{PAGE_STEP} - 1
        sta {name}Layer{index} + 1
        lda {name}Layer{index} + 2
        adc #{pages}
        cmp #[>{capitals}_TABLE] + {TABLE_PAGES}
        bcc .page{index}
        sbc #{TABLE_PAGES}
.page{index}
        sta {name}Layer{index} + 2"
    )
}

fn light(out: &mut Formatter, field: &Starfield) -> fmt::Result {
    let (name, capitals) = (&field.name, field.name.to_ascii_uppercase());
    writeln!(
        out,
        "\
; Lights one pixel of each object on every line, at the normal width. Clear their memory first. Uses A and X.
{name}Light subroutine
        ldx #{capitals}_LINES
.line"
    )?;
    let mut missiles = 0;
    let mut pages = Vec::new();
    for object in &field.objects {
        match object {
            Object::Player(n) => pages.push((PLAYER_PAGE + n, 0x80)),
            Object::Missile(n) => missiles |= 2 << (2 * n),
        }
    }
    pages.extend((missiles != 0).then_some((MISSILE_PAGE, missiles)));
    for (page, bits) in &pages {
        writeln!(out, "        lda #%{bits:08b}")?;
        writeln!(out, "        sta {capitals}_OBJECTS + ${page}00 + {capitals}_TOP - 1,x")?;
    }
    writeln!(out, "        dex\n        bne .line")?;
    for (page, _) in pages {
        match page.checked_sub(PLAYER_PAGE) {
            Some(player) => writeln!(out, "        stx SIZEP{player}")?,
            None => writeln!(out, "        stx SIZEM")?,
        }
    }
    if field.kernel == Kernel::Looped {
        for (ink, layer) in field.inks() {
            writeln!(out, "        lda #${:02X}", field.layers[layer].colour)?;
            match ink {
                Ink::Player(n) => writeln!(out, "        sta PCOLR{n}")?,
                Ink::Fifth => writeln!(out, "        sta COLOR3")?,
            }
        }
    }
    writeln!(out, "        rts")
}

fn extra(out: &mut Formatter, field: &Starfield, argument: &str) -> fmt::Result {
    if field.has_extra() {
        writeln!(out, "        {}_EXTRA{argument}", field.name.to_ascii_uppercase())?;
    }
    Ok(())
}

/// Moves A, a column counted from `left`, to the right with a wrap.
fn add_columns(out: &mut Formatter, left: usize, columns: usize, label: &str) -> fmt::Result {
    let limit = left + WIDTH - columns;
    writeln!(out, "        cmp #{limit}\n        bcc {label}\n        sbc #{WIDTH}\n        clc")?;
    writeln!(out, "{label}\n        adc #{columns}")
}

fn position(object: Object) -> String {
    format!("HPOS{}", object.to_string().to_ascii_uppercase())
}

fn bytes(out: &mut Formatter, values: impl Iterator<Item = usize>) -> fmt::Result {
    let values: Vec<_> = values.map(|it| it.to_string()).collect();
    values.chunks(20).try_for_each(|row| writeln!(out, "        .byte {}", row.join(",")))
}
