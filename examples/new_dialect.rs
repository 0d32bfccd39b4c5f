//! A dialect with its own loop and an early exit, described once.
//!
//! Ranges, liveness, SCCP and the other rewrites then work on it unchanged.

use regionflow::analyses::{LiveValues, Ranges};
use regionflow::ir::SourceFile;
use regionflow::ir::define::{Dialect, Dialects, OpDef, RegionRule, Traits, TypeRule};
use regionflow::prelude::*;
use regionflow::transforms::{Passes, Pipeline, Settings};
use regionflow::{Control, Edge, Guard, Target};

fn flow() -> Dialect {
    // Runs its body until a `flow.break`, starting with its operands as the body's arguments.
    let repeat = OpDef::new("flow.loop")
        .operands("initial", TypeRule::Any)
        .results("final", TypeRule::Any)
        .region("body", RegionRule::ONE_BLOCK)
        .format("`(` $initial `)` $body attr-dict `:` functional-type(operands, results)")
        .pure()
        .control(|m, op| forward_all(m, op, Target::Region(m.regions(op)[0])));

    // Runs its body if the condition is true. The body ends in a jump, so it never comes back.
    let when = OpDef::new("flow.when")
        .operand("condition", TypeRule::BOOL)
        .region("body", RegionRule::ONE_BLOCK)
        .format("$condition $body attr-dict")
        .pure()
        .control(|m, op| {
            Control::edges([
                Edge::to(Target::Region(m.regions(op)[0])).when(Guard::if_true(0)),
                Edge::to(Target::After(op)).when(Guard::if_false(0)),
            ])
        });

    let leave = jump("flow.break", |_, repeat| Target::After(repeat));
    let again = jump("flow.continue", |m, repeat| Target::Region(m.regions(repeat)[0]));
    Dialect::new("flow").ops([repeat, when, leave, again])
}

/// A terminator that takes its operands to a point of the nearest loop, from any depth.
fn jump(name: &str, target: fn(&Module, Op) -> Target) -> OpDef {
    let nearest_loop = |m: &Module, op| m.ancestors(op).find(|&op| m.op_name(op) == "flow.loop");
    OpDef::new(name)
        .operands("values", TypeRule::Any)
        .traits(Traits::TERMINATOR)
        .format("attr-dict ($values^ `:` type($values))?")
        .check(move |m, op| nearest_loop(m, op).map(drop).ok_or("must be in a flow.loop".into()))
        .pure()
        .control(move |m, op| {
            forward_all(m, op, target(m, nearest_loop(m, op).expect("the check found it")))
        })
}

fn forward_all(module: &Module, op: Op, target: Target) -> Control {
    Control::edges([Edge::to(target).forwarding(0..module.operands(op).len())])
}

const INPUT: &str = "
func.func @count(%seed: i32) -> (i32, i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %ten = arith.constant 10 : i32
  %r:2 = flow.loop(%zero, %one, %seed) {
  ^trip(%i: i32, %scale: i32, %noise: i32):
    %done = arith.cmpi sge, %i, %ten : i32
    flow.when %done {
      flow.break %i, %scale : i32, i32
    }
    %next = arith.addi %i, %one : i32
    %same = arith.muli %scale, %scale : i32
    %louder = arith.addi %noise, %i : i32
    flow.continue %next, %same, %louder : i32, i32, i32
  } : (i32, i32, i32) -> (i32, i32)
  return %r#0, %r#1 : i32, i32
}";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut dialects = Dialects::builtin();
    dialects.add(flow());
    let mut module = Module::read(&SourceFile::new("count.mlir", INPUT), &dialects)?;
    let solver = Solver::new(&module);
    println!("// Ranges\n{}", module.annotated(&solver.solve(Ranges)));
    println!("// Live values\n{}", module.annotated(&solver.solve_backward(LiveValues)));

    Pipeline::parse(&Passes::builtin(), "builtin.module(sccp, canonicalize)")?
        .run(&mut module, &Settings::default())?;
    module.verify()?;
    println!("// After SCCP and canonicalisation\n{module}");
    Ok(())
}
