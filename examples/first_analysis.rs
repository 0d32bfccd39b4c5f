//! A complete analysis: is each integer even or odd?
//!
//! It says nothing of branches, loops or calls, and works across all three.

use regionflow::lattice::Flat::{Known, Unknown};
use regionflow::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Parity {
    Even,
    Odd,
}
use Parity::{Even, Odd};

struct Parities;

impl SparseForward for Parities {
    type Fact = Flat<Parity>;

    fn unknown(&self, _: ValueType) -> Self::Fact {
        Unknown
    }

    fn transfer(&self, site: &Site<'_>, operands: &[&Self::Fact]) -> Self::Fact {
        let even_if = |even| Known(if even { Even } else { Odd });
        match (site.meaning, operands) {
            (Meaning::Constant(Constant::Int(n)), _) => {
                even_if(n.is_zero() || n.trailing_zeros() > 0)
            }
            (Meaning::Int(IntOp::Add | IntOp::Sub, _), [Known(a), Known(b)]) => even_if(a == b),
            (Meaning::Int(IntOp::Mul, _), [Known(Even), _] | [_, Known(Even)]) => Known(Even),
            (Meaning::Int(IntOp::Mul, _), [Known(Odd), Known(Odd)]) => Known(Odd),
            _ => site.passed_on(operands).unwrap_or(Unknown),
        }
    }
}

const INPUT: &str = "
func.func private @double(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %doubled = arith.muli %x, %two : i32
  return %doubled : i32
}
func.func @sum(%from: i32, %to: i32) -> i32 {
  %one = arith.constant 1 : i32
  %total = scf.for %i = %from to %to step %one iter_args(%sum = %one) -> i32 : i32 {
    %term = func.call @double(%i) : (i32) -> i32
    %next = arith.addi %sum, %term : i32
    scf.yield %next : i32
  }
  return %total : i32
}";

fn main() {
    print!("{}", regionflow::testkit::annotate(INPUT, Parities));
}
