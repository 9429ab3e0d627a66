//! A Zilog Z80 with its undocumented opcodes and flags.

mod opcodes;
mod operands;
mod table;

pub use opcodes::{Opcode, Operation, Page};
pub use operands::{Condition, Operand, Pair, Register};
pub use table::OPCODES;
