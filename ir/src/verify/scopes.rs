//! Dominance and isolation: the order in which blocks are checked, and the values in scope there.

use regionflow_framework::RegionKind;
use regionflow_framework::graph::Dominators;
use regionflow_framework::handle::Lists;

use super::{Surroundings, Verifier};
use crate::{Block, Error, Op, Region, Result, Value};

regionflow_framework::handle! {
    /// The position of a block in its region.
    struct Node = "node";
}

impl Verifier<'_> {
    pub(super) fn region(&mut self, region: Region, place: Surroundings<'_>) -> Result<()> {
        let module = self.module;
        let Some(entry) = module.entry_block(region) else { return Ok(()) };
        let mark = self.in_scope.len();
        if module.region_kind(region) == RegionKind::Graph {
            self.unordered(region, module.blocks(region), place)?;
        } else if module.next_block(entry).is_none() {
            self.block(entry, place)?;
        } else {
            self.control_flow_graph(region, place)?;
        }
        self.leave(mark);
        Ok(())
    }

    #[inline]
    fn block(&mut self, block: Block, place: Surroundings<'_>) -> Result<()> {
        let module = self.module;
        self.define(module.arguments(block), place);
        for op in module.ops(block) {
            self.op(op, place)?;
            self.define(module.results(op), place);
        }
        Ok(())
    }

    /// Checks blocks whose ops may use any value of `region`.
    fn unordered(
        &mut self,
        region: Region,
        blocks: impl Iterator<Item = Block>,
        place: Surroundings<'_>,
    ) -> Result<()> {
        let module = self.module;
        for block in module.blocks(region) {
            self.define(module.arguments(block), place);
            module.ops(block).for_each(|op| self.define(module.results(op), place));
        }
        if self.threads > 1 && place.depth == 1 && module.region_kind(region) == RegionKind::Graph {
            return self.share_ops(region, place);
        }
        blocks.flat_map(|block| module.ops(block)).try_for_each(|op| self.op(op, place))
    }

    #[inline(never)]
    fn control_flow_graph(&mut self, region: Region, place: Surroundings<'_>) -> Result<()> {
        let blocks: Vec<_> = self.module.blocks(region).collect();
        let tree = self.dominators(&blocks);
        let start = self.in_scope.len();
        // The blocks that dominate the next one, each with the size of the scope after it.
        let mut path: Vec<(Node, usize)> = Vec::new();
        for &node in tree.preorder() {
            while path.pop_if(|(last, _)| Some(*last) != tree.parent(node)).is_some() {}
            self.leave(path.last().map_or(start, |&(_, mark)| mark));
            self.block(blocks[node.index()], place)?;
            path.push((node, self.in_scope.len()));
        }
        if tree.preorder().len() == blocks.len() {
            return Ok(());
        }
        let unreachable = (0..blocks.len()).filter(|&index| !tree.is_reachable(Node::new(index)));
        self.unordered(region, unreachable.map(|index| blocks[index]), place)
    }

    #[inline(never)]
    fn dominators(&mut self, blocks: &[Block]) -> Dominators<Node> {
        let module = self.module;
        (0..).zip(blocks).for_each(|(position, block)| self.positions[block.index()] = position);
        let node = |block: Block| Node::new(self.positions[block.index()] as usize);
        let edges = blocks.iter().flat_map(|&block| {
            let successors = module.last_op(block).map_or(&[][..], |last| module.successors(last));
            successors.iter().map(move |&successor| (node(block), node(successor)))
        });
        // Grouping goes over the edges twice, and fetching each terminator once is costly enough.
        let edges: Vec<_> = edges.collect();
        Dominators::new(&Lists::group(blocks.len(), edges.iter().copied()), Node::new(0))
    }

    #[inline]
    fn define(&mut self, values: &[Value], place: Surroundings<'_>) {
        for &value in values {
            self.depths[value.index()] = place.depth;
            self.in_scope.push(value);
        }
    }

    fn leave(&mut self, mark: usize) {
        for value in self.in_scope.drain(mark..) {
            self.depths[value.index()] = 0;
        }
    }

    #[cold]
    pub(super) fn out_of_scope(&self, op: Op, index: usize) -> Error {
        let module = self.module;
        let value = module.operands(op)[index];
        let name = module.value_text(value);
        if self.depths[value.index()] > 0 {
            let is_isolated = |&each: &Op| module.has_traits(each, crate::define::Traits::ISOLATED);
            let isolated = module.op_name(module.ancestors(op).find(is_isolated).unwrap_or(op));
            return module
                .op_error(op, format!("uses {name} from outside '{isolated}', which is isolated"));
        }
        let line = module.value_position(value).map(|at| format!(" on line {}", at.line));
        module.op_error(
            op,
            match module.defining_block(value).and_then(|block| module.block_region(block)) {
                Some(_) => format!(
                    "uses {name}, whose definition{} does not dominate it",
                    line.unwrap_or_default()
                ),
                None => format!("uses {name}, whose definition is no longer in the module"),
            },
        )
    }
}
