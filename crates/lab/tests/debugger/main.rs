//! The debugger's engine, with no display. Expected cycles are added up from the processors' manuals.

mod breakpoints;
mod code;
mod pictures;
mod travel;

use std::sync::Arc;

use beamrace_lab::debugger::{Debugger, Direction, Halt, Site, Stride};
use beamrace_lab::{BuildOptions, Moment, Program, Project, Setup, System, files};

fn template(system: System) -> Arc<Program> {
    let folder = format!("{}/templates/{}", env!("CARGO_MANIFEST_DIR"), system.description().name);
    Project::open(folder.as_ref(), None, &[]).unwrap().build(&BuildOptions::default()).unwrap()
}

fn built(system: System, source: &str) -> Arc<Program> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("main.asm");
    files::write(&path, source).unwrap();
    Project::open(&path, Some(system), &[]).unwrap().build(&BuildOptions::default()).unwrap()
}

/// No rule stops it.
fn lawless(program: Arc<Program>) -> Debugger {
    let mut debugger = Debugger::new(program, Setup::default()).unwrap();
    debugger.rules().to_vec().into_iter().for_each(|(rule, _)| debugger.stop_on_rule(rule.name, false));
    debugger
}

#[track_caller]
fn finish(debugger: &mut Debugger) -> Halt {
    (0..2000).find_map(|_| debugger.work()).expect("the journey goes on and on")
}

#[track_caller]
fn forward(debugger: &mut Debugger, stride: Stride) -> Halt {
    debugger.go(stride, Direction::Forward);
    finish(debugger)
}

#[track_caller]
fn back(debugger: &mut Debugger, stride: Stride) -> Halt {
    debugger.go(stride, Direction::Backward);
    finish(debugger)
}

fn go_to(debugger: &mut Debugger, moment: Moment) {
    debugger.go_to(moment);
    finish(debugger);
}

#[track_caller]
fn add(debugger: &mut Debugger, text: &str) -> u32 {
    let (site, condition) = Site::parse(text).unwrap();
    debugger.add_breakpoint(site, condition).unwrap().id
}

/// The next instruction's line, without its comment and with single spaces.
fn line(debugger: &Debugger) -> String {
    let place = debugger.place().unwrap();
    let text = &debugger.source(&place.file).unwrap().lines[place.line as usize - 1].text;
    text.split(';').next().unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
}

fn peek(debugger: &Debugger, name: &str) -> u32 {
    debugger.session().peek(debugger.address_of(name).unwrap()).unwrap()
}

/// A 2600 frame of 262 lines that counts itself, and calls two routines deep.
const COUNTER: &str = r#"
        processor 6502
        include "vcs.h"
        include "macro.h"
        seg.u variables
        org $80
count   ds 1
copy    ds 1
never   ds 1
        seg code
        org $F000
Start   CLEAN_START
Frame   VERTICAL_SYNC
        jsr Outer
Lines   ldx #0
.line   sta WSYNC
        stx COLUBK+$40
        inx
        bne .line
        sta WSYNC
        sta WSYNC
        jmp Frame
Outer   inc count
        jsr Inner
Back    rts
Inner   lda count
        sta copy+$100
        rts
        org $FFFC
        .word Start, Start
"#;
