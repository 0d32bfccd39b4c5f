use std::collections::BTreeSet;

use regionflow_framework::Access;
use regionflow_ir::{Module, Op};
use regionflow_testkit::{Cell, Datum, Ending, Interpreter, Observer, parse};

fn main_of(body: &str) -> Module {
    parse(&format!("func.func @main() {{\n{body}\nreturn\n}}")).unwrap()
}

/// The output on one line, and the ending unless it is a return.
fn outcome(module: &Module) -> String {
    let mut run = Interpreter::new(module).fuel(10_000).run();
    if !matches!(run.ending, Ending::Returned(_)) {
        run.output.push(run.ending.to_string());
    }
    run.output.join(" ")
}

const POISON: &str = "undefined behaviour: a use of poison";

#[test]
fn integer_ops_have_their_documented_edge_cases() {
    let overflow = "undefined behaviour: a division that overflows";
    for (name, lhs, rhs, flags, expected) in [
        ("addi", 127, 1, "", "-128"),
        ("addi", 127, 1, "overflow<nuw>", "-128"),
        ("addi", 127, 1, "overflow<nsw>", POISON),
        ("addi", -1, 1, "overflow<nsw>", "0"),
        ("addi", -1, 1, "overflow<nsw, nuw>", POISON),
        ("subi", 0, 1, "overflow<nuw>", POISON),
        ("muli", -128, -1, "overflow<nsw>", POISON),
        ("shli", 64, 1, "overflow<nuw>", "-128"),
        ("shli", 64, 1, "overflow<nsw>", POISON),
        ("shli", 0, 8, "", POISON),
        ("shrsi", -7, 1, "", "-4"),
        ("shrui", -7, 1, "", "124"),
        ("shrui", 7, 1, "exact", POISON),
        ("divsi", -7, 2, "", "-3"),
        ("divsi", -7, 2, "exact", POISON),
        ("divsi", -128, -1, "", overflow),
        ("divui", -1, 2, "", "127"),
        ("remui", 1, 0, "", "undefined behaviour: division by zero"),
        ("remsi", -7, 2, "", "-1"),
        ("floordivsi", -7, 2, "", "-4"),
        ("ceildivsi", -128, 3, "", "-42"),
        ("ceildivui", -1, 2, "", "-128"),
        ("minui", -1, 2, "", "2"),
        ("minsi", -1, 2, "", "-1"),
    ] {
        let module = main_of(&format!(
            "%a = arith.constant {lhs} : i8
             %b = arith.constant {rhs} : i8
             %c = arith.{name} %a, %b {flags} : i8
             vector.print %c : i8"
        ));
        assert_eq!(outcome(&module), expected, "{name} {lhs}, {rhs} {flags}");
    }
}

#[test]
fn poison_is_harmless_until_it_decides_something() {
    let module = main_of(
        "%max = arith.constant 127 : i8
         %poison = arith.addi %max, %max overflow<nsw> : i8
         %no = arith.constant false
         %chosen = arith.select %no, %poison, %max : i8
         vector.print %chosen : i8
         %test = arith.cmpi eq, %poison, %max : i8
         scf.if %test {
         }",
    );
    assert_eq!(outcome(&module), format!("127 {POISON}"));
    let Ending::Undefined(fault) = Interpreter::new(&module).run().ending else { panic!() };
    assert_eq!(module.op_name(fault.op), "scf.if");
    assert_eq!(module.op_name(fault.poison_from.unwrap()), "arith.addi");
}

#[test]
fn counted_loops_mind_their_signedness_and_last_increment() {
    let count = |keyword, lower, upper| {
        outcome(&main_of(&format!(
            "%lower = arith.constant {lower} : i8
             %upper = arith.constant {upper} : i8
             %step = arith.constant 2 : i8
             scf.for {keyword} %i = %lower to %upper step %step : i8 {{
               vector.print %i : i8
             }}"
        )))
    };
    assert_eq!(count("unsigned", 126, -127), "126 -128");
    assert_eq!(count("", 126, -127), "");
    assert_eq!(count("", 126, 127), "126 undefined behaviour: a loop counter that wraps");
}

#[test]
fn parallel_loops_reduce_over_all_their_points() {
    let module = main_of(
        r#"%c1 = arith.constant 1 : index
           %c4 = arith.constant 4 : index
           %sum = scf.parallel (%i, %j) = (%c1, %c1) to (%c4, %c4) step (%c1, %c1) init (%c4) -> index {
             %term = arith.muli %i, %j : index
             scf.reduce(%term : index) {
             ^bb0(%total: index, %next: index):
               %both = arith.addi %total, %next : index
               scf.reduce.return %both : index
             }
           }
           vector.print %sum : index
           %product = affine.parallel (%i) = (2) to (min(9, 7)) step (2) reduce ("muli") -> i8 {
             %factor = arith.index_cast %i : index to i8
             affine.yield %factor : i8
           }
           vector.print %product : i8"#,
    );
    assert_eq!(outcome(&module), "40 48");
}

#[test]
fn a_random_call_draws_all_that_comes_from_outside() {
    let text = "func.func private @outside() -> i2
                func.func @f(%x: i8, %buffer: memref<1xi8>) -> (i8, i8, i2, i8) {
                  %c0 = arith.constant 0 : index
                  %cell = memref.load %buffer[%c0] : memref<1xi8>
                  %result = func.call @outside() : () -> i2
                  %bounded = test.with_bounds
                    {smin = -9 : i8, smax = 5 : i8, umin = 3 : i8, umax = 248 : i8} : i8
                  return %x, %cell, %result, %bounded : i8, i8, i2, i8
                }";
    let module = parse(text).unwrap();
    let function = module.find_symbol(module.root(), "f").unwrap();
    let mut seen = [const { BTreeSet::new() }; 4];
    for seed in 0..200 {
        let run = Interpreter::new(&module).random_call(function, seed).run();
        let Ending::Returned(results) = run.ending else { panic!("{}", run.ending) };
        seen.iter_mut().zip(results).for_each(|(seen, result)| _ = seen.insert(result.to_string()));
    }
    for edge_case in ["-128", "-1", "0", "127"] {
        assert!(seen[0].contains(edge_case) && seen[1].contains(edge_case), "{edge_case}");
    }
    assert_eq!(seen[2].len(), 4);
    assert_eq!(Vec::from_iter(&seen[3]), ["-8", "-9", "3", "4", "5"]);
}

#[test]
fn an_argument_that_cannot_be_drawn_stops_a_random_call() {
    for ty in ["memref<*xi32>", "tensor<?xi32>", "vector<[4]xi32>", "complex<i32>", "f16"] {
        let module = parse(&format!("func.func @f(%x: {ty}) {{ return }}")).unwrap();
        let function = module.find_symbol(module.root(), "f").unwrap();
        let run = Interpreter::new(&module).random_call(function, 0).run();
        assert!(matches!(run.ending, Ending::Unsupported(_)), "{ty}");
    }
}

#[test]
fn a_bound_in_an_attribute_is_cut_to_the_width_of_an_index() {
    let mut module = main_of("scf.forall (%i) in (4294967298) { vector.print %i : index }");
    module.set_index_width(Some(32));
    assert_eq!(outcome(&module), "0 1");
}

#[test]
fn forwarded_arguments_change_together() {
    let module = main_of(
        "  %yes = arith.constant true
           %no = arith.constant false
           cf.br ^head(%yes, %no : i1, i1)
         ^head(%a: i1, %b: i1):
           vector.print %b : i1
           cf.cond_br %a, ^head(%b, %a : i1, i1), ^exit
         ^exit:
           cf.assert %a, \"swapped\"",
    );
    assert_eq!(outcome(&module), "0 1 a failed assertion");
}

#[test]
fn endless_recursion_runs_out_of_fuel_and_not_of_stack() {
    let run = Interpreter::new(&main_of("func.call @main() : () -> ()")).fuel(200_000).run();
    assert_eq!((run.ending, run.steps), (Ending::OutOfFuel, 200_000));
}

#[test]
fn any_function_can_be_the_entry() {
    let text = "func.func @twice(%x: i65) -> i65 {
                  %y = arith.addi %x, %x : i65
                  return %y : i65
                }";
    let module = parse(text).unwrap();
    let run = Interpreter::new(&module).entry("twice", vec![Datum::int(65, u64::MAX)]).run();
    assert_eq!(run.ending, Ending::Returned(vec![Datum::int(65, -2)]));
    assert_eq!(outcome(&module), "something unsupported: a module without @main");
}

#[test]
fn an_unknown_op_stops_the_run() {
    let module = main_of("\"other.op\"() : () -> ()");
    assert_eq!(outcome(&module), "something unsupported: this use of 'other.op'");
}

#[test]
fn floats_and_vectors_print_as_in_mlir() {
    let module = main_of(
        "%a = arith.constant 0.1 : f32
         %b = arith.constant 1.5e7 : f64
         %v = arith.constant dense<[1, -2]> : vector<2xi8>
         %i = arith.constant -1 : index
         vector.print %a : f32
         vector.print %b : f64
         vector.print %v : vector<2xi8>
         vector.print %i : index",
    );
    assert_eq!(outcome(&module), "0.1 1.5e+07 ( 1, -2 ) 18446744073709551615");
}

const BUFFER: &str = "%one = arith.constant 1 : index
    %four = arith.constant 4 : index
    %buffer = memref.alloc() : memref<8xindex>
    %view = memref.subview %buffer[2] [3] [2] : memref<8xindex> to memref<3xindex, strided<[2], offset: 2>>
    memref.store %one, %view[%one] : memref<3xindex, strided<[2], offset: 2>>";

#[test]
fn memory_faults_are_undefined() {
    let after = |ops| outcome(&main_of(&format!("{BUFFER}\n{ops}\nvector.print %x : index")));
    assert_eq!(after("%x = memref.load %buffer[%four] : memref<8xindex>"), "1");
    assert_eq!(after("%x = memref.load %buffer[%one] : memref<8xindex>"), POISON);
    assert_eq!(
        after("%x = memref.load %view[%four] : memref<3xindex, strided<[2], offset: 2>>"),
        "undefined behaviour: an index out of bounds"
    );
    assert_eq!(
        after(
            "memref.dealloc %buffer : memref<8xindex>\n%x = memref.load %buffer[%four] : memref<8xindex>"
        ),
        "undefined behaviour: a use of freed memory"
    );
}

#[test]
fn an_observer_sees_what_is_really_read_and_written() {
    struct Log<'m>(&'m Module, Vec<String>);
    impl Observer for Log<'_> {
        fn used(&mut self, op: Op, operand: usize, datum: &Datum) {
            if matches!(self.0.op_name(op), "arith.select" | "cf.cond_br") {
                self.1.push(format!("{operand}={datum}"));
            }
        }

        fn accessed(&mut self, _: Op, access: Access, cell: Cell) {
            if access != Access::Allocate {
                self.1.push(format!("{access:?}@{}", cell.offset));
            }
        }
    }
    let module = main_of(&format!(
        "  {BUFFER}
           %no = arith.constant false
           %x = arith.select %no, %four, %one : index
           cf.cond_br %no, ^next(%x : index), ^next(%four : index)
         ^next(%y: index):"
    ));
    let mut log = Log(&module, Vec::new());
    Interpreter::new(&module).observe(&mut log);
    assert_eq!(log.1, ["Write@4", "0=0", "2=1", "0=0", "2=4"]);
}

#[test]
fn an_unverified_op_on_too_few_lanes_is_unsupported() {
    for op in [
        r#""vector.shuffle"(%v, %v) <{mask = array<i64: 0>}> : (vector<2xi8>, vector<2xi8>)"#,
        r#""vector.insert"(%x, %v) <{static_position = array<i64: 0>}> : (i8, vector<2xi8>)"#,
    ] {
        let module = main_of(&format!(
            "%x = arith.constant 1 : i8
             %v = arith.constant dense<1> : vector<2xi8>
             %r = {op} -> vector<4xi8>"
        ));
        assert!(outcome(&module).starts_with("something unsupported"), "{op}");
    }
}

#[test]
fn a_row_of_a_dynamic_length_keeps_that_length() {
    let row = "memref<?xindex, strided<[1], offset: 4>>";
    let module = main_of(&format!(
        "%zero = arith.constant 0 : index
         %two = arith.constant 2 : index
         %three = arith.constant 3 : index
         %matrix = memref.alloc() : memref<3x4xindex>
         %row = memref.subview %matrix[1, 0] [1, %three] [1, 1] : memref<3x4xindex> to {row}
         %length = memref.dim %row, %zero : {row}
         memref.store %length, %row[%two] : {row}
         %x = affine.load %matrix[1, 2] : memref<3x4xindex>
         vector.print %x : index"
    ));
    assert_eq!(outcome(&module), "3");
}

#[test]
fn a_copy_of_too_many_elements_is_unsupported() {
    let huge = "memref<1000000xi8, strided<[0]>>";
    let module = main_of(&format!(
        "%cell = memref.alloc() : memref<1xi8>
         %view = memref.reinterpret_cast %cell to offset: [0], sizes: [1000000], strides: [0]
           : memref<1xi8> to {huge}
         memref.copy %view, %view : {huge} to {huge}"
    ));
    assert_eq!(outcome(&module), "something unsupported: this use of 'memref.copy'");
}
