//! Tests of the IR through its public API.

mod descriptions;
mod dominance;
mod editing;
mod walking;

/// Compares `text` with `snapshots/{folder}/{name}.snap`.
fn assert_snapshot(folder: &str, name: &str, text: &str) {
    insta::with_settings!(
        {
            snapshot_path => format!("../../../snapshots/{folder}"),
            prepend_module_to_snapshot => false,
            omit_expression => true,
        },
        { insta::assert_snapshot!(name, text) }
    );
}
