//! The Macro dialect: words worked out from the handbook's codes, and every diagnostic.

use beamrace_asm::{Assembly, Severity, Sources, SymbolKind, macro_dialect};
use proptest::prelude::*;

fn assemble_file(text: &str, defines: &[&str]) -> (Assembly, Sources) {
    let mut sources = Sources::default();
    let file = sources.add("test.mac", text);
    let defines: Vec<_> = defines.iter().map(|define| sources.add("-D", define)).collect();
    (macro_dialect::assemble(&sources, &[file], &defines), sources)
}

fn assemble(body: &str) -> Assembly {
    assemble_file(&format!("title\n{body}\nconstants\nvariables\nstart 4\n"), &[]).0
}

fn words(body: &str) -> Vec<u32> {
    let assembly = assemble(body);
    assert_eq!(assembly.diagnostics.count(Severity::Error), 0, "{body}: {:?}", assembly.diagnostics);
    assembly.words.iter().map(|(_, word)| *word).collect()
}

fn codes(assembly: &Assembly) -> Vec<&'static str> {
    assembly.diagnostics.iter().map(|diagnostic| diagnostic.code).collect()
}

#[test]
fn expressions_run_left_to_right_in_ones_complement() {
    for (text, word) in [
        ("lac 5", 0o200005),
        ("law i 30 30", 0o710060),
        ("law -1", 0o677777),
        ("5-5", 0o777777),
        ("sza sma", 0o500501),
        ("sza sma-szf", 0o640500),
        ("cma cli -opr", 0o765000),
        ("dpy-4000", 0o724007),
        ("jmp . 3", 0o600007),
        ("1+2*3", 0o11),
        ("1+[2*3]", 0o7),
        ("17&5!20", 0o25),
        ("rcl 9s", 0o663777),
        ("decimal 100", 100),
        ("flexo abc", 0o616263),
        ("char ma", 0o6100),
    ] {
        assert_eq!(words(text), [word], "{text}");
    }
}

#[test]
fn literals_share_a_word_but_keep_room_for_each_use() {
    let assembly = assemble("lac (7\nadd (7)\nsub (1\ndac \\x\nlac x");
    let expected =
        [(4, 0o200011), (5, 0o400011), (6, 0o420012), (7, 0o240014), (8, 0o200014), (9, 7), (10, 1)];
    assert_eq!(assembly.words, expected);
}

#[test]
fn macro_arguments_are_values_taken_at_the_call() {
    assert_eq!(words("define count A,B\nisp A\njmp B\nterm\ncount 100, ."), [0o460100, 0o600004]);
    assert_eq!(words("define two A,B\nA\nB\nterm\ntwo 7"), [7, 0]);
    assert_eq!(
        words("define loop\nnop\nx,\tjmp x+R\nterm\nloop\nloop"),
        [0o760000, 0o600005, 0o760000, 0o600007]
    );
    assert_eq!(words("define back R\njmp R\nterm\nback"), [0o600004]);
}

#[test]
fn three_letters_call_a_macro_unless_the_name_is_a_symbol() {
    assert_eq!(words("define initialize A\nlaw A\nterm\ninit 5"), [0o700005]);
    assert_eq!(words("define random\n1\nterm\nran\nran,\trandom"), [5, 1]);
    assert_eq!(words("define apval\napv\nterm\napval\napv,\t0"), [5, 0]);
}

#[test]
fn repeats_origins_and_text() {
    assert_eq!(words("repeat 3, .\nrepeat 0, 7"), [4, 5, 6]);
    assert_eq!(assemble("100/\n1\n. 3/\n2").words, [(0o100, 1), (0o104, 2)]);
    assert_eq!(words("text  /aB/"), [0o617462]);
}

#[test]
fn a_define_overrides_the_source() {
    let (assembly, _) = assemble_file("title\nlives=3\nlaw lives\nstart 4\n", &["lives=7", "livs=1"]);
    assert_eq!(assembly.words, [(4, 0o700007)]);
    assert_eq!(codes(&assembly), ["unused-define"]);
}

#[test]
fn each_mistake_gets_its_one_diagnostic() {
    let long_comment = format!("nop\n/{}", "x".repeat(100));
    for (body, code) in [
        ("dac \\a", "never-read"),
        ("lac \\a", "never-written"),
        ("lac\t5", "tab-splits-statement"),
        ("rocketx,\tlac rockety", "six-letters"),
        ("nop\nnop\n4/\nnop\nnop", "overlap"),
        ("lac nothing", "unknown-name"),
        ("lac 5 / note", "syntax"),
        ("lac 9", "number"),
        ("1234567", "number"),
        ("-2*3", "number"),
        ("nop\n10000/", "origin"),
        ("5,\tnop", "location"),
        ("a,\tnop\na,\tnop", "duplicate"),
        ("a,\tnop\na=7", "redefined"),
        ("lac,\tnop", "hides-instruction"),
        ("a\na=b\nb=1", "forward-value"),
        ("repeat n, nop\na,\tnop\nn=2", "phase"),
        ("7777/\nnop\nnop", "too-big"),
        ("nop\ndefine m\nnop", "unfinished-macro"),
        ("nop\ntext %abc", "unfinished-text"),
        ("text /a%/", "character"),
        ("define shift\nnop\nterm\nship", "abbreviation"),
        ("define m A\nA\nterm\nm 1,2", "ignored"),
        ("define m A,B\nB\nterm\nm ,2", "ignored"),
        ("define m\nnop\nterm\nm\tnop", "macro1-differs"),
        ("define m A\nA\nterm\nrepeat 2, m .", "macro1-differs"),
        ("define m A\nterm\nnop\nm 1", "macro1-differs"),
        ("idx \\a\nvariables", "macro1-differs"),
        (&long_comment, "macro1-differs"),
        ("define m\nm\nterm\njmp later\nm\nlater,", "limit"),
        ("repeat 7777, repeat 7777, repeat 7777, decimal", "limit"),
        (&format!("{}1", "[".repeat(300)), "limit"),
        ("", "empty"),
    ] {
        assert_eq!(codes(&assemble(body)), [code], "{body}");
    }
    for (text, code) in [
        ("t\nlac (1\nstart 4", "no-constants"),
        ("t\nidx \\a\nstart 4", "no-variables"),
        ("t\nnop", "no-start"),
        ("go,\tnop\nnop\nstart 4", "title"),
    ] {
        assert_eq!(codes(&assemble_file(text, &[]).0), [code], "{text}");
    }
}

#[test]
fn a_variable_reached_through_its_address_draws_no_warning() {
    for body in ["dac \\a\nlaw a", "lac \\a\nlac (a", "dac \\a\nlac i a", "isp \\a", "dac \\a\na"] {
        assert_eq!(codes(&assemble(body)), [""; 0], "{body}");
    }
}

#[test]
fn all_errors_come_in_one_run_with_the_call_chain_and_a_guess() {
    let text = "title\ndefine inner\n\tlac scroe\n\tterm\ndefine outer\n\tinner\n\tterm\nscore,\touter\n\tlac 8\nstart 4\n";
    let (assembly, sources) = assemble_file(text, &[]);
    insta::assert_snapshot!(assembly.diagnostics.render(&sources, false));
}

#[test]
fn the_listing_times_each_instruction_and_the_line_map_names_the_call() {
    let text = "title\ndefine swap\n\trcl 9s\n\trcl 9s\n\tterm\ngo,\tlac i \\x\n\tswap\n\tdpy\n\tdac x\n\t200000\nvariables\nstart go\n";
    let (assembly, _) = assemble_file(text, &[]);
    insta::assert_snapshot!(assembly.listing);
    assert_eq!(assembly.debug_info.place(6).map(|place| place.line), Some(7));
    assert_eq!(assembly.debug_info.symbol("x").map(|symbol| symbol.kind), Some(SymbolKind::Variable));
}

const PIECES: &[&str] = &[
    "lac",
    "define",
    "term",
    "repeat",
    "constants",
    "variables",
    "start",
    "text",
    "flexo",
    "char",
    "decimal",
    "expunge",
    "m",
    "a",
    "\\b",
    "R",
    "7",
    "7777",
    "9",
    ".",
    "(",
    ")",
    "[",
    "]",
    ",",
    "/",
    "=",
    "-",
    "*",
    " ",
    " ",
    "\t",
    "\n",
    "\n",
    "\r",
    "\x0c",
    "é",
    "\0",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_words_in_range_or_an_error(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..40)) {
        let (assembly, sources) = assemble_file(&format!("title\n{}", pieces.concat()), &[]);
        let failed = assembly.diagnostics.render(&sources, false).contains("error");
        prop_assert_eq!(failed, assembly.diagnostics.count(Severity::Error) > 0);
        prop_assert!(failed || !assembly.words.is_empty());
        prop_assert!(assembly.words.iter().all(|&(address, word)| address <= 0o7777 && word <= 0o777777));
    }

    #[test]
    fn sums_are_arithmetic_modulo_two_to_the_18_less_one(terms in prop::collection::vec(-100_000_i64..100_000, 1..8)) {
        let text: String = terms.iter().flat_map(|term| [if *term < 0 { "-" } else { "+" }.into(), format!("{:o}", term.abs())]).collect();
        prop_assert_eq!(i64::from(words(&text)[0]) % 0o777777, terms.iter().sum::<i64>().rem_euclid(0o777777));
    }
}
