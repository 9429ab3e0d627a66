//! Our Z80 assembler beside pasmo: every instruction, seeded random programs, and a MegaCart bank by bank.
//! `BEAMRACE_PASMO_CASES` asks for more programs.

use std::cell::Cell;
use std::fmt::Write;

use beamrace_asm::z80_dialect::{self, HEADERS, NoFiles};
use beamrace_asm::{Assembly, Severity, Sources};
use beamrace_z80::Opcode;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use crate::{Desk, one_of, seeded};

const PROLOGUE: &str = "\tinclude \"coleco.inc\"
PAIR\tmacro first,second
\tlocal here
here:\tdw first,here
\tif nul second
\texitm
\tendif
\tif (second) and 1
\tjr nz,here
\tendif
\tendm
\tmacro EACH,item
\tif !nul item
\tdb low (item)
\t.shift
\tdw 1 or item
\tendif
\tendm
K\tequ 3
count\tdefl 1
\torg $80F0
top:\tnop
";
const EPILOGUE: &str = "last:\tret
near\tequ 5
far\tequ $1234
size\tequ last-top
";
const MEGACART: &str = include_str!("../../crates/asm/tests/z80_dialect/megacart.asm");
const BANK: usize = 0x4000;

fn desk_with_headers() -> Desk {
    let desk = Desk::new();
    for (name, text) in HEADERS {
        desk.write(name, text);
    }
    desk
}

/// pasmo's bytes, if it accepts the source.
fn pasmo(desk: &Desk, source: &str, options: &[&str]) -> Option<Vec<u8>> {
    desk.write("a.asm", source);
    let mut command = assert_cmd::Command::new("pasmo");
    command.args(options).args(["a.asm", "a.bin"]).current_dir(desk.path(""));
    let output = command.timeout(std::time::Duration::from_mins(1)).output().expect("pasmo is needed");
    output.status.success().then(|| desk.read("a.bin"))
}

/// With its messages.
fn ours(source: &str) -> (Assembly, String) {
    let mut sources = Sources::default();
    let file = sources.add("a.asm", source);
    let assembly = z80_dialect::assemble(&mut sources, &[file], &[], &mut NoFiles);
    let messages = assembly.diagnostics.render(&sources, false);
    (assembly, messages)
}

/// Both must make the same bytes or both refuse, unless ours says that pasmo differs; then pasmo must refuse.
/// Gives whether pasmo built it.
fn compare(desk: &Desk, source: &str) -> Result<bool, TestCaseError> {
    let ((assembly, messages), theirs) = (ours(source), pasmo(desk, source, &[]));
    let is_foretold = assembly.diagnostics.iter().any(|it| it.code == "pasmo-differs");
    let expected =
        (assembly.diagnostics.count(Severity::Error) == 0 && !is_foretold).then_some(assembly.image);
    prop_assert!(expected == theirs, "{expected:02x?}\n{theirs:02x?}\n{messages}");
    Ok(theirs.is_some())
}

fn agrees_with_pasmo(bodies: &impl Strategy<Value = String>) {
    let (desk, built) = (desk_with_headers(), Cell::new(0));
    let cases = std::env::var("BEAMRACE_PASMO_CASES").map_or(400, |cases| cases.parse().unwrap());
    let outcome = TestRunner::new(seeded(cases)).run(bodies, |body| {
        built.set(built.get() + u32::from(compare(&desk, &format!("{PROLOGUE}{body}{EPILOGUE}"))?));
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    println!("pasmo built {} of {cases}", built.get());
    assert!(built.get() > cases / 5, "too few of the programs are valid to show anything");
}

fn term() -> impl Strategy<Value = String> + Clone {
    one_of(
        "0|1|2|7|33|255|256|017|%101|$ff|#1FE|0x20|0FFFFh|11b|17q|&h1f|&o17|1$000|'a'|\"\\n\"|\"\\xc1\"|$|K|count|top|last\
        |near|far|size|VDP_DATA|defined K|defined far",
    )
}

fn expression() -> impl Strategy<Value = String> + Clone {
    let operators = "* / % mod + - << >> shl SHR < <= > >= = != eq ne lt le gt ge & and | or xor && || ^ ==";
    term().prop_recursive(4, 10, 2, move |inner| {
        prop_oneof![
            6 => (inner.clone(), select(operators.split(' ').collect::<Vec<_>>()), inner.clone())
                .prop_map(|(left, operator, right)| format!("{left} {operator} {right}")),
            2 => (one_of("-|+|~|!|not |high |LOW "), inner.clone()).prop_map(|(operator, value)| operator + value.as_str()),
            3 => inner.clone().prop_map(|value| format!("({value})")),
            1 => (inner.clone(), inner.clone(), inner).prop_map(|(test, yes, no)| format!("{test} ? {yes} : {no}")),
        ]
    })
}

/// As Zilog writes it, with these in place of `n`, `nn`, `d` and `e`.
fn written(opcode: &Opcode, value: &str, target: &str) -> String {
    let operands = opcode.operands().map(|operand| match operand.to_string() {
        text if operand.bytes() == 0 => text,
        text if text == "e" => target.into(),
        text => text.replace("nn", "n").replace(['n', 'd'], value),
    });
    format!("\t{} {}\n", opcode.operation.mnemonic(), operands.collect::<Vec<_>>().join(","))
}

fn statement() -> impl Strategy<Value = String> {
    let forms = one_of(
        "\tld hl,+(@)|\tld a,(@)|\tdb low (@),'it''s',\"\\t\\101\"|\tdefw @,$|\tds (@) and 3|\tdefs 2,@|count defl @\
        |count: defl count+1|\tPAIR @,K|\tPAIR @|\tEACH @,K|\tEACH|\torg $+((@) and 3)|\torg $-1|\tALIGN 8\
        |\tproc\n\tlocal top,x\n\tjr x\ntop:\tdw @\nx\tendp|10\tnop ; @|\tif !defined once\nonce equ 1\n\tscf\n\tendif",
    );
    let simple =
        (forms, prop_oneof![term(), expression()]).prop_map(|(form, value)| form.replace('@', &value) + "\n");
    simple.prop_recursive(3, 12, 3, |inner| {
        let block = prop::collection::vec(inner, 1..3).prop_map(|statements| statements.concat());
        let forms = one_of(
            "\tif {0}\n{1}\tendif|\tIF {0}\n{1}\tELSE\n{2}\tENDIF|\trept ({0}) and 3\n{1}\tendm\
            |\trept 2,turn,K,5\n{1}\tdw turn\n{2}\tendm|\tirp each,{0},K+1\n\tdw each*2\n{1}\tendm\
            |\trept 3\n{1}\texitm\n{2}\tendm",
        );
        (forms, term(), block.clone(), block).prop_map(|(form, value, first, second)| {
            form.replace("{0}", &value).replace("{1}", &first).replace("{2}", &second) + "\n"
        })
    })
}

#[test]
#[ignore = "needs pasmo"]
fn pasmo_gives_the_same_bytes_for_every_instruction_that_it_has() {
    let desk = Desk::new();
    let built = Opcode::all().filter(|opcode| {
        let line = written(opcode, "$5A", "$-3");
        compare(&desk, &format!("\torg $8000\n{line}")).unwrap_or_else(|failure| panic!("{line}{failure}"))
    });
    // Zilog documents 696. pasmo adds `sll` (10) and the halves of IX and IY (92).
    assert_eq!(built.count(), 696 + 10 + 92);
}

#[test]
#[ignore = "needs pasmo"]
fn pasmo_gives_the_same_values_for_random_expressions() {
    agrees_with_pasmo(&expression().prop_map(|value| format!("\tdw {value}\n")));
}

#[test]
#[ignore = "needs pasmo"]
fn pasmo_reads_random_operands_alike() {
    let opcodes: Vec<_> =
        Opcode::all().filter(|it| it.operands().any(|operand| operand.bytes() > 0)).collect();
    let opcodes: Vec<_> = opcodes.into_iter().filter(|it| it.page.prefix().len() < 2).collect();
    let lines = (select(opcodes), prop_oneof![term(), expression()], one_of("+|-"));
    agrees_with_pasmo(&lines.prop_map(|(opcode, value, sign)| {
        written(opcode, &value, &format!("top+({value})")).replace("x+", &format!("x{sign}"))
    }));
}

#[test]
#[ignore = "needs pasmo"]
fn pasmo_gives_the_same_bytes_for_random_directives() {
    agrees_with_pasmo(&prop::collection::vec(statement(), 1..7).prop_map(|lines| lines.concat()));
}

#[test]
#[ignore = "needs pasmo"]
fn pasmo_builds_a_megacart_bank_by_bank() {
    let desk = desk_with_headers();
    let mut full = MEGACART.replace("MEGACART 128", "MEGACART 1024");
    for bank in 7..63 {
        writeln!(full, "\tROM_BANK {bank}\nIn{bank}:\tBANKED In{bank}\n\tdw In{bank}.switch,In{}.bank\n\tinclude end_bank.inc", 69 - bank).unwrap();
    }
    for (source, used) in [(MEGACART, vec![0, 2, 5]), (&full, [0, 2, 5].into_iter().chain(7..63).collect())] {
        let (assembly, messages) = ours(source);
        assert_eq!(messages, "");
        let banks: Vec<_> = assembly.image.chunks(BANK).collect();
        let fixed = pasmo(&desk, source, &["--alocal"]).unwrap();
        assert!(fixed.rchunks(BANK).nth(1) == banks.last().copied(), "the fixed bank");
        for bank in used {
            let theirs = pasmo(&desk, source, &["--alocal", "--equ", &format!("PASMO_BANK={bank}")]).unwrap();
            assert!(theirs.ends_with(banks[bank]), "bank {bank}");
        }
    }
}
