//! The four solvers, and the built-in analyses that run on the backward and dense ones.

mod buffers;
mod composition;
mod cursor;
mod liveness;
mod mistakes;
mod snapshots;

fn snapshot(name: &str, text: &str) {
    insta::with_settings!({
        snapshot_path => "../../../snapshots/drivers",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, {
        insta::assert_snapshot!(name, text);
    });
}
