use crate::{COUNTER, Desk, counter_project};

#[test]
fn every_format_runs_and_the_symbols_beside_it_give_names_and_lines() {
    let desk = counter_project("");
    for file in ["a.rim", "b.BIN", "c.pure.rim"] {
        desk.json(0, &format!("build p -o out/{file}"));
        let report =
            desk.json(1, &format!("run out/{file} --frame-at loop --frames 7 --print count --assert false"));
        assert_eq!(report["values"]["count"], 7);
        assert_eq!(report["findings"][0]["line"], 2);
    }
    assert!(desk.text("out/a.lst").contains("440014    10"));
    desk.write("elsewhere.tape", desk.read("out/a.rim"));
    let line = "run elsewhere.tape --machine pdp1 --symbols out/a.sym --frames 0 --print addr(\"held\")";
    assert_eq!(desk.json(0, line)["values"]["addr(\"held\")"], 13);
}

#[test]
fn a_failed_build_leaves_the_last_good_files() {
    let desk = counter_project("");
    desk.json(0, "build p");
    let files = || ["rim", "lst", "sym"].map(|extension| desk.read(&format!("p/build/p.{extension}")));
    let before = files();
    desk.write("p/main.mac", COUNTER.replace("idx count", "idx cuont").replace("cli", "8"));
    let report = desk.json(2, "build p");
    assert_eq!(report["diagnostics"].as_array().unwrap().len(), 2);
    assert_eq!(report["diagnostics"][0]["help"], "did you mean `count`?");
    assert_eq!(files(), before);
    assert_eq!(std::fs::read_dir(desk.path("p/build")).unwrap().count(), 3);
}

#[test]
fn defines_come_from_the_manifest_and_the_flag_wins() {
    let desk = counter_project("[defines]\nspeed = 10\n");
    desk.write("p/main.mac", "t\nspeed=1\nloop,\tjmp loop\nvalue,\tspeed\nstart loop\n");
    assert_eq!(desk.json(0, "run p --frames 1 --print value")["values"]["value"], 8);
    assert_eq!(desk.json(0, "run p --frames 1 --print value -D speed=20")["values"]["value"], 16);
}

#[test]
fn files_as_people_save_them_work_like_clean_ones() {
    let desk = Desk::new();
    let untidy = |text: &str, comment: &[u8]| {
        [b"\xef\xbb\xbf", text.replace('\n', "\r\n").as_bytes(), comment].concat()
    };
    desk.write("clean.mac", COUNTER);
    desk.write("p/MAIN.MAC", untidy(COUNTER, b"/ caf\xe9\r\n"));
    let manifest = "name = \"p\"\nmachine = \"pdp1\"\nsources = [\"MAIN.MAC\"]\nframe-at = \"loop\"\n";
    desk.write("p/beamrace.toml", untidy(manifest, b"# caf\xe9\r\n"));
    desk.write(
        "p/tests/T.RHAI",
        untidy("run(1); // old Mac\rrun(1);\nassert_eq(count, 2);\n", b"// caf\xe9"),
    );
    desk.write("r.replay", untidy("beamrace-replay 1\n0 Fire\n", b"# caf\xe9"));
    for line in ["build clean.mac", "build p/MAIN.MAC", "test p"] {
        desk.json(0, line);
    }
    assert_eq!(desk.read("build/MAIN.rim"), desk.read("build/clean.rim"));
    assert_eq!(desk.json(0, "run p --input r.replay --print held")["values"]["held"], 0o40000);
}

#[cfg(unix)]
#[test]
fn an_output_that_is_a_link_is_written_through() {
    let desk = counter_project("");
    desk.write("real.rim", "");
    std::os::unix::fs::symlink("real.rim", desk.path("link.rim")).unwrap();
    std::os::unix::fs::symlink("nowhere", desk.path("dangling.rim")).unwrap();
    desk.json(0, "build p -o link.rim");
    desk.json(2, "build p -o dangling.rim");
    assert!(desk.path("link.rim").is_symlink() && desk.path("dangling.rim").is_symlink());
    assert!(!desk.read("real.rim").is_empty());
}
