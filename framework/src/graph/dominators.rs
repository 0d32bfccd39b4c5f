//! Dominator trees, by the Lengauer-Tarjan algorithm with path compression.

use super::{DepthFirst, UNVISITED};
use crate::{Handle, Lists, Table};

/// Which nodes lie on every path from the root to another. Queries take constant time.
///
/// For post-dominators, reverse the edges and start from the exit.
#[derive(Clone, Debug)]
pub struct Dominators<N> {
    nodes: Table<N, TreeNode<N>>,
    preorder: Vec<N>,
}

#[derive(Clone, Copy, Debug)]
struct TreeNode<N> {
    parent: Option<N>,
    /// The node's position in the tree's preorder, and the size of its subtree.
    start: u32,
    size: u32,
}

impl<N> TreeNode<N> {
    const UNREACHED: Self = Self { parent: None, start: UNVISITED, size: 0 };
}

impl<N: Handle> Dominators<N> {
    /// The dominators of the nodes that `root` reaches.
    pub fn new(successors: &Lists<N, N>, root: N) -> Self {
        let search = DepthFirst::new(successors, root);
        let parents = immediate_dominators(&search, successors);
        let mut nodes = Table::filled(successors.keys(), TreeNode::UNREACHED);
        for &node in &search.preorder[1..] {
            nodes[node].parent = Some(search.preorder[parents[search.number[node]] as usize]);
        }
        Self::with_parents(nodes, search.postorder.iter().rev().copied())
    }

    /// The same for `count` nodes that are numbered in a weak topological order from the root, by a
    /// method that is much faster on most programs and gives up on the rest.
    ///
    /// Without irreducible loops, a node's parent is the common ancestor of the sources of its
    /// forward edges.
    pub(crate) fn of_ordered(
        count: usize,
        edges: impl Iterator<Item = (N, N)> + Clone,
    ) -> Option<Self> {
        let mut nodes = Table::<N, TreeNode<N>>::filled(count, TreeNode::UNREACHED);
        let mut climbs = 8 * count;
        // Edges come in the order of their sources, so a source's parent is final.
        for (mut from, to) in edges.clone().filter(|(from, to)| from.index() < to.index()) {
            let mut known = nodes[to].parent.unwrap_or(from);
            while known != from {
                climbs = climbs.checked_sub(1)?;
                let later = if known.index() > from.index() { &mut known } else { &mut from };
                *later = nodes[*later].parent?;
            }
            nodes[to].parent = Some(known);
        }
        let tree = Self::with_parents(nodes, (0..count).map(N::new));
        let mut backward = edges.filter(|(from, to)| to.index() <= from.index());
        backward.all(|(from, to)| tree.dominates(to, from)).then_some(tree)
    }

    /// Numbers the tree. `order` lists the reachable nodes, each after its parent.
    fn with_parents(
        mut nodes: Table<N, TreeNode<N>>,
        order: impl DoubleEndedIterator<Item = N> + ExactSizeIterator + Clone,
    ) -> Self {
        // Going backwards, a node's `start` is first its distance from the end of its parent's run.
        for node in order.clone().rev() {
            nodes[node].size += 1;
            if let Some(parent) = nodes[node].parent {
                nodes[parent].size += nodes[node].size;
                nodes[node].start = nodes[parent].size;
            }
        }
        let mut preorder = vec![N::new(0); order.len()];
        for node in order {
            let TreeNode { parent, start: from_end, .. } = nodes[node];
            let start = parent.map_or(0, |up| nodes[up].start + nodes[up].size - from_end);
            nodes[node].start = start;
            preorder[start as usize] = node;
        }
        Self { nodes, preorder }
    }

    /// Whether the root reaches `node`.
    pub fn is_reachable(&self, node: N) -> bool {
        self.nodes[node].start != UNVISITED
    }

    /// The nearest other node that dominates `node`. The root and unreachable nodes have none.
    pub fn parent(&self, node: N) -> Option<N> {
        self.nodes[node].parent
    }

    /// Whether both are reachable and every path from the root to `node` includes `dominator`.
    #[inline]
    pub fn dominates(&self, dominator: N, node: N) -> bool {
        let TreeNode { start, size, .. } = self.nodes[dominator];
        self.nodes[node].start.wrapping_sub(start) < size
    }

    /// The nearest node that dominates both, if both are reachable.
    pub fn common(&self, left: N, right: N) -> Option<N> {
        std::iter::successors(Some(left), |&node| self.parent(node))
            .find(|&node| self.dominates(node, right))
    }

    /// The reachable nodes, each directly followed by those that it dominates.
    pub fn preorder(&self) -> &[N] {
        &self.preorder
    }
}

/// Each node's immediate dominator, all by preorder position.
fn immediate_dominators<N: Handle>(
    search: &DepthFirst<N>,
    successors: &Lists<N, N>,
) -> Table<u32, u32> {
    const NONE: u32 = u32::MAX;
    let count = search.preorder.len();
    let predecessors = Lists::group(count, search.edges(successors).map(|(from, to)| (to, from)));
    let mut forest = Forest {
        semi: (0..count as u32).collect(),
        best: (0..count as u32).collect(),
        ancestor: search.parent.clone().into(),
        path: Vec::new(),
    };
    let mut dominator = Table::<u32, u32>::filled(count, 0);
    // The nodes that share a semidominator form a linked list, threaded through `dominator`.
    let mut bucket = Table::<u32, u32>::filled(count, NONE);
    for node in (0..count as u32).rev() {
        let mut waiting = bucket[node];
        while waiting != NONE {
            let best = forest.best_above(waiting, node);
            let found = if forest.semi[best] < node { best } else { node };
            waiting = std::mem::replace(&mut dominator[waiting], found);
        }
        if node == 0 {
            break;
        }
        for &from in &predecessors[node] {
            let best = forest.best_above(from, node);
            forest.semi[node] = forest.semi[node].min(forest.semi[best]);
        }
        dominator[node] = std::mem::replace(&mut bucket[forest.semi[node]], node);
    }
    for node in 1..count as u32 {
        if dominator[node] != forest.semi[node] {
            dominator[node] = dominator[dominator[node]];
        }
    }
    dominator
}

/// The search tree, restricted to the nodes whose semidominators are final.
struct Forest {
    semi: Table<u32, u32>,
    best: Table<u32, u32>,
    ancestor: Table<u32, u32>,
    path: Vec<u32>,
}

impl Forest {
    /// The node with the least semidominator among `node` and its ancestors numbered above `limit`.
    fn best_above(&mut self, node: u32, limit: u32) -> u32 {
        let mut top = node;
        while self.ancestor[top] > limit {
            self.path.push(top);
            top = self.ancestor[top];
        }
        while let Some(below) = self.path.pop() {
            let above = self.ancestor[below];
            if self.semi[self.best[above]] < self.semi[self.best[below]] {
                self.best[below] = self.best[above];
            }
            self.ancestor[below] = self.ancestor[above];
        }
        self.best[node]
    }
}
