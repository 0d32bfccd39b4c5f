//! The table of analyses that `--analysis` selects from.

use std::rc::Rc;

use regionflow_analyses::alias::Aliases;
use regionflow_analyses::memory_ssa::MemorySsa;
use regionflow_analyses::{
    Alone, BlockLiveness, Constants, Domain, LastWrite, LiveValues, Ranges, ReadLater, Solver,
};
use regionflow_framework::{Findings, Reachability};

use super::failure::warn;
use super::solvers::Solvers;
use super::{Cli, Phases};

pub const DEFAULT: &str = "values";

type Run = dyn for<'p> Fn(&Solvers<'p>) -> Rc<dyn Findings + 'p> + Send + Sync;

pub struct Analysis {
    pub name: &'static str,
    pub summary: &'static str,
    needs_values: bool,
    run: Box<Run>,
}

impl Analysis {
    pub fn new(
        name: &'static str,
        summary: &'static str,
        run: impl for<'p> Fn(&Solvers<'p>) -> Rc<dyn Findings + 'p> + Send + Sync + 'static,
    ) -> Self {
        Self { name, summary, needs_values: false, run: Box::new(run) }
    }

    /// An analysis that skips the code which the default one rules out.
    fn over_reachable(
        name: &'static str,
        summary: &'static str,
        run: for<'p> fn(&Solver<'p>, &Reachability<'_>) -> Rc<dyn Findings + 'p>,
    ) -> Self {
        let analysis =
            Self::new(name, summary, move |all| run(all.plain(), all.values().reachability()));
        Self { needs_values: true, ..analysis }
    }

    /// Runs the analysis as a phase, and warns of each function on which the solver gave up.
    pub fn run<'p>(&self, solvers: &Solvers<'p>, phases: &Phases) -> Rc<dyn Findings + 'p> {
        if self.needs_values {
            phases.run(&format!("solve {DEFAULT}"), || solvers.values());
        }
        let findings = phases.run(&format!("solve {}", self.name), || (self.run)(solvers));
        warn(findings.diagnostics());
        findings
    }
}

impl Cli {
    pub(super) fn analysis_named(&self, name: &str) -> &Analysis {
        let found = self.analyses.iter().find(|each| each.name == name);
        found.expect("the flag takes only the table's names")
    }
}

pub fn builtin() -> Vec<Analysis> {
    let alone = |name, summary, domain| {
        Analysis::new(name, summary, move |all| all.integers(|it| it.solve_parallel(Alone(domain))))
    };
    vec![
        Analysis::new(DEFAULT, "ranges for integers, and constants of any other type", |all| {
            all.values().clone()
        }),
        Analysis::new("constants", "constants alone, as SCCP finds them", |all| {
            Rc::new(all.plain().solve_parallel(Constants))
        }),
        Analysis::new("ranges", "bounds, known bits and congruence, reduced together", |all| {
            all.integers(|solver| solver.solve_parallel(Ranges))
        }),
        alone("signed", "signed bounds alone", Domain::SignedBounds),
        alone("unsigned", "unsigned bounds alone", Domain::UnsignedBounds),
        alone("known-bits", "known bits alone", Domain::KnownBits),
        alone("congruence", "congruence alone", Domain::Congruence),
        Analysis::over_reachable(
            "live-values",
            "the values that can reach an effect",
            |solver, code| Rc::new(solver.solve_backward_parallel(LiveValues, code)),
        ),
        Analysis::over_reachable(
            "live-sets",
            "the values live into and out of each block",
            |solver, code| Rc::new(BlockLiveness::over(solver, code)),
        ),
        Analysis::over_reachable("last-write", "the last write to each buffer", |solver, code| {
            Rc::new(solver.solve_dense_forward_parallel(LastWrite::new(solver), code))
        }),
        Analysis::over_reachable(
            "read-later",
            "the buffers that are still read later",
            |solver, code| {
                Rc::new(solver.solve_dense_backward_parallel(ReadLater::new(solver), code))
            },
        ),
        Analysis::new("memory-ssa", "the defs, uses and phis of memory", |all| {
            let (program, graph) = (all.plain().program(), all.plain().graph());
            Rc::new(
                MemorySsa::with_aliases(program, Aliases::new(program, graph.clone())).listing(),
            )
        }),
    ]
}
