//! The facts in each file of `tests/dialects`, and what the passes make of it.

use std::fs;
use std::path::Path;

use regionflow::analyses::Ranges;
use regionflow::ir::{Addresses, Module};
use regionflow::solve;
use regionflow::transforms::{Passes, Pipeline, Settings};

const PIPELINE: &str = "builtin.module(sccp, int-range-optimizations, canonicalize, region-dce)";

#[test]
fn facts_and_rewrites_match_their_snapshots() {
    let pipeline = Pipeline::parse(&Passes::builtin(), PIPELINE).unwrap();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/dialects");
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let mut module = Module::parse(&fs::read_to_string(&path).unwrap()).unwrap();
        let addresses = Addresses::new(&module);
        let solution = solve(&addresses, Ranges);
        solution.check().unwrap();
        let facts = module.annotated(&solution);

        pipeline.run(&mut module, &Settings::default()).unwrap();
        module.verify().unwrap();
        let name = path.file_stem().unwrap().to_str().unwrap();
        insta::with_settings!({
            snapshot_path => "../../snapshots/dialects",
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, { insta::assert_snapshot!(name, format!("{facts}\n// After {PIPELINE}:\n{module}")) });
    }
}
