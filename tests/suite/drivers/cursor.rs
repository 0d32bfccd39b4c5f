//! Cursors and reports give the right states in any order, and replay few ops to do so.

use std::cell::Cell;

use regionflow::prelude::*;

/// Counts the ops on every path to a point, and how often it is asked about one.
#[derive(Clone, Copy)]
struct Count<'a>(&'a Cell<usize>);

impl Count<'_> {
    fn pass(self, state: &mut Flat<usize>) {
        self.0.set(self.0.get() + 1);
        *state = state.known().map(|count| count + 1).into();
    }
}

impl DenseForward for Count<'_> {
    type State = Flat<usize>;

    fn unknown(&self) -> Flat<usize> {
        Flat::Unknown
    }

    fn entry(&self) -> Flat<usize> {
        Flat::Known(0)
    }

    fn transfer(&self, _: Visit<'_>, state: &mut Flat<usize>) {
        self.pass(state);
    }
}

fn constants(count: usize) -> String {
    (0..count).map(|n| format!("%c{n} = arith.constant {n} : i32\n")).collect()
}

#[test]
fn a_cursor_jumps_anywhere_in_blocks_of_any_length() {
    for length in [0, 1, 3, 15, 16, 17, 99] {
        let body = constants(length);
        let text = format!("func.func @f() {{ {body} return }} func.func @g() {{ {body} return }}");
        let (module, transfers) = (Module::parse(&text).unwrap(), Cell::new(0));
        let solution = Solver::new(&module).solve_dense_forward(Count(&transfers));
        let bodies: Vec<Vec<_>> = module
            .ops(module.body())
            .map(|function| module.preorder(function).skip(1).collect())
            .collect();
        let mut cursor = solution.cursor();
        for turn in 0..300 {
            let position = turn * turn * 7 % (length + 1);
            let op = bodies[turn / 3 % 2][position];
            assert_eq!(cursor.after(op), Some(&Flat::Known(position + 1)));
            assert_eq!(cursor.before(op), Some(&Flat::Known(position)));
        }
    }
}

#[test]
fn a_report_replays_each_op_a_few_times_however_many_functions_there_are() {
    let item = |n| {
        format!(
            "memref.global @g{n} : memref<i32>\nfunc.func @f{n}() {{ {} return }}\n",
            constants(20)
        )
    };
    let module = Module::parse(&(0..200).map(item).collect::<String>()).unwrap();
    let transfers = Cell::new(0);
    let solution = Solver::new(&module).solve_dense_forward(Count(&transfers));
    transfers.set(0);
    assert!(module.annotated(&solution).contains("after: Known(20)"));
    assert!(transfers.get() <= 2 * module.op_count(), "{}", transfers.get());
}
