//! The values at which widening should pause.
//!
//! A bound only holds round a cycle if something on the cycle enforces it. So the thresholds of a
//! fact are found by walking back from it, to the comparisons, minima, maxima and masks on its way.

use smallvec::SmallVec;

use super::equations::{Equations, Kind, Slot, Test};
use super::evaluate::Facts;
use crate::IntOp;

/// How many slots the walk visits.
const VISITS: usize = 32;
const THRESHOLDS: usize = 4;

/// The facts that bound `source` on its way from the nodes numbered `first_node` and up.
pub(super) fn find<'f, F>(
    equations: &Equations,
    facts: &'f Facts<F>,
    source: Slot,
    first_node: usize,
    merge: Option<Slot>,
) -> SmallVec<[&'f F; THRESHOLDS]> {
    let ty = equations.slots[source].ty;
    let mut seen = SmallVec::<[Slot; VISITS]>::from_slice(&[source]);
    let mut found = SmallVec::<[Slot; THRESHOLDS]>::new();
    let is_inside =
        |slot: Slot| equations.definer(slot).index() >= first_node && Some(slot) != merge;
    let is_fixed = |slot: Slot| {
        let node = &equations.nodes[equations.definer(slot)];
        equations.definer(slot).index() < first_node
            || matches!(node.kind, Kind::Compute(_)) && equations.operands(node).is_empty()
    };
    let mut next = 0;
    while let Some(&slot) = seen.get(next).filter(|_| found.len() < THRESHOLDS) {
        next += 1;
        if !is_inside(slot) {
            continue;
        }
        let node = &equations.nodes[equations.definer(slot)];
        let operands = equations.operands(node);
        let mut follow = |slot: Slot| {
            if seen.len() < VISITS && !seen.contains(&slot) {
                seen.push(slot);
            }
        };
        let mut limits: &[Slot] = &[];
        match node.kind {
            Kind::View(Test::Compares(_)) => {
                follow(operands[0]);
                found.push(operands[1]);
            }
            Kind::View(_) | Kind::Compute(_) => operands.iter().take(3).copied().for_each(follow),
            Kind::Merge => {
                let inputs = equations.merge_inputs[slot].iter().take(VISITS);
                inputs
                    .flat_map(|&input| equations.operands(&equations.nodes[input]))
                    .copied()
                    .for_each(follow);
            }
            Kind::Choose(_) | Kind::Int(IntOp::Select, ..) => {
                limits = &operands[1..3];
                limits.iter().copied().for_each(follow);
            }
            Kind::Int(op, ..) => {
                use IntOp::*;
                if let MinS | MinU | MaxS | MaxU | And | RemS | RemU | Mod = op {
                    limits = operands;
                }
                if !limits.is_empty() || matches!(op, Add | Sub | Mul | Shl | ResizeS | ResizeU) {
                    operands.iter().copied().for_each(follow);
                }
            }
            _ => {}
        }
        found.extend(limits.iter().copied().filter(|&limit| is_fixed(limit)));
        found.retain(|limit| equations.slots[*limit].ty == ty);
    }
    found.into_iter().filter_map(|slot| facts[slot].as_ref()).collect()
}
