//! The verifier rejects each kind of damage, which only code inside the module can do.

use regionflow_framework::{
    Block, Callable, Callers, Control, Edge, Effects, List, Op, Program, Region, Target, Value,
    ValueType,
};

use super::{AccessId, MemorySsa};

/// A function with a diamond, whose blocks 0 to 3 each hold a def and a terminator. Op `2 * n` is
/// the def of block `n`.
struct Diamond;

const FUNCTION: Op = Op::new(8);

impl Program for Diamond {
    fn roots(&self) -> List<'_, Op> {
        [FUNCTION].into_iter().collect()
    }

    fn regions(&self, op: Op) -> List<'_, Region> {
        (op == FUNCTION).then_some(Region::new(0)).into_iter().collect()
    }

    fn blocks(&self, _: Region) -> List<'_, Block> {
        (0..4).map(Block::new).collect()
    }

    fn ops(&self, block: Block) -> List<'_, Op> {
        (0..2).map(|offset| Op::new(2 * block.index() + offset)).collect()
    }

    fn arguments(&self, _: Block) -> List<'_, Value> {
        List::default()
    }

    fn operands(&self, _: Op) -> List<'_, Value> {
        List::default()
    }

    fn results(&self, _: Op) -> List<'_, Value> {
        List::default()
    }

    fn value_type(&self, _: Value) -> ValueType {
        ValueType::Other
    }

    fn control(&self, op: Op) -> Control {
        let to = |block| Edge::to(Target::Block(Block::new(block)));
        match op.index() {
            1 => Control::edges([to(1), to(2)]),
            3 | 5 => Control::edges([to(3)]),
            7 => Control::edges([Edge::to(Target::Return)]),
            8 => Control::Callable(Callable {
                body: Region::new(0),
                results: Vec::new(),
                callers: Callers::Unknown,
            }),
            _ => Control::Next,
        }
    }

    fn effects(&self, op: Op) -> Effects {
        if op.index().is_multiple_of(2) { Effects::unknown() } else { Effects::pure() }
    }
}

/// The verifier's message after `damage`, which gets the four defs and the phi.
fn complaint(damage: impl FnOnce(&mut MemorySsa, [AccessId; 4], AccessId)) -> String {
    let mut ssa = MemorySsa::new(&Diamond);
    ssa.verify().unwrap();
    let defs = [0, 2, 4, 6].map(|op| ssa.access(Op::new(op)).unwrap());
    let phi = ssa.reaching(defs[3]);
    damage(&mut ssa, defs, phi);
    ssa.verify().unwrap_err().to_string()
}

fn redirect(ssa: &mut MemorySsa, user: AccessId, position: usize, state: AccessId) {
    ssa.set_operand(ssa.operand_id(user, position), Some(state));
}

#[test]
fn a_def_that_defines_itself() {
    let message = complaint(|ssa, [_, left, ..], _| redirect(ssa, left, 0, left));
    assert_eq!(message, "`2 = def(2)` in segment1 of unit1 defines itself");
}

#[test]
fn a_definition_that_does_not_dominate() {
    let message = complaint(|ssa, [_, left, right, _], _| redirect(ssa, right, 0, left));
    assert!(message.ends_with("takes a state that does not dominate it"), "{message}");
}

#[test]
fn a_definition_that_is_not_the_nearest() {
    let message = complaint(|ssa, [top, .., bottom], _| redirect(ssa, bottom, 0, top));
    assert!(message.ends_with("skips the state before it"), "{message}");
}

#[test]
fn a_phi_that_takes_itself_without_a_loop() {
    let message = complaint(|ssa, _, phi| redirect(ssa, phi, 0, phi));
    assert!(message.ends_with("takes a state that does not dominate it"), "{message}");
}

#[test]
fn a_phi_that_misses_the_def_of_a_predecessor() {
    let message = complaint(|ssa, [top, ..], phi| redirect(ssa, phi, 1, top));
    assert!(message.ends_with("does not match its predecessors"), "{message}");
}

#[test]
fn a_trivial_phi() {
    let message = complaint(|ssa, [_, left, right, _], phi| {
        ssa.unlink(left);
        ssa.unlink(right);
        ssa.fill_phi(phi);
    });
    assert!(message.ends_with("is trivial"), "{message}");
}

#[test]
fn a_user_that_is_not_listed() {
    let message = complaint(|ssa, [top, ..], _| ssa.nodes[top].first_user = None);
    assert!(message.ends_with("does not list all its users"), "{message}");
}
