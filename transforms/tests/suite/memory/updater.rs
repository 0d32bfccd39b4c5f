//! Edits keep memory SSA the very one that a rebuild gives.

use std::fmt::Write;
use std::iter::successors;

use fastrand::Rng;
use regionflow_analyses::alias::SegmentRef;
use regionflow_analyses::memory_ssa::{MemorySsa, Point};
use regionflow_ir::{Mapping, Module, NewOp, Op, OpPoint};
use regionflow_testkit::{Features, generate};

use super::{assert_snapshot, check_against_rebuild};

/// A module and its memory SSA, which are edited together.
struct Editor {
    module: Module,
    ssa: MemorySsa,
}

impl Editor {
    fn new(text: &str) -> Self {
        let module = Module::parse(text).unwrap();
        Self { ssa: MemorySsa::new(&module), module }
    }

    /// The ops that a path leads to and that `keep` accepts, in the order of the text.
    fn ops(&self, keep: impl Fn(Op) -> bool) -> Vec<Op> {
        let ops = self.module.preorder(self.module.root());
        ops.filter(|&op| self.site(op).is_some() && keep(op)).collect()
    }

    fn named(&self, names: &[&str]) -> Vec<Op> {
        self.ops(|op| names.contains(&self.module.op_name(op)))
    }

    fn site(&self, op: Op) -> Option<SegmentRef> {
        self.ssa.aliases().site(op)
    }

    /// The point just before `anchor`, spelt by the access after it or by the one before it.
    fn point(&self, anchor: Op, looks_ahead: bool) -> Point {
        let site = self.site(anchor).unwrap();
        let nearest = |first: Option<Op>, step: fn(&Module, Op) -> Option<Op>| {
            let ops = successors(first, |&op| step(&self.module, op));
            ops.take_while(|&op| self.site(op) == Some(site)).find_map(|op| self.ssa.access(op))
        };
        if looks_ahead {
            nearest(Some(anchor), Module::next_op).map_or(Point::End(site), Point::Before)
        } else {
            let previous = nearest(self.module.previous_op(anchor), Module::previous_op);
            previous.map_or(Point::Start(site), Point::After)
        }
    }

    fn insert_copy(&mut self, op: Op, anchor: Op, point: Point) {
        let copy = self.module.clone_op(op, OpPoint::Before(anchor), &mut Mapping::default());
        assert!(self.ssa.insert(&self.module, copy, point).is_some());
    }

    fn move_op(&mut self, op: Op, anchor: Op, point: Point) {
        self.module.move_op(op, OpPoint::Before(anchor));
        self.ssa.move_op(&self.module, op, point);
    }

    fn remove(&mut self, op: Op) {
        self.module.erase_op(op);
        self.ssa.remove(op);
    }

    /// Makes one edit. Memory SSA does not care whether an op's operands are still in scope.
    fn edit_at_random(&mut self, rng: &mut Rng, removals: u8) -> Option<()> {
        let op = rng.choice(self.named(&["memref.load", "memref.store"]))?;
        let unit = self.site(op)?.unit;
        let anchors =
            self.ops(|each| each != op && self.site(each).is_some_and(|at| at.unit == unit));
        let anchor = rng.choice(anchors)?;
        let point = self.point(anchor, rng.bool());
        match rng.u8(..100) {
            chance if chance < removals => self.remove(op),
            _ if rng.bool() => self.insert_copy(op, anchor, point),
            _ => self.move_op(op, anchor, point),
        }
        Some(())
    }

    /// The accesses of each block.
    fn text(&self) -> String {
        let mut text = String::new();
        let function = self.named(&["func.func"])[0];
        for block in self.module.blocks(self.module.regions(function)[0]) {
            let (unit, segment) = self.ssa.graph().block_start(block).unwrap();
            let site = SegmentRef { unit, segment };
            let accesses = self.ssa.phi(site).into_iter().chain(self.ssa.accesses(site));
            let accesses: Vec<_> = accesses.map(|access| self.ssa.text(access)).collect();
            let name = self.module.block_name(block).unwrap_or("parent");
            writeln!(text, "{}", format!("  {name:7}{}", accesses.join(", ")).trim_end()).unwrap();
        }
        text
    }
}

const DIAMOND: &str = "
func.func @f(%a: memref<i32>, %c: i1, %x: i32) {
  memref.store %x, %a[] : memref<i32>
  cf.cond_br %c, ^left, ^right
^left:
  memref.store %x, %a[] : memref<i32>
  memref.store %x, %a[] : memref<i32>
  cf.br ^join
^right:
  memref.store %x, %a[] : memref<i32>
  memref.store %x, %a[] : memref<i32>
  cf.br ^join
^join:
  %v = memref.load %a[] : memref<i32>
  return
}";

#[test]
fn a_def_that_moves_to_its_parent_never_defines_itself() {
    let mut editor = Editor::new(DIAMOND);
    let (defs, branch) = (editor.named(&["memref.store"]), editor.named(&["cf.cond_br"])[0]);
    let parent = Point::End(editor.site(branch).unwrap());
    let mut steps = format!("At first:\n{}", editor.text());
    for (number, moves) in [(2, true), (4, false), (3, true), (5, false)] {
        if moves {
            editor.move_op(defs[number - 1], branch, parent);
            writeln!(steps, "Move {number} to the end of the parent:").unwrap();
        } else {
            editor.remove(defs[number - 1]);
            writeln!(steps, "Remove {number}:").unwrap();
        }
        check_against_rebuild(&editor.module, &editor.ssa).unwrap();
        steps += &editor.text();
    }
    assert_snapshot("move-to-parent", &steps);
}

/// Edits each program at random. Some series mostly add accesses, and some mostly remove them.
fn check_random_edits(seeds: std::ops::Range<u64>, edits: usize, program: impl Fn(u64) -> String) {
    let mut made = 0;
    for seed in seeds.clone() {
        let (text, mut rng) = (program(seed), Rng::with_seed(seed));
        let (mut editor, removals) = (Editor::new(&text), rng.u8(10..70));
        for edit in 0..edits {
            made += usize::from(editor.edit_at_random(&mut rng, removals).is_some());
            if let Err(fault) = check_against_rebuild(&editor.module, &editor.ssa) {
                panic!("seed {seed}, edit {edit}: {fault}\n{text}\nis now\n{}", editor.module);
            }
        }
    }
    assert!(made > seeds.count() * edits / 3, "only {made} edits were made");
}

#[test]
fn random_edits_of_generated_programs_match_a_rebuild() {
    check_random_edits(0..40, 25, |seed| generate(seed, Features::all()));
}

/// With few defs, nearly every edit places or removes phis.
#[test]
fn random_edits_of_arbitrary_control_flow_match_a_rebuild() {
    check_random_edits(0..600, 30, tangle);
}

/// A function of blocks that branch anywhere, and so of irreducible loops, with nested regions.
fn tangle(seed: u64) -> String {
    let mut rng = Rng::with_seed(!seed);
    let mut text = "func.func @f(%a: memref<i32>, %c: i1, %n: index, %x: i32) {
        memref.store %x, %a[] : memref<i32>
        %v = memref.load %a[] : memref<i32>\n"
        .to_owned();
    let blocks = rng.usize(1..12);
    for block in 1..=blocks {
        text += &statements(&mut rng, 2);
        let [one, two, three] = [(); 3].map(|()| rng.usize(1..=blocks));
        text += &match rng.u8(..8) {
            0 => format!("cf.br ^b{block}"),
            1 => format!("cf.cond_br %c, ^b{one}, ^b{two}"),
            2 => format!("cf.switch %x : i32, [default: ^b{block}, 0: ^b{two}, 1: ^b{three}]"),
            _ => format!("cf.cond_br %c, ^b{block}, ^b{one}"),
        };
        writeln!(text, "\n^b{block}:").unwrap();
    }
    text + "return }"
}

fn statements(rng: &mut Rng, depth: u8) -> String {
    if depth == 0 || rng.bool() {
        let store = "memref.store %x, %a[] : memref<i32>\n";
        return store.repeat(usize::from(rng.u8(..8) == 0));
    }
    let [first, second] = [(); 2].map(|()| statements(rng, depth - 1));
    match rng.u8(..9) {
        0 | 1 => format!("scf.if %c {{ {first} }} else {{ {second} }}\n"),
        2 | 3 => format!("scf.if %c {{ {first} }}\n{second}"),
        4 | 5 => format!("affine.for %i{depth} = 0 to 9 {{ {first} {second} }}\n"),
        6 | 7 => format!(
            "scf.while : () -> () {{ {first} scf.condition(%c) }} do {{ {second} scf.yield }}\n"
        ),
        _ => format!(
            "\"other.op\"() ({{ cf.br ^last\n^last: {first} \"other.end\"() : () -> () }}) : () -> ()\n"
        ),
    }
}

const PRIVATE_GLOBAL: &str = r#"
    memref.global "private" @counter : memref<i32> = dense<0>
    func.func @f() {
      %counter = memref.get_global @counter : memref<i32>
      %count = memref.load %counter[] : memref<i32>
      return
    }"#;

#[test]
fn a_new_op_can_let_out_a_private_global() {
    let mut editor = Editor::new(PRIVATE_GLOBAL);
    let [global, load] = ["memref.global", "memref.load"].map(|name| editor.named(&[name])[0]);
    assert!(editor.ssa.aliases().variable(global).unwrap().is_private);
    let (pointer, point) = ([editor.module.operands(load)[0]], editor.point(load, true));
    let keep = NewOp::new("app.keep").operands(&pointer);
    let keep = editor.module.create_op(OpPoint::Before(load), keep);
    editor.ssa.insert(&editor.module, keep, point);
    assert!(!editor.ssa.aliases().variable(global).unwrap().is_private);
}

#[test]
fn an_op_that_no_longer_touches_memory_comes_back_without_an_access() {
    let mut editor = Editor::new(PRIVATE_GLOBAL);
    let load = editor.named(&["memref.load"])[0];
    let point = Point::Start(editor.site(load).unwrap());
    editor.ssa.remove(load);
    editor.module.rename_op(load, "ub.poison");
    editor.module.set_operands(load, &[]);
    assert_eq!(editor.ssa.insert(&editor.module, load, point), None);
}
