//! Passes, and running them in order.

mod builtin;
mod context;
mod options;
mod parse;
mod table;

use regionflow_framework::Diagnostic;
use regionflow_ir::define::Traits;
use regionflow_ir::{Error, Module, Op};

pub use context::{PassContext, Settings, Threads};
pub use options::PassOptions;
pub use table::{Pass, Passes};

use self::table::Run;

/// Passes with their options, in the order in which they run.
///
/// ```
/// use regionflow_ir::Module;
/// use regionflow_transforms::{Passes, Pipeline, Settings};
///
/// let mut module = Module::parse(
///     "func.func @f(%x: i8) -> i8 {
///        %zero = arith.constant 0 : i8
///        %product = arith.muli %x, %zero : i8
///        return %product : i8
///      }",
/// )?;
/// let pipeline = Pipeline::parse(&Passes::builtin(), "builtin.module(func.func(sccp))")?;
/// pipeline.run(&mut module, &Settings::default())?;
/// assert!(!module.to_string().contains("arith.muli"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Pipeline {
    steps: Vec<Step>,
}

#[derive(Clone)]
struct Step {
    name: String,
    /// The names of the ops that lead from the module to those that the pass runs on.
    anchors: Vec<String>,
    run: Run,
}

/// The anchor that matches every op that a pass can run on.
const ANY: &str = "any";

/// A mistake in the name of a pass, in its options or in the text of a pipeline.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PipelineError {
    /// No pass has the name.
    #[error("unknown pass '{name}'; the known passes are {}", known.join(", "))]
    UnknownPass {
        /// The name that was given.
        name: String,
        /// The names of all passes.
        known: Vec<String>,
    },
    /// A pass does not accept its options.
    #[error("bad options for pass '{pass}': {problem}")]
    Options {
        /// The name of the pass.
        pass: String,
        /// What is wrong.
        problem: String,
    },
    /// The text of a pipeline is malformed.
    #[error("bad pass pipeline at column {column}: expected {expected}")]
    Syntax {
        /// Where, counted from one.
        column: usize,
        /// What should stand there.
        expected: &'static str,
    },
}

/// A pass failed on a module.
#[derive(Debug, thiserror::Error)]
#[error("{cause}\nnote: in pass '{pass}'")]
#[non_exhaustive]
pub struct PassError {
    /// The name of the pass.
    pub pass: String,
    /// What went wrong, and where.
    pub cause: Error,
}

impl Pipeline {
    /// Appends a pass over the whole module. `options` reads `name=value name=value`.
    ///
    /// # Errors
    /// If there is no such pass, or it does not accept the options.
    pub fn push(
        &mut self,
        passes: &Passes,
        name: &str,
        options: &str,
    ) -> Result<(), PipelineError> {
        self.push_nested(passes, name, options, Vec::new())
    }

    fn push_nested(
        &mut self,
        passes: &Passes,
        name: &str,
        options: &str,
        anchors: Vec<String>,
    ) -> Result<(), PipelineError> {
        let pass = passes.get(name).ok_or_else(|| PipelineError::UnknownPass {
            name: name.to_owned(),
            known: passes.iter().map(|pass| pass.name().to_owned()).collect(),
        })?;
        let bad_options = |problem| PipelineError::Options { pass: name.to_owned(), problem };
        let run = pass.configure(options).map_err(bad_options)?;
        self.steps.push(Step { name: name.to_owned(), anchors, run });
        Ok(())
    }

    /// Appends the passes of `other`.
    pub fn extend(&mut self, other: Self) {
        self.steps.extend(other.steps);
    }

    /// Whether there is no pass to run.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// Runs the passes on a module that passes the verifier, and returns what their solvers said on
    /// giving up.
    ///
    /// # Errors
    /// If a pass fails. The changes of the passes before it stay.
    pub fn run(
        &self,
        module: &mut Module,
        settings: &Settings,
    ) -> Result<Vec<Diagnostic>, PassError> {
        self.run_steps(module, settings, false)
    }

    /// As [`run`](Self::run), in a process that is about to end. The last pass may leak its facts.
    ///
    /// # Errors
    /// If a pass fails.
    pub fn run_before_exit(
        &self,
        module: &mut Module,
        settings: &Settings,
    ) -> Result<Vec<Diagnostic>, PassError> {
        self.run_steps(module, settings, true)
    }

    fn run_steps(
        &self,
        module: &mut Module,
        settings: &Settings,
        is_exiting: bool,
    ) -> Result<Vec<Diagnostic>, PassError> {
        if settings.index_width.is_some() {
            module.set_index_width(settings.index_width);
        }
        let mut diagnostics = Vec::new();
        for (Step { name, anchors, run }, count) in self.steps.iter().zip(1..) {
            let _span = tracing::info_span!("pass", name = name.as_str()).entered();
            let failed = |cause| PassError { pass: name.clone(), cause };
            let roots = anchored(module, anchors).map_err(failed)?;
            let mut context = PassContext::new(&roots, settings, &mut diagnostics);
            context.is_final = is_exiting && count == self.steps.len();
            run(module, &mut context).map_err(failed)?;
            crate::shapes::repair_steps(module);
        }
        Ok(diagnostics)
    }
}

/// The ops that `anchors` lead to, each directly inside the one before.
fn anchored(module: &Module, anchors: &[String]) -> Result<Vec<Op>, Error> {
    let mut roots = vec![module.root()];
    for anchor in anchors {
        let regions = roots.iter().flat_map(|&root| module.regions(root));
        let blocks = regions.flat_map(|&region| module.blocks(region));
        let matches = |&op: &Op| match anchor.as_str() {
            ANY => module.has_traits(op, Traits::ISOLATED),
            name => module.op_name(op) == name,
        };
        roots = blocks.flat_map(|block| module.ops(block)).filter(matches).collect();
        if let Some(&open) = roots.iter().find(|&&root| is_open(module, root)) {
            return Err(
                module.op_error(open, "is not isolated from above, so no pass can run on it alone")
            );
        }
    }
    Ok(roots)
}

fn is_open(module: &Module, root: Op) -> bool {
    if module.has_traits(root, Traits::ISOLATED) {
        return false;
    }

    let inside: rustc_hash::FxHashSet<Op> = module.preorder(root).collect();
    let mut operands = module.preorder(root).skip(1).flat_map(|op| module.operands(op));
    operands.any(|&value| {
        let holder = module.defining_block(value).and_then(|block| module.block_op(block));
        holder.is_none_or(|holder| !inside.contains(&holder))
    })
}
