//! Which ops a conversion accepts.

use std::sync::Arc;

use regionflow_ir::{Module, Op};
use rustc_hash::{FxHashMap, FxHashSet};

type Test = Arc<dyn Fn(&Module, Op) -> bool + Send + Sync>;

/// Says which ops are legal. Each name is that of an op or of a dialect, and the op's entry wins.
///
/// An op that it says nothing of is converted if it can be. Only a full conversion fails on it.
#[derive(Clone, Default)]
#[must_use]
pub struct ConversionTarget {
    tests: FxHashMap<String, Test>,
    recursive: FxHashSet<String>,
    others: Option<Test>,
}

/// What a target says of one op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Legality {
    Legal,
    Illegal,
    Unlisted,
}

impl ConversionTarget {
    /// Accepts these ops.
    pub fn legal(self, name: &str) -> Self {
        self.legal_if(name, |_, _| true)
    }

    /// Rejects these ops.
    pub fn illegal(self, name: &str) -> Self {
        self.legal_if(name, |_, _| false)
    }

    /// Accepts those of these ops that pass `test`, and rejects the others.
    pub fn legal_if(
        mut self,
        name: &str,
        test: impl Fn(&Module, Op) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.tests.insert(name.to_owned(), Arc::new(test));
        self
    }

    /// Accepts these ops with all that is inside them. If the name has a
    /// [`legal_if`](Self::legal_if) test, that holds only for those that pass it.
    pub fn recursively_legal(mut self, name: &str) -> Self {
        self.recursive.insert(name.to_owned());
        if self.tests.contains_key(name) { self } else { self.legal(name) }
    }

    /// Decides by `test` on the ops that no name covers.
    pub fn others_legal_if(
        self,
        test: impl Fn(&Module, Op) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self { others: Some(Arc::new(test)), ..self }
    }

    pub(super) fn legality(&self, module: &Module, op: Op) -> Legality {
        let test = names(module, op).into_iter().find_map(|name| self.tests.get(name));
        match test.or(self.others.as_ref()).map(|test| test(module, op)) {
            Some(true) => Legality::Legal,
            Some(false) => Legality::Illegal,
            None => Legality::Unlisted,
        }
    }

    /// Whether `op` makes all that is inside it legal.
    pub(super) fn covers_inside(&self, module: &Module, op: Op) -> bool {
        !self.recursive.is_empty()
            && names(module, op).iter().any(|name| self.recursive.contains(*name))
            && self.legality(module, op) == Legality::Legal
    }

    /// Whether `op` is inside a recursively legal op.
    pub(super) fn is_covered(&self, module: &Module, op: Op) -> bool {
        !self.recursive.is_empty()
            && module.ancestors(op).any(|holder| self.covers_inside(module, holder))
    }
}

/// The name of `op`, and that of its dialect.
fn names(module: &Module, op: Op) -> [&str; 2] {
    let name = module.op_name(op);
    [name, name.split_once('.').map_or(name, |(dialect, _)| dialect)]
}
