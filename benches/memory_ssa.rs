//! Memory SSA on one function of growing size: building must stay near-linear, and the cost of a
//! local edit must not grow at all.

use std::fmt::Write;

use divan::Bencher;
use divan::counter::ItemsCount;
use regionflow::analyses::memory_ssa::{MemorySsa, Point};
use regionflow::ir::{Module, Op, OpPoint};

/// The numbers of loads and stores.
const SIZES: [usize; 3] = [100_000, 300_000, 1_000_000];

/// The loads and stores in each repetition of the pattern.
const PATTERN_ACCESSES: usize = 10;

fn main() {
    divan::main();
}

/// A function that repeats a one-armed `scf.if`, an `scf.for`, and a loop of blocks with a diamond.
fn function(accesses: usize) -> Module {
    let mut text = "func.func @f(%a: memref<?xi32>, %b: memref<?xi32>, %i: index, %c: i1) {
        %zero = arith.constant 0 : index
        %one = arith.constant 1 : index\n"
        .to_owned();
    for n in 0..accesses / PATTERN_ACCESSES {
        writeln!(
            text,
            "%x{n} = memref.load %a[%i] : memref<?xi32>
            memref.store %x{n}, %b[%zero] : memref<?xi32>
            scf.if %c {{ memref.store %x{n}, %a[%one] : memref<?xi32> }}
            %y{n} = memref.load %b[%i] : memref<?xi32>
            scf.for %j = %zero to %i step %one {{
              %z = memref.load %a[%j] : memref<?xi32>
              memref.store %z, %b[%j] : memref<?xi32>
            }}
            cf.br ^head{n}
          ^head{n}:
            %h{n} = memref.load %b[%one] : memref<?xi32>
            cf.cond_br %c, ^left{n}, ^right{n}
          ^left{n}:
            memref.store %y{n}, %a[%zero] : memref<?xi32>
            cf.br ^join{n}
          ^right{n}:
            %r{n} = memref.load %a[%one] : memref<?xi32>
            cf.br ^join{n}
          ^join{n}:
            memref.store %h{n}, %a[%i] : memref<?xi32>
            cf.cond_br %c, ^head{n}, ^next{n}
          ^next{n}:"
        )
        .expect("a string grows");
    }
    Module::parse(&(text + "return }")).expect("the text is valid")
}

/// The `scf.if` in the middle of the function, and the store in it.
fn middle_branch(module: &Module) -> (Op, Op) {
    let ops = module.preorder(module.root());
    let branches: Vec<_> = ops.filter(|&op| module.op_name(op) == "scf.if").collect();
    let branch = branches[branches.len() / 2];
    (branch, module.preorder(branch).nth(1).expect("the branch holds a store"))
}

/// This includes the control graph and the alias analysis.
#[divan::bench(args = SIZES, sample_count = 5, sample_size = 1)]
fn build(bencher: Bencher, accesses: usize) {
    let module = function(accesses);
    bencher.counter(ItemsCount::new(accesses)).bench_local(|| MemorySsa::new(&module));
}

/// Takes a store out of a branch, which removes a phi, and puts it back, which places one.
#[divan::bench(args = SIZES, sample_count = 100, sample_size = 100)]
fn remove_and_insert(bencher: Bencher, accesses: usize) {
    let module = function(accesses);
    let (mut ssa, (_, store)) = (MemorySsa::new(&module), middle_branch(&module));
    let arm = ssa.aliases().site(store).expect("the store is reached");
    bencher.bench_local(|| {
        ssa.remove(store);
        ssa.insert(&module, store, Point::Start(arm))
    });
}

/// Moves a store above its branch and back.
#[divan::bench(args = SIZES, sample_count = 100, sample_size = 100)]
fn move_up_and_down(bencher: Bencher, accesses: usize) {
    let mut module = function(accesses);
    let (mut ssa, (branch, store)) = (MemorySsa::new(&module), middle_branch(&module));
    let [above, arm] = [branch, store].map(|op| ssa.aliases().site(op).expect("the op is reached"));
    let block = module.parent_block(store).expect("the store is in a block");
    bencher.bench_local(|| {
        module.move_op(store, OpPoint::Before(branch));
        ssa.move_op(&module, store, Point::End(above));
        module.move_op(store, OpPoint::Start(block));
        ssa.move_op(&module, store, Point::Start(arm));
    });
}
