//! The `convert-scf-to-cf` pass.
//!
//! ```text
//! %r = scf.if %c -> i32 {            cf.cond_br %c, ^then, ^else
//!   scf.yield %a                   ^then:
//! } else {                  ──▶      cf.br ^after(%a)
//!   scf.yield %b                   ^else:
//! }                                  cf.br ^after(%b)
//!                                  ^after(%r: i32):
//! ```
//!
//! A parallel loop first becomes a nest of `scf.for`.

use regionflow_framework::{Constant, Control, Int, Predicate, Program, RegionKind};
use regionflow_ir::{
    Block, BlockPoint, DYNAMIC, Error, Module, NewOp, Op, OpPoint, Region, Type, TypeKind, Value,
};

use crate::PassContext;
use crate::flow::known_int;
use crate::rewrite::{Conversion, ConversionTarget, Pattern, Patterns, Rewriter};
use crate::shapes::{copy_loop_hints, is_jump};

type Lowering = fn(&mut Rewriter<'_>, Op) -> Option<()>;

const LOWERINGS: [(&str, Lowering); 7] = [
    ("scf.if", lower_if),
    ("scf.index_switch", lower_switch),
    ("scf.execute_region", lower_execute_region),
    ("scf.while", lower_while),
    ("scf.for", lower_for),
    ("scf.parallel", lower_parallel),
    ("scf.forall", lower_forall),
];

/// Turns structured control flow into blocks and branches.
pub(crate) fn convert_scf_to_cf(
    module: &mut Module,
    context: &mut PassContext<'_>,
) -> Result<(), Error> {
    let mut target = ConversionTarget::default().others_legal_if(|_, _| true);
    let mut patterns = Patterns::default();
    for (name, lower) in LOWERINGS {
        target = target.legal_if(name, |module, op| !can_lower(module, op));
        patterns
            .add(Pattern::new(name, move |rewriter, op| lower(rewriter, op).is_some()).on([name]));
    }
    Conversion::partial(&target, &patterns).run(module, context.roots())
}

fn can_lower(module: &Module, op: Op) -> bool {
    let name = module.op_name(op);
    LOWERINGS.iter().any(|(lowered, _)| *lowered == name)
        && module.parent_region(op).is_some_and(|region| allows_branches(module, region))
        && module.next_op(op).is_some()
        // Shared outputs have no meaning without the loop.
        && (name != "scf.forall" || module.results(op).is_empty())
}

/// A described op does not say how many blocks it may have, but a function's body may have any.
fn allows_branches(module: &Module, region: Region) -> bool {
    module.allows_many_blocks(region)
        || module.region_kind(region) == RegionKind::Ssa
            && matches!(module.control(module.region_op(region)), Control::Callable(_))
}

/// Builds ops at the end of a block, with the location of the op that is being lowered.
struct Builder<'a> {
    module: &'a mut Module,
    origin: Op,
}

impl Builder<'_> {
    fn add(&mut self, block: Block, new: NewOp<'_>) -> Op {
        self.module.create_op(OpPoint::End(block), new.located_at(self.origin))
    }

    fn compute(&mut self, block: Block, new: NewOp<'_>, ty: Type) -> Value {
        let op = self.add(block, new);
        self.module.add_result(op, ty)
    }

    fn compare(&mut self, block: Block, predicate: Predicate, operands: [Value; 2]) -> Value {
        let predicate = [("predicate", self.module.i64_attr(Type::I64, predicate as i64))];
        self.compute(
            block,
            NewOp::new("arith.cmpi").operands(&operands).properties(&predicate),
            Type::I1,
        )
    }

    fn jump(&mut self, block: Block, target: Block, values: &[Value]) {
        self.add(block, NewOp::new("cf.br").operands(values).successors(&[target]));
    }

    /// Ends a trip of the loop.
    fn jump_back(&mut self, block: Block, head: Block, values: &[Value]) {
        let jump = self.add(block, NewOp::new("cf.br").operands(values).successors(&[head]));
        copy_loop_hints(self.module, self.origin, jump);
    }

    fn branch(
        &mut self,
        block: Block,
        condition: Value,
        targets: [Block; 2],
        values: [&[Value]; 2],
    ) {
        let segments = [&[condition][..], values[0], values[1]];
        self.add(block, NewOp::new("cf.cond_br").operand_segments(&segments).successors(&targets));
    }

    /// Cuts the block at the op. Returns the block before it, which has no terminator yet, and the
    /// block after it, whose arguments stand for its results.
    ///
    /// Read the op's operands only afterwards: in unreachable code, they may be its own results.
    fn split(&mut self) -> Option<(Block, Block)> {
        let (op, before) = (self.origin, self.module.parent_block(self.origin)?);
        let next = self.module.next_op(op)?;
        if self.sole_target(next).is_none() {
            // Cutting at all ops that are still to be lowered, from the last one back, moves no op twice.
            let later = self.module.ops(before).rev().filter(|&each| can_lower(self.module, each));
            for cut in later.take_while(|&each| each != op).chain([op]).collect::<Vec<_>>() {
                let after = self.module.split_block(self.module.next_op(cut)?);
                self.jump(before, after, &[]);
            }
        }
        let jump = self.module.next_op(op)?;
        let after = self.sole_target(jump)?;
        self.module.erase_op(jump);
        for result in self.module.results(op).to_vec() {
            let argument = self.module.add_argument(after, self.module.value_type(result));
            self.module.copy_value_name(result, argument);
            self.module.replace_all_uses(result, argument);
        }
        Some((before, after))
    }

    /// The block that `op` jumps to with no values, if nothing else leads there.
    fn sole_target(&self, op: Op) -> Option<Block> {
        let module = &*self.module;
        let target = *module
            .successors(op)
            .first()
            .filter(|_| is_jump(module, op) && module.operands(op).is_empty())?;
        (module.block_uses(target).nth(1).is_none()
            && module.previous_block(target) == module.parent_block(op))
        .then_some(target)
    }

    /// Erases the terminator of `block`, and returns its operands.
    fn take_exit(&mut self, block: Block) -> Vec<Value> {
        let exit = self.module.last_op(block);
        let values = exit.map_or_else(Vec::new, |exit| self.module.operands(exit).to_vec());
        exit.inspect(|&exit| self.module.erase_op(exit));
        values
    }

    /// Moves the blocks of `region` to just before `after`, and makes each yield a jump there.
    /// Returns the block to enter the region by.
    fn inline(&mut self, region: Region, after: Block) -> Block {
        let blocks: Vec<Block> = self.module.blocks(region).collect();
        for &block in &blocks {
            if self
                .module
                .last_op(block)
                .is_some_and(|exit| self.module.op_name(exit) == "scf.yield")
            {
                let values = self.take_exit(block);
                self.jump(block, after, &values);
            }
        }
        self.module.move_blocks(region, BlockPoint::Before(after));
        blocks.first().copied().unwrap_or(after)
    }

    fn finish(self) -> Option<()> {
        self.module.erase_op(self.origin);
        Some(())
    }
}

fn lower_if(module: &mut Rewriter<'_>, op: Op) -> Option<()> {
    let regions: [Region; 2] = module.regions(op).try_into().ok()?;
    let mut builder = Builder { module, origin: op };
    let (before, after) = builder.split()?;
    let targets = regions.map(|region| builder.inline(region, after));
    builder.branch(before, builder.module.operands(op)[0], targets, [&[], &[]]);
    builder.finish()
}

fn lower_execute_region(module: &mut Rewriter<'_>, op: Op) -> Option<()> {
    let &[region] = module.regions(op) else { return None };
    let mut builder = Builder { module, origin: op };
    let (before, after) = builder.split()?;
    let entry = builder.inline(region, after);
    builder.jump(before, entry, &[]);
    builder.finish()
}

fn lower_switch(module: &mut Rewriter<'_>, op: Op) -> Option<()> {
    let cases = module.as_int_array(module.attr(op, "cases")?)?.to_vec();
    let regions = module.regions(op).to_vec();
    let mut builder = Builder { module, origin: op };
    let (before, after) = builder.split()?;
    // The default comes first, both among the regions and among the successors.
    let targets: Vec<Block> =
        regions.into_iter().map(|region| builder.inline(region, after)).collect();
    if cases.is_empty() {
        builder.jump(before, targets[0], &[]);
        return builder.finish();
    }
    let selector = builder.module.operands(op)[0];
    let selector =
        builder.compute(before, NewOp::new("arith.index_cast").operands(&[selector]), Type::I64);
    let module = &mut *builder.module;
    let (shape, scalable) =
        ([cases.len() as i64].into_iter().collect(), [false].into_iter().collect());
    let vector = module.intern_type(TypeKind::Vector { shape, scalable, element: Type::I64 });
    let values = cases.iter().map(|&case| module.i64_attr(Type::I64, case)).collect();
    let properties = [
        ("case_values", module.dense_attr(vector, values)),
        ("case_operand_segments", module.int_array_attr(Type::I32, &vec![0; cases.len()])),
    ];
    let segments = [&[selector][..], &[], &[]];
    builder.add(
        before,
        NewOp::new("cf.switch")
            .operand_segments(&segments)
            .successors(&targets)
            .properties(&properties),
    );
    builder.finish()
}

fn lower_while(module: &mut Rewriter<'_>, op: Op) -> Option<()> {
    let &[test, body] = module.regions(op) else { return None };
    let (head, entry) = (module.entry_block(test)?, module.entry_block(body)?);
    let mut builder = Builder { module, origin: op };
    let (before, after) = builder.split()?;
    let initial = builder.module.operands(op).to_vec();
    builder.jump(before, head, &initial);
    let tested = builder.take_exit(head);
    builder.branch(head, tested[0], [entry, after], [&tested[1..]; 2]);
    let carried = builder.take_exit(entry);
    builder.jump_back(entry, head, &carried);
    for region in [test, body] {
        builder.module.move_blocks(region, BlockPoint::Before(after));
    }
    builder.finish()
}

fn lower_for(module: &mut Rewriter<'_>, op: Op) -> Option<()> {
    let mut builder = Builder { module, origin: op };
    let (before, after) = builder.split()?;
    let module = &*builder.module;
    let (&[lower, upper, step], initial) = module.operands(op).split_first_chunk()?;
    let (initial, ty) = ([&[lower], initial].concat(), module.value_type(lower));
    let head = module.entry_block(module.regions(op)[0])?;
    let (first, arguments) = (module.first_op(head)?, module.arguments(head).to_vec());
    let counter = arguments[0];
    let below =
        if module.attr(op, "unsignedCmp").is_some() { Predicate::Ult } else { Predicate::Slt };
    let may_wrap = may_wrap(module, upper, step, below);

    builder.module.move_block(head, BlockPoint::Before(after));
    let body = builder.module.split_block(first);
    builder.jump(before, head, &initial);
    let more = builder.compare(head, below, [counter, upper]);
    builder.branch(head, more, [body, after], [&[], &arguments[1..]]);

    let mut carried = builder.take_exit(body);
    let mut next = builder.compute(body, NewOp::new("arith.addi").operands(&[counter, step]), ty);
    if may_wrap {
        // The distance to the limit is exact as an unsigned number. A step that covers it ends the loop.
        let distance =
            builder.compute(body, NewOp::new("arith.subi").operands(&[upper, counter]), ty);
        let is_within = builder.compare(body, Predicate::Ult, [step, distance]);
        next = builder.compute(
            body,
            NewOp::new("arith.select").operands(&[is_within, next, upper]),
            ty,
        );
    }
    carried.insert(0, next);
    builder.jump_back(body, head, &carried);
    builder.finish()
}

/// Whether adding `step` to a counter that is below `upper` may leave the range of its type.
fn may_wrap(module: &Module, upper: Value, step: Value, below: Predicate) -> bool {
    let Some(step) = known_int(module, step) else { return true };
    let (width, slack) = (step.width(), &step - &Int::one(step.width()));
    let top = if below.is_signed() { Int::signed_max(width) } else { Int::all_ones(width) };
    !slack.is_zero()
        && known_int(module, upper).is_none_or(|upper| below.holds(&(&top - &slack), &upper))
}

fn lower_parallel(rewriter: &mut Rewriter<'_>, op: Op) -> Option<()> {
    let body = rewriter.entry_block(*rewriter.regions(op).first()?)?;
    let (exit, rank) = (rewriter.last_op(body)?, rewriter.arguments(body).len());
    let operands = rewriter.operands(op).to_vec();
    let (bounds, initial) = operands.split_at_checked(3 * rank)?;
    let reductions = rewriter.regions(exit).iter().map(|&region| rewriter.entry_block(region));
    let reductions: Vec<Block> = reductions.collect::<Option<_>>()?;
    let nest = Nest::new(rewriter, op, bounds, initial)?;
    rewriter.inline_block(body, OpPoint::Start(nest.body), &nest.counters);
    let mut reduced = Vec::new();
    for ((block, &so_far), value) in
        reductions.into_iter().zip(&nest.carried).zip(rewriter.operands(exit).to_vec())
    {
        let end = rewriter.last_op(block)?;
        rewriter.inline_block(block, OpPoint::Before(exit), &[so_far, value]);
        reduced.extend_from_slice(rewriter.operands(end));
        rewriter.erase_op(end);
    }
    nest.finish(rewriter, op, exit, &reduced)
}

fn lower_forall(rewriter: &mut Rewriter<'_>, op: Op) -> Option<()> {
    let body = rewriter.entry_block(*rewriter.regions(op).first()?)?;
    let exit = rewriter.last_op(body)?;
    // With no dimensions, the body runs once.
    if rewriter.arguments(body).is_empty() {
        rewriter.erase_op(exit);
        rewriter.inline_block(body, OpPoint::Before(op), &[]);
        rewriter.erase_op(op);
        return Some(());
    }
    let list = |name| rewriter.as_int_array(rewriter.attr(op, name)?);
    let numbers =
        [list("staticLowerBound")?, list("staticUpperBound")?, list("staticStep")?].concat();
    let mut dynamic = rewriter.operands(op).to_vec().into_iter();
    let width = rewriter.int_width(Type::INDEX)?;
    let bound = |number| match number {
        DYNAMIC => dynamic.next(),
        _ => rewriter.constant(op, &Constant::Int(Int::from_i64(width, number)), Type::INDEX),
    };
    let bounds: Vec<Value> = numbers.into_iter().map(bound).collect::<Option<_>>()?;
    let nest = Nest::new(rewriter, op, &bounds, &[])?;
    rewriter.inline_block(body, OpPoint::Start(nest.body), &nest.counters);
    nest.finish(rewriter, op, exit, &[])
}

/// The `scf.for` loops, one inside the other, that stand for a loop of several dimensions.
struct Nest {
    results: Vec<Value>,
    counters: Vec<Value>,
    /// The innermost body, which is still empty, and the values that it carries.
    body: Block,
    carried: Vec<Value>,
}

impl Nest {
    /// Builds the loops before `op`, from all lower bounds, then all upper bounds, then all steps.
    fn new(module: &mut Module, op: Op, bounds: &[Value], initial: &[Value]) -> Option<Self> {
        let (rank, types) = (bounds.len() / 3, module.value_types(initial));
        let (mut results, mut counters, mut carried) = (Vec::new(), Vec::new(), initial.to_vec());
        let mut outer = None;
        for dimension in 0..rank {
            let operands: Vec<Value> =
                bounds[dimension..].iter().step_by(rank).chain(&carried).copied().collect();
            let each =
                NewOp::new("scf.for").operands(&operands).results(&types).regions(1).located_at(op);
            let each = module.create_op(outer.map_or(OpPoint::Before(op), OpPoint::End), each);
            let values = module.results(each).to_vec();
            match outer {
                Some(outer) => {
                    _ = Builder { module, origin: op }
                        .add(outer, NewOp::new("scf.yield").operands(&values))
                }
                None => results = values,
            }
            let body = module.create_block(
                BlockPoint::End(module.regions(each)[0]),
                &[&[Type::INDEX], &types[..]].concat(),
            );
            counters.push(module.arguments(body)[0]);
            carried = module.arguments(body)[1..].to_vec();
            outer = Some(body);
        }
        Some(Self { results, counters, body: outer?, carried })
    }

    /// Ends the innermost body with a yield of `values` in place of `exit`, and replaces `op`.
    fn finish(self, module: &mut Module, op: Op, exit: Op, values: &[Value]) -> Option<()> {
        module.erase_op(exit);
        Builder { module, origin: op }.add(self.body, NewOp::new("scf.yield").operands(values));
        module.replace_op(op, &self.results);
        Some(())
    }
}
