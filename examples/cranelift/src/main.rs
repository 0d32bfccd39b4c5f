//! Prints the range of each value in a `.clif` file: `cargo run -- inputs/count.clif`.

use std::error::Error;
use std::process::ExitCode;

use cranelift_codegen::settings::{self, Flags};
use regionflow_analyses::{LiveValues, Ranges};
use regionflow_cranelift::Clif;
use regionflow_framework::{Program, Solver};

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("name a .clif file")?;
    let text = std::fs::read_to_string(&path).map_err(|error| format!("{path}: {error}"))?;
    for function in cranelift_reader::parse_functions(&text)? {
        cranelift_codegen::verify_function(&function, &Flags::new(settings::builder()))?;
        let program = Clif(&function);
        let solver = Solver::new(&program);
        let ranges = solver.solve(Ranges);
        let live = solver.solve_backward_over(LiveValues, ranges.reachability());

        println!("function {}", function.name);
        for block in function.layout.blocks() {
            println!("  {block}");
            let insts = function.layout.block_insts(block);
            let results = insts.flat_map(|inst| function.dfg.inst_results(inst));
            for &value in function.dfg.block_params(block).iter().chain(results) {
                let value = program.value(value);
                let dead = if live.fact(value) == Some(&false) { " (dead)" } else { "" };
                println!("    {}: {}{dead}", program.value_name(value), ranges.describe(value));
            }
        }
    }
    Ok(())
}
