//! What the analysis and the passes say of each integer, use and block.

use regionflow::analyses::{IntRange, Ranges};
use regionflow::ir::define::Traits;
use regionflow::ir::{Module, Position};
use regionflow::{Block, Flags, Int, IntOp, Meaning, Op, Program, Solution, Value};

/// The widest integer that the run-time check takes.
const MAX_WIDTH: u32 = 64;

pub struct Claim {
    pub subject: Subject,
    /// The values that are allowed, unless none is.
    range: Option<IntRange>,
    /// The overflow flags that the passes gave to the value's op.
    added: Flags,
}

#[derive(Clone, Copy)]
pub enum Subject {
    Value(Value),
    /// An operand, of which more is known than of its value in general.
    Use(Op, usize),
    /// A block that is never entered.
    Block(Block),
}

/// The width of a value that can be checked.
pub fn width(module: &Module, value: Value) -> Option<u32> {
    module.int_width(module.value_type(value)).filter(|&width| width <= MAX_WIDTH)
}

/// The operation that defines a value, with its flags.
pub fn operation(module: &Module, value: Value) -> Option<(Op, IntOp, Flags)> {
    let op = module.defining_op(value).filter(|&op| !module.is_erased(op))?;
    let is_narrow = module.operands(op).iter().all(|&operand| width(module, operand).is_some());
    match module.meaning(op, 0) {
        Meaning::Int(operation, flags) if is_narrow => Some((op, operation, flags)),
        _ => None,
    }
}

pub fn collect(module: &Module, facts: &Solution<'_, Ranges>, optimized: &Module) -> Vec<Claim> {
    let of_value = |value| {
        let flags = |module| operation(module, value).map_or(Flags::empty(), |(_, _, flags)| flags);
        let (range, added) = (facts.fact(value).cloned(), flags(optimized) - flags(module));
        width(module, value).map(|_| Claim { subject: Subject::Value(value), range, added })
    };
    let plain = |subject, range| Claim { subject, range, added: Flags::empty() };
    let functions = module.ops(module.body()).filter(|&op| module.op_name(op) == "llvm.func");
    let mut claims = Vec::new();
    for block in functions.flat_map(|function| module.blocks(module.regions(function)[0])) {
        if !facts.reachability().reaches_block(block) {
            claims.push(plain(Subject::Block(block), None));
            continue;
        }
        claims.extend(module.arguments(block).iter().copied().filter_map(of_value));
        for op in module.ops(block) {
            for (index, &operand) in module.operands(op).iter().enumerate() {
                let here = facts.fact_at(op, index);
                if width(module, operand).is_some() && here != facts.fact(operand) {
                    claims.push(plain(Subject::Use(op, index), here.cloned()));
                }
            }
            if !module.has_traits(op, Traits::CONSTANT)
                && !module.has_traits(op, Traits::TERMINATOR)
            {
                claims.extend(module.results(op).iter().copied().filter_map(of_value));
            }
        }
    }
    claims
}

impl Claim {
    /// The claim as an initialiser of `struct claim` in `claims.c`.
    pub fn row(&self, module: &Module) -> String {
        let (kind, position, value) = match self.subject {
            Subject::Value(value) => ("VALUE", module.value_position(value), Some(value)),
            Subject::Use(op, index) => {
                ("USE", module.op_position(op), Some(module.operands(op)[index]))
            }
            Subject::Block(block) => {
                ("BLOCK", module.first_op(block).and_then(|op| module.op_position(op)), None)
            }
        };
        let line = position.map_or(0, |Position { line, .. }| line);
        let bits = value.and_then(|value| width(module, value)).unwrap_or(1);
        let mut row = format!("{{{kind}, {line}, {bits}, {}", self.allowed());
        if let Subject::Value(value) = self.subject {
            if module.defining_op(value).is_some_and(|op| module.op_name(op) == "llvm.mlir.poison")
            {
                row += ", .operation = POISON";
            } else if let Some((op, operation, own)) = operation(module, value) {
                let from = width(module, module.operands(op)[0]).unwrap_or(bits);
                let (name, own, added) = (operation_name(operation), own.bits(), self.added.bits());
                row += &format!(
                    ", .operation = {name}, .from = {from}, .own = {own}, .added = {added}"
                );
            } else if module.defining_op(value).is_some_and(|op| module.op_name(op) == "llvm.icmp")
            {
                row += ", .operation = COMPARE";
            }
        }
        row + "},\n"
    }

    fn allowed(&self) -> String {
        let Some(range) = &self.range else { return "NOTHING".to_owned() };
        let parts = range.bounds().zip(range.known_bits()).zip(range.congruence());
        let Some(((bounds, bits), congruence)) = parts.filter(|_| !range.is_unknown()) else {
            return "ANYTHING".to_owned();
        };
        let numbers = [
            bounds.smin,
            bounds.smax,
            bounds.umin,
            bounds.umax,
            bits.zeros,
            bits.ones,
            congruence.stride,
            congruence.residue,
        ];
        let hex = numbers.map(|number: Int| format!("{:#x}", number.to_unsigned()));
        format!("RANGE, {}", hex.join(", "))
    }
}

/// The name in `claims.c` of an operation that may give poison, or that is counted.
fn operation_name(operation: IntOp) -> &'static str {
    match operation {
        IntOp::Add => "ADD",
        IntOp::Sub => "SUB",
        IntOp::Mul => "MUL",
        IntOp::Shl => "SHL",
        IntOp::ShrS | IntOp::ShrU => "SHR",
        IntOp::DivS => "SDIV",
        IntOp::DivU => "UDIV",
        IntOp::Or => "OR",
        IntOp::Abs => "ABS",
        IntOp::ResizeU => "RESIZE",
        IntOp::Compare(_) => "COMPARE",
        _ => "OTHER",
    }
}
