//! The report on each file under `inputs/`.

use std::process::Command;

#[test]
fn reports() {
    for name in ["count", "control"] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_regionflow-cranelift"));
        let output = command.arg(format!("inputs/{name}.clif")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        insta::with_settings!({
            snapshot_path => "../../../snapshots/cranelift",
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, {
            insta::assert_snapshot!(name, String::from_utf8(output.stdout).unwrap());
        });
    }
}
