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

impl<N: Handle> Dominators<N> {
    /// The dominators of the nodes that `root` reaches.
    pub fn new(successors: &Lists<N, N>, root: N) -> Self {
        let search = DepthFirst::new(successors, root);
        let parents = immediate_dominators(&search, successors);
        let unreached = TreeNode { parent: None, start: UNVISITED, size: 0 };
        let mut nodes = Table::filled(successors.keys(), unreached);
        for &node in &search.postorder {
            nodes[node].size += 1;
            if node != root {
                let parent = search.preorder[parents[search.number[node]] as usize];
                nodes[node].parent = Some(parent);
                nodes[parent].size += nodes[node].size;
            }
        }
        let mut preorder = vec![root; search.preorder.len()];
        let mut next_free = Table::<N, u32>::filled(successors.keys(), 0);
        for &node in search.postorder.iter().rev() {
            let start = nodes[node].parent.map_or(0, |parent| {
                next_free[parent] += nodes[node].size;
                next_free[parent] - nodes[node].size
            });
            nodes[node].start = start;
            next_free[node] = start + 1;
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
