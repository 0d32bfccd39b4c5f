//! The flow graph, and refiners that are written outside the crates.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use regionflow::analyses::{Constants, IntRange, Ranges};
use regionflow::control::{EdgeId, SegmentId, UnitId};
use regionflow::flow::{Evidence, Slot};
use regionflow::lower::{Builder, Refiner};
use regionflow::prelude::*;

use crate::ranges::programs_in;

/// Ranges with these refiners.
struct RangesWith(Refiners);

/// An analysis that leaves `refiners` to its default.
struct Silent;

macro_rules! like_ranges {
    ($analysis:ty { $($more:item)* }) => {
        impl SparseForward for $analysis {
            type Fact = IntRange;

            fn unknown(&self, ty: ValueType) -> IntRange {
                Ranges.unknown(ty)
            }

            fn transfer(&self, site: &Site<'_>, operands: &[&IntRange]) -> IntRange {
                Ranges.transfer(site, operands)
            }

            fn refine(&self, fact: &IntRange, by: Constraint<'_, IntRange>) -> Option<IntRange> {
                Ranges.refine(fact, by)
            }

            fn describe(&self, fact: &IntRange, _: &dyn Program) -> String {
                fact.to_string()
            }

            $($more)*
        }
    };
}

like_ranges!(Silent {});
like_ranges!(RangesWith { fn refiners(&self) -> Refiners { self.0.clone() } });

fn fact_of<A: SparseForward>(text: &str, analysis: A, name: &str) -> String {
    let module = Module::parse(text).unwrap();
    let mut values = (0..module.value_count()).map(Value::new);
    let value = values.find(|&value| Program::value_name(&module, value) == name).unwrap();
    let solution = solve(&module, analysis);
    solution.check().unwrap();
    solution.describe(value)
}

#[test]
fn flow_graphs_match_their_snapshots() {
    for (file, text) in programs_in("flow") {
        let module = Module::parse(&text).unwrap();
        let solution = solve(&module, Ranges);
        let functions = solution.reachability().graph().units().keys().skip(1);
        let graphs: Vec<_> = functions.map(|unit| solution.flow_graph(unit).unwrap()).collect();
        insta::with_settings!({
            snapshot_path => "../../snapshots/flow",
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, { insta::assert_snapshot!(file.trim_end_matches(".mlir"), graphs.join("\n")) });
    }
}

const SUM: &str = "
    func.func @f(%x: i32, %y: i32) {
      %zero = arith.constant 0 : i32
      %one = arith.constant 1 : i32
      %ten = arith.constant 10 : i32
      %sum = scf.for %i = %zero to %ten step %one iter_args(%acc = %zero) -> i32 : i32 {
        %next = arith.addi %acc, %ten : i32
        scf.yield %next : i32
      }
      %less = arith.cmpi slt, %x, %y : i32
      scf.if %less { %more = arith.cmpi sgt, %x, %y : i32 }
      return
    }";

#[test]
fn an_analysis_that_does_not_say_gets_the_standard_refiners() {
    assert_eq!(fact_of(SUM, Silent, "%sum"), "100");
    assert_eq!(fact_of(SUM, Silent, "%more"), "false");
    assert!(regionflow::testkit::annotate(SUM, Silent).contains("%sum: 100"));
}

#[test]
fn an_analysis_gets_only_the_refiners_that_it_names() {
    use regionflow::analyses::refiners::{Relations, TripCounts};
    let facts = |refiners: Refiners| {
        ["%sum", "%more"].map(|name| fact_of(SUM, RangesWith(refiners.clone()), name))
    };
    assert_eq!(facts(Refiners::none()), ["multiple of 2", "unknown"]);
    assert_eq!(facts(Refiners::none().with::<TripCounts>()), ["100", "unknown"]);
    assert_eq!(facts(Refiners::none().with::<Relations>()), ["multiple of 2", "false"]);
}

#[test]
fn a_product_wants_what_any_member_does() {
    assert_eq!(fact_of(SUM, (Constants, RangesWith(Refiners::standard())), "%sum"), "100");
    let module = Module::parse(SUM).unwrap();
    let graph = solve(&module, Constants).flow_graph(UnitId::new(1)).unwrap();
    assert!(!graph.contains("refiner"), "{graph}");
}

#[test]
fn graphs_are_made_once_for_each_set() {
    static MADE: AtomicUsize = AtomicUsize::new(0);
    struct Counted;
    impl Refiner for Counted {}
    impl Default for Counted {
        fn default() -> Self {
            MADE.fetch_add(1, Ordering::Relaxed);
            Self
        }
    }
    let module = Module::parse(SUM).unwrap();
    let solver = Solver::new(&module);
    let lowerings = |refiners: Refiners| {
        solver.solve(RangesWith(refiners));
        MADE.swap(0, Ordering::Relaxed) / solver.graph().units().len()
    };
    assert_eq!(lowerings(Refiners::none().with::<Counted>()), 1);
    assert_eq!(lowerings(Refiners::none().with::<Counted>().with::<Counted>()), 0);
    assert_eq!(lowerings(Refiners::standard().with::<Counted>()), 1);
    assert_eq!(lowerings(Ranges.refiners()), 0);
    // A refiner that is made by a closure may differ each time.
    let made = Refiners::none().with_made(Counted::default);
    assert_eq!([lowerings(made.clone()), lowerings(made)], [1, 1]);
}

/// Follows one register, which `reg.set` writes and `reg.get` reads, as one would a stack slot.
#[derive(Default)]
struct Register {
    merges: HashMap<SegmentId, Slot>,
    passed: HashMap<EdgeId, Option<Slot>>,
}

fn held(b: &Builder<'_>) -> Option<Slot> {
    b.scoped(0).map(|index| Slot::new(index as usize))
}

impl Refiner for Register {
    fn enter(&mut self, b: &mut Builder<'_>) {
        let segment = b.point().segment;
        if let incoming @ [_, _, ..] = b.unit().incoming(segment) {
            let merge = b.variable(ValueType::Int(32));
            for (&edge, &source) in
                incoming.iter().filter_map(|edge| self.passed.get_key_value(edge))
            {
                b.feed(merge, edge, source);
            }
            self.merges.insert(segment, merge);
            b.set_scoped(0, merge.index() as u32);
        }
    }

    fn result(&mut self, b: &mut Builder<'_>, op: Op, _: usize) -> Option<Slot> {
        held(b).filter(|_| b.program().op_name(op) == "reg.get")
    }

    fn visit(&mut self, b: &mut Builder<'_>, op: Op) {
        if b.program().op_name(op) == "reg.set" {
            let stored = b.read_value(b.program().operands(op)[0]);
            b.set_scoped(0, stored.index() as u32);
        }
    }

    fn leave(&mut self, b: &mut Builder<'_>) {
        let source = held(b).map(|slot| b.read(slot));
        for edge in b.unit().outgoing(b.point().segment) {
            match self.merges.get(&b.unit().edges()[edge].to) {
                Some(&merge) => b.feed(merge, edge, source),
                None => _ = self.passed.insert(edge, source),
            }
        }
    }
}

#[test]
fn a_refiner_can_carry_facts_through_memory_with_guards_and_trip_counts() {
    let text = r#"
        func.func @f() {
          %zero = arith.constant 0 : i32
          %one = arith.constant 1 : i32
          %ten = arith.constant 10 : i32
          "reg.set"(%zero) : (i32) -> ()
          scf.for %i = %zero to %ten step %one : i32 {
            %sum = "reg.get"() : () -> i32
            %next = arith.addi %sum, %ten : i32
            "reg.set"(%next) : (i32) -> ()
          }
          "reg.set"(%zero) : (i32) -> ()
          scf.while : () -> () {
            %tested = "reg.get"() : () -> i32
            %more = arith.cmpi slt, %tested, %ten : i32
            scf.condition(%more)
          } do {
            %inside = "reg.get"() : () -> i32
            %next = arith.addi %inside, %one : i32
            "reg.set"(%next) : (i32) -> ()
            scf.yield
          }
          %after = "reg.get"() : () -> i32
          return
        }"#;
    let fact = |name| fact_of(text, RangesWith(Refiners::standard().with::<Register>()), name);
    assert_eq!(["%sum", "%inside", "%after"].map(fact), ["[0, 90] step 10", "[0, 9]", "10"]);
}

#[test]
fn a_refiner_can_carry_data_and_tighten_a_slot_twice() {
    /// Puts each result of an unknown op within these bounds, one pair after the other.
    struct Promised(Arc<[(i64, i64)]>);
    impl Refiner for Promised {
        fn computed(&mut self, b: &mut Builder<'_>, slot: Slot) {
            if b.meaning(&b.node(slot)) == Some(&Meaning::Unknown) {
                for &(low, high) in self.0.iter() {
                    let [low, high] = [low, high].map(|end| Int::from_i64(32, end));
                    let within = regionflow::Bounds::signed(low, high).into();
                    let bound = b.compute(within, ValueType::Int(32), &[]);
                    b.tighten(slot, Evidence::Bound, bound);
                }
            }
        }
    }
    let text = r#"func.func @f() { %a, %b = "some.op"() : () -> (i32, i32)
                                   %sum = arith.addi %a, %b : i32  return }"#;
    let bounds: Arc<[_]> = [(0, 9), (5, 20)].into();
    let refiners = Refiners::none().with_made(move || Promised(bounds.clone()));
    assert_eq!(fact_of(text, RangesWith(refiners), "%sum"), "[10, 18]");
}

#[test]
fn an_argument_grows_with_its_calls_though_a_refiner_puts_a_node_before_it() {
    /// Each result of an unknown op is one constant, made at the top of the function.
    #[derive(Default)]
    struct Seven(Option<Slot>);
    impl Refiner for Seven {
        fn enter(&mut self, b: &mut Builder<'_>) {
            self.0.get_or_insert_with(|| b.constant(Int::from_i64(32, 7)));
        }

        fn result(&mut self, b: &mut Builder<'_>, op: Op, result: usize) -> Option<Slot> {
            self.0.filter(|_| b.program().meaning(op, result) == Meaning::Unknown)
        }
    }
    let text = r#"
        func.func private @g(%a: i32) { %seven = "some.op"() : () -> i32  return }
        func.func @f() {
          %one = arith.constant 1 : i32
          %two = arith.constant 2 : i32
          call @g(%one) : (i32) -> ()
          call @g(%two) : (i32) -> ()
          return
        }"#;
    let fact = |name| fact_of(text, RangesWith(Refiners::none().with::<Seven>()), name);
    assert_eq!(["%a", "%seven"].map(fact), ["[1, 2]", "7"]);
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "has operands of the wrong number or type")]
fn the_verifier_names_a_refiners_mistake() {
    #[derive(Default)]
    struct Mistyped;
    impl Refiner for Mistyped {
        fn computed(&mut self, b: &mut Builder<'_>, slot: Slot) {
            let bound = b.constant(Int::zero(7));
            b.agree(slot, Evidence::Bound, bound);
        }
    }
    fact_of(SUM, RangesWith(Refiners::none().with::<Mistyped>()), "%sum");
}

#[test]
fn a_counter_that_is_certain_to_wrap_is_unknown_however_its_bounds_are_found() {
    let counter = |bounds: &str, start: i8| {
        let text = format!(
            "func.func private @f(%passed: i8, %any: i8) {{
               %literal = arith.constant {start} : i8
               %one = arith.constant 1 : i8
               %nine = arith.constant 9 : i8
               %max = arith.constant 127 : i8
               %umax = arith.constant 255 : i8
               %bit = arith.andi %any, %one : i8
               %ranged = arith.addi %literal, %bit : i8
               scf.for {bounds} step %nine : i8 {{ }}
               return
             }}
             func.func @main(%any: i8) {{
               %start = arith.constant {start} : i8
               func.call @f(%start, %any) : (i8, i8) -> ()
               return
             }}"
        );
        [fact_of(&text, Ranges, "%i"), fact_of(&text, Constants, "%i")]
    };
    for lower in ["%literal", "%passed", "%ranged"] {
        let signed = format!("%i = {lower} to %max");
        assert_eq!(counter(&signed, 120), ["unknown"; 2], "{lower}");
        assert_eq!(counter(&signed, 102), ["unknown"; 2], "{lower}");
        let unsigned = format!("unsigned %i = {lower} to %umax");
        assert_eq!(counter(&unsigned, -6), ["unknown"; 2], "{lower}");
    }
    // These end exactly at the limit.
    assert_eq!(counter("%i = %literal to %max", 118), ["118"; 2]);
    assert_eq!(counter("%i = %passed to %max", 118), ["118"; 2]);
    assert_eq!(counter("unsigned %i = %passed to %umax", -10), ["-10"; 2]);
}
