use crate::counter_project;

#[test]
fn a_script_can_drive_and_inspect_the_machine() {
    let desk = counter_project("");
    let script = r#"
        hold("left"); run(2); assert_eq(held, 0o400000);
        press("fire"); assert_eq(held, 0o440000);
        release();
        let saved = snapshot();
        assert_eq(run_until("count == 10"), 7);
        assert_eq(run_until(|| peek("count") == 12), 2);
        assert_eq(run_until(|| count == 14), 2);
        fn later(value) { run(1); value }
        let kept = [count, #{ n: count }, later(count)];
        let was = count;
        kept.push(count);
        run(1);
        assert_eq([kept, was], [[14, #{ n: 14 }, 14, 15], 15]);
        fn next() { run(1); count }
        assert_eq(peek("count") - next(), -1);
        assert_eq(run_until(|| count == was + 4 && frame == count), 2);
        restore(saved);
        assert_eq([count, frame], [3, 3]);
        run_until("work");
        assert_eq([reg("pc"), count], [addr("work"), 4]);
        run_until("work");
        assert_eq(count, 5);
        poke("count", -2); assert_eq([count, signed(count)], [0o777775, -2]);
        assert_eq(call_routine("work").cycles, 4);
        power_on(); assert_eq(count, 0);
        power_on(#{ start: addr("work"), sense: [1, 3] }); assert_eq(reg("pc"), addr("work"));
        assert_eq(signed(-5), -5);
        print("done");
    "#;
    desk.write("p/tests/all.rhai", script);
    assert_eq!(desk.json(0, "test p")["tests"][0]["printed"], "done\n");
}

#[test]
fn a_failure_shows_its_line_and_both_values_and_its_replay_repeats_it() {
    let desk = counter_project("");
    desk.write("p/tests/lib/help.rhai", "fn expect(n) {\n    assert(peek(\"count\") == n);\n}\n");
    let script = "import \"lib/help\" as help;\nfn test_bad() {\n    run(2); poke(\"count\", 40); hold(\"up\"); run(2);\n    help::expect(17);\n}\nfn test_good() { help::expect(0); }\n";
    desk.write("p/tests/t.rhai", script);
    let reply = desk.run("test p --junit out.xml");
    assert_eq!(reply.status, 1);
    for part in
        ["left: 42", "right: 17", "help.rhai:2", "t.rhai:4", "help::expect(17);", "1 passed, 1 failed"]
    {
        assert!(reply.stdout.contains(part), "no `{part}` in {}", reply.stdout);
    }
    assert!(desk.text("out.xml").contains("peek(&quot;count&quot;) == n"));
    assert!(desk.read("p/build/failures/t-bad.png").starts_with(b"\x89PNG"));
    let evidence = desk.json(1, "test p")["replay"].as_str().unwrap().to_owned();
    let values = &desk.json(0, &format!("run p --input {evidence} --print count --print held"))["values"];
    assert_eq!([&values["count"], &values["held"]], [42, 0o100000]);
    desk.json(0, "test p --only good");
}

#[test]
fn hardware_rules_stay_on_even_if_the_script_catches_the_error() {
    let desk = counter_project("");
    desk.write("p/tests/t.rhai", "poke(\"work\", 0o760400);\ntry { run(2); } catch {}\n");
    assert_eq!(desk.json(1, "test p")["findings"][0]["rule"], "hang");
    desk.write(
        "p/tests/t.rhai",
        "allow(\"hang\");\npoke(\"work\", 0o760400);\nrun(2);\nassert_eq(reg(\"run\"), 0);\n",
    );
    desk.json(0, "test p");
}

#[test]
fn a_picture_is_stored_on_request_and_then_compared() {
    let desk = crate::Desk::new();
    desk.json(0, "new pdp1 p");
    desk.write("p/tests/catch.rhai", "run(5);\nassert_picture(\"start\");\n");
    assert!(desk.run("test p").stdout.contains("--update-pictures"));
    desk.json(0, "test p --update-pictures");
    desk.json(0, "test p");
    let report = desk.json(1, "test p --hold up");
    assert!(report["tests"][0]["message"].as_str().unwrap().contains("in 8 pixels"));
}

#[test]
fn no_script_runs_or_grows_for_ever() {
    for (script, words) in [
        ("loop {}", "script operations"),
        ("sleep(1000);", "time passes only"),
        (
            "let s = \"\"; s.pad(500000, \"x\"); let m = #{}; for i in 0..100000 { m[`${i}`] = s + i; }",
            "MiB of memory",
        ),
        ("let f = || 1; loop { let g = f; f = || g; }", "MiB of memory"),
        ("run(1); count = 5;", "`poke` changes memory"),
        ("fn tset_a() { assert(false); }", "runs nothing"),
        ("fn f() { f() } f();", "levels of calls"),
        ("let s = \"x\"; loop { s += s; }", "limit"),
        ("loop { run(1000000); }", "hours of machine time"),
        ("loop { snapshot(); }", "snapshots"),
        ("import \"t\" as t;", "imports"),
        ("import \"../main\" as t;", "inside tests/"),
        ("run_until(\"count == 0 && frame > 1\", 5);", "within 5 frames"),
        ("poke(\"work\", 0o600012); call_routine(\"work\");", "hang"),
        ("poke(\"count\", 262144);", "18 bits"),
        ("peek(\"cuont\");", "did you mean `count`"),
    ] {
        let desk = counter_project("");
        desk.write("p/tests/t.rhai", script);
        let report = desk.json(1, "test p");
        assert!(report["tests"][0]["message"].as_str().unwrap().contains(words), "{script}: {report}");
    }
}
