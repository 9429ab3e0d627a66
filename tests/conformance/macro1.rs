//! Our assembler beside macro1.

use beamrace_pdp1::tape;
use proptest::prelude::*;
use proptest::sample::select;

use crate::{Desk, peer, seeded};

/// Our words and macro1's for a source, and our warnings.
fn both(desk: &Desk, source: &str) -> ([Vec<(u32, u32)>; 2], String) {
    desk.write("theirs.mac", source);
    peer(desk, "macro1", &["theirs.mac"]);
    let warnings = desk.json(0, "build theirs.mac -o ours.rim")["diagnostics"].to_string();
    let words = ["ours.rim", "theirs.rim"].map(|file| {
        let mut words = tape::words(&desk.read(file)).unwrap();
        words.sort_unstable();
        words
    });
    (words, warnings)
}

#[test]
#[ignore = "needs macro1"]
fn macro1_gives_the_same_words_for_our_own_programs() {
    for kind in ["saucer-skeet", "fuel-raid", "pdp1"] {
        let desk = Desk::new();
        desk.json(0, &format!("new {kind} p"));
        desk.json(0, "build p");
        let text = |name: &str| std::fs::read_to_string(desk.path(&format!("p/{name}")));
        let manifest = text("beamrace.toml").unwrap();
        let list = manifest.split_once("sources = [").unwrap().1.split_once(']').unwrap().0;
        // A generated source is left in `build`.
        let source = |name: &str| text(name).or_else(|_| text(&format!("build/{name}"))).unwrap();
        let ([_, theirs], _) =
            both(&desk, &list.split('"').skip(1).step_by(2).map(source).collect::<String>());
        assert_eq!(tape::words(&desk.read("p/build/p.rim")).unwrap(), theirs, "{kind}");
    }
}

#[test]
#[ignore = "needs macro1"]
fn a_listing_from_macro1_gives_names_to_its_tape() {
    let desk = Desk::new();
    desk.write("a.mac", "title\n\tnop\nloop,\n\tidx \\count\n\tjmp loop\nvariables\nstart 4\n");
    peer(&desk, "macro1", &["-d", "a.mac"]);
    let report = desk.json(0, "run a.rim --symbols a.lst --frame-at loop --frames 9 --print count");
    assert_eq!(report["values"]["count"], 8);
}

fn expression() -> impl Strategy<Value = String> {
    let terms = [
        "0", "5", "7777", "377777", "400000", "777777", ".", "top", "end", "\\v", "\\w", "k", "i", "9s",
        "cla",
    ];
    select(terms.to_vec()).prop_map(String::from).prop_recursive(3, 8, 2, |inner| {
        prop_oneof![
            6 => (inner.clone(), select(vec![" ", "+", "-", " -", "&", "!"]), inner.clone())
                .prop_map(|(left, operator, right)| format!("{left}{operator}{right}")),
            1 => inner.clone().prop_map(|contents| format!("({contents})")),
            1 => inner.prop_map(|contents| format!("[-{contents}]")),
        ]
    })
}

fn statement() -> impl Strategy<Value = String> {
    let forms = [
        "\tlac @",
        "\t@\t/ note",
        "\tadd (@",
        "\tpair @,3",
        "\touter @",
        "\trepeat 2, @",
        "\ttext /Hi 5/",
        ". 2/",
    ];
    (select(forms.to_vec()), expression())
        .prop_map(|(form, expression)| form.replace('@', &expression) + "\n")
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    #[ignore = "needs macro1"]
    fn macro1_gives_the_same_words_for_random_programs(statements in prop::collection::vec(statement(), 1..12)) {
        let macros = "define pair A,B\n\tlaw A\n\tjmp . B\n\tterm\ndefine outer C\n\tpair C,(C\n\tjmp R\n\tterm\n";
        let source = format!("title\n{macros}k=-3*1\ntop,\tnop\n{}end,\nconstants\nvariables\nstart 4\n", statements.concat());
        let ([ours, theirs], warnings) = both(&Desk::new(), &source);
        prop_assume!(!warnings.contains("macro1-differs"));
        prop_assert_eq!(ours, theirs, "{}", source);
    }
}
