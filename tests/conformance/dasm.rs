//! Our assembler beside dasm, on seeded random programs. `BEAMRACE_DASM_CASES` asks for more of them.

use std::cell::Cell;

use beamrace_asm::dasm_dialect::{self, HEADERS, NoFiles};
use beamrace_asm::{Severity, Sources};
use beamrace_mos6502::OPCODES;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use crate::{Desk, one_of, peer, seeded};

const PROLOGUE: &str = "\tprocessor 6502
\tinclude \"vcs.h\"
\tinclude \"macro.h\"
\tmac PAIR
.here\t.word {1}, .here
\tif [{2}] & 1
\tmexit
\tendif
\tbne .here
\tendm
\tmac OUTER
\tPAIR {0}
1$\tjmp 1$
\tendm
\tseg.u ram
\torg $F8
ram\tds 3
\tseg code
\torg $10F0
K = 3
text = \"Hi\"
count set 1
twice eqm [.. * 2 + count] & 127
top\tnop
";
const EPILOGUE: &str = "end\trts
near = 5
far = $1234
size = end - top
\tseg.u ram
late\tds 9
later\tds 1
\tseg code
";

/// dasm's bytes, if it accepts the source.
fn dasm(desk: &Desk, source: &str) -> Option<Vec<u8>> {
    desk.write("a.asm", source);
    let mut command = assert_cmd::Command::new("dasm");
    command.args(["a.asm", "-f3", "-oa.bin"]).current_dir(desk.path(""));
    let output = command.timeout(std::time::Duration::from_mins(1)).output().expect("dasm is needed");
    output.status.success().then(|| desk.read("a.bin"))
}

/// Both must make the same bytes or both refuse, unless ours warns that dasm differs.
fn agrees_with_dasm(bodies: &impl Strategy<Value = String>) {
    let desk = Desk::new();
    for (name, text) in HEADERS {
        desk.write(name, text);
    }
    let cases = std::env::var("BEAMRACE_DASM_CASES").map_or(400, |cases| cases.parse().unwrap());
    let (built, excused) = (Cell::new(0), Cell::new(0));
    let outcome = TestRunner::new(seeded(cases)).run(bodies, |body| {
        let source = format!("{PROLOGUE}{body}{EPILOGUE}");
        let mut sources = Sources::default();
        let file = sources.add("a.asm", &source);
        let assembly = dasm_dialect::assemble(&mut sources, &[file], &[], &mut NoFiles);
        let ours = (assembly.diagnostics.count(Severity::Error) == 0).then_some(assembly.image);
        let theirs = dasm(&desk, &source);
        built.set(built.get() + u32::from(theirs.is_some()));
        excused.set(excused.get() + u32::from(ours != theirs));
        let differences: Vec<_> =
            assembly.diagnostics.iter().filter(|it| it.code == "dasm-differs").collect();
        let is_as_foretold = if differences.iter().any(|it| it.message.contains("MEXIT")) {
            true
        } else if differences.iter().any(|it| it.message.contains("gives up")) {
            theirs.is_none()
        } else {
            ours == theirs || theirs.is_none() && !differences.is_empty()
        };
        let messages = assembly.diagnostics.render(&sources, false);
        prop_assert!(is_as_foretold, "{body}\n{ours:02x?}\n{theirs:02x?}\n{messages}");
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    println!("dasm built {} of {cases}; {} differ, with a warning", built.get(), excused.get());
    assert!(built.get() > cases / 5, "too few of the programs are valid to show anything");
}

fn term() -> impl Strategy<Value = String> + Clone {
    one_of(
        "0|1|2|7|255|256|017|%101|$ff|$1FE|0x20|'a|\"b\"|.|...|K|count|top|end|near|far|size|ram|late|later|INTIM|twice",
    )
}

fn expression(brackets: &'static str) -> impl Strategy<Value = String> + Clone {
    let operators = vec![
        "*", "/", "%", "+", "-", "<<", ">>", "<", "<=", ">", ">=", "==", "=", "!=", "&", "^", "|", "&&",
        "||", "?",
    ];
    term().prop_recursive(4, 10, 2, move |inner| {
        prop_oneof![
            6 => (inner.clone(), select(operators.clone()), one_of("| "), inner.clone())
                .prop_map(|(left, operator, gap, right)| format!("{left}{gap}{operator}{gap}{right}")),
            2 => (one_of("-|~|!|<|>"), inner.clone()).prop_map(|(operator, value)| format!("{operator}{value}")),
            2 => (one_of(brackets), inner).prop_map(|(form, value)| form.replace('@', &value)),
        ]
    })
}

fn instruction() -> impl Strategy<Value = String> {
    // In the order of `Mode`, so that most instructions get an operand that suits them.
    const FORMS: [&str; 12] =
        ["", "#@", "@", "@,x", "@,Y", "@", "@,X", "@,y", "(@)", "(@,x)", "(@),y", "top"];
    let suffix =
        prop_oneof![5 => Just(String::new()), 1 => one_of(".w|.z|.b|.a|.wx|.wy|.zx|.by|.ind|.r|.0|.l")];
    let value = prop_oneof![3 => term(), 1 => expression("[@]"), 1 => expression("[@]").prop_map(|it| format!("<[{it}]"))];
    (select(OPCODES.to_vec()), prop::option::weighted(0.15, select(FORMS.to_vec())), suffix, value).prop_map(
        |(opcode, form, suffix, value)| {
            let operand = form.unwrap_or(FORMS[opcode.mode as usize]).replace('@', &value);
            format!("\t{}{suffix} {operand}\n", opcode.operation.mnemonic())
        },
    )
}

fn statement() -> impl Strategy<Value = String> {
    let forms = one_of(
        "\tlda @|\tsta @,x|\tldx #<[@]|\t.byte <[@], text|\tdc.w @,1|\tdc.s @|\tLONG @|\tds [@] & 3|\tds.w 2, @\
        |\talign [[@] & 7] + 1, 9|\thex 01fe 80|\tdv twice <[@],2|count set @|count set count + 1\
        |\tPAIR @,K|\tOUTER 1, @|\trorg $F000 + [[@] & 255]|\trend|\trend\n\torg . + [[@] & 3]|\trend\n\torg . + 2, 7\
        |. = . + 1|\tsubroutine\n.a\tbeq .b\n.b\t.word .a|\tSLEEP [[@] & 7] + 2|\tBOUNDARY 4|\tCLEAN_START\
        |\tSET_POINTER ram, far|\t.byte [@]d|\techo @|\tseg.u ram\n\tds [@] & 7\n\tseg code|\tnop /* @\n*/ ; @\
        |\tifnconst once\nonce = 1\n\tclc\n\tendif",
    );
    let value = prop_oneof![term(), expression("[@]")];
    let simple = (forms, value).prop_map(|(form, value)| form.replace('@', &value) + "\n");
    simple.prop_recursive(3, 12, 3, |inner| {
        let block = prop::collection::vec(inner, 0..3).prop_map(|statements| statements.concat());
        let forms = one_of(
            "\tif @\nA\tendif|\tIF @\nA\tELSE\nB\tEIF|\tifconst @\nA\telse\nB\tendif|#ifnconst @\nA#endif\
            |\trepeat [@] & 3\nA\trepend|\t.repeat 2\nAB\t.repend",
        );
        (forms, term(), block.clone(), block).prop_map(|(form, value, first, second)| {
            let part = |letter| match letter {
                '@' => value.clone(),
                'A' => first.clone(),
                'B' => second.clone(),
                other => other.to_string(),
            };
            form.chars().map(part).collect::<String>() + "\n"
        })
    })
}

#[test]
#[ignore = "needs dasm"]
fn dasm_gives_the_same_values_for_random_expressions() {
    let line = |value| format!("\t.long {value}, [{value}] >> 32\n");
    agrees_with_dasm(&expression("[@]|(@)").prop_map(line));
}

#[test]
#[ignore = "needs dasm"]
fn dasm_chooses_the_same_modes_for_random_instructions() {
    agrees_with_dasm(&prop::collection::vec(instruction(), 1..3).prop_map(|lines| lines.concat()));
}

#[test]
#[ignore = "needs dasm"]
fn dasm_gives_the_same_bytes_for_random_directives() {
    agrees_with_dasm(&prop::collection::vec(statement(), 1..7).prop_map(|lines| lines.concat()));
}

/// dasm gets the generated files and the headers from the folder that `build` leaves them in.
#[test]
#[ignore = "needs dasm"]
fn dasm_builds_bricks_its_specimen_and_the_template_and_its_listing_gives_the_same_lines() {
    for (from, define) in [("bricks", "SLOW_FINDER=0"), ("bricks", "SLOW_FINDER=1"), ("vcs", "ROWS=96")] {
        let desk = Desk::new();
        desk.json(0, &format!("new {from} ."));
        desk.json(0, &format!("build -D {define} -o ours.a26"));
        let line = format!("main.asm -f3 -Ibuild -D{define} -otheirs.a26 -ltheirs.lst");
        let printed = peer(&desk, "dasm", &line.split(' ').collect::<Vec<_>>());
        assert!(desk.read("theirs.a26") == desk.read("ours.a26"), "{from} {define}: {printed}");
        let place = |image: &str| {
            let report = desk.json(1, &format!("run {image} --frames 9 --assert frame<9"));
            ["address", "file", "line"].map(|key| report["findings"][0][key].to_string().replace("./", ""))
        };
        assert_eq!(place("theirs.a26 --symbols theirs.lst"), place("ours.a26"));
    }
}
