//! The whole command line, with one more analysis and one more dialect.
//!
//! ```sh
//! cargo run --example own_cli -- analyze --analysis from-lane,ranges examples/lanes.mlir
//! ```

use std::process::ExitCode;

use regionflow::ir::Type;
use regionflow::ir::define::{Dialect, OpDef, TypeRule};
use regionflow::prelude::*;
use regionflow::{Bounds, Cli};

/// Whether a value's data comes from the lane's number. Branches on that number are left aside.
struct FromLane;

impl SparseForward for FromLane {
    type Fact = bool;

    fn unknown(&self, _: ValueType) -> bool {
        true
    }

    fn transfer(&self, site: &Site<'_>, operands: &[&bool]) -> bool {
        matches!(site.meaning, Meaning::Unknown | Meaning::Within(_)) || operands.contains(&&true)
    }

    fn describe(&self, varies: &bool, _: &dyn Program) -> String {
        if *varies { "may vary" } else { "fixed" }.to_owned()
    }
}

fn warp() -> Dialect {
    let lane = OpDef::new("warp.lane")
        .result("lane", TypeRule::Is(Type::I32))
        .format("attr-dict")
        .pure()
        .meaning(|_, _, _| Bounds::signed(Int::zero(32), Int::from_u64(32, 31)).into());
    Dialect::new("warp").ops([lane])
}

fn main() -> ExitCode {
    Cli::new()
        .name("warptool")
        .dialect(warp())
        .analysis("from-lane", "the values computed from the lane", |solver| {
            Box::new(solver.solve(FromLane))
        })
        .run()
}
