// PASSES: --int-range-optimizations

func.func @decided(%x: i32) -> i1 {
  %c15 = arith.constant 15 : i32
  %low = arith.andi %x, %c15 : i32
  %above = arith.cmpi sgt, %low, %c15 : i32
  return %above : i1
}

func.func @redundant(%x: i8) -> (i32, i32, i32, i32, i32, i32) {
  %c255 = arith.constant 255 : i32
  %c256 = arith.constant 256 : i32
  %minus = arith.constant -200 : i32
  %byte = arith.extui %x : i8 to i32
  %signed = arith.extsi %x : i8 to i32
  %rem = arith.remui %byte, %c256 : i32
  %srem = arith.remsi %signed, %minus : i32
  %mask = arith.andi %c255, %byte : i32
  %min = arith.minsi %c255, %byte : i32
  %max = arith.maxsi %signed, %minus : i32
  %needed = arith.remui %byte, %c255 : i32
  return %rem, %srem, %mask, %min, %max, %needed : i32, i32, i32, i32, i32, i32
}

// The minimum and the remainder are redundant only under the guard.
func.func @guarded(%a: i32, %b: i32) -> i32 {
  %less = arith.cmpi ult, %a, %b : i32
  scf.if %less {
    %min = arith.minui %a, %b : i32
    %rem = arith.remui %a, %b : i32
    vector.print %min : i32
    vector.print %rem : i32
  }
  %outside = arith.minui %a, %b : i32
  return %outside : i32
}

// With 32 bits, the divisor is 1.
func.func @width_of_index_unknown(%x: i8) -> index {
  %small = index.castu %x : i8 to index
  %large = index.constant 4294967297
  %rem = index.remu %small, %large
  return %rem : index
}

func.func @reflected(%x: i8) {
  %c10 = arith.constant 10 : i8
  %small = arith.cmpi ult, %x, %c10 : i8
  scf.if %small {
    %here = test.reflect_bounds %x : i8
  }
  %there = test.reflect_bounds %x : i8
  %wide = arith.index_cast %x : i8 to index
  %index = test.reflect_bounds %wide : index
  return
}

func.func @cycle_of_copies() {
  test.graph_region {
    %ones = arith.constant -1 : i8
    %a = arith.andi %b, %ones : i8
    %b = arith.andi %a, %ones : i8
    "vendor.use"(%a, %b) : (i8, i8) -> ()
  }
  return
}
