//! Which inputs can reach a query unescaped, through regions and calls?
//!
//! The `app` dialect is not registered, so this analysis knows its ops by name. It follows data
//! only: a value is not tainted by the branches that choose it.

use regionflow::Access;
use regionflow::analyses::Constants;
use regionflow::lattice::Set;
use regionflow::prelude::*;

/// The `app.input` ops that a value may come from. `Set::all()` is anything at all.
type Sources = Set<Op>;

struct Taint;

impl SparseForward for Taint {
    type Fact = Sources;

    fn unknown(&self, _: ValueType) -> Sources {
        Sources::all()
    }

    fn transfer(&self, site: &Site<'_>, operands: &[&Sources]) -> Sources {
        match site.name() {
            "app.input" => Sources::of(site.op),
            "app.escape" => Sources::empty(),
            // What comes from memory, or from an op that nobody knows, may be anything.
            _ if site.program.effects(site.op).has(Access::Read) => Sources::all(),
            _ => operands.iter().fold(Sources::empty(), |mut all, sources| {
                all.join(sources);
                all
            }),
        }
    }
}

const INPUT: &str = r#"
func.func private @mix(%a: i32, %b: i32) -> i32 {
  %mixed = arith.xori %a, %b : i32
  return %mixed : i32
}

func.func @handle(%rounds: i32, %trusted: i1, %cache: memref<i32>) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %debugging = arith.constant false
  %name = "app.input"() : () -> i32
  %cookie = "app.input"() : () -> i32
  %safe = "app.escape"(%name) : (i32) -> i32

  %hash = scf.for %i = %zero to %rounds step %one iter_args(%h = %safe) -> i32 : i32 {
    %next = scf.if %trusted -> i32 {
      %m = func.call @mix(%h, %cookie) : (i32, i32) -> i32
      scf.yield %m : i32
    } else {
      scf.yield %h : i32
    }
    scf.yield %next : i32
  }
  "app.query"(%hash) : (i32) -> ()

  %key = scf.if %debugging -> i32 {
    scf.yield %name : i32
  } else {
    scf.yield %safe : i32
  }
  "app.query"(%key) : (i32) -> ()

  %cached = memref.load %cache[] : memref<i32>
  "app.query"(%cached) : (i32) -> ()
  return
}"#;

fn main() -> Result<(), regionflow::ir::Error> {
    let module = Module::parse(INPUT)?;
    let name = |value| Program::value_name(&module, value);
    // Run as one with constant propagation, which shows that the debugging branch is dead.
    let solution = solve(&module, (Taint, Constants));

    for query in module.preorder(module.root()).filter(|&op| module.op_name(op) == "app.query") {
        let Some((sources, _)) = solution.fact_at(query, 0) else { continue };
        let verdict = match sources.members() {
            None => "may hold anything".to_owned(),
            Some([]) => "is clean".to_owned(),
            Some(inputs) => {
                let names: Vec<_> = inputs.iter().map(|&op| name(module.results(op)[0])).collect();
                format!("is tainted by {}", names.join(" and "))
            }
        };
        println!("the query of {} {verdict}", name(module.operands(query)[0]));
    }
    Ok(())
}
