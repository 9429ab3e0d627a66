use beamrace_games::GAMES;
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
fn a_new_project_builds_and_passes_and_a_games_copy_is_that_game() {
    let desk = Desk::new();
    desk.json(0, "new pdp1 'my \"game\"'");
    for command in ["build", "test", "check"] {
        desk.json(0, &format!("{command} 'my \"game\"'"));
    }
    for line in ["new saucer-skeet copy", "build copy", "build saucer-skeet"] {
        desk.json(0, line);
    }
    assert_eq!(desk.read("copy/build/copy.rim"), desk.read("build/saucer-skeet.rim"));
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
