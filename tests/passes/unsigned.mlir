// PASSES: --arith-unsigned-when-equivalent

func.func @not_negative(%x: i8, %y: i8) -> (i32, i32, i32, i32, i32, i32, i64, i1) {
  %a = arith.extui %x : i8 to i32
  %b = arith.extui %y : i8 to i32
  %div = arith.divsi %a, %b : i32
  %floor = arith.floordivsi %a, %b : i32
  %ceil = arith.ceildivsi %a, %b : i32
  %rem = arith.remsi %a, %b : i32
  %min = arith.minsi %a, %b : i32
  %shifted = arith.shrsi %a, %b : i32
  %wide = arith.extsi %a : i32 to i64
  %less = arith.cmpi slt, %a, %b : i32
  return %div, %floor, %ceil, %rem, %min, %shifted, %wide, %less : i32, i32, i32, i32, i32, i32, i64, i1
}

// Only the division under the guard changes.
func.func @guarded(%x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c3 = arith.constant 3 : i32
  %positive = arith.cmpi sgt, %x, %c0 : i32
  %r = scf.if %positive -> i32 {
    %q = arith.divsi %x, %c3 : i32
    scf.yield %q : i32
  } else {
    %q = arith.divsi %x, %c3 : i32
    scf.yield %q : i32
  }
  return %r : i32
}
