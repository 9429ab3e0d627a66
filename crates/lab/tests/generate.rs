//! Generators and the files that they read.

use std::fs;

use beamrace_lab::{BuildOptions, Project, generate_file, generator_named};
use tempfile::TempDir;

const LOGO: &[u8] = include_bytes!("../templates/coleco/art/logo.png");

/// Holds `art/logo.png`, and `art/tiles.txt` with this text.
fn folder_with(text: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("art")).unwrap();
    fs::write(folder.path().join("art/logo.png"), LOGO).unwrap();
    fs::write(folder.path().join("art/tiles.txt"), text).unwrap();
    folder
}

#[test]
fn a_png_alone_and_a_text_beside_it_give_the_same_source() {
    let folder = folder_with("\u{FEFF}name Logo\r\ntiles Logo from logo.png\r\n");
    let output = folder.path().join("out.inc");
    let [alone, named] = ["art/logo.png", "art/tiles.txt"].map(|file| {
        generate_file(generator_named("tiles").unwrap(), &folder.path().join(file), &output).unwrap().0
    });
    assert_eq!(alone, named);
    assert_eq!(fs::read_to_string(output).unwrap(), alone.source);
}

#[test]
fn a_picture_that_was_read_is_not_written_over() {
    let folder = folder_with("tiles Logo from logo.png");
    let (text, picture) = (folder.path().join("art/tiles.txt"), folder.path().join("art/logo.png"));
    let refusal = generate_file(generator_named("tiles").unwrap(), &text, &picture).unwrap_err();
    assert!(refusal.to_string().ends_with("so it will not be replaced"));
    assert_eq!(fs::read(picture).unwrap(), LOGO);
}

#[test]
fn a_picture_is_an_input_of_its_project_even_when_it_is_refused() {
    let folder = folder_with("tiles Logo from logo.png paper red frame 7x7");
    let manifest = "name = 'a'\nmachine = 'vcs'\nsources = ['a.asm']\n\
                    [[generate]]\nkind = 'tiles'\nfrom = 'art/tiles.txt'\nto = 'tiles.inc'";
    fs::write(folder.path().join("beamrace.toml"), manifest).unwrap();
    fs::write(folder.path().join("a.asm"), "").unwrap();
    let project = Project::open(folder.path(), None, &[]).unwrap();
    let refusal = project.build(&BuildOptions::default()).map(drop).unwrap_err();
    assert!(refusal.to_string().contains("tiles.txt:1: 176x32 pixels do not divide"));
    assert!(project.inputs().contains(&folder.path().join("art/logo.png")));
}
