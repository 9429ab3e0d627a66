//! The window, driven with no display.

use std::path::Path;
use std::time::{Duration, Instant};

use beamrace_games::GAMES;
use beamrace_lab::{Session, scaffold};
use eframe::egui::{Key, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use crate::Target;
use crate::app::{App, Surroundings};

pub(crate) type Window = Harness<'static, Option<App>>;

pub(crate) fn window(folder: &Path, target: Option<&Path>) -> Window {
    window_on(folder, target.map(Target::new))
}

pub(crate) fn window_on(folder: &Path, target: Option<Target>) -> Window {
    let folder = folder.to_owned();
    let show = move |ui: &mut eframe::egui::Ui, app: &mut Option<App>| {
        let surroundings = || Surroundings {
            games: GAMES,
            settings_file: Some(folder.join("settings.toml")),
            save_folder: folder.clone(),
            speaker: Err("none in tests".into()),
            pads: None,
            warn: |_| {},
        };
        app.get_or_insert_with(|| App::new(ui.ctx(), surroundings(), target.clone())).show(ui);
    };
    let builder = Harness::builder().with_size(vec2(1240.0, 880.0)).with_step_dt(1.0 / 60.0);
    let mut window = builder.build_ui_state(show, None);
    window.run_steps(3);
    window
}

pub(crate) fn session(window: &Window) -> &Session {
    window.state().as_ref().unwrap().stage.as_ref().unwrap().game.as_ref().unwrap().session()
}

pub(crate) fn peek(window: &Window, name: &str) -> u32 {
    session(window).peek(session(window).program().address_of(name).unwrap()).unwrap()
}

pub(crate) fn click(window: &mut Window, label: &str) {
    window.get_by_label(label).click();
    window.run_steps(3);
}

pub(crate) fn press(window: &mut Window, key: Key) {
    window.key_press(key);
    window.run_steps(2);
}

/// How many frames the machine moves while a key is down for half a second.
fn frames_while_holding(window: &mut Window, key: Key) -> i64 {
    window.key_down(key);
    window.step();
    let before = session(window).frame();
    window.run_steps(30);
    let moved = session(window).frame() as i64 - before as i64;
    window.key_up(key);
    window.step();
    moved
}

#[test]
fn the_shelf_starts_a_game_that_the_keys_play() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = window(folder.path(), None);
    window.get_by_label_contains("play silently");
    window.get_by_label("thrust");
    click(&mut window, "Play");
    assert_eq!(peek(&window, "phase"), 0);
    press(&mut window, Key::Space);
    assert_eq!(peek(&window, "phase"), 1);
    frames_while_holding(&mut window, Key::ArrowUp);
    assert!(peek(&window, "shipdy") > 500);
    press(&mut window, Key::Escape);
    window.get_by_label("Play");
}

#[test]
fn time_runs_true_fast_backwards_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = window(folder.path(), Some(Path::new("bricks")));
    for (key, frames) in [(Key::Q, 30), (Key::Tab, 120), (Key::Backspace, -60), (Key::P, 0)] {
        let moved = frames_while_holding(&mut window, key);
        assert!((moved - frames).abs() <= 2, "{moved} frames with {key:?}");
    }
    click(&mut window, "Reset");
    assert!(session(&window).frame() < 5);
}

#[test]
fn a_clicked_switch_is_in_the_saved_replay_and_a_screenshot_is_saved_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = window(folder.path(), Some(Path::new("saucer-skeet")));
    window.get_by_role_and_label(eframe::egui::Role::CheckBox, "sense3").click();
    window.run_steps(3);
    assert_eq!(session(&window).switches().count_ones(), 1);
    for key in [Key::F9, Key::F12, Key::F12] {
        press(&mut window, key);
    }
    let replay = folder.path().join("saucer-skeet-1.replay");
    assert!(std::fs::read_to_string(&replay).unwrap().ends_with(" switch.sense3\n"));
    assert!(folder.path().join("saucer-skeet-2.png").exists());
    window.state_mut().as_mut().unwrap().open(&replay);
    window.run_steps(2);
    window.get_by_label("Playing a replay");
    press(&mut window, Key::F5);
    assert!(window.query_by_label("Playing a replay").is_none());
}

#[test]
fn a_replay_stops_at_its_pause_even_in_fast_forward_and_can_go_on() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = window(folder.path(), Some(Path::new("saucer-skeet")));
    let replay = folder.path().join("bad.replay");
    std::fs::write(&replay, "beamrace-replay 1\nframes 41\npause 41\n5 fire\n").unwrap();
    window.state_mut().as_mut().unwrap().open(&replay);
    frames_while_holding(&mut window, Key::Tab);
    window.run_steps(10);
    assert_eq!(session(&window).frame(), 41);
    window.get_by_label_contains("stops here");
    press(&mut window, Key::P);
    window.run_steps(10);
    assert!(session(&window).frame() > 45);
}

#[test]
fn a_rebound_key_is_remembered() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = window(folder.path(), Some(Path::new("saucer-skeet")));
    click(&mut first, "Keys…");
    first.get_by_role_and_label(eframe::egui::Role::Button, "Space").click();
    first.run_steps(2);
    press(&mut first, Key::X);
    let mut second = window(folder.path(), Some(Path::new("saucer-skeet")));
    press(&mut second, Key::Space);
    assert_eq!(peek(&second, "phase"), 0);
    press(&mut second, Key::X);
    assert_eq!(peek(&second, "phase"), 1);
}

#[test]
fn settings_that_cannot_be_read_are_reported_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("settings.toml"), "[keys]\nfire = \"Sapce\"\n");
    std::fs::write(&path, text).unwrap();
    let mut window = window(folder.path(), Some(Path::new("saucer-skeet")));
    window.get_by_label_contains("Sapce");
    press(&mut window, Key::Z);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
}

#[test]
fn a_saved_project_is_rebuilt_and_its_errors_are_shown() {
    let folder = tempfile::tempdir().unwrap();
    let project = folder.path().join("game");
    scaffold("pdp1", &project, GAMES).unwrap();
    let source = std::fs::read_to_string(project.join("main.mac")).unwrap();
    let mut window = window(folder.path(), Some(&project));
    for (text, sign) in [(source.replace("jmp idle", "jmp idel"), "did you mean `idle`"), (source, "Rebuilt")]
    {
        beamrace_lab::files::write(&project.join("main.mac"), text).unwrap();
        let patience = Instant::now() + Duration::from_secs(30);
        while window.query_by_label_contains(sign).is_none() {
            assert!(Instant::now() < patience, "`{sign}` never showed");
            std::thread::sleep(Duration::from_millis(10));
            window.step();
        }
    }
    assert!(window.query_by_label_contains("cannot be played").is_none());
}

#[test]
fn the_open_dialog_finds_a_program_and_the_keyboard_can_type_to_it() {
    let folder = tempfile::tempdir().unwrap();
    let echo = "echo\ngo,\tszf i 1\n\tjmp go\n\tclf 1\n\ttyi\n\ttyo\n\tjmp go\nstart go\n";
    std::fs::write(folder.path().join("ECHO.MAC"), echo).unwrap();
    let mut window = window(folder.path(), None);
    for label in ["Open…", "ECHO.MAC", "Type"] {
        click(&mut window, label);
    }
    window.event(eframe::egui::Event::Text("hi".into()));
    window.run_steps(30);
    window.get_by_label("hhii");
}

#[test]
fn a_television_has_its_own_tools_and_its_look_is_remembered() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = window(folder.path(), Some(Path::new("bricks")));
    assert!(window.query_by_label("Close view").is_none() && window.query_by_label("Type").is_none());
    press(&mut window, Key::P);
    press(&mut window, Key::F12);
    click(&mut window, "CRT");
    press(&mut window, Key::F12);
    let saved = |name: &str| std::fs::read(folder.path().join(name)).unwrap();
    assert!(saved("bricks-1.png") != saved("bricks-2.png"));
    assert!(String::from_utf8(saved("settings.toml")).unwrap().contains("crt = false"));
}

#[test]
fn the_keys_and_the_mouse_turn_the_paddle() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = window(folder.path(), Some(Path::new("bricks")));
    let last_held = |window: &mut Window, number: u32| {
        press(window, Key::F9);
        let replay = std::fs::read_to_string(folder.path().join(format!("bricks-{number}.replay"))).unwrap();
        replay.lines().last().unwrap().split_once(' ').unwrap().1.to_owned()
    };
    press(&mut window, Key::V);
    assert_eq!(last_held(&mut window, 1), "paddle=128");
    for _ in 0..2 {
        frames_while_holding(&mut window, Key::ArrowRight);
    }
    assert_eq!(last_held(&mut window, 2), "paddle=255");
    for x in [300.0, 1.0] {
        window.hover_at(eframe::egui::pos2(x, 400.0));
        window.run_steps(2);
    }
    assert_eq!(last_held(&mut window, 3), "paddle=0");
}
