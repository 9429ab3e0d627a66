//! The PDP-1's instruction set as data, for the assembler and the machine alike.
//!
//! Source: DEC's PDP-1 Handbook (F-15). As there, numbers are octal and bit 0 is the sign.

mod disassembly;
pub mod fiodec;

pub use disassembly::{disassemble, has_address};

/// All eighteen bits. Also minus zero.
pub const WORD: u32 = 0o777777;
pub const SIGN: u32 = 0o400000;
/// The address part of an instruction.
pub const ADDRESS: u32 = 0o7777;
/// Bit 5, written `i`: defer, invert a skip, negate `law`, or wait for a device.
pub const INDIRECT: u32 = 0o10000;
pub const CYCLE_MICROS: u32 = 5;

/// Operation codes: an instruction's top six bits, with `i` clear.
pub mod op {
    pub const AND: u32 = 0o02;
    pub const IOR: u32 = 0o04;
    pub const XOR: u32 = 0o06;
    pub const XCT: u32 = 0o10;
    /// `cal`, and with `i`, `jda`.
    pub const CAL: u32 = 0o16;
    pub const LAC: u32 = 0o20;
    pub const LIO: u32 = 0o22;
    pub const DAC: u32 = 0o24;
    pub const DAP: u32 = 0o26;
    pub const DIP: u32 = 0o30;
    pub const DIO: u32 = 0o32;
    pub const DZM: u32 = 0o34;
    pub const ADD: u32 = 0o40;
    pub const SUB: u32 = 0o42;
    pub const IDX: u32 = 0o44;
    pub const ISP: u32 = 0o46;
    pub const SAD: u32 = 0o50;
    pub const SAS: u32 = 0o52;
    pub const MUL: u32 = 0o54;
    pub const DIV: u32 = 0o56;
    pub const JMP: u32 = 0o60;
    pub const JSP: u32 = 0o62;
    pub const SKIP: u32 = 0o64;
    pub const SHIFT: u32 = 0o66;
    pub const LAW: u32 = 0o70;
    pub const IOT: u32 = 0o72;
    pub const OPERATE: u32 = 0o76;
}

/// The operation code of an instruction, one of [`op`] if the machine knows it.
#[inline]
pub const fn opcode(word: u32) -> u32 {
    word >> 12 & 0o76
}

/// The instruction with this operation code and address.
pub const fn instruction(opcode: u32, address: u32) -> u32 {
    opcode << 12 | address & ADDRESS
}

/// The sum of two words with end-around carry. Minus zero is left as it comes.
#[inline]
pub const fn end_around_add(a: u32, b: u32) -> u32 {
    let sum = a + b;
    (sum + (sum >> 18)) & WORD
}

/// What an instruction does to the word that it addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
    ReadWrite,
}

/// How an instruction uses the word at its address part. `None` if it does not use it as data.
pub fn access(word: u32) -> Option<Access> {
    use op::{ADD, AND, CAL, DAC, DAP, DIO, DIP, DIV, DZM, IDX, IOR, ISP, JMP, JSP};
    use op::{LAC, LIO, MUL, SAD, SAS, SUB, XCT, XOR};
    let deferred = word & INDIRECT != 0;
    match opcode(word) {
        CAL => deferred.then_some(Access::Write),
        AND | IOR | XOR | XCT | LAC | LIO | ADD | SUB | SAD | SAS | MUL | DIV => Some(Access::Read),
        DAC | DAP | DIP | DIO | DZM | IDX | ISP | JMP | JSP if deferred => Some(Access::Read),
        DAC | DAP | DIP | DIO | DZM => Some(Access::Write),
        IDX | ISP => Some(Access::ReadWrite),
        _ => None,
    }
}

/// How long an instruction takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    /// Memory cycles at the least, with one level of indirection if it is deferred.
    pub cycles: u32,
    /// Whether it can take longer: `xct`, a whole multiply or divide, or a wait for a device.
    pub may_be_longer: bool,
}

/// The time of an instruction, or `None` for a word that stops the machine as no instruction.
pub fn timing(word: u32) -> Option<Timing> {
    let deferred = u32::from(word & INDIRECT != 0);
    let code = opcode(word);
    let cycles = match code {
        op::SKIP | op::SHIFT | op::LAW | op::IOT | op::OPERATE => 1,
        op::JMP | op::JSP => 1 + deferred,
        op::CAL => 2,
        _ => access(word).map(|_| 2 + deferred)?,
    };
    let may_be_longer = matches!(code, op::XCT | op::MUL | op::DIV) || code == op::IOT && deferred == 1;
    Some(Timing { cycles, may_be_longer })
}

/// Whether this word, written by its name alone, is an instruction still missing its operand.
pub fn needs_operand(word: u32) -> bool {
    match opcode(word) {
        op::CAL => word & INDIRECT != 0,
        op::SKIP => word & ADDRESS == 0,
        op::IOT => word & (ADDRESS | INDIRECT) == 0,
        op::OPERATE => word & ADDRESS == 0o10,
        op::SHIFT => word & 0o777 == 0,
        _ => timing(word).is_some() && word & ADDRESS == 0,
    }
}

const fn plain(opcode: u32) -> u32 {
    instruction(opcode, 0)
}

/// The names that the Macro assembler knows before it reads a source.
#[rustfmt::skip]
pub const MNEMONICS: &[(&str, u32)] = &[
    ("and", plain(op::AND)), ("ior", plain(op::IOR)), ("xor", plain(op::XOR)), ("xct", plain(op::XCT)),
    ("lac", plain(op::LAC)), ("lio", plain(op::LIO)), ("dac", plain(op::DAC)), ("dap", plain(op::DAP)),
    ("dip", plain(op::DIP)), ("dio", plain(op::DIO)), ("dzm", plain(op::DZM)), ("add", plain(op::ADD)),
    ("sub", plain(op::SUB)), ("idx", plain(op::IDX)), ("isp", plain(op::ISP)), ("sad", plain(op::SAD)),
    ("sas", plain(op::SAS)), ("mul", plain(op::MUL)), ("mus", plain(op::MUL)), ("div", plain(op::DIV)),
    ("dis", plain(op::DIV)), ("jmp", plain(op::JMP)), ("jsp", plain(op::JSP)), ("law", plain(op::LAW)),
    ("cal", plain(op::CAL)), ("jda", plain(op::CAL) | INDIRECT), ("i", INDIRECT),

    ("skp", plain(op::SKIP)), ("skip", plain(op::SKIP)), ("szf", plain(op::SKIP)), ("szs", plain(op::SKIP)),
    ("sza", 0o640100), ("spa", 0o640200), ("sma", 0o640400), ("szo", 0o641000), ("spi", 0o642000),

    ("ral", 0o661000), ("ril", 0o662000), ("rcl", 0o663000),
    ("sal", 0o665000), ("sil", 0o666000), ("scl", 0o667000),
    ("rar", 0o671000), ("rir", 0o672000), ("rcr", 0o673000),
    ("sar", 0o675000), ("sir", 0o676000), ("scr", 0o677000),
    ("1s", 0o1), ("2s", 0o3), ("3s", 0o7), ("4s", 0o17), ("5s", 0o37),
    ("6s", 0o77), ("7s", 0o177), ("8s", 0o377), ("9s", 0o777),

    ("opr", plain(op::OPERATE)), ("nop", plain(op::OPERATE)), ("clf", plain(op::OPERATE)), ("stf", 0o760010),
    ("cla", 0o760200), ("hlt", 0o760400), ("xx", 0o760400), ("cma", 0o761000), ("clc", 0o761200),
    ("lat", 0o762200), ("cli", 0o764000),

    ("iot", plain(op::IOT)), ("rpa", 0o730001), ("rpb", 0o730002), ("tyo", 0o730003), ("tyi", 0o720004),
    ("ppa", 0o730005), ("ppb", 0o730006), ("dpy", 0o730007), ("rrb", 0o720030), ("cks", 0o720033),
    ("lsm", 0o720054), ("esm", 0o720055), ("cbs", 0o720056), ("lem", 0o720074), ("eem", 0o724074),
];
