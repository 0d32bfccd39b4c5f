//! Makes a program in the llvm dialect check, as it runs, what was inferred about it.
//!
//! ```sh
//! cargo run --example instrument -- program.mlir checked.mlir claims.inc
//! ```
//!
//! `checked.mlir` reports each integer to `tests/real/claims.c`, which includes `claims.inc` and
//! compares. `tests/real/run.sh` takes whole C libraries through these steps.

mod claims;
mod probes;

use std::error::Error;
use std::fs;

use regionflow::analyses::Ranges;
use regionflow::ir::{Addresses, Dialects, Module, PrintOptions, SourceFile};
use regionflow::solve;
use regionflow::transforms::{Passes, Pipeline, Settings};

/// The passes whose new overflow flags are checked.
const PIPELINE: &str = "builtin.module(sccp, int-range-optimizations, canonicalize)";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [input, checked, table] = &arguments[..] else {
        return Err("usage: instrument PROGRAM.mlir CHECKED.mlir CLAIMS.inc".into());
    };
    let source = SourceFile::new(input, fs::read_to_string(input)?);
    let mut module = Module::read(&source, &Dialects::builtin())?;

    // A clone keeps the handles, so each op can be compared with what the passes made of it.
    let mut optimized = module.clone();
    Pipeline::parse(&Passes::builtin(), PIPELINE)?.run(&mut optimized, &Settings::default())?;
    let claims = claims::collect(&module, &solve(&Addresses::new(&module), Ranges), &optimized);

    let rows: String = claims.iter().map(|claim| claim.row(&module)).collect();
    fs::write(table, rows)?;
    probes::insert(&mut module, &claims);
    module.verify()?;
    let mut text = Vec::new();
    module.print(&mut text, &PrintOptions { generic: true, ..PrintOptions::default() })?;
    Ok(fs::write(checked, text)?)
}
