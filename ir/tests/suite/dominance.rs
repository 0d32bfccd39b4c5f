//! Dominance and post-dominance agree with their definitions, on random nests of random graphs.

use fastrand::Rng;
use regionflow_ir::{Block, BlockPoint, Dominance, Module, NewOp, Op, OpPoint, Region, Type};

/// Adds an op whose regions run in order and hold random graphs.
fn add_nest(module: &mut Module, parent: Block, random: &mut Rng, depth: u32) {
    let new = NewOp::new("scf.execute_region").results(&[Type::I1]).regions(random.usize(1..3));
    let op = module.create_op(OpPoint::End(parent), new);
    for region in module.regions(op).to_vec() {
        let count = random.usize(1..4 + 3 * depth as usize);
        let blocks: Vec<_> =
            (0..count).map(|_| module.create_block(BlockPoint::End(region), &[Type::I1])).collect();
        for &block in &blocks {
            if depth > 0 && random.u8(..6) == 0 {
                add_nest(module, block, random, depth - 1);
            }
            let targets = if count > 1 { random.usize(..4) } else { 0 };
            let targets: Vec<_> = (0..targets).map(|_| blocks[random.usize(1..count)]).collect();
            module.create_op(
                OpPoint::End(block),
                NewOp::new("t.branch").results(&[Type::I1]).successors(&targets),
            );
        }
    }
}

/// Dominance by its definition: search for a path that avoids the dominator.
struct Naive<'m> {
    module: &'m Module,
    is_post: bool,
}

impl Naive<'_> {
    fn reach(&self, start: Block, avoided: Option<Block>) -> Vec<Block> {
        let (mut reached, mut pending) = (Vec::new(), vec![start]);
        while let Some(block) = pending.pop() {
            if Some(block) != avoided && !reached.contains(&block) {
                reached.push(block);
                pending.extend(self.module.block_successors(block));
            }
        }
        reached
    }

    fn is_exit(&self, block: Block) -> bool {
        let ends = |&block: &Block| self.module.block_successors(block).is_empty();
        ends(&block) || !self.reach(block, None).iter().any(ends)
    }

    fn siblings_dominate(&self, dominator: Block, block: Block, region: Region) -> bool {
        if self.is_post {
            !self.reach(block, Some(dominator)).into_iter().any(|each| self.is_exit(each))
        } else {
            !self.reach(self.module.entry_block(region).unwrap(), Some(dominator)).contains(&block)
        }
    }

    fn block_dominates(&self, dominator: Block, block: Block) -> bool {
        let region = self.module.block_region(dominator).unwrap();
        if self.module.block_region(block) == Some(region) {
            return self.siblings_dominate(dominator, block, region);
        }
        let outer = self.module.parent_block(self.module.block_op(block).unwrap());
        outer.is_some_and(|outer| self.block_dominates(dominator, outer))
    }

    fn op_precedes(&self, first: Op, second: Op) -> bool {
        let module = self.module;
        let (Some(block), Some(other)) = (module.parent_block(first), module.parent_block(second))
        else {
            return false;
        };
        if module.block_region(block) != module.block_region(other) {
            return self.op_precedes(first, module.parent_op(second).unwrap());
        }
        let [first, second] =
            [first, second].map(|op| module.ops(block).position(|each| each == op));
        if block == other {
            first != second && (first > second) == self.is_post
        } else {
            self.block_dominates(block, other)
        }
    }
}

fn for_random_nests(mut check: impl FnMut(&Dominance<'_>, &Naive<'_>, &[Op], &[Block])) {
    for seed in 0..120 {
        let mut module = Module::new();
        let body = module.body();
        add_nest(&mut module, body, &mut Rng::with_seed(seed), 2);
        let ops: Vec<_> = module.preorder(module.first_op(body).unwrap()).skip(1).collect();
        let ends = ops.iter().filter(|&&op| module.next_op(op).is_none());
        let blocks: Vec<_> = ends.filter_map(|&op| module.parent_block(op)).collect();
        for (dominance, is_post) in
            [(Dominance::new(&module), false), (Dominance::post(&module), true)]
        {
            check(&dominance, &Naive { module: &module, is_post }, &ops, &blocks);
        }
    }
}

fn pairs<T: Copy>(items: &[T]) -> impl Iterator<Item = (T, T)> {
    items.iter().flat_map(move |&a| items.iter().map(move |&b| (a, b)))
}

#[test]
fn blocks_dominate_as_defined() {
    for_random_nests(|dominance, naive, _, blocks| {
        for (a, b) in pairs(blocks) {
            assert_eq!(
                dominance.block_dominates(a, b),
                naive.block_dominates(a, b),
                "{a:?} {b:?}\n{}",
                naive.module
            );
        }
    });
}

#[test]
fn ops_and_values_dominate_as_defined() {
    for_random_nests(|dominance, naive, ops, _| {
        let module = naive.module;
        for (a, b) in pairs(ops) {
            let precedes = naive.op_precedes(a, b);
            let holds = a == b || module.ancestors(b).any(|each| each == a);
            assert_eq!(dominance.op_dominates(a, b), precedes || holds, "{a:?} {b:?}\n{module}");
            assert_eq!(
                dominance.value_dominates(module.results(a)[0], b),
                precedes,
                "{a:?} {b:?}\n{module}"
            );
            let [home, user] = [a, b].map(|op| module.parent_block(op).unwrap());
            assert_eq!(
                dominance.value_dominates(module.arguments(home)[0], b),
                naive.block_dominates(home, user)
            );
        }
    });
}

#[test]
fn parents_and_common_dominators_are_the_nearest() {
    for_random_nests(|dominance, naive, _, blocks| {
        let module = naive.module;
        let around = |block| {
            std::iter::successors(Some(block), |&each| module.parent_block(module.block_op(each)?))
        };
        let is_live = |&block: &Block| around(block).all(|each| dominance.is_reachable(each));
        let live: Vec<_> = blocks.iter().copied().filter(is_live).collect();
        let nearest = |mut above: Vec<Block>| {
            above.sort_by_key(|&each| {
                live.iter().filter(|&&other| dominance.block_dominates(other, each)).count()
            });
            above.pop()
        };
        let above = |block| {
            live.iter().copied().filter(move |&each| dominance.block_dominates(each, block))
        };
        for (a, b) in pairs(&live) {
            let shared = above(a).filter(|&each| dominance.block_dominates(each, b)).collect();
            assert_eq!(
                dominance.common(a, b),
                nearest(shared).or(Some(module.body())),
                "{a:?} {b:?}\n{module}"
            );
        }
        for &block in &live {
            let region = module.block_region(block);
            let strict =
                above(block).filter(|&each| each != block && module.block_region(each) == region);
            assert_eq!(
                dominance.tree(region.unwrap()).parent(block),
                nearest(strict.collect()),
                "{block:?}\n{module}"
            );
        }
    });
}

#[test]
fn in_a_graph_region_a_value_reaches_every_op() {
    let module =
        Module::parse(r#""t.use"(%x) : (i1) -> ()  %x = "t.cycle"(%x) : (i1) -> i1"#).unwrap();
    let value = module.results(module.last_op(module.body()).unwrap())[0];
    let dominance = Dominance::new(&module);
    assert!(module.ops(module.body()).all(|op| dominance.value_dominates(value, op)));
}
