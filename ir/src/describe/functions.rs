//! The functions that an expression can apply to integers.

use regionflow_framework::{Flags, IntOp, Predicate};

/// A function of integers.
#[derive(Clone, Copy)]
pub(super) enum Function {
    /// An operation, as read on signed and on unsigned operands.
    Int(IntOp, IntOp),
    /// Its one argument, whose outermost operation makes this promise.
    Promise(Flags),
    Not,
    Select,
    Concat,
    Within,
    Fits,
}

const fn either(op: IntOp) -> Function {
    Function::Int(op, op)
}

const fn compare(signed: Predicate, unsigned: Predicate) -> Function {
    Function::Int(IntOp::Compare(signed), IntOp::Compare(unsigned))
}

const FUNCTIONS: [(&str, Function); 34] = [
    ("add", either(IntOp::Add)),
    ("sub", either(IntOp::Sub)),
    ("mul", either(IntOp::Mul)),
    ("div", Function::Int(IntOp::DivS, IntOp::DivU)),
    ("ceil_div", Function::Int(IntOp::CeilDivS, IntOp::CeilDivU)),
    ("floor_div", Function::Int(IntOp::FloorDivS, IntOp::DivU)),
    ("rem", Function::Int(IntOp::RemS, IntOp::RemU)),
    ("mod", Function::Int(IntOp::Mod, IntOp::RemU)),
    ("and", either(IntOp::And)),
    ("or", either(IntOp::Or)),
    ("xor", either(IntOp::Xor)),
    ("not", Function::Not),
    ("shl", either(IntOp::Shl)),
    ("shr", Function::Int(IntOp::ShrS, IntOp::ShrU)),
    ("min", Function::Int(IntOp::MinS, IntOp::MinU)),
    ("max", Function::Int(IntOp::MaxS, IntOp::MaxU)),
    ("eq", compare(Predicate::Eq, Predicate::Eq)),
    ("ne", compare(Predicate::Ne, Predicate::Ne)),
    ("lt", compare(Predicate::Slt, Predicate::Ult)),
    ("le", compare(Predicate::Sle, Predicate::Ule)),
    ("gt", compare(Predicate::Sgt, Predicate::Ugt)),
    ("ge", compare(Predicate::Sge, Predicate::Uge)),
    ("abs", either(IntOp::Abs)),
    ("leading_zeros", either(IntOp::LeadingZeros)),
    ("trailing_zeros", either(IntOp::TrailingZeros)),
    ("count_ones", either(IntOp::CountOnes)),
    ("resize", Function::Int(IntOp::ResizeS, IntOp::ResizeU)),
    ("select", Function::Select),
    ("concat", Function::Concat),
    ("within", Function::Within),
    ("fits", Function::Fits),
    ("nsw", Function::Promise(Flags::NSW)),
    ("nuw", Function::Promise(Flags::NUW)),
    ("exact", Function::Promise(Flags::EXACT)),
];

impl Function {
    /// The function with this name. The suffixes `_s` and `_u` fix how it reads its operands.
    pub fn named(name: &str) -> Option<Self> {
        let find = |name| Some(FUNCTIONS.iter().find(|(each, _)| *each == name)?.1);
        find(name).or_else(|| {
            let (stem, suffix) = name.rsplit_once('_')?;
            match (find(stem)?, suffix) {
                (Self::Int(signed, unsigned), "s") if signed != unsigned => Some(either(signed)),
                (Self::Int(signed, unsigned), "u") if signed != unsigned => Some(either(unsigned)),
                _ => None,
            }
        })
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        FUNCTIONS.iter().map(|(name, _)| *name)
    }

    /// Whether it takes any number of arguments, and whole groups of operands.
    pub fn is_variadic(self) -> bool {
        match self {
            Self::Int(IntOp::Compare(_), _) => false,
            Self::Int(op, _) => op.is_commutative(),
            other => matches!(other, Self::Concat),
        }
    }

    /// The least and the greatest number of arguments.
    pub fn arity(self) -> (usize, usize) {
        match self {
            _ if self.is_variadic() => (1, usize::MAX),
            Self::Int(IntOp::ResizeS | IntOp::ResizeU, _) => (1, 2),
            Self::Int(op, _) => (op.arity(), op.arity()),
            Self::Select => (3, 3),
            Self::Within => (2, 2),
            Self::Promise(_) | Self::Not | Self::Fits | Self::Concat => (1, 1),
        }
    }
}
