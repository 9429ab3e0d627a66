use serde_json::{Value, json};

use crate::{Desk, desk_with};

/// Each routine's cycles can be counted from the 6502's data sheet.
const NESTED: &str = "\tprocessor 6502
\tinclude \"vcs.h\"
\tinclude \"macro.h\"
\torg $f000
Start\tCLEAN_START
Frame\tVERTICAL_SYNC
\tlda #100
\tsta TIM64T
\tjsr Outer
Wait\tbit TIMINT
\tbpl Wait
\tldx #170
Lines\tsta WSYNC
\tdex
\tbne Lines
\tjmp Frame
Outer\tjsr Inner ; <b>&
\tjsr Inner
\trts
Inner\tldy #10
.turn\tdey
\tbne .turn
\trts
Unused\tnop
\t.byte 1, 2, 3
\torg $fffc
\t.word Start, Start
";
/// `ldy`, ten of `dey`, nine branches taken and one not, and `rts`.
const INNER: u64 = 2 + 10 * 2 + 9 * 3 + 2 + 6;
const OUTER: u64 = 6 + 6 + 6;

fn routine<'a>(report: &'a Value, name: &str) -> &'a Value {
    let routines = report["routines"].as_array().unwrap();
    routines.iter().find(|it| it["name"] == name).unwrap_or_else(|| panic!("no {name} in {routines:?}"))
}

fn all(cycles: &Value) -> u64 {
    cycles.as_object().unwrap().values().map(|it| it.as_u64().unwrap()).sum()
}

#[test]
fn own_and_total_cycles_and_slack_are_the_data_sheets() {
    let report = desk_with("a.asm", NESTED).json(0, "profile a.asm --frames 20");
    let [outer, inner] = ["Outer", "Inner"].map(|name| routine(&report, name));
    assert_eq!([&outer["own"]["worst"], &outer["total"]["worst"]], [OUTER, OUTER + 2 * INNER]);
    assert_eq!([&inner["own"]["worst"], &inner["total"]["worst"]], [2 * INNER; 2]);
    assert_eq!(inner["calls"], 2 * outer["calls"].as_u64().unwrap());
    // The timer runs out 6,401 cycles after it is set, and the `bit` reads it in its fourth.
    let slack = report["each_frame"][9]["slack"].as_u64().unwrap();
    assert!(slack.abs_diff(6400 - (6 + OUTER + 2 * INNER + 4)) <= 1, "{slack}");
    let wait = &routine(&report, "Wait")["own"]["cycles"];
    assert!(wait["waiting"].as_u64() > wait["work"].as_u64().map(|work| 100 * work), "{wait}");
}

#[test]
fn a_bare_image_has_addresses_and_one_with_symbols_has_lines() {
    let desk = desk_with("a.asm", NESTED);
    desk.json(0, "build a.asm -o built/a.bin");
    desk.write("bare.bin", desk.read("built/a.bin"));
    let inner =
        desk.json(0, "run a.asm --frames 1 --print 'addr(\"Inner\")'")["values"]["addr(\"Inner\")"].clone();
    let bare = desk.json(0, "profile bare.bin --frames 9 --html bare.html");
    assert_eq!(routine(&bare, &format!("${:04X}", inner.as_u64().unwrap()))["own"]["worst"], 2 * INNER);
    let [source, built] =
        ["a.asm", "built/a.bin"].map(|it| desk.json(0, &format!("profile {it} --frames 9")));
    assert_eq!(source, built);
    assert_eq!(built["coverage"]["unreached"], json!([{ "file": "a.asm", "first": 24, "last": 24 }]));
}

#[test]
fn lcov_counts_code_and_not_data_and_the_page_keeps_source_as_text() {
    let desk = desk_with("a.asm", NESTED);
    let calls =
        routine(&desk.json(0, "profile a.asm --frames 9 --lcov a.info --html a.html"), "Inner")["calls"]
            .clone();
    let (lcov, page) = (desk.text("a.info"), desk.text("a.html"));
    let turns = format!("DA:20,{calls}\nDA:21,{calls}0\n");
    assert!(lcov.starts_with("TN:\nSF:a.asm\n") && lcov.contains(&turns), "{lcov}");
    assert!(lcov.ends_with("DA:24,0\nLF:20\nLH:19\nend_of_record\n"), "{lcov}");
    assert!(page.contains("; &lt;b&gt;&amp;") && !page.contains("; <b>"));
    assert!(!page.contains("http") && !page.contains("<script") && page.contains("data:image/png"));
    desk.json(2, "profile a.asm --html a.asm");
}

#[test]
fn every_cycle_of_every_game_is_counted_once() {
    let desk = Desk::new();
    for game in beamrace_games::GAMES.iter().map(|game| game.name) {
        let flags = format!("{game} --frames 200 --hold fire");
        let report = desk.json(0, &format!("profile {flags} --html a.html"));
        let [start, end] = [0, 200].map(|frames| {
            let line = format!("run {game} --frames {frames} --hold fire --print cycles()");
            desk.json(0, &line)["values"]["cycles()"].as_u64().unwrap()
        });
        let sum = |key: &str, cycles: fn(&Value) -> &Value| -> u64 {
            report[key].as_array().unwrap().iter().map(|it| all(cycles(it))).sum()
        };
        let sums = [
            all(&report["cycles"]),
            sum("routines", |it| &it["own"]["cycles"]),
            sum("each_frame", |it| &it["cycles"]),
        ];
        assert!(sums.iter().all(|sum| sum.abs_diff(end - start) <= 1), "{game}: {sums:?}, {}", end - start);
    }
}

#[test]
fn dma_and_interrupts_are_told_from_work() {
    let source =
        "\tprocessor 6502\n\tinclude \"atari.h\"\n\torg $2000\nStart\tlda #0\n\tsta SDMCTL\nIdle\tjmp Idle\n";
    let frame = &desk_with("a.asm", source).json(0, "profile a.asm --frames 60")["each_frame"][59]["cycles"];
    // With the screen off, ANTIC takes only its nine cycles of refresh in each of 262 lines.
    assert_eq!((&frame["dma"], &frame["work"]), (&json!(9 * 262), &json!(0)));
    assert!(frame["interrupts"].as_u64() > Some(100) && all(frame).abs_diff(114 * 262) < 8, "{frame}");
}
