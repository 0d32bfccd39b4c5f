//! Replacing what an analysis finds constant.

use regionflow_analyses::{Constants, Constness};
use regionflow_framework::control::EdgeKind;
use regionflow_framework::{Constant, FactTable, Guard, Reachability, Solution};
use regionflow_ir::{Module, Op, Use, Value};

use super::substitutions::Substitutions;
use crate::PassContext;
use crate::constants::is_constant;

/// The `sccp` pass.
pub(crate) fn sccp(module: &mut Module, context: &mut PassContext<'_>) {
    let solution = context.solve(module, Constants);
    let substitutions = known_constants(module, context, &solution);
    context.discard(solution);
    substitutions.apply(module, |_, _| false);
}

pub(crate) fn known_constants(
    module: &Module,
    context: &PassContext<'_>,
    solution: &Solution<'_, Constants>,
) -> Substitutions {
    let constant = |fact: &Constness| fact.constant().cloned();
    find_constants(module, context, solution.table(), constant, |_, _| None::<()>).0
}

/// The values and operands that are constants, and what `also` finds at each op that is no
/// constant op. `also` may add substitutions of its own.
pub(super) fn find_constants<F: Send + Sync, T: Send>(
    module: &Module,
    context: &PassContext<'_>,
    facts: FactTable<'_, F>,
    constant: impl Fn(&F) -> Option<Constant> + Copy + Send + Sync,
    also: impl Fn(Op, &mut Substitutions) -> Option<T> + Send + Sync,
) -> (Substitutions, Vec<T>) {
    let new_finder = || ConstantFinder { module, facts, constant, found: Substitutions::default() };
    let runs = context.map_ops(module, |ops| {
        let (mut finder, mut others) = (new_finder(), Vec::new());
        for &op in ops.iter().filter(|&&op| !is_constant(module, op)) {
            finder.visit_arguments(op);
            module.results(op).iter().for_each(|&result| finder.visit_value(result));
            finder.visit_operands(op);
            others.extend(also(op, &mut finder.found));
        }
        (finder.found, others)
    });
    let (mut finder, mut all_others) = (new_finder(), Vec::new());
    context.roots().iter().for_each(|&root| finder.visit_arguments(root));
    for (found, others) in runs {
        finder.found.append(found);
        all_others.extend(others);
    }
    (finder.found, all_others)
}

struct ConstantFinder<'a, F, C> {
    module: &'a Module,
    facts: FactTable<'a, F>,
    constant: C,
    found: Substitutions,
}

impl<F, C: Fn(&F) -> Option<Constant>> ConstantFinder<'_, F, C> {
    #[inline]
    fn visit_arguments(&mut self, op: Op) {
        let module = self.module;
        if module.regions(op).is_empty() || module.has_fixed_body(op) {
            return;
        }
        for block in module.regions(op).iter().flat_map(|&region| module.blocks(region)) {
            for &argument in module.arguments(block) {
                self.visit_value(argument);
            }
        }
    }

    #[inline]
    fn visit_value(&mut self, value: Value) {
        if let Some(constant) = self.facts.fact(value).and_then(&self.constant)
            && !must_be_returned(self.module, value)
        {
            self.found.constants.push((value, constant));
        }
    }

    fn visit_operands(&mut self, op: Op) {
        let Self { module, facts, constant, found } = self;
        facts.narrowed_at(op).for_each(|(index, fact)| {
            // A view of the module may give an op further operands.
            if let Some((here, &operand)) = constant(fact).zip(module.operands(op).get(index))
                && facts.fact(operand).and_then(&*constant).is_none()
            {
                found.operands.push((Use { op, index }, here));
            }
        });
        if !module.successors(op).is_empty()
            || !module.regions(op).is_empty()
            || module.next_op(op).is_none()
        {
            found.operands.extend(forced_operand(facts.reachability(), op).filter(|(each, _)| {
                facts.fact_at(op, each.index).is_some_and(|fact| constant(fact).is_none())
            }));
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
    let call = module.defining_op(value);
    let kind = call.and_then(|call| module.as_opaque(module.attr(call, "TailCallKind")?));
    kind.is_some_and(|kind| kind.body() == Some("musttail"))
}
