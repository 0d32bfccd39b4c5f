// A loop of no trips passes its operand on, and one of a single trip has no back edge.
func.func @f(%x: i32) -> (i32, i32) {
  %c2 = arith.constant 2 : i32
  %c4 = arith.constant 4 : i32
  %none = scf.for %i = %c4 to %c2 step %c2 iter_args(%a = %c4) -> i32 : i32 {
    scf.yield %x : i32
  }
  %once = scf.for %j = %c2 to %c4 step %c2 iter_args(%b = %c4) -> i32 : i32 {
    %product = arith.muli %b, %j : i32
    scf.yield %product : i32
  }
  return %none, %once : i32, i32
}
