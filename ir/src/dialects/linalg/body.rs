//! Building the bodies that custom syntax leaves out, op for op as MLIR does.

use std::cmp::Ordering;

use super::YIELD;
use crate::{
    Attr, Block, BlockPoint, Float, Module, NewOp, Op, OpPoint, Region, Type, TypeKind, Value,
};

/// A value of the body, or why it cannot be made. The message continues "'name' op ...".
pub(super) type Built = Result<Value, String>;

/// The functions of one float, with their ops. `reciprocal` and `square` take more than one.
const UNARY: [(&str, &str); 11] = [
    ("abs", "math.absf"),
    ("ceil", "math.ceil"),
    ("erf", "math.erf"),
    ("exp", "math.exp"),
    ("floor", "math.floor"),
    ("log", "math.log"),
    ("negf", "arith.negf"),
    ("round", "math.round"),
    ("rsqrt", "math.rsqrt"),
    ("sqrt", "math.sqrt"),
    ("tanh", "math.tanh"),
];

/// The functions of two numbers, with their ops on bits, integers, floats and complex numbers.
const BINARY: [(&str, [&str; 4]); 10] = [
    ("add", ["arith.ori", "arith.addi", "arith.addf", "complex.add"]),
    ("sub", ["", "arith.subi", "arith.subf", "complex.sub"]),
    ("mul", ["arith.andi", "arith.muli", "arith.mulf", "complex.mul"]),
    ("div", ["", "arith.divsi", "arith.divf", "complex.div"]),
    ("div_unsigned", ["", "arith.divui", "", ""]),
    ("max_signed", ["arith.maxsi", "arith.maxsi", "arith.maximumf", ""]),
    ("min_signed", ["arith.minsi", "arith.minsi", "arith.minimumf", ""]),
    ("max_unsigned", ["arith.maxui", "arith.maxui", "arith.maximumf", ""]),
    ("min_unsigned", ["arith.minui", "arith.minui", "arith.minimumf", ""]),
    ("powf", ["", "", "math.powf", ""]),
];

/// How a cast reads or makes an integer.
#[derive(Clone, Copy)]
pub(super) enum Cast {
    Signed,
    Unsigned,
}

/// The one block of a structured op, as it is filled.
pub(super) struct Body<'m> {
    pub module: &'m mut Module,
    owner: Op,
    block: Block,
}

impl<'m> Body<'m> {
    /// Starts a block in `region` that takes one element of each of `operands`.
    pub fn new(module: &'m mut Module, owner: Op, region: Region, operands: &[Type]) -> Self {
        let elements = Vec::from_iter(operands.iter().map(|&ty| argument_type(module, ty)));
        let block = module.create_block(BlockPoint::End(region), &elements);
        Self { module, owner, block }
    }

    pub fn arguments(&self) -> Vec<Value> {
        self.module.arguments(self.block).to_vec()
    }

    /// The block's arguments, if there are `N` of them.
    pub fn exactly<const N: usize>(&self) -> Result<[Value; N], String> {
        let wrong = |found: Vec<_>| format!("needs {N} operands, but has {}", found.len());
        self.arguments().try_into().map_err(wrong)
    }

    pub fn type_of(&self, value: Value) -> Type {
        self.module.value_type(value)
    }

    pub fn finish(&mut self, yielded: Value) {
        self.append(NewOp::new(YIELD).operands(&[yielded]));
    }

    pub fn append(&mut self, new: NewOp<'_>) -> Op {
        self.module.create_op(OpPoint::End(self.block), new.located_at(self.owner))
    }

    fn op(&mut self, name: &str, operands: &[Value], ty: Type) -> Value {
        let op = self.append(NewOp::new(name).operands(operands).results(&[ty]));
        self.module.results(op)[0]
    }

    /// The result of an op with one property and no operands.
    fn nullary(&mut self, name: &str, property: (&str, Attr), ty: Type) -> Value {
        let op = self.append(NewOp::new(name).results(&[ty]).properties(&[property]));
        self.module.results(op)[0]
    }

    pub fn integer(&mut self, number: i64) -> Value {
        let value = self.module.i64_attr(Type::I64, number);
        self.nullary("arith.constant", ("value", value), Type::I64)
    }

    pub fn float(&mut self, ty: Type, number: f64) -> Built {
        let format = self.module.as_float_type(ty).ok_or_else(|| self.needs_floats(ty))?;
        let value = self.module.float_attr(Float::from_f64(format, number));
        Ok(self.nullary("arith.constant", ("value", value), ty))
    }

    pub fn index(&mut self, dim: i64) -> Value {
        let dim = self.module.i64_attr(Type::I64, dim);
        self.nullary("linalg.index", ("dim", dim), Type::INDEX)
    }

    fn needs_floats(&self, ty: Type) -> String {
        format!("needs floats, but has {}", self.module.type_text(ty))
    }

    /// One of the functions that `linalg.elementwise` has as kinds.
    pub fn apply(&mut self, function: &str, operands: &[Value]) -> Built {
        let unary = UNARY.iter().find(|(name, _)| *name == function);
        let binary = BINARY.iter().find(|(name, _)| *name == function);
        match (function, operands, unary, binary) {
            (_, &[only], ..) if self.module.as_float_type(self.type_of(only)).is_none() => {
                Err(self.needs_floats(self.type_of(only)))
            }
            ("square", &[only], ..) => self.apply("mul", &[only, only]),
            ("reciprocal", &[only], ..) => {
                let one = self.float(self.type_of(only), 1.0)?;
                self.apply("div", &[one, only])
            }
            ("select", &[_, chosen, _], ..) => {
                Ok(self.op("arith.select", operands, self.type_of(chosen)))
            }
            (_, &[only], Some((_, name)), _) => Ok(self.op(name, operands, self.type_of(only))),
            (_, &[left, _], _, Some((_, names))) => {
                let ty = self.type_of(left);
                let name = match self.module.type_kind(ty) {
                    TypeKind::Integer { width: 1, .. } => names[0],
                    TypeKind::Integer { .. } => names[1],
                    TypeKind::Float(_) => names[2],
                    TypeKind::Complex(_) => names[3],
                    _ => "",
                };
                if name.is_empty() {
                    return Err(format!("cannot {function} {}", self.module.type_text(ty)));
                }
                Ok(self.op(name, operands, ty))
            }
            _ => Err(format!("cannot {function} {}", crate::counted(operands.len(), "input"))),
        }
    }

    /// Converts a number to the type `to`.
    pub fn cast(&mut self, cast: Cast, value: Value, to: Type) -> Built {
        use TypeKind::{Complex, Float, Index, Integer};
        let from = self.type_of(value);
        let either = |signed, unsigned| match cast {
            Cast::Signed => signed,
            Cast::Unsigned => unsigned,
        };
        let resize = |order, wider, narrower| match order {
            Ordering::Less => Some(wider),
            Ordering::Equal => None,
            Ordering::Greater => Some(narrower),
        };
        let name = match (self.module.type_kind(from), self.module.type_kind(to)) {
            _ if from == to => None,
            (Integer { width: from, .. }, Integer { width: to, .. }) => {
                resize(from.cmp(to), either("arith.extsi", "arith.extui"), "arith.trunci")
            }
            (Float(from), Float(to)) => {
                resize(from.width().cmp(&to.width()), "arith.extf", "arith.truncf")
            }
            (Index, Integer { .. }) => Some("arith.index_cast"),
            (Float(_), Integer { .. }) => Some(either("arith.fptosi", "arith.fptoui")),
            (Integer { .. }, Float(_)) => Some(either("arith.sitofp", "arith.uitofp")),
            (&Complex(from), &Complex(part)) => {
                let parts = ["complex.re", "complex.im"].map(|name| self.op(name, &[value], from));
                let [real, imaginary] = parts.map(|each| self.cast(cast, each, part));
                return Ok(self.op("complex.create", &[real?, imaginary?], to));
            }
            (Integer { .. } | Float(_), &Complex(part)) => {
                let parts = [self.cast(cast, value, part)?, self.float(part, 0.0)?];
                return Ok(self.op("complex.create", &parts, to));
            }
            _ => {
                let [from, to] = [from, to].map(|ty| self.module.type_text(ty));
                return Err(format!("cannot cast {from} to {to}"));
            }
        };
        Ok(name.map_or(value, |name| self.op(name, &[value], to)))
    }
}

/// The type of a body's argument for an operand of type `ty`.
pub(super) fn argument_type(module: &Module, ty: Type) -> Type {
    match *module.type_kind(ty) {
        TypeKind::Tensor { element, .. } | TypeKind::MemRef { element, .. } => element,
        _ => ty,
    }
}
