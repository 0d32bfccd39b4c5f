//! The solvers for one module. Analyses of integers see pointers as addresses, as the range pass
//! does, so that every command has the same facts.

use std::cell::OnceCell;
use std::rc::Rc;

use regionflow_analyses::{Solver, Values};
use regionflow_framework::control::UnitId;
use regionflow_framework::{
    Diagnostic, Explainer, Field, Findings, LoopReport, Op, Options, Program, Reachability,
    Statistics, Step, Value, Violation,
};
use regionflow_ir::{Addresses, Module};

pub struct Solvers<'p> {
    addresses: &'p Addresses<'p>,
    options: Options,
    plain: OnceCell<Solver<'p>>,
    with_addresses: OnceCell<Solver<'p>>,
    values: OnceCell<Rc<dyn Findings + 'p>>,
}

impl<'p> Solvers<'p> {
    pub fn new(addresses: &'p Addresses<'p>, options: Options) -> Self {
        let (plain, with_addresses, values) = Default::default();
        Self { addresses, options, plain, with_addresses, values }
    }

    /// The solver for the module as it is.
    pub fn plain(&self) -> &Solver<'p> {
        self.plain.get_or_init(|| Solver::parallel(self.addresses.module(), self.options))
    }

    /// What the default analysis finds. It is solved once, however many others build on it.
    pub fn values(&self) -> &Rc<dyn Findings + 'p> {
        self.values.get_or_init(|| self.integers(|solver| solver.solve_parallel(Values)))
    }

    /// Runs an analysis of integers, and leaves out what it says of pointers.
    pub fn integers<F: Findings + 'p>(
        &self,
        run: impl Fn(&Solver<'p>) -> F,
    ) -> Rc<dyn Findings + 'p> {
        if !self.addresses.differs() {
            return Rc::new(run(self.plain()));
        }
        let solver =
            self.with_addresses.get_or_init(|| Solver::parallel(self.addresses, self.options));
        Rc::new(WithoutAddresses { findings: run(solver), addresses: self.addresses })
    }
}

struct WithoutAddresses<'p, F> {
    findings: F,
    addresses: &'p Addresses<'p>,
}

impl<F> WithoutAddresses<'_, F> {
    fn shows(&self, value: Value) -> bool {
        let module: &Module = self.addresses.module();
        self.addresses.value_type(value) == Program::value_type(module, value)
    }
}

impl<F: Findings> Findings for WithoutAddresses<'_, F> {
    fn reachability(&self) -> &Reachability<'_> {
        self.findings.reachability()
    }

    fn about_value(&self, value: Value) -> Option<String> {
        self.findings.about_value(value).filter(|_| self.shows(value))
    }

    fn value_fields(&self, value: Value) -> Vec<Field> {
        if self.shows(value) { self.findings.value_fields(value) } else { Vec::new() }
    }

    fn about_operand(&self, op: Op, operand: usize) -> Option<String> {
        let text = self.findings.about_operand(op, operand)?;
        self.shows(self.addresses.operands(op)[operand]).then_some(text)
    }

    fn diagnostics(&self) -> &[Diagnostic] {
        self.findings.diagnostics()
    }

    fn statistics(&self) -> Option<Statistics> {
        self.findings.statistics()
    }

    fn loops(&self) -> Vec<LoopReport> {
        self.findings.loops()
    }

    fn history(&self) -> Vec<Step<String>> {
        let mut steps = self.findings.history();
        steps.retain(|step| step.value.is_none_or(|value| self.shows(value)));
        steps
    }

    fn flow_graph(&self, unit: UnitId) -> Option<String> {
        self.findings.flow_graph(unit)
    }

    fn check(&self) -> Result<(), Violation> {
        self.findings.check()
    }

    fn explainer(&self) -> Option<Box<dyn Explainer + '_>> {
        self.findings.explainer()
    }
}
