//! The range of each value in `.clif` text.

use std::error::Error;
use std::fmt::Write;

use cranelift_codegen::settings::{self, Flags};
use regionflow_analyses::{LiveValues, Ranges};
use regionflow_framework::{Program, Solver};

use crate::Clif;

/// Lists each value of each function in `text` with its range, and marks those that are dead.
pub fn report(text: &str) -> Result<String, Box<dyn Error>> {
    let mut report = String::new();
    for function in cranelift_reader::parse_functions(text)? {
        cranelift_codegen::verify_function(&function, &Flags::new(settings::builder()))?;
        let program = Clif(&function);
        let solver = Solver::new(&program);
        let ranges = solver.solve(Ranges);
        let live = solver.solve_backward_over(LiveValues, ranges.reachability());

        writeln!(report, "function {}", function.name)?;
        for block in function.layout.blocks() {
            writeln!(report, "  {block}")?;
            let insts = function.layout.block_insts(block);
            let results = insts.flat_map(|inst| function.dfg.inst_results(inst));
            for &value in function.dfg.block_params(block).iter().chain(results) {
                let value = program.value(value);
                let dead = if live.fact(value) == Some(&false) { " (dead)" } else { "" };
                writeln!(
                    report,
                    "    {}: {}{dead}",
                    program.value_name(value),
                    ranges.describe(value)
                )?;
            }
        }
    }
    Ok(report)
}
