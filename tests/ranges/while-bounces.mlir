// A position that turns round at both walls.
func.func @case(%x: i32, %y: i32) {
  %m5 = arith.constant -5 : i32
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c20 = arith.constant 20 : i32
  %c32 = arith.constant 32 : i32
  %c255 = arith.constant 255 : i32
  %n = arith.andi %x, %c255 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%p = %c0) -> i32 : i32 {
    %bit = arith.andi %i, %c32 : i32
    %rises = arith.cmpi eq, %bit, %c0 : i32
    %room = arith.cmpi slt, %p, %c20 : i32
    %depth = arith.cmpi sgt, %p, %m5 : i32
    %up = arith.addi %p, %c1 : i32
    %down = arith.subi %p, %c1 : i32
    %higher = arith.select %room, %up, %p : i32
    %lower = arith.select %depth, %down, %p : i32
    %v = arith.select %rises, %higher, %lower : i32
    scf.yield %v : i32
  }
  "expect.range"(%r) {smin = -5, smax = 20} : (i32) -> ()
  return
}
