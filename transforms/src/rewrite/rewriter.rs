//! The module as a pattern sees it.

use std::ops::{Deref, DerefMut};

use regionflow_framework::Constant;
use regionflow_ir::{Block, Module, Op, OpPoint, Type, Value};

use crate::constants::{ConstantPool, constant_of};

/// A module, whose methods it has, that tells its driver which ops to look at again.
///
/// The driver notices every new op by itself. Any other edit that goes past the methods below is
/// seen in its next round.
pub struct Rewriter<'m> {
    module: &'m mut Module,
    pub(super) pool: ConstantPool,
    pub(super) touched: Vec<Op>,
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
        Self { module, pool: ConstantPool::default(), touched: Vec::new() }
    }

    /// The constant that `value` is, if a constant op defines it.
    pub fn known(&self, value: Value) -> Option<Constant> {
        constant_of(self.module, value)
    }

    /// A value of type `ty` that is `constant` and that `user` can use, if there is an op for it.
    pub fn constant(&mut self, user: Op, constant: &Constant, ty: Type) -> Option<Value> {
        let block = self.module.parent_block(user)?;
        self.pool.get(self.module, block, user, constant, ty)
    }

    /// Moves a constant op to the top of its function, or replaces it by its equal there.
    pub(super) fn share_constant(&mut self, op: Op) {
        let own = self.module.results(op)[0];
        if let Some(shared) = self.pool.adopt(self.module, op).filter(|&shared| shared != own) {
            self.replace_op(op, &[shared]);
        }
    }

    /// As [`Module::set_operand`].
    pub fn set_operand(&mut self, op: Op, index: usize, value: Value) {
        self.touched.extend(self.module.defining_op(self.module.operands(op)[index]));
        self.touched.push(op);
        self.module.set_operand(op, index, value);
    }

    /// As [`Module::replace_all_uses`].
    pub fn replace_all_uses(&mut self, old: Value, new: Value) {
        for each in self.module.uses(old) {
            self.touched.push(each.op);
            // What a terminator passes on decides what becomes of its parent.
            if self.module.next_op(each.op).is_none() {
                self.touched.extend(self.module.parent_op(each.op));
            }
        }
        self.module.replace_all_uses(old, new);
    }

    /// As [`Module::replace_op`].
    ///
    /// # Panics
    /// Unless there is one value for each result.
    pub fn replace_op(&mut self, op: Op, values: &[Value]) {
        assert_eq!(self.module.results(op).len(), values.len(), "one value for each result");
        for (index, &value) in values.iter().enumerate() {
            self.replace_all_uses(self.module.results(op)[index], value);
        }
        self.erase_op(op);
    }

    /// As [`Module::erase_op`].
    pub fn erase_op(&mut self, op: Op) {
        let module = &*self.module;
        let operands = module.preorder(op).flat_map(|each| module.operands(each));
        self.touched.extend(operands.filter_map(|&operand| module.defining_op(operand)));
        self.module.erase_op(op);
    }

    /// As [`Module::inline_block`].
    pub fn inline_block(&mut self, block: Block, point: OpPoint, values: &[Value]) {
        for (argument, &value) in self.module.arguments(block).to_vec().into_iter().zip(values) {
            self.replace_all_uses(argument, value);
        }
        self.module.inline_block(block, point, values);
    }
}
