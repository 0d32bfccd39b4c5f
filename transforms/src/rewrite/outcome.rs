//! The outcomes of a fold, and carrying them out.

use regionflow_framework::Constant;
use regionflow_ir::{Attr, Block, Module, Op, OpKind, Type, Value};
use smallvec::{SmallVec, smallvec};

use super::Rewriter;

/// What a fold makes of an op. A fold creates no op, and changes none but its own.
#[derive(Clone, Debug, PartialEq)]
pub enum Fold {
    /// Nothing.
    Unchanged,
    /// It has changed the op's name, operands, successors, attributes or result types.
    InPlace,
    /// The driver is to replace the results, and erase the op.
    Replaced(Replacements),
    /// The driver is to erase the op, whose results are unused.
    Erased,
}

/// What stands for one result.
#[derive(Clone, Debug, PartialEq)]
pub enum Folded {
    /// A value that is already there.
    Value(Value),
    /// A constant, for which the driver makes an op.
    Constant(Constant),
}

/// One [`Folded`] for each result of an op. It is never empty: see [`Fold::replaced`].
#[derive(Clone, Debug, PartialEq)]
pub struct Replacements(SmallVec<[Folded; 1]>);

impl std::ops::Deref for Replacements {
    type Target = [Folded];

    fn deref(&self) -> &[Folded] {
        &self.0
    }
}

impl Fold {
    /// Replaces the results by `results`. With none, the op is simply [`Erased`](Self::Erased).
    pub fn replaced(results: impl IntoIterator<Item = Folded>) -> Self {
        let results: SmallVec<_> = results.into_iter().collect();
        if results.is_empty() { Self::Erased } else { Self::Replaced(Replacements(results)) }
    }

    /// The outcome in a word, for traces.
    pub(super) fn verb(&self) -> &'static str {
        match self {
            Self::Unchanged => "unchanged",
            Self::InPlace => "changed in place",
            Self::Replaced(_) => "replaced",
            Self::Erased => "erased",
        }
    }

    /// Carries out the outcome for `op`, which looked like `before`. Returns whether the module
    /// changed, or else how the fold broke its contract.
    pub(super) fn apply(
        &self,
        rewriter: &mut Rewriter<'_>,
        op: Op,
        before: &Header,
    ) -> Result<bool, &'static str> {
        match self {
            _ if rewriter.is_erased(op) => return Err("erased it, which only the driver may do"),
            Self::Unchanged => return Ok(false),
            Self::InPlace if Header::of(rewriter, op) == *before => {
                return Err("reports a change and makes none");
            }
            Self::InPlace => {}
            Self::Erased
                if rewriter.results(op).iter().any(|&result| rewriter.has_uses(result)) =>
            {
                return Err("would erase it while a result is in use");
            }
            Self::Erased => rewriter.erase_op(op),
            Self::Replaced(replacements) => return replace(rewriter, op, replacements),
        }
        Ok(true)
    }
}

impl From<Value> for Fold {
    /// Replaces the only result.
    fn from(value: Value) -> Self {
        Self::Replaced(Replacements(smallvec![Folded::Value(value)]))
    }
}

fn replace(
    rewriter: &mut Rewriter<'_>,
    op: Op,
    replacements: &[Folded],
) -> Result<bool, &'static str> {
    let results = SmallVec::<[Value; 2]>::from_slice(rewriter.results(op));
    if results.len() != replacements.len() {
        return Err("does not give one value for each result");
    }
    let (mut values, known) = (SmallVec::<[Value; 2]>::new(), rewriter.op_count());
    for (&result, replacement) in results.iter().zip(replacements) {
        let ty = rewriter.value_type(result);
        let value = match replacement {
            Folded::Value(value) if rewriter.value_type(*value) != ty => {
                return Err("gives a value of another type");
            }
            // In a graph region or in unreachable code, an op may use its own result.
            Folded::Value(value) => {
                Some(*value).filter(|&value| rewriter.defining_op(value) != Some(op))
            }
            Folded::Constant(constant) => rewriter.constant(op, constant, ty),
        };
        let Some(value) = value else {
            // No constant that was made for an earlier result may stay behind.
            (known..rewriter.op_count()).for_each(|made| rewriter.erase_op(Op::new(made)));
            return Ok(false);
        };
        values.push(value);
    }
    rewriter.replace_op(op, &values);
    Ok(true)
}

/// All of an op that a fold may change.
#[derive(PartialEq)]
pub(super) struct Header {
    kind: OpKind,
    attrs: [Attr; 2],
    operands: SmallVec<[Value; 4]>,
    successors: SmallVec<[Block; 2]>,
    types: SmallVec<[Type; 2]>,
}

impl Header {
    pub fn of(module: &Module, op: Op) -> Self {
        Self {
            kind: module.op_kind(op),
            attrs: [module.properties(op), module.attributes(op)],
            operands: SmallVec::from_slice(module.operands(op)),
            successors: SmallVec::from_slice(module.successors(op)),
            types: module.results(op).iter().map(|&result| module.value_type(result)).collect(),
        }
    }
}
