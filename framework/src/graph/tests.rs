//! The graph algorithms against their definitions, on seeded random graphs.

use super::{Dominators, WeakOrder};
use crate::Lists;

fn random_graphs() -> impl Iterator<Item = Lists<u32, u32>> {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..3000).map(move |_| {
        let count = rng.u32(1..14);
        let edges: Vec<_> =
            (0..rng.u32(0..3 * count)).map(|_| (rng.u32(..count), rng.u32(..count))).collect();
        Lists::group(count as usize, edges.into_iter())
    })
}

/// The nodes that `from` reaches through nodes that are `allowed`.
fn reach(graph: &Lists<u32, u32>, from: u32, allowed: impl Fn(u32) -> bool) -> Vec<u32> {
    let (mut found, mut pending) = (Vec::new(), vec![from]);
    while let Some(node) = pending.pop() {
        if allowed(node) && !found.contains(&node) {
            found.push(node);
            pending.extend(&graph[node]);
        }
    }
    found
}

#[test]
fn a_dominator_is_a_node_whose_removal_cuts_another_off() {
    for graph in random_graphs() {
        let dominators = Dominators::new(&graph, 0);
        let reachable = reach(&graph, 0, |_| true);
        assert_eq!(dominators.preorder().len(), reachable.len());
        for removed in 0..graph.keys() as u32 {
            let left = reach(&graph, 0, |node| node != removed);
            for node in 0..graph.keys() as u32 {
                let cut_off = reachable.contains(&node) && !left.contains(&node);
                assert_eq!(dominators.dominates(removed, node), cut_off, "{graph:?}");
            }
        }
    }
}

#[test]
fn edges_go_forward_or_to_an_enclosing_head() {
    for graph in random_graphs() {
        let WeakOrder { nodes, components } = WeakOrder::new(&graph, 0);
        assert_eq!(nodes.len(), reach(&graph, 0, |_| true).len());
        let position = |node| nodes.iter().position(|&each| each == node).unwrap();
        for (from, &node) in nodes.iter().enumerate() {
            for to in graph[node].iter().map(|&next| position(next)).filter(|&to| to <= from) {
                let encloses =
                    components.iter().any(|c| c.range.start == to && c.range.contains(&from));
                assert!(encloses, "{graph:?}");
            }
        }
        for component in &components {
            let members = &nodes[component.range.clone()];
            for &member in members {
                assert_eq!(
                    reach(&graph, member, |node| members.contains(&node)).len(),
                    members.len()
                );
            }
            let parent = component.parent.map_or(0..nodes.len(), |p| components[p].range.clone());
            assert!(parent.start <= component.range.start && component.range.end <= parent.end);
        }
    }
}

#[test]
fn a_deep_nest_does_not_overflow_the_stack() {
    let depth = 100_000u32;
    let chain = (0..2 * depth - 1).map(|node| (node, node + 1));
    let back = (0..depth).map(|head| (2 * depth - 1 - head, head));
    let graph = Lists::group(2 * depth as usize, chain.chain(back));
    assert_eq!(WeakOrder::new(&graph, 0).components.len(), depth as usize);
    assert_eq!(Dominators::new(&graph, 0).parent(depth), Some(depth - 1));
}

#[test]
fn the_fast_dominators_of_an_ordered_graph_agree_or_give_up() {
    let mut answered = 0;
    for graph in random_graphs() {
        let order = WeakOrder::new(&graph, 0).nodes;
        let position = |node| order.iter().position(|&each| each == node).unwrap() as u32;
        let edges = order.iter().flat_map(|&from| graph[from].iter().map(move |&to| (from, to)));
        let edges = edges.map(|(from, to)| (position(from), position(to)));
        let Some(fast) = Dominators::of_ordered(order.len(), edges.clone()) else { continue };
        let plain = Dominators::new(&Lists::group(order.len(), edges), 0);
        answered += 1;
        for node in 0..order.len() as u32 {
            assert_eq!(fast.parent(node), plain.parent(node), "{graph:?}");
            let mut others = 0..order.len() as u32;
            assert!(
                others.all(|other| fast.dominates(node, other) == plain.dominates(node, other))
            );
        }
    }
    assert!((1000..3000).contains(&answered));
}
