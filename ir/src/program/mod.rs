//! A module as the solvers see it: each op answers through its definition.

mod constants;
mod index_width;
mod linkage;
mod sizes;
mod stated;
mod undef;
mod variables;

use regionflow_framework::{
    Assumed, Callers, Constant, Control, CountedLoop, Effects, Formula, Int, List, Meaning,
    OpaqueConstant, Program, RegionKind, Requirement, SourceLine, Stated, ValueType, Variable,
};

use rustc_hash::FxHashMap;

pub(crate) use constants::DenseBounds;
pub(crate) use index_width::IndexWidths;

use crate::define::{OpDef, Traits};
use crate::{AttrKind, Block, DYNAMIC, Module, Op, Region, Type, TypeKind, Value};

/// # What the solvers see
impl Module {
    /// A type as the solvers see it.
    #[inline]
    pub fn solver_type(&self, ty: Type) -> ValueType {
        self.int_width(self.scalar_type(ty)).map_or(ValueType::Other, ValueType::Int)
    }

    /// The width of a value that the solvers see as an integer.
    #[inline]
    pub fn analysed_width(&self, value: Value) -> Option<u32> {
        self.solver_type(self.value_type(value))
            .width()
            .filter(|&width| width <= ValueType::MAX_WIDTH)
    }

    /// The ops of which nothing is known, or not where control goes from them, with their numbers.
    /// The most frequent come first: describing those would help the most.
    pub fn opaque_ops(&self) -> Vec<(&str, usize)> {
        let mut counts = FxHashMap::<&str, usize>::default();
        for op in self.preorder(self.root) {
            let is_understood = || {
                self.has_traits(op, Traits::SYMBOL_TABLE)
                    || !matches!(self.control(op), Control::Opaque { .. })
            };
            if self.is_unknown(op) || !is_understood() {
                *counts.entry(self.op_name(op)).or_default() += 1;
            }
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|&(name, count)| (std::cmp::Reverse(count), name));
        counts
    }

    /// Whether nothing is known of what `op` does, though its syntax may be.
    pub fn is_unknown(&self, op: Op) -> bool {
        self.op_def(op).is_none_or(OpDef::has_only_syntax)
    }

    /// Whether `block` holds, at any depth, an op that may be the target of a jump though it starts
    /// no block: a label further down, or an unknown op that does more than end a block.
    pub fn may_hold_label(&self, block: Block) -> bool {
        let mut ops = self.ops(block).flat_map(|op| self.preorder(op));
        ops.any(|op| {
            self.has_traits(op, Traits::LABEL) && self.previous_op(op).is_some()
                || self.is_unknown(op)
                    && (self.next_op(op).is_some() || !self.regions(op).is_empty())
        })
    }

    /// The integer that `value` is, if a constant op defines it.
    pub(crate) fn literal(&self, value: Value) -> Option<Int> {
        let op = self.defining_op(value).filter(|&op| self.operands(op).is_empty())?;
        match (self.results(op), Program::meaning(self, op, 0)) {
            ([_], Meaning::Constant(Constant::Int(literal))) => Some(literal),
            _ => None,
        }
    }

    fn is_certain_to_wrap(&self, op: Op, counted: &CountedLoop) -> bool {
        counted.is_certain_to_wrap(&|position| self.literal(*self.operands(op).get(position)?))
    }

    /// The definition through which `op` answers the solvers.
    #[inline]
    fn description(&self, op: Op) -> Option<&OpDef> {
        self.op_def(op).filter(|_| self.has_index_width_in_force(op))
    }

    /// The control that `op` describes, whatever the linker does.
    #[inline]
    pub(crate) fn own_control(&self, op: Op) -> Control {
        match self.description(op).and_then(|def| def.control.as_ref()) {
            Some(hook) => hook(self, op),
            None => self.default_control(op),
        }
    }

    /// The control of an op whose definition, if it has one, says nothing of that.
    pub(crate) fn default_control(&self, op: Op) -> Control {
        let is_plain = self.op_def(op).is_some_and(|def| !def.has(Traits::TERMINATOR))
            && self.regions(op).is_empty()
            && self.successors(op).is_empty();
        if is_plain {
            Control::Next
        } else {
            Control::Opaque { successors: self.successors(op).to_vec() }
        }
    }

    /// Whether different indices are sure to name different elements under a strided layout.
    fn strides_are_distinct(shape: &[i64], strides: &[i64]) -> bool {
        let mut axes: Vec<_> = strides.iter().zip(shape).filter(|(_, size)| **size != 1).collect();
        axes.sort_by_key(|(stride, _)| stride.unsigned_abs());
        // How far the axes with smaller strides reach, if that is known.
        let mut reach = Some(0u64);
        axes.into_iter().all(|(&stride, &size)| {
            let clears =
                stride != DYNAMIC && reach.is_some_and(|reach| stride.unsigned_abs() > reach);
            let steps = u64::try_from(size).ok().map(|size| size.saturating_sub(1));
            reach = (|| reach?.checked_add(steps?.checked_mul(stride.unsigned_abs())?))();
            clears
        })
    }
}

impl Program for Module {
    fn roots(&self) -> List<'_, Op> {
        std::slice::from_ref(&self.root).into()
    }

    fn regions(&self, op: Op) -> List<'_, Region> {
        self.regions(op).into()
    }

    fn blocks(&self, region: Region) -> List<'_, Block> {
        self.blocks(region).collect()
    }

    fn ops(&self, block: Block) -> List<'_, Op> {
        self.ops(block).collect()
    }

    fn arguments(&self, block: Block) -> List<'_, Value> {
        self.arguments(block).into()
    }

    fn operands(&self, op: Op) -> List<'_, Value> {
        self.operands(op).into()
    }

    fn results(&self, op: Op) -> List<'_, Value> {
        self.results(op).into()
    }

    fn value_type(&self, value: Value) -> ValueType {
        self.solver_type(self.value_type(value))
    }

    fn control(&self, op: Op) -> Control {
        let mut control = self.own_control(op);
        match &mut control {
            Control::Call(call) | Control::Invoke(call, _) => {
                call.callee = call.callee.filter(|&callee| self.runs_as_written(callee));
            }
            Control::Callable(function) if self.is_open_to_linker(op) => {
                function.callers = Callers::Unknown;
            }
            // Lowered, such a loop goes on past its limit, so nothing may count on its trips.
            Control::Branch(branch) => {
                branch.counted.take_if(|counted| self.is_certain_to_wrap(op, counted));
            }
            _ => {}
        }
        control
    }

    fn effects(&self, op: Op) -> Effects {
        let Some(def) = self.description(op) else { return Effects::unknown() };
        let effects = def.effects.as_ref().map_or_else(Effects::unknown, |hook| hook(self, op));
        // A call's own effects leave out those of its callee's body.
        let Some(name) = def.callee_attr.as_deref() else { return effects };
        let named = self.attr(op, name).and_then(|symbol| self.resolve_symbol(op, symbol));
        let returns_twice = effects.returns_twice
            || named.is_some_and(|it| self.passes_through(it, &["returns_twice"]));
        let callee = self.own_control(op).call().and_then(|call| call.callee);
        match returns_twice || callee.is_some_and(|callee| !self.runs_as_written(callee)) {
            true => Effects { returns_twice, ..Effects::unknown() },
            false => effects,
        }
    }

    fn meaning(&self, op: Op, result: usize) -> Meaning {
        let hook = self.description(op).and_then(|def| def.meaning.as_ref());
        hook.map_or(Meaning::Unknown, |hook| hook(self, op, result))
    }

    fn fold(&self, op: Op, result: usize, operands: &[Constant]) -> Option<Constant> {
        self.description(op)?.fold.as_ref()?(self, op, result, operands)
    }

    fn called_operand(&self, op: Op) -> Option<usize> {
        self.description(op)?.called_operand?(self, op)
    }

    fn function_address(&self, op: Op) -> Option<Op> {
        let function = self.description(op)?.function_address?(self, op);
        function.filter(|&function| self.runs_as_written(function))
    }

    fn stated(&self, value: Value) -> Option<Stated> {
        stated::of(self, value)
    }

    fn assumed(&self) -> Vec<Assumed> {
        self.assumptions_in_force().flat_map(|each| each.parts()).copied().collect()
    }

    fn requirements(&self, op: Op) -> Vec<Requirement> {
        let hook = self.description(op).and_then(|def| def.requirements.as_ref());
        let mut all = hook.map(|hook| hook(self, op)).unwrap_or_default();
        if !self.regions(op).is_empty()
            && let Control::Branch(mut branch) = self.own_control(op)
        {
            let wrapping = branch.counted.take_if(|it| self.is_certain_to_wrap(op, it));
            all.extend(wrapping.map(Requirement::Counts));
        }
        all
    }

    fn shape(&self, value: Value) -> Option<List<'_, Option<u64>>> {
        sizes::shape(self, self.value_type(value))
    }

    fn size(&self, op: Op, result: usize, dimension: usize) -> Option<Formula> {
        sizes::of_result(self, op, result, dimension)
    }

    fn argument_size(&self, op: Op, argument: Value, dimension: usize) -> Option<Formula> {
        let operand = self.description(op)?.sized_like?(self, op, argument)?;
        Some(self.operand_size(op, operand, dimension))
    }

    fn size_width(&self) -> u32 {
        self.int_width(Type::INDEX).expect("index is an integer type")
    }

    fn region_kind(&self, region: Region) -> RegionKind {
        self.region_kind(region)
    }

    fn is_label(&self, op: Op) -> bool {
        // Code that no branch leads to is there for a reason, which an unknown op in it may be.
        let is_stray = |block| {
            self.previous_block(block).is_some()
                && self.block_uses(block).next().is_none()
                && self.may_hold_label(block)
        };
        self.has_traits(op, Traits::LABEL) || self.parent_block(op).is_some_and(is_stray)
    }

    fn may_be_undef(&self, value: Value) -> bool {
        self.knows_undef && undef::may_be_undef(self, value)
    }

    fn has_distinct_elements(&self, buffer: Value) -> bool {
        let TypeKind::MemRef { shape: Some(shape), layout, .. } =
            self.type_kind(self.value_type(buffer))
        else {
            return false;
        };
        layout.is_none_or(|layout| match self.attr_kind(layout) {
            AttrKind::Strided { strides, .. } => Self::strides_are_distinct(shape, strides),
            _ => false,
        })
    }

    fn may_be_shared(&self, buffer: Value) -> bool {
        let kind = self.type_kind(self.value_type(buffer));
        matches!(kind, TypeKind::MemRef { memory_space: Some(_), .. })
    }

    fn type_key(&self, value: Value) -> Option<u32> {
        Some(self.value_type(value).0)
    }

    fn is_unaliased(&self, argument: Value) -> bool {
        self.argument_attr(argument, "llvm.noalias").is_some()
    }

    fn is_little_endian(&self, op: Op) -> Option<bool> {
        crate::dialects::llvm::is_little_endian(self, op)
    }

    fn variables(&self) -> Vec<Variable> {
        variables::of(self)
    }

    fn native(&self) -> Option<&dyn std::any::Any> {
        Some(self)
    }

    fn op_name(&self, op: Op) -> &str {
        self.op_name(op)
    }

    fn value_name(&self, value: Value) -> String {
        self.value_text(value)
    }

    fn callable_name(&self, op: Op) -> String {
        self.symbol_name(op).map_or_else(|| self.op_name(op).to_owned(), |name| format!("@{name}"))
    }

    fn source_line(&self, op: Op) -> Option<SourceLine> {
        const REACH: usize = 100;
        let offset = self.source_offset(self.ops[op.index()].origin.offset)?;
        let (text, (number, line_start)) = (self.source.text(), self.source.line_at(offset));
        let names = self
            .results(op)
            .first()
            .and_then(|first| self.source_offset(self.values[first.index()].offset));
        let start =
            names.filter(|&names| (line_start..offset).contains(&names) && offset - names < REACH);
        let start = start.unwrap_or(offset);
        let line = text[start..text.floor_char_boundary(start + REACH)].lines().next()?;
        let code = line.split_once(" //").map_or(line, |(code, _)| code);
        Some(SourceLine { number, text: code.trim().to_owned() })
    }

    fn constant_text(&self, constant: OpaqueConstant) -> String {
        self.opaque_constant_text(constant)
    }
}
