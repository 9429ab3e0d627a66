use beamrace_games::GAMES;
use beamrace_lab::System;
use serde_json::json;

use crate::Desk;

#[test]
fn every_game_is_listed_builds_without_a_warning_and_passes_its_tests_and_check() {
    let desk = Desk::new();
    let list = desk.run("list").stdout;
    for game in GAMES.iter().map(|game| game.name) {
        assert!(list.lines().any(|line| line.starts_with(game)));
        assert_eq!(desk.json(0, &format!("build {game}"))["diagnostics"], json!([]));
        assert_eq!(desk.json(0, &format!("test {game}"))["failed"], 0);
        for hold in ["left", "fire", "fire,up,right"] {
            assert_eq!(
                desk.json(0, &format!("check {game} --frames 7000 --hold {hold}"))["findings"],
                json!([])
            );
        }
    }
}

#[test]
fn a_new_project_builds_and_passes_on_every_machine() {
    for system in System::ALL {
        let desk = Desk::new();
        desk.json(0, &format!("new {} 'my \"game\"'", system.description().name));
        for command in ["build", "test", "check --seed 5"] {
            desk.json(0, &format!("{command} 'my \"game\"'"));
        }
    }
}

#[test]
fn a_games_copy_is_that_game() {
    for game in GAMES.iter().map(|game| game.name) {
        let desk = Desk::new();
        desk.json(0, &format!("new {game} copy"));
        let image =
            |target: &str| desk.read(desk.json(0, &format!("build {target}"))["image"].as_str().unwrap());
        assert_eq!(image("copy"), image(game));
    }
}

#[test]
fn with_no_display_the_advice_is_a_command_that_works() {
    if cfg!(target_os = "linux") {
        let desk = Desk::new();
        for line in ["", "play saucer-skeet"] {
            let reply = desk.run(line);
            assert!(reply.status == 2 && reply.stderr.contains("no display"), "{}", reply.stderr);
            desk.json(0, reply.stderr.rsplit_once("beamrace ").unwrap().1);
        }
        assert!(desk.read("picture.png").starts_with(b"\x89PNG"));
    }
}
