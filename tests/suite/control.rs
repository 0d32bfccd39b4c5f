//! Constants and ranges through each kind of control flow, and what else users ask of the solver.

use regionflow_analyses::{Constants, Ranges};
use regionflow_framework::{
    Int, Op, Options, Program, Solver, Target, Value, all_successors, may_repeat, solve, successors,
};
use regionflow_ir::Module;
use regionflow_testkit::annotate;

use crate::ranges::programs_in;

#[test]
fn constants_and_ranges_match_their_snapshots() {
    for (file, text) in programs_in("control") {
        let name = file.trim_end_matches(".mlir");
        for (folder, annotated) in
            [("sccp", annotate(&text, Constants)), ("ranges", annotate(&text, Ranges))]
        {
            insta::with_settings!({
                snapshot_path => format!("../../snapshots/{folder}"),
                prepend_module_to_snapshot => false,
                omit_expression => true,
            }, { insta::assert_snapshot!(name, annotated) });
        }
    }
}

fn op_named(module: &Module, name: &str) -> Op {
    module.preorder(module.root()).find(|&op| module.op_name(op) == name).unwrap()
}

fn value_named(module: &Module, name: &str) -> Value {
    let mut values = (0..module.value_count()).map(Value::new);
    values.find(|&value| Program::value_name(module, value) == name).unwrap()
}

const WHILE: &str = "
    func.func @f(%operand: i1, %condition: i1) {
      scf.while (%flag = %operand) : (i1) -> () {
        scf.condition(%condition)
      } do {
        scf.yield %operand : i1
      }
      return
    }";

#[test]
fn with_no_operand_known_every_successor_is_possible() {
    let module = Module::parse(WHILE).unwrap();
    let targets = |name| {
        let edges = all_successors(&module, op_named(&module, name))?;
        Some(edges.iter().map(|edge| edge.target).collect::<Vec<_>>())
    };
    let op = op_named(&module, "scf.while");
    let [before, after] = [0, 1].map(|index| Target::Region(module.regions(op)[index]));
    assert_eq!(targets("scf.while"), Some(vec![before]));
    assert_eq!(targets("scf.condition"), Some(vec![after, Target::After(op)]));
    assert_eq!(targets("scf.yield"), Some(vec![before]));
    assert_eq!(targets("func.return"), Some(vec![Target::Return]));
    assert_eq!(targets("func.func"), None);
}

#[test]
fn a_terminator_goes_by_its_own_operands() {
    let module = Module::parse(WHILE).unwrap();
    let targets = |known: &str, truth: bool| {
        let known = |value| (value == value_named(&module, known)).then(|| Int::from(truth));
        let edges = successors(&module, op_named(&module, "scf.condition"), known).unwrap();
        edges.iter().map(|edge| edge.target).collect::<Vec<_>>()
    };
    let op = op_named(&module, "scf.while");
    let (body, results) = (Target::Region(module.regions(op)[1]), Target::After(op));
    assert_eq!(targets("%condition", true), [body]);
    assert_eq!(targets("%condition", false), [results]);
    assert_eq!(targets("%operand", true), [body, results]);
    assert_eq!(targets("%operand", false), [body, results]);
}

#[test]
fn a_counted_loop_with_known_bounds_is_entered_or_skipped() {
    let text = "func.func @f(%a: i8, %b: i8) { scf.for %i = %a to %b step %b : i8 {} return }";
    let module = Module::parse(text).unwrap();
    let op = op_named(&module, "scf.for");
    let targets = |lower, upper| {
        let bound = |value| if value == value_named(&module, "%a") { lower } else { upper };
        let edges = successors(&module, op, |value| Some(Int::from_i64(8, bound(value)))).unwrap();
        edges.iter().map(|edge| edge.target).collect::<Vec<_>>()
    };
    assert_eq!(targets(-1, 1), [Target::Region(module.regions(op)[0])]);
    assert_eq!(targets(1, 1), [Target::After(op)]);
}

#[test]
fn only_the_regions_of_loops_and_unknown_ops_can_run_again() {
    let text = r#"
        func.func @f(%c: i1, %n: index) {
          scf.while : () -> () { scf.condition(%c) } do { scf.yield }
          scf.for %i = %n to %n step %n { scf.if %c {} else {} }
          scf.index_switch %n case 0 { scf.yield } default { scf.yield }
          scf.execute_region { cf.br ^again  ^again: cf.cond_br %c, ^again, ^end  ^end: scf.yield }
          "some.op"() ({ "some.end"() : () -> () }) : () -> ()
          return
        }"#;
    let module = Module::parse(text).unwrap();
    let expected: [(_, &[bool]); 7] = [
        ("scf.while", &[true, true]),
        ("scf.for", &[true]),
        ("scf.if", &[false, false]),
        ("scf.index_switch", &[false, false]),
        ("scf.execute_region", &[false]),
        ("some.op", &[true]),
        ("func.func", &[false]),
    ];
    for (name, repeats) in expected {
        let op = op_named(&module, name);
        let found = module.regions(op).iter().map(|&region| may_repeat(&module, op, region));
        assert_eq!(found.collect::<Vec<_>>(), repeats, "{name}");
    }
}

/// A value that takes a trip for each of `length` carried values to get through, and a bystander.
fn delay_line(length: usize) -> String {
    let list =
        |item: &dyn Fn(usize) -> String| (0..length).map(item).collect::<Vec<_>>().join(", ");
    let (types, parameters) = (list(&|_| "i8".into()), list(&|k| format!("%v{k}: i8")));
    let (first, next) = (list(&|_| "%one".into()), list(&|k| format!("%v{}", k + 1)));
    format!(
        "func.func @slow(%go: i1) {{
           %one = arith.constant 1 : i8
           %false = arith.constant false
           cf.br ^head({first} : {types})
         ^head({parameters}):
           %v{length} = arith.muli %v0, %v0 : i8
           %sum = arith.addi %v{length}, %one : i8
           cf.cond_br %go, ^head({} : {types}), ^exit
         ^exit:
           scf.if %false {{ %dead = func.call @callee(%one) : (i8) -> i8 }}
           return
         }}
         func.func private @callee(%passed: i8) -> i8 {{ return %passed : i8 }}
         func.func @quick() {{ %two = arith.constant 2 : i8  return }}",
        next.replace(&format!("%v{length}"), "%sum")
    )
}

#[test]
fn a_function_that_spends_its_budget_becomes_unknown_and_says_so() {
    let module = Module::parse(&delay_line(40)).unwrap();
    let facts = |budget| {
        let solution =
            Solver::with_options(&module, Options { budget, ..Options::default() }).solve(Ranges);
        solution.check().unwrap();
        let names = ["%one", "%dead", "%passed", "%two"];
        let warnings: Vec<_> = solution.diagnostics().iter().map(ToString::to_string).collect();
        (names.map(|name| solution.describe(value_named(&module, name))), warnings)
    };
    let (settled, warnings) = facts(Options::default().budget);
    assert_eq!(settled, ["1", "unreached", "unreached", "2"]);
    assert_eq!(warnings, [""; 0]);

    let (stopped, warnings) = facts(1);
    assert_eq!(stopped, ["unknown", "unknown", "unknown", "2"]);
    let [warning] = &warnings[..] else { panic!("{warnings:?}") };
    assert!(warning.contains("ran out of steps") && warning.contains("@slow"), "{warning}");
}

#[test]
fn edges_that_open_one_at_a_time_do_not_spend_the_budget() {
    const STEPS: usize = 2000;
    let each = |text: &dyn Fn(usize, usize) -> String| -> String {
        (0..STEPS).map(|step| text(step, step + 1)).collect()
    };
    let (cases, states) = (
        each(&|step, _| format!(", {step}: ^s{step}")),
        each(&|step, next| {
            format!(
                "^s{step}: %c{next} = arith.constant {next} : i32\ncf.br ^head(%c{next} : i32)\n"
            )
        }),
    );
    let machine = format!(
        "func.func @machine() {{
           %c0 = arith.constant 0 : i32
           cf.br ^head(%c0 : i32)
         ^head(%state: i32):
           cf.switch %state : i32, [default: ^end{cases}]
         {states} ^end: return }}"
    );
    // Each call returns a round later than the one before, and opens one more edge to the end.
    let exits = each(&|step, next| {
        format!(
            "^s{step}: %c{step} = arith.constant {step} : i32
             %ok{step} = func.call @try{step}(%flag) : (i1) -> i1
             cf.cond_br %ok{step}, ^s{next}, ^end(%c{step} : i32)\n"
        )
    });
    let callees =
        each(&|step, _| format!("func.func private @try{step}(%a: i1) -> i1 {{ return %a : i1 }}"));
    let tail = each(&|step, next| format!("%v{next} = arith.addi %v{step}, %c0 : i32\n"));
    let calls = format!(
        "func.func @calls(%flag: i1) {{
           cf.br ^s0
         {exits} ^s{STEPS}: return
         ^end(%v0: i32): {tail} return }} {callees}"
    );
    for (text, name, fact) in [(machine, "%state", "[0, 2000]"), (calls, "%c1999", "1999")] {
        let module = Module::parse(&text).unwrap();
        let solution = Solver::new(&module).solve(Ranges);
        solution.check().unwrap();
        assert!(solution.diagnostics().is_empty(), "{name}");
        assert_eq!(solution.describe(value_named(&module, name)), fact);
    }
}

#[test]
fn every_budget_gives_a_fixpoint() {
    for (name, text) in programs_in("ranges") {
        let module = Module::parse(&text).unwrap();
        for budget in 0..4 {
            let solver = Solver::with_options(&module, Options { budget, ..Options::default() });
            solver.solve(Ranges).check().unwrap_or_else(|fault| panic!("{name} {budget}: {fault}"));
        }
    }
}

#[test]
fn the_width_of_index_decides_what_wraps_and_what_folds() {
    let text = "
        func.func @f(%x: index) {
          %large = index.constant 3000000000
          %zero = index.constant 0
          %two = index.constant 2
          %sum = index.add %large, %large
          %half = index.divu %sum, %two
          %positive = index.cmp sgt(%large, %zero)
          %by_arith = arith.cmpi sgt, %large, %zero : index
          %wide = arith.index_castui %x : index to i64
          return
        }";
    let facts = |width| {
        let mut module = Module::parse(text).unwrap();
        module.set_index_width(width);
        let (constants, ranges) = (solve(&module, Constants), solve(&module, Ranges));
        let names = ["%sum", "%half", "%positive", "%by_arith"];
        let folded = names.map(|name| constants.describe(value_named(&module, name)));
        for (name, folded) in names.iter().zip(&folded) {
            let constant = ranges.fact(value_named(&module, name)).unwrap().constant();
            assert_eq!(constant.map_or("unknown".into(), |int| int.to_string()), *folded, "{name}");
        }
        (folded.join(", "), ranges.describe(value_named(&module, "%wide")))
    };
    let expect = |folded: &str, wide: &str| (folded.to_owned(), wide.to_owned());
    assert_eq!(facts(Some(64)), expect("6000000000, 3000000000, true, true", "unknown"));
    assert_eq!(facts(Some(32)), expect("1705032704, 852516352, false, false", "[0, 4294967295]"));
    assert_eq!(facts(None), expect("6000000000, unknown, unknown, true", "unknown"));
}
