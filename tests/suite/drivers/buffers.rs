//! The two dense analyses of buffers against the interpreter, on random programs.

use regionflow::Access;
use regionflow::analyses::{LastWrite, Ranges, ReadLater, Writer, Writers};

use regionflow::prelude::*;
use regionflow::testkit::{Datum, Moment, RandomPrograms, check_dense};

/// The memrefs in scope that have elements, with their buffers.
fn memrefs(now: Moment<'_>) -> impl Iterator<Item = (Value, usize)> {
    now.values().filter_map(|(value, datum)| match datum {
        Datum::MemRef(view) if !view.is_empty() => Some((value, view.buffer)),
        _ => None,
    })
}

fn has_last_writer(writers: &Writers, buffer: usize, now: Moment<'_>) -> bool {
    let writes = [Access::Write, Access::Allocate].map(|kind| now.last_access(buffer, kind));
    let write = writes.into_iter().flatten().max_by_key(|write| write.step());
    // The analysis may name a call that it cannot follow.
    let mut culprits = write.into_iter().flat_map(|write| write.callers().chain([write]));
    let unknown_call = now.callers().find(|call| call.name() != "func.call");
    let is_outside = write.map(Moment::step) <= unknown_call.map(Moment::step);
    culprits.any(|each| writers.contains(&Writer::Op(each.op())))
        || is_outside && writers.contains(&Writer::Outside)
}

#[test]
fn no_run_contradicts_the_last_writes() {
    let mut claims = 0;
    let summary = RandomPrograms::new(0..100).check(|module| {
        let solver = Solver::new(module);
        let (ranges, analysis) = (solver.solve(Ranges), LastWrite::new(&solver));
        let solution = solver.solve_dense_forward_over(analysis.clone(), ranges.reachability());
        check_dense(module, &solution, |state, now| {
            memrefs(now).all(|(memref, buffer)| {
                let writers = analysis.writers(state, memref);
                claims += usize::from(writers.members().is_some());
                has_last_writer(&writers, buffer, now)
            })
        })
    });
    summary.unwrap();
    assert!(claims > 3_000, "{claims}");
}

#[test]
fn no_run_contradicts_the_later_reads() {
    let mut claims = 0;
    let summary = RandomPrograms::new(0..100).check(|module| {
        let solver = Solver::new(module);
        let (ranges, analysis) = (solver.solve(Ranges), ReadLater::new(&solver));
        let solution = solver.solve_dense_backward_over(analysis.clone(), ranges.reachability());
        check_dense(module, &solution, |state, now| {
            let unread = memrefs(now).filter(|&(memref, _)| !analysis.is_read(state, memref));
            let mut unread = unread.inspect(|_| claims += 1);
            unread.all(|(_, buffer)| now.next_access(buffer, Access::Read).is_none())
        })
    });
    summary.unwrap();
    assert!(claims > 300, "{claims}");
}

/// Whether `%a` may be read after the store in `@main`, which `before` and `after` stand around.
fn is_read_after_store(callees: &str, before: &str, after: &str) -> bool {
    let module = Module::parse(&format!(
        r#"{callees}
        func.func private @external()
        func.func @main(%x: i32) {{
          %a = memref.alloc() : memref<i32>
          {before}
          memref.store %x, %a[] : memref<i32>
          {after}
          return
        }}"#
    ))
    .unwrap();
    let stores = module.preorder(module.root()).filter(|&op| module.op_name(op) == "memref.store");
    let (store, solver) = (stores.last().unwrap(), Solver::new(&module));
    let analysis = ReadLater::new(&solver);
    let solution = solver.solve_dense_backward(analysis.clone());
    analysis.is_read(solution.cursor().after(store).unwrap(), module.operands(store)[1])
}

#[test]
fn a_lent_buffer_stays_private_unless_some_callee_may_keep_it() {
    let lend = |body: &str| {
        let callees = format!(
            "func.func private @inner(%p: memref<i32>) {{ {body} return }}
             func.func private @outer(%q: memref<i32>) {{
               call @inner(%q) : (memref<i32>) -> ()
               return
             }}"
        );
        let (lend, other) =
            ("call @outer(%a) : (memref<i32>) -> ()", "call @external() : () -> ()");
        [is_read_after_store(&callees, lend, other), is_read_after_store(&callees, "", lend)]
    };
    assert_eq!(lend(""), [false, false]);
    assert_eq!(lend("%v = memref.load %p[] : memref<i32>"), [false, true]);
    assert_eq!(lend(r#""app.keep"(%p) : (memref<i32>) -> ()"#), [true, true]);
    let deferred = r#""app.defer"() ({ %v = memref.load %p[] : memref<i32> "app.end"() : () -> () }) : () -> ()"#;
    assert_eq!(lend(deferred), [true, true]);
}

/// The ops that may have written last what the only load in `source` reads.
fn writers_before_load(source: &str) -> String {
    let module = Module::parse(source).unwrap();
    let mut ops = module.preorder(module.root());
    let load = ops.find(|&op| module.op_name(op).ends_with(".load")).unwrap();
    let solver = Solver::new(&module);
    let analysis = LastWrite::new(&solver);
    let solution = solver.solve_dense_forward(analysis.clone());
    let writers =
        analysis.writers(solution.cursor().before(load).unwrap(), module.operands(load)[0]);
    LastWrite::describe_writers(&writers, &module)
}

#[test]
fn other_threads_read_and_write_shared_memory_at_a_barrier() {
    let source = "func.func @kernel(%is_producer: i1, %x: i32) {
          %a = memref.alloc() : memref<i32, 3>
          scf.if %is_producer {
            memref.store %x, %a[] : memref<i32, 3>
            gpu.barrier
          } else {
            gpu.barrier
            %v = memref.load %a[] : memref<i32, 3>
          }
          return
        }";
    assert_eq!(writers_before_load(source), "%a = memref.alloc() or gpu.barrier()");

    let module = Module::parse(source).unwrap();
    let store = module.preorder(module.root()).find(|&op| module.op_name(op) == "memref.store");
    let (store, solver) = (store.unwrap(), Solver::new(&module));
    let analysis = ReadLater::new(&solver);
    let solution = solver.solve_dense_backward(analysis.clone());
    assert!(analysis.is_read(solution.cursor().after(store).unwrap(), module.operands(store)[1]));
}

#[test]
fn a_write_to_an_argument_by_value_hides_no_write_of_the_caller() {
    let writers = |attributes: &str| {
        writers_before_load(&format!(
            "llvm.func internal @callee(%q: !llvm.ptr {attributes}, %y: i32) {{
               llvm.store %y, %q : i32, !llvm.ptr
               llvm.return
             }}
             llvm.func @main(%x: i32) {{
               %p = llvm.alloca %x x i32 : (i32) -> !llvm.ptr
               llvm.store %x, %p : i32, !llvm.ptr
               llvm.call @callee(%p, %x) : (!llvm.ptr {attributes}, i32) -> ()
               %v = llvm.load %p : !llvm.ptr -> i32
               llvm.return
             }}"
        ))
    };
    assert_eq!(writers(""), "llvm.store(%y, %q)");
    assert_eq!(writers("{llvm.byval = i32}"), "llvm.store(%y, %q) or llvm.store(%x, %p)");
}

#[test]
fn a_product_lists_what_changed_in_each_large_member() {
    let slots =
        String::from_iter((0..20).map(|n| format!("%m{n} = memref.alloca() : memref<i32>\n")));
    let text =
        format!("func.func @f(%x: i32) {{ {slots} memref.store %x, %m9[] : memref<i32> return }}");
    let module = Module::parse(&text).unwrap();
    let store =
        module.preorder(module.root()).find(|&op| module.op_name(op) == "memref.store").unwrap();
    let solver = Solver::new(&module);
    let solution = solver.solve_dense_forward((LastWrite::new(&solver), LastWrite::new(&solver)));
    let [before, after] =
        [solution.cursor().before(store).cloned(), solution.cursor().after(store).cloned()];
    let changes = solution.describe_changes(&after.unwrap(), &before.unwrap());
    assert_eq!(changes.unwrap(), "{…, %m9: memref.store(%x, %m9), %m9: memref.store(%x, %m9)}");
}
