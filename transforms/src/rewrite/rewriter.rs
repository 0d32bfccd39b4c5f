//! The module as a pattern sees it.

use std::ops::{Deref, DerefMut};

use regionflow_framework::Constant;
use regionflow_ir::{Block, Module, Op, OpPoint, Type, Value};
use rustc_hash::FxHashMap;

use crate::constants::{ConstantPool, constant_of, is_constant};

/// A module, whose methods it has, with shared constants.
///
/// The module itself [tracks](Module::tracking_changes) every edit, by whatever method it is made,
/// and the driver then looks at the touched ops again.
pub struct Rewriter<'m> {
    module: &'m mut Module,
    pub(super) pool: ConstantPool,
    /// The constant ops that the pool has placed, each with its block.
    shared: FxHashMap<Op, Block>,
}

/// A pattern may put an op above the shared constants, or among them, and that op may come to use
/// any of them. So in the end they all go back to the top.
impl Drop for Rewriter<'_> {
    fn drop(&mut self) {
        let Self { module, shared, .. } = self;
        shared.retain(|&op, &mut host| {
            module.parent_block(op) == Some(host) && is_constant(module, op)
        });
        for (&op, &host) in &*shared {
            if module.previous_op(op).is_some_and(|above| !shared.contains_key(&above)) {
                // They keep the order of the block, since that of the map depends on handles.
                let all = Vec::from_iter(module.ops(host).filter(|op| shared.contains_key(op)));
                all.into_iter().rev().for_each(|op| module.move_op(op, OpPoint::Start(host)));
            }
        }
    }
}

impl Deref for Rewriter<'_> {
    type Target = Module;

    fn deref(&self) -> &Module {
        self.module
    }
}

impl DerefMut for Rewriter<'_> {
    fn deref_mut(&mut self) -> &mut Module {
        self.module
    }
}

impl<'m> Rewriter<'m> {
    pub(super) fn new(module: &'m mut Module) -> Self {
        Self { module, pool: ConstantPool::default(), shared: FxHashMap::default() }
    }

    /// The constant that `value` is, if a constant op defines it.
    pub fn known(&self, value: Value) -> Option<Constant> {
        constant_of(self.module, value)
    }

    /// A value of type `ty` that is `constant` and that `user` can use, if there is an op for it.
    pub fn constant(&mut self, user: Op, constant: &Constant, ty: Type) -> Option<Value> {
        let (block, op_count) = (self.module.parent_block(user)?, self.module.op_count());
        let value = self.pool.get(self.module, block, user, constant, ty)?;
        if self.module.op_count() > op_count {
            self.note_shared(value);
        } else if !self.is_still(value, constant, ty) {
            self.pool = ConstantPool::default();
            return self.constant(user, constant, ty);
        }
        Some(value)
    }

    /// Moves a constant op to the top of its function, or replaces it by its equal there.
    pub(super) fn share_constant(&mut self, op: Op) -> Option<()> {
        let (own, shared) = (self.module.results(op)[0], self.pool.adopt(self.module, op)?);
        if shared == own {
            self.note_shared(own);
        } else if self.is_still(shared, &self.known(own)?, self.value_type(own)) {
            self.replace_op(op, &[shared]);
        } else {
            self.pool = ConstantPool::default();
            return self.share_constant(op);
        }
        Some(())
    }

    fn note_shared(&mut self, value: Value) {
        self.shared.extend(self.module.defining_op(value).zip(self.module.defining_block(value)));
    }

    /// Whether the pool is right about `value`. A fold or a pattern may have changed its op in place.
    fn is_still(&self, value: Value, constant: &Constant, ty: Type) -> bool {
        self.value_type(value) == ty && self.known(value).as_ref() == Some(constant)
    }
}
