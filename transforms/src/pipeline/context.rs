//! What a pass is given besides the module.

use regionflow_analyses::Solver;
use regionflow_framework::{
    Calls, Diagnostic, Findings, Options, Program, Solution, SparseForward,
};
use regionflow_ir::{Module, Op};

/// What holds for all passes of a pipeline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// How their solvers work.
    pub solver: Options,
    /// Where their solvers run. Results do not depend on it.
    pub threads: Threads,
    /// The width of `index`, in place of the module's.
    pub index_width: Option<u32>,
}

/// Where solvers run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Threads {
    /// On the calling thread.
    #[default]
    One,
    /// On rayon's current pool, if the `parallel` feature is on.
    Pool,
}

/// The part of a module that a pass runs on, and a solver that is set up for it.
#[derive(Debug)]
pub struct PassContext<'a> {
    roots: &'a [Op],
    settings: &'a Settings,
    diagnostics: &'a mut Vec<Diagnostic>,
    /// Whether the process ends soon after this pass.
    pub(super) is_final: bool,
}

impl<'a> PassContext<'a> {
    pub(super) fn new(
        roots: &'a [Op],
        settings: &'a Settings,
        diagnostics: &'a mut Vec<Diagnostic>,
    ) -> Self {
        Self { roots, settings, diagnostics, is_final: false }
    }

    /// The ops whose insides the pass may change: the module's root, or the ops that the pipeline
    /// names around the pass.
    pub fn roots(&self) -> &'a [Op] {
        self.roots
    }

    /// The ops inside the [`roots`](Self::roots), in the order of the text. Those in a
    /// [fixed body](Module::has_fixed_body) are left out.
    pub fn ops<'m>(&self, module: &'m Module) -> impl Iterator<Item = Op> + use<'a, 'm> {
        crate::structure::ops_inside(module, self.roots)
    }

    /// The result of `job` for each run of the [`ops`](Self::ops), in order, on the solvers' threads.
    pub(crate) fn map_ops<R: Send>(
        &self,
        module: &Module,
        job: impl Fn(&[Op]) -> R + Send + Sync,
    ) -> Vec<R> {
        let ops: Vec<_> = self.ops(module).collect();
        #[cfg(feature = "parallel")]
        if self.settings.threads == Threads::Pool {
            use rayon::prelude::*;
            const OPS_IN_A_RUN: usize = 4096;
            return ops.par_chunks(OPS_IN_A_RUN).map(job).collect();
        }
        vec![job(&ops)]
    }

    /// Runs a sparse forward analysis. Facts cross calls only if the pass runs on whole modules.
    pub fn solve<'m, A>(
        &mut self,
        program: &'m (dyn Program + Sync),
        analysis: A,
    ) -> Solution<'m, A>
    where
        A: SparseForward<Fact: Send + Sync> + Sync,
    {
        self.solve_with(program, |solver| solver.solve_parallel(analysis))
    }

    /// As [`solve`](Self::solve), for an analysis on any driver, which `run` solves. It may solve
    /// others first, say to skip the code that they find dead.
    pub fn solve_with<'m, F: Findings>(
        &mut self,
        program: &'m (dyn Program + Sync),
        run: impl FnOnce(&Solver<'m>) -> F,
    ) -> F {
        let outermost = program.op_name(program.roots()[0]);
        let on_modules = self.roots.iter().all(|&root| program.op_name(root) == outermost);
        let calls = if on_modules { self.settings.solver.calls } else { Calls::Ignore };
        self.solve_across(program, calls, run)
    }

    /// Ends the borrow of a pass's last findings. Freeing them can take a tenth of a whole run.
    pub(crate) fn discard(&self, findings: impl Findings) {
        if self.is_final {
            std::mem::forget(findings);
        }
    }

    pub(crate) fn solve_across<'m, F: Findings>(
        &mut self,
        program: &'m (dyn Program + Sync),
        calls: Calls,
        run: impl FnOnce(&Solver<'m>) -> F,
    ) -> F {
        let options = Options { calls, ..self.settings.solver };
        let findings = run(&match self.settings.threads {
            Threads::One => Solver::with_options(program, options),
            Threads::Pool => Solver::parallel(program, options),
        });
        self.diagnostics.extend_from_slice(findings.diagnostics());
        findings
    }
}
