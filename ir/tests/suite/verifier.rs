//! Each chunk of `tests/invalid/` reads, and then gets the error that its snapshot shows.

use regionflow_ir::{BlockPoint, Dialects, Module, NewOp, OpPoint};

use crate::{assert_snapshot, inputs};

#[test]
fn every_kind_of_fault_is_named() {
    for source in inputs("invalid") {
        let reports = source.chunks().into_iter().map(|chunk| {
            let title =
                source.text()[chunk.clone()].lines().find(|line| *line != "// -----").unwrap();
            let module = Module::read_unverified(&source, chunk, &Dialects::builtin()).unwrap();
            format!("{title}\n{}\n", module.verify().expect_err(title))
        });
        let name = source.name().trim_end_matches(".mlir");
        assert_snapshot("verifier", name, &reports.collect::<Vec<_>>().join("\n"));
    }
}

/// Text cannot say these, but a pass can leave them behind.
#[test]
fn faults_of_editing_are_named() {
    let valid = Module::parse(
        "func.func @f() -> i8 {\n%a = arith.constant 1 : i8\ncf.br ^end\n^end: return %a : i8 }",
    )
    .unwrap();
    let ops: Vec<_> = valid.preorder(valid.root()).collect();
    let [_, _, constant, branch, _] = ops[..] else { panic!("{valid}") };
    let edits: [&dyn Fn(&mut Module); 3] = [
        &|module| module.erase_op(constant),
        &|module| module.set_successor(branch, 0, valid.body()),
        &|module| {
            (0..=regionflow_ir::limits::MAX_REGION_NESTING).fold(module.body(), |block, _| {
                let op = module.create_op(OpPoint::End(block), NewOp::new("t.nest").regions(1));
                module.create_block(BlockPoint::End(module.regions(op)[0]), &[])
            });
        },
    ];
    let reports = edits.map(|edit| {
        let mut module = valid.clone();
        edit(&mut module);
        module.verify().unwrap_err().to_string()
    });
    assert_snapshot("verifier", "edited", &reports.join("\n\n"));
}
