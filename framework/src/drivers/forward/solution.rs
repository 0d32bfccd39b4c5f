//! Running a sparse forward analysis, and its result.

use rustc_hash::FxHashSet;

use super::lemmas::Ask;
use super::{FactTable, Forward, SparseForward};
use crate::control::UnitId;
use crate::engine::{RunRound, Solved, View, on_one_thread, on_threads};
use crate::explain::ForwardCauses;
use crate::flow::Slot;
use crate::{
    Diagnostic, Explainer, Explanation, Field, Findings, LoopReport, Op, Program, Reachability,
    Refiners, Solver, Statistics, Step, Value, ValueType, Violation, Visit,
};

/// How often a program is lowered anew for just the loops that are known to wrap by then.
const WRAP_ROUNDS: usize = 2;

/// Runs `analysis` on `program` with the default options. Use a [`Solver`] to run several.
pub fn solve<A: SparseForward>(program: &dyn Program, analysis: A) -> Solution<'_, A> {
    Solver::new(program).solve(analysis)
}

impl<'p> Solver<'p> {
    /// Runs a sparse forward analysis, on the calling thread.
    pub fn solve<A: SparseForward>(&self, analysis: A) -> Solution<'p, A> {
        self.solve_forward(analysis, on_one_thread, |workers, analysis, facts, units| {
            units
                .iter()
                .map(|&unit| analysis.lemmas(workers.program(), unit, facts, &|it| it))
                .collect()
        })
    }

    /// As [`solve`](Self::solve), on the threads of a [`parallel`](Self::parallel) solver.
    pub fn solve_parallel<A>(&self, analysis: A) -> Solution<'p, A>
    where
        A: SparseForward<Fact: Send + Sync> + Sync,
    {
        self.solve_forward(analysis, on_threads, |workers, analysis, facts, units| {
            workers.map(units, |program, (), &unit| analysis.lemmas(program, unit, facts, &|it| it))
        })
    }

    fn solve_forward<A: SparseForward>(
        &self,
        analysis: A,
        run_round: RunRound<Forward<A>>,
        ask: Ask<A>,
    ) -> Solution<'p, A> {
        let refiners = analysis.refiners();
        let (lowered, (lemmas, globals)) = (self.lowered(refiners.clone()), Default::default());
        let mut rules = Forward { lowered, analysis, lemmas, globals };
        let solved = self.solve_lowered(refiners, &mut rules, run_round);
        let solved = self.apply_lemmas(&mut rules, solved, (run_round, ask));
        let solved = self.cover_stores(&mut rules, solved, run_round);
        let mut reachability = self.reachability(&solved);
        let view = self.view(&rules, &solved);
        for (id, unit) in self.graph().units().iter() {
            let unnamed = (0..).zip(unit.calls()).filter(|(_, site)| site.callee.unit().is_none());
            let found =
                unnamed.filter_map(|(call, it)| Some((it.op, view.overall(id).targets(call)?)));
            reachability.callees.extend(found);
        }
        Solution { program: self.program(), rules, solved, reachability }
    }

    pub(super) fn view<'s, A: SparseForward>(
        &'s self,
        rules: &'s Forward<A>,
        solved: &'s Solved<A::Fact>,
    ) -> View<'s, Forward<A>> {
        View { rules, program: self.program(), graph: self.graph(), solved }
    }

    pub(super) fn reachability<F>(&self, solved: &Solved<F>) -> Reachability<'p> {
        Reachability::from_fn(
            self.graph().clone(),
            |unit, segment| solved.state(unit).reaches(segment),
            |unit, edge| solved.state(unit).taken[edge],
        )
    }

    /// If the result shows that a counted loop is certain to wrap in some context, this solves again
    /// on flow graphs in which that loop is not counted.
    fn solve_lowered<A: SparseForward>(
        &self,
        refiners: Refiners,
        rules: &mut Forward<A>,
        run_round: RunRound<Forward<A>>,
    ) -> Solved<A::Fact> {
        let (mut wrapping, mut rounds) = (FxHashSet::default(), 0);
        loop {
            rules.globals.clear();
            let solved = self.run(rules, run_round);
            let solved = self.settle_globals(rules, solved, run_round);
            let (graphs, known) = (&rules.lowered.units, wrapping.len());
            for (unit, state) in solved.entered() {
                let truth = |slot: Slot| rules.analysis.constant(state.fact(slot)?);
                let tests = graphs[unit].wrap_tests.iter();
                wrapping.extend(tests.filter(|it| truth(it.1) == Some(true.into())).map(|it| it.0));
            }
            if wrapping.len() == known {
                return solved;
            }
            // Each loop that wraps may bring another to light, and the rounds must end.
            rounds += 1;
            if rounds > WRAP_ROUNDS {
                wrapping
                    .extend(graphs.values().iter().flat_map(|it| &it.wrap_tests).map(|it| it.0));
            }
            rules.lowered = self.lower(refiners.clone(), &|op| !wrapping.contains(&op));
        }
    }
}

/// The fact of each value, and which code can run.
///
/// It borrows the program, so it cannot be used after a rewrite: collect edits first, then apply them.
pub struct Solution<'p, A: SparseForward> {
    program: &'p dyn Program,
    rules: Forward<A>,
    solved: Solved<A::Fact>,
    reachability: Reachability<'p>,
}

impl<'p, A: SparseForward> Solution<'p, A> {
    /// The fact that holds wherever `value` is defined, or `None` if no run defines it.
    pub fn fact(&self, value: Value) -> Option<&A::Fact> {
        self.table().fact(value)
    }

    /// The fact of an operand where `op` reads it, or `None` if no run gets there.
    ///
    /// It can be tighter than the value's own, because of the branches that lead to `op`. Such a
    /// fact does not justify moving code above those branches.
    pub fn fact_at(&self, op: Op, operand: usize) -> Option<&A::Fact> {
        self.table().fact_at(op, operand)
    }

    /// Each op that a run may get to, with or without results, and the facts of its operands there.
    pub fn ops(&self) -> impl Iterator<Item = (Visit<'p>, Vec<&A::Fact>)> {
        let ops = self.reachability.graph().units().values().iter().flat_map(|it| it.all_ops());
        ops.filter_map(|&op| self.visit(op))
    }

    fn visit(&self, op: Op) -> Option<(Visit<'p>, Vec<&A::Fact>)> {
        let visit =
            self.reachability.reaches_op(op).then_some(Visit { program: self.program, op })?;
        let facts = (0..visit.operands().len()).map(|operand| self.fact_at(op, operand));
        Some((visit, facts.collect::<Option<_>>()?))
    }

    /// The facts alone, for reading on several threads.
    pub fn table(&self) -> FactTable<'_, A::Fact> {
        FactTable {
            lowered: &self.rules.lowered,
            solved: &self.solved,
            reachability: &self.reachability,
        }
    }

    /// The text of the fact of `value`, or `unreached`.
    pub fn describe(&self, value: Value) -> String {
        self.view().overall(UnitId::new(0)).describe(self.fact(value))
    }

    /// Which code can run.
    pub fn reachability(&self) -> &Reachability<'p> {
        &self.reachability
    }

    /// The functions on which the solver gave up. Their facts are sound: all are the initial ones.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.solved.diagnostics
    }

    /// The analysis.
    pub fn analysis(&self) -> &A {
        &self.rules.analysis
    }

    /// The program.
    pub fn program(&self) -> &'p dyn Program {
        self.program
    }

    /// How much work the solve took.
    pub fn statistics(&self) -> Statistics {
        self.solved.statistics.clone()
    }

    /// The program's loops, function by function, each before those inside it.
    pub fn loops(&self) -> Vec<LoopReport> {
        self.view().loops()
    }

    /// Each change of a value inside a loop, in order within each function.
    ///
    /// It is empty unless the solve ran with [`Options::history`](crate::Options::history).
    pub fn history(&self) -> Vec<Step<&A::Fact>> {
        self.view().history(|fact| fact)
    }

    /// The fact of `value` with a short tree of its causes, ready to print.
    pub fn explain(&self, value: Value) -> Explanation {
        Explanation::of_value(&ForwardCauses::new(self), value)
    }

    pub(crate) fn view(&self) -> View<'_, Forward<A>> {
        let Self { program, rules, solved, reachability } = self;
        View { rules, program: *program, graph: reachability.graph(), solved }
    }
}

impl<A: SparseForward> Findings for Solution<'_, A> {
    fn reachability(&self) -> &Reachability<'_> {
        &self.reachability
    }

    fn about_value(&self, value: Value) -> Option<String> {
        let text = self.rules.analysis.describe(self.fact(value)?, self.program);
        // Most analyses know nothing of most types that are not integers, and need not keep saying so.
        (text != "unknown" || self.program.value_type(value) != ValueType::Other).then_some(text)
    }

    fn value_fields(&self, value: Value) -> Vec<Field> {
        self.fact(value).map_or_else(Vec::new, |fact| self.rules.analysis.fields(fact))
    }

    fn about_operand(&self, op: Op, operand: usize) -> Option<String> {
        let value = *self.program.operands(op).get(operand)?;
        let here = self.fact_at(op, operand).filter(|&here| Some(here) != self.fact(value))?;
        let text = self.rules.analysis.describe(here, self.program);
        (text != self.describe(value)).then_some(text)
    }

    fn about_op(&self, op: Op) -> Option<String> {
        self.visit(op).and_then(|(visit, operands)| self.rules.analysis.remark(visit, &operands))
    }

    fn diagnostics(&self) -> &[Diagnostic] {
        &self.solved.diagnostics
    }

    fn statistics(&self) -> Option<Statistics> {
        Some(Solution::statistics(self))
    }

    fn loops(&self) -> Vec<LoopReport> {
        Solution::loops(self)
    }

    fn history(&self) -> Vec<Step<String>> {
        self.view().history(|fact| self.rules.analysis.describe(fact, self.program))
    }

    fn flow_graph(&self, unit: UnitId) -> Option<String> {
        let frame = self.view().overall(unit);
        let fact = |slot| Some(frame.describe(frame.fact(slot)));
        Some(frame.system.text(self.program, frame.unit, &fact))
    }

    fn check(&self) -> Result<(), Violation> {
        Solution::check(self)
    }

    fn explainer(&self) -> Option<Box<dyn Explainer + '_>> {
        Some(Box::new(ForwardCauses::new(self)))
    }
}
