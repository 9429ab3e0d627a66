//! The debugger in the window, driven with no display.

use std::path::Path;
use std::time::{Duration, Instant};

use beamrace_games::GAMES;
use beamrace_lab::debugger::Debugger;
use beamrace_lab::{Moment, Replay, System, files, scaffold};
use eframe::egui::{Event, Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;

use crate::Target;
use crate::tests::{Window, click, peek, press, session, window, window_on};

fn debugger(window: &Window) -> &Debugger {
    &window.state().as_ref().unwrap().stage.as_ref().unwrap().game.as_ref().unwrap().debugger
}

fn debugging(folder: &Path, mut target: Target) -> Window {
    target.debug = true;
    let mut window = window_on(folder, Some(target));
    settle(&mut window);
    window
}

/// Waits for the end of any journey.
fn settle(window: &mut Window) {
    while debugger(window).progress().is_some() {
        window.step();
    }
    window.run_steps(2);
}

fn order(window: &mut Window, label: &str) {
    click(window, label);
    settle(window);
}

fn enter(window: &mut Window, text: &str) {
    window.event(Event::Text(text.into()));
    window.step();
    press(window, Key::Enter);
}

fn type_into(window: &mut Window, hint: &str, text: &str) {
    window.get_by_role_and_label(Role::TextInput, hint).click();
    window.run_steps(2);
    enter(window, text);
}

fn line_text(window: &Window) -> String {
    let place = debugger(window).place().unwrap();
    debugger(window).source(&place.file).unwrap().lines[place.line as usize - 1].text.clone()
}

#[test]
fn each_machine_breaks_at_a_clicked_line_and_steps_there_and_back() {
    for game in GAMES {
        let folder = tempfile::tempdir().unwrap();
        let mut window = window(folder.path(), Some(Path::new(game.name)));
        window.run_steps(90);
        press(&mut window, Key::F1);
        while debugger(&window).place().is_none()
            || window
                .query_by_label_contains(&format!("break at {}", debugger(&window).place().unwrap()))
                .is_none()
        {
            order(&mut window, "Step \u{203a}");
        }
        let (place, moment) = (debugger(&window).place().unwrap().clone(), debugger(&window).moment());
        click(&mut window, &format!("break at {place}"));
        click(&mut window, "Run \u{203a}");
        window.run_steps(3);
        window.get_by_label(&format!("Breakpoint at {place}"));
        assert!(debugger(&window).moment() > moment && debugger(&window).place() == Some(&place));

        click(&mut window, &format!("break at {place}"));
        click(&mut window, "Disassembly");
        let before = session(&window).clone();
        for (modifiers, is_back) in [(Modifiers::NONE, false), (Modifiers::SHIFT, true)] {
            for _ in 0..3 {
                window.key_press_modifiers(modifiers, Key::F7);
                window.step();
                settle(&mut window);
            }
            assert_eq!(*session(&window) == before, is_back, "{}", game.name);
        }
        for view in session(&window).views() {
            click(&mut window, view.title);
        }
    }
}

#[test]
fn a_replay_from_hunt_lands_on_the_line_at_fault() {
    let folder = tempfile::tempdir().unwrap();
    let mut target = Target::new(Path::new("bricks"));
    target.build.defines = vec!["SLOW_FINDER=1".into()];
    let bricks = GAMES.iter().find(|game| game.name == "bricks").unwrap();
    let text = bricks.files.get_file("slip.replay").unwrap().contents_utf8().unwrap();
    let replay = |text: &str| Replay::parse("slip", text, System::Vcs.description()).unwrap();
    target.setup.replay = replay(text);
    let mut window = debugging(folder.path(), target.clone());
    window.get_by_label("timeline").click();
    window.run_steps(2);
    settle(&mut window);
    assert!(session(&window).frame().abs_diff(target.setup.replay.length() / 2) <= 2);

    let mut runner =
        beamrace_lab::Runner::new(debugger(&window).program(), target.setup.clone(), beamrace_lab::Rules::On)
            .unwrap();
    while runner.findings().is_empty() {
        runner.run_frame(&mut beamrace_machine::Output::default()).unwrap();
    }
    let finding = &runner.findings()[0];
    target.setup.replay = replay(&format!("{text}\npause {}\n", finding.frame));
    let window = debugging(folder.path(), target);
    window.get_by_label_contains("timer-overrun: the timer ran out");
    assert_eq!(debugger(&window).place(), finding.place.as_ref());
    window.get_by_label(&format!("break at {}", finding.place.as_ref().unwrap()));
}

#[test]
fn memory_and_registers_are_edited_and_going_back_undoes_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = debugging(folder.path(), Target::new(Path::new("bricks")));
    assert_eq!(debugger(&window).moment(), Moment::after(0));
    (0..4).for_each(|_| order(&mut window, "Frame \u{203a}"));
    type_into(&mut window, "a name or an expression", "lives + 100");
    let (lives, address) = (peek(&window, "lives"), session(&window).program().address_of("lives").unwrap());
    click(&mut window, &format!("word ${address:04X}"));
    enter(&mut window, "$2a");
    assert_eq!(peek(&window, "lives"), 42);
    window.get_by_label("142 ($8E)");
    click(&mut window, &format!("word ${address:04X}"));
    enter(&mut window, "256");
    window.get_by_label("256 does not fit in 8 bits");

    let counter = debugger(&window).register_text(0);
    click(&mut window, &counter);
    enter(&mut window, "$f000");
    assert_eq!(session(&window).program_counter(), 0xf000);
    order(&mut window, "\u{2039} Step");
    assert_eq!(peek(&window, "lives"), lives);
    order(&mut window, "Who wrote it?");
    window.get_by_label_contains("to lives");
    press(&mut window, Key::Escape);
    window.get_by_label_contains("Atari 2600, frame");
}

#[test]
fn a_click_on_the_picture_finds_what_drew_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = window(folder.path(), Some(Path::new("bricks")));
    window.run_steps(20);
    press(&mut window, Key::F1);
    assert!(debugger(&window).cycles_since_last_stop() > 0);
    order(&mut window, "picture");
    window.get_by_label_contains("This writes");
    window.get_by_label("the beam");
}

#[test]
fn a_rebuild_moves_the_breakpoints_and_replays_the_inputs() {
    let folder = tempfile::tempdir().unwrap();
    let (project, main) = (folder.path().join("game"), folder.path().join("game/main.asm"));
    scaffold("vcs", &project, GAMES).unwrap();
    let mut window = window(folder.path(), Some(&project));
    window.key_down(Key::ArrowRight);
    window.run_steps(30);
    window.key_up(Key::ArrowRight);
    press(&mut window, Key::F1);
    let (place, text, before) =
        (debugger(&window).place().unwrap().clone(), line_text(&window), session(&window).clone());
    type_into(&mut window, "label, beam 40 or write name", &format!("main.asm:{} if frame > 1", place.line));
    click(&mut window, "Replay into a rebuild");

    files::write(&main, format!("; one\n; two\n{}", files::read_text(&main).unwrap())).unwrap();
    let patience = Instant::now() + Duration::from_secs(30);
    while window.query_by_label("Rebuilt").is_none() {
        assert!(Instant::now() < patience, "it was never rebuilt");
        std::thread::sleep(Duration::from_millis(10));
        window.step();
    }
    settle(&mut window);
    assert!(*session(&window) == before);
    window.get_by_label(&format!("main.asm:{} if frame > 1", place.line + 2));
    order(&mut window, "\u{2039} Run");
    assert_eq!((debugger(&window).place().unwrap().line, line_text(&window)), (place.line + 2, text));
}

#[test]
fn a_row_of_bricks_is_shown_as_disassembly_with_no_labels_from_the_bank_that_it_hides() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = window(folder.path(), Some(Path::new("bricks")));
    window.run_steps(10);
    press(&mut window, Key::F2);
    window.run_steps(60);
    press(&mut window, Key::F1);
    type_into(&mut window, "label, beam 40 or write name", "beam 60,108");
    click(&mut window, "Run \u{203a}");
    let (debugger, here) = (debugger(&window), session(&window).program_counter());
    window.get_by_label(&format!("break at ${here:04X}"));
    let row: Vec<_> = debugger.instructions_from(here).take(10).map(|at| debugger.disassembled(at)).collect();
    assert!(row[0].text.ends_with("COLUPF") && row.iter().all(|it| it.label.is_none()), "{row:?}");
}
