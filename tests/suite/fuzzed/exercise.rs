//! What the fuzzer does with one input. It panics on any fault.

use regionflow_analyses::memory_ssa::MemorySsa;
use regionflow_analyses::{
    BlockLiveness, Constants, LastWrite, LiveValues, Ranges, ReadLater, Values,
};
use regionflow_framework::Solver;
use regionflow_ir::{Dialects, Module, PrintOptions, SourceFile};

/// Reads `bytes`. Gives the text of the error, or prints and analyses the module.
pub fn exercise(bytes: &[u8]) -> Result<(), String> {
    let source = SourceFile::from_bytes("input", bytes.to_vec());
    let module = source.and_then(|source| Module::read(&source, &Dialects::builtin()));
    let module = module.map_err(|error| error.to_string())?;
    print(&module);
    analyse(&module);
    Ok(())
}

/// Whatever form the module is written in, it reads back as the same program.
fn print(module: &Module) {
    let text = |module: &Module, options| module.op_text(module.root(), &options);
    let plain = PrintOptions::default();
    let generic = PrintOptions { generic: true, locations: true, ..plain };
    let expected = text(module, plain);
    for options in [plain, generic, PrintOptions { source_names: true, ..plain }] {
        let again = Module::parse(&text(module, options)).unwrap();
        assert_eq!(text(&again, plain), expected);
    }
}

fn analyse(module: &Module) {
    let solver = Solver::new(module);
    solver.solve(Constants).check().unwrap();
    solver.solve(Values).check().unwrap();
    let ranges = solver.solve(Ranges);
    ranges.check().unwrap();
    if let Some(&value) = module.preorder(module.root()).flat_map(|op| module.results(op)).last() {
        assert!(!ranges.explain(value).to_string().is_empty());
    }
    solver.solve_backward(LiveValues).check().unwrap();
    solver.solve_dense_forward(LastWrite::new(&solver)).check().unwrap();
    solver.solve_dense_backward(ReadLater::new(&solver)).check().unwrap();
    BlockLiveness::new(&solver).solution().check().unwrap();
    MemorySsa::new(module).verify().unwrap();
}
