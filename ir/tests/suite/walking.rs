//! Walks in every order, with each thing that a callback can ask for.

use std::fmt::Write;

use regionflow_ir::walk::{Edit, Node, Order, Outcome, Step, Walk};
use regionflow_ir::{Block, Module, Op, Region};

use crate::assert_snapshot;

const ORDERS: [Order; 4] =
    [Order::Forward, Order::Reverse, Order::Dominance, Order::StrictDominance];

/// `^late` is written before the block that leads to it, and nothing leads to `^dead`.
const NEST: &str = r#"
"t.outer"() ({
^entry:
  "t.first"() : () -> ()
  "t.jump"()[^early] : () -> ()
^late:
  "t.middle"() ({
  ^left:
    "t.a"() : () -> ()
    "t.b"() : () -> ()
  }, {
  ^right:
    "t.c"() : () -> ()
  }) : () -> ()
  "t.end"() : () -> ()
^dead:
  "t.unreached"()[^dead] : () -> ()
^early:
  "t.goto"()[^late] : () -> ()
}) : () -> ()
"#;

fn read(text: &str) -> (Module, Op) {
    let module = Module::parse(text).unwrap();
    let first = module.first_op(module.body()).unwrap();
    (module, first)
}

fn label(module: &Module, node: Node) -> String {
    let name = |op| module.op_name(op).trim_start_matches("t.");
    match node {
        Node::Op(op) => name(op).to_owned(),
        Node::Block(block) => module.block_text(block),
        Node::Region(region) => {
            format!("{}#{}", name(module.region_op(region)), module.region_index(region))
        }
    }
}

/// One line for each way to walk: what a callback for `T` saw, as it answered `edit` at `target`.
fn table<T: TryFrom<Node>>(as_node: fn(T) -> Node, target: &str, edit: Edit) -> String {
    let mut table = String::new();
    for (moment, new) in [("pre", Walk::pre_order as fn(_) -> _), ("post", Walk::post_order)] {
        for order in ORDERS {
            let (mut module, outer) = read(NEST);
            let before: Vec<_> =
                module.preorder(outer).map(|op| (op, label(&module, Node::Op(op)))).collect();
            write!(table, "{moment:4} {:15}", format!("{order:?}")).unwrap();
            let outcome = new(order).edit(&mut module, outer, |module, visited| {
                let label = label(module, as_node(visited));
                write!(table, " {label}").unwrap();
                if label == target { edit } else { Edit::Keep(Step::Advance) }
            });
            match outcome {
                Ok(outcome) => write!(table, " => {outcome:?}").unwrap(),
                Err(error) => write!(table, " => {}", error.message()).unwrap(),
            }
            for (_, label) in before.iter().filter(|&&(op, _)| module.is_erased(op)) {
                write!(table, " -{label}").unwrap();
            }
            table.push('\n');
        }
    }
    table
}

fn tables(edit: Edit, [op, block, region]: [&str; 3]) -> String {
    let ops = table::<Op>(Node::Op, op, edit);
    let blocks = table::<Block>(Node::Block, block, edit);
    let regions = table::<Region>(Node::Region, region, edit);
    format!("ops, at {op}\n{ops}\nblocks, at {block}\n{blocks}\nregions, at {region}\n{regions}")
}

#[test]
fn advance() {
    assert_snapshot("walks", "advance", &table(|node| node, "", Edit::Keep(Step::Advance)));
}

#[test]
fn skip() {
    assert_snapshot(
        "walks",
        "skip",
        &tables(Edit::Keep(Step::Skip), ["middle", "^late", "outer#0"]),
    );
}

#[test]
fn interrupt() {
    assert_snapshot(
        "walks",
        "interrupt",
        &tables(Edit::Keep(Step::Interrupt), ["middle", "^left", "middle#0"]),
    );
}

#[test]
fn erase() {
    assert_snapshot("walks", "erase", &tables(Edit::Erase, ["middle", "^dead", "middle#0"]));
}

#[test]
fn a_block_that_is_branched_to_stays() {
    assert_snapshot("walks", "erase-refused", &table(Node::Block, "^late", Edit::Erase));
}

#[test]
fn the_root_stays() {
    let (mut module, _) = read(NEST);
    let root = module.root();
    let outcome = Walk::pre_order(Order::Forward).edit(&mut module, root, |_, _: Node| Edit::Erase);
    assert!(outcome.unwrap_err().message().contains("is the root"));
    module.verify().unwrap();
}

#[test]
fn visiting_heeds_steps_as_editing_does() {
    let (module, outer) = read(NEST);
    let mut seen = Vec::new();
    let outcome = Walk::pre_order(Order::Forward).visit(&module, outer, |op: Op| {
        seen.push(label(&module, Node::Op(op)));
        match module.op_name(op) {
            "t.middle" => Step::Skip,
            "t.end" => Step::Interrupt,
            _ => Step::Advance,
        }
    });
    assert_eq!(outcome.unwrap(), Outcome::Interrupted);
    assert_eq!(seen, ["outer", "first", "jump", "middle", "end"]);
}

#[test]
fn what_a_callback_erases_ahead_is_passed_over() {
    let (mut module, outer) = read(NEST);
    let mut seen = Vec::new();
    let outcome = Walk::pre_order(Order::Dominance).edit(&mut module, outer, |module, op: Op| {
        seen.push(label(module, Node::Op(op)));
        if module.op_name(op) == "t.a" {
            module.erase_op(module.next_op(op).unwrap());
        }
        Edit::Keep(Step::Advance)
    });
    assert_eq!(outcome.unwrap(), Outcome::Completed);
    assert_eq!(seen, ["outer", "first", "jump", "goto", "middle", "a", "c", "end"]);
}

#[test]
fn dominance_order_follows_successors_and_leaves_out_unreachable_blocks() {
    let (module, function) = read(
        "func.func @f(%c: i1) {
           cf.br ^0
         ^0: cf.cond_br %c, ^2, ^3
         ^1: cf.br ^5
         ^2: cf.br ^1
         ^3: cf.br ^2
         ^4: cf.br ^2
         ^5: cf.br ^7
         ^6: cf.br ^6
         ^7: return
         }",
    );
    for order in [Order::Dominance, Order::StrictDominance] {
        let mut seen = String::new();
        let walk = Walk::pre_order(order).visit(&module, function, |block: Block| {
            seen.extend(module.block_name(block));
            Step::Advance
        });
        assert_eq!((walk.unwrap(), seen.as_str()), (Outcome::Completed, "021573"));
    }
}

#[test]
fn the_strict_order_refuses_a_graph_region() {
    let (module, outer) = read(NEST);
    assert!(module.may_have_ssa_dominance(module.regions(outer)[0]));
    assert!(!module.may_have_ssa_dominance(module.regions(module.root())[0]));
    let walk = |order| Walk::pre_order(order).visit(&module, module.root(), |_: Op| Step::Advance);
    assert_eq!(walk(Order::Dominance).unwrap(), Outcome::Completed);
    assert!(walk(Order::StrictDominance).unwrap_err().message().contains("has a graph region"));
}
