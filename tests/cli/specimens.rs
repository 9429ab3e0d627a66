use std::fs;
use std::path::Path;

use serde_json::json;

use crate::Desk;

#[test]
fn every_specimens_replay_breaks_its_rule_until_it_is_mended() {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("specimens")).unwrap();
    let (folders, shared): (Vec<_>, Vec<_>) =
        entries.map(|entry| entry.unwrap().path()).partition(|path| path.is_dir());
    assert!(!folders.is_empty());
    for folder in folders {
        let desk = Desk::new();
        for file in &shared {
            desk.write(file.file_name().unwrap().to_str().unwrap(), fs::read(file).unwrap());
        }
        let name = folder.file_name().unwrap().to_str().unwrap();
        for file in fs::read_dir(&folder).unwrap().map(Result::unwrap).filter(|file| file.path().is_file()) {
            desk.write(&format!("{name}/{}", file.file_name().display()), fs::read(file.path()).unwrap());
        }
        let replay = desk.text(&format!("{name}/fault.replay"));
        let rule = replay.lines().nth(1).and_then(|line| line.strip_prefix("# breaks ")).unwrap();
        assert_eq!(desk.json(0, &format!("build {name}"))["diagnostics"], json!([]), "{name}");

        let check = format!("check {name} --input {name}/fault.replay");
        let report = desk.json(1, &check);
        let findings = report["findings"].as_array().unwrap();
        assert!(findings.iter().any(|finding| finding["rule"] == rule), "{name}: {report}");
        assert_eq!(desk.json(0, &format!("{check} -D MENDED=1"))["findings"], json!([]), "{name}");
    }
}
