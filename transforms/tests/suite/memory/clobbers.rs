//! The search for the nearest clobber.

use regionflow_analyses::memory_ssa::{Clobber, MemorySsa, Search};
use regionflow_ir::Module;

/// What the search finds for the last load of a function with this body, which may use two
/// arguments `%a` and `%b`, and a private buffer `%own`.
fn clobber_of_last_load(body: &str, search: Search) -> String {
    let text = format!(
        "!buffer = memref<8xi32>
        func.func @f(%a: !buffer, %b: !buffer, %c: i1, %x: i32) {{
          %own = memref.alloca() : !buffer
          {body}
          return
        }}"
    );
    let module = Module::parse(&text).unwrap();
    let ssa = MemorySsa::new(&module);
    let loads = module.preorder(module.root()).filter(|&op| module.op_name(op) == "affine.load");
    let clobber = ssa.clobber(ssa.access(loads.last().unwrap()).unwrap(), search);
    let kind = match clobber {
        Clobber::NoneSince(_) => "none since",
        Clobber::Exact(_) => "exactly",
        Clobber::Possible(_) => "possibly",
        Clobber::GaveUp(_) => "gave up at",
    };
    format!("{kind} {}", ssa.name(clobber.access()))
}

fn store(place: &str) -> String {
    format!("affine.store %x, {place} : !buffer\n")
}

fn load(place: &str) -> String {
    format!("%v = affine.load {place} : !buffer\n")
}

#[test]
fn the_search_skips_what_cannot_overlap() {
    let stores = ["%a[0]", "%own[0]", "%a[1]"].map(store).concat();
    for (place, expected) in [
        ("%a[0]", "exactly 1"),
        ("%own[0]", "exactly 2"),
        ("%a[2]", "none since entry"),
        ("%b[0]", "possibly 3"),
    ] {
        let found = clobber_of_last_load(&(stores.clone() + &load(place)), Search::default());
        assert_eq!(found, expected, "for {place}");
    }
}

#[test]
fn the_search_passes_a_phi_only_if_no_path_writes_the_place() {
    for (written, expected) in [("%a[1]", "exactly 1"), ("%a[0]", "possibly 3")] {
        let body =
            format!("{} scf.if %c {{ {} }} {}", store("%a[0]"), store(written), load("%a[0]"));
        assert_eq!(clobber_of_last_load(&body, Search::default()), expected, "for {written}");
    }
}

#[test]
fn an_address_that_a_loop_defines_is_another_place_on_the_next_trip() {
    for (written, expected) in [
        ("%a[2 * %i]", "possibly 1"),
        ("%a[2 * %i + 2]", "possibly 1"),
        ("%a[2 * %i + 1]", "none since entry"),
    ] {
        let body =
            format!("affine.for %i = 0 to 3 {{ {} {} }}", load("%a[2 * %i]"), store(written));
        assert_eq!(clobber_of_last_load(&body, Search::default()), expected, "for {written}");
    }
}

#[test]
fn the_search_stops_when_its_budget_runs_out() {
    let body = store("%a[0]") + &store("%own[0]").repeat(9) + &load("%a[0]");
    for (budget, expected) in [(0, "gave up at 10"), (9, "gave up at 1"), (10, "exactly 1")] {
        assert_eq!(clobber_of_last_load(&body, Search { budget, floor: None }), expected);
    }
}
