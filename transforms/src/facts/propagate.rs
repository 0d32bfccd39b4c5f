//! Replacing what an analysis finds constant.

use regionflow_analyses::{Constants, Constness};
use regionflow_framework::control::EdgeKind;
use regionflow_framework::{Constant, Guard, Reachability, Solution, SparseForward};
use regionflow_ir::{Module, Op, Use, Value};

use super::substitutions::Substitutions;
use crate::PassContext;
use crate::constants::is_constant;

/// The `sccp` pass.
pub(crate) fn sccp(module: &mut Module, context: &mut PassContext<'_>) {
    let solution = context.solve(module, Constants);
    known_constants(module, context.roots(), solution).apply(module, |_, _| false);
}

pub(crate) fn known_constants(
    module: &Module,
    roots: &[Op],
    solution: Solution<'_, Constants>,
) -> Substitutions {
    let mut finder =
        ConstantFinder::new(module, &solution, |fact: &Constness| fact.constant().cloned());
    for &root in roots {
        finder.visit_inside(root, |_, _| {});
    }
    finder.found
}

/// Collects the values and operands that are constants.
pub(super) struct ConstantFinder<'a, A: SparseForward, F> {
    module: &'a Module,
    solution: &'a Solution<'a, A>,
    constant: F,
    pub found: Substitutions,
}

impl<'a, A: SparseForward, F: Fn(&A::Fact) -> Option<Constant>> ConstantFinder<'a, A, F> {
    pub fn new(module: &'a Module, solution: &'a Solution<'a, A>, constant: F) -> Self {
        Self { module, solution, constant, found: Substitutions::default() }
    }

    /// Searches the inside of `root`, and then hands `also` each op that is no constant op.
    pub fn visit_inside(&mut self, root: Op, mut also: impl FnMut(Op, &mut Substitutions)) {
        let module = self.module;
        self.visit_arguments(root);
        for op in module.preorder(root).skip(1).filter(|&op| !is_constant(module, op)) {
            self.visit_arguments(op);
            module.results(op).iter().for_each(|&result| self.visit_value(result));
            self.visit_operands(op);
            also(op, &mut self.found);
        }
    }

    fn visit_arguments(&mut self, op: Op) {
        let module = self.module;
        for block in module.regions(op).iter().flat_map(|&region| module.blocks(region)) {
            for &argument in module.arguments(block) {
                self.visit_value(argument);
            }
        }
    }

    fn visit_value(&mut self, value: Value) {
        let constant = self.solution.fact(value).and_then(&self.constant);
        let constant = constant.filter(|_| !must_be_returned(self.module, value));
        self.found.constants.extend(constant.map(|constant| (value, constant)));
    }

    fn visit_operands(&mut self, op: Op) {
        let Self { module, solution, constant, found } = self;
        for (index, &operand) in module.operands(op).iter().enumerate() {
            if let Some(here) = solution.fact_at(op, index).and_then(&*constant)
                && solution.fact(operand).and_then(&*constant).is_none()
            {
                found.operands.push((Use { op, index }, here));
            }
        }
        if !module.successors(op).is_empty()
            || !module.regions(op).is_empty()
            || module.next_op(op).is_none()
        {
            found.operands.extend(forced_operand(solution.reachability(), op).filter(
                |(each, _)| {
                    solution.fact_at(op, each.index).is_some_and(|fact| constant(fact).is_none())
                },
            ));
        }
    }
}

/// The operand that decides where `op` goes, if only one edge can be taken and that tells its value.
///
/// The solver may refute an edge by what the condition implies, and never know the condition itself.
fn forced_operand(reachability: &Reachability, op: Op) -> Option<(Use, Constant)> {
    let at = reachability.graph().position(op)?;
    let unit = &reachability.graph()[at.unit];
    let edges = unit.outgoing(at.segment);
    // An assertion has one edge, and must still be able to fail.
    let mut taken =
        (edges.len() > 1).then_some(edges)?.filter(|&edge| reachability.takes_edge(at.unit, edge));
    match (&unit.edges()[taken.next()?].kind, taken.next()) {
        (EdgeKind::Described { op: from, guard: Guard::Is(index, value), .. }, None)
            if *from == op =>
        {
            Some((Use { op, index: *index }, Constant::Int(value.clone())))
        }
        _ => None,
    }
}

/// LLVM requires the result of a `musttail` call to be returned as it is.
fn must_be_returned(module: &Module, value: Value) -> bool {
    let call = module.defining_op(value).filter(|&op| module.op_name(op) == "llvm.call");
    let kind = call.and_then(|call| module.as_opaque(module.attr(call, "TailCallKind")?));
    kind.is_some_and(|kind| kind.body() == Some("musttail"))
}
