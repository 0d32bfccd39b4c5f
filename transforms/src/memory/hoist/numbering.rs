//! Value numbers, and the looser shapes by which the arms' ops are paired up.

use std::hash::BuildHasher;

use regionflow_framework::handle::Table;
use regionflow_framework::{Meaning, Op, Program, Value};
use regionflow_ir::define::Traits;
use regionflow_ir::{Attr, Module, OpKind, Type};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::promises::Essentials;
use crate::memory::Plain;

/// Two values with one number are equal wherever both are defined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Number {
    /// It is known to equal only itself.
    Own(Value),
    /// The result at `position` of the computations that share `class`.
    Computed { class: u32, position: u32 },
}

/// What an op does to its operands, whatever it promises about them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Operation {
    kind: OpKind,
    essentials: Attr,
    attributes: Attr,
    results: SmallVec<[Type; 1]>,
    commutes: bool,
}

/// An operation on numbered operands. One op can do the work of two with equal keys.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key {
    operation: Operation,
    operands: SmallVec<[Number; 3]>,
}

/// A hash of an op and of all that it is computed from, in which loads of one address are alike.
/// Ops that may turn out equal have one shape.
pub(super) type Shape = u64;

/// An op that could be hoisted.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub op: Op,
    pub plain: Plain,
    pub shape: Shape,
}

#[derive(Clone, Copy)]
struct Numbered {
    number: Number,
    shape: Shape,
}

#[derive(Default)]
pub(super) struct Numbering {
    values: Table<Value, Option<Numbered>>,
    /// By key and properties: of two ops that promise different things, one may be poison alone.
    classes: FxHashMap<(Key, Attr), u32>,
    class_count: u32,
    essentials: Essentials,
}

impl Numbering {
    /// Forgets the computations seen so far, which the next function cannot share.
    pub fn start_function(&mut self) {
        self.classes = FxHashMap::default();
    }

    /// Numbers the results of `op`, taking it to have `operands`, which must be numbered already.
    pub fn add(&mut self, module: &mut Module, op: Op, plain: Plain, operands: &[Value]) -> Shape {
        let key = self.key(module, op, operands);
        let mut shapes: SmallVec<[_; 3]> = operands.iter().map(|&each| self.shape(each)).collect();
        if key.operation.commutes {
            shapes.sort_unstable();
        }
        let shape = FxBuildHasher.hash_one((&key.operation, shapes));
        let repeatable =
            plain == Plain::Computation && !module.has_traits(op, Traits::NONDETERMINISTIC);
        let class = repeatable.then(|| {
            *self.classes.entry((key, module.properties(op))).or_insert_with(|| {
                self.class_count += 1;
                self.class_count
            })
        });
        for (position, &result) in (0..).zip(module.results(op)) {
            let number =
                class.map_or(Number::Own(result), |class| Number::Computed { class, position });
            let shape = FxBuildHasher.hash_one((shape, position));
            *self.values.entry(result) = Some(Numbered { number, shape });
        }
        shape
    }

    pub fn number(&self, value: Value) -> Number {
        self.numbered(value).map_or(Number::Own(value), |numbered| numbered.number)
    }

    /// The key of `op` with these operands.
    pub fn key(&mut self, module: &mut Module, op: Op, operands: &[Value]) -> Key {
        let operation = Operation {
            kind: module.op_kind(op),
            essentials: self.essentials.of(module, op),
            attributes: module.attributes(op),
            results: module.results(op).iter().map(|&result| module.value_type(result)).collect(),
            commutes: commutes(module, op),
        };
        let mut operands: SmallVec<_> = operands.iter().map(|&each| self.number(each)).collect();
        if operation.commutes {
            operands.sort_unstable();
        }
        Key { operation, operands }
    }

    fn shape(&self, value: Value) -> Shape {
        self.numbered(value).map_or(value.index() as Shape, |numbered| numbered.shape)
    }

    fn numbered(&self, value: Value) -> Option<Numbered> {
        *self.values.get(value)?
    }
}

fn commutes(module: &Module, op: Op) -> bool {
    (module.operands(op).len(), module.results(op).len()) == (2, 1)
        && matches!(module.meaning(op, 0), Meaning::Int(operation, _) if operation.is_commutative())
}
