// PASSES: --sccp

func.func private @twice(%x: i32) -> i32 {
  %sum = arith.addi %x, %x : i32
  return %sum : i32
}

func.func @through_a_call() -> i32 {
  %c21 = arith.constant 21 : i32
  %r = call @twice(%c21) : (i32) -> i32
  return %r : i32
}

// Only the use under the guard is replaced.
func.func @under_a_guard(%x: i32) {
  %c3 = arith.constant 3 : i32
  %is_three = arith.cmpi eq, %x, %c3 : i32
  scf.if %is_three {
    vector.print %x : i32
  }
  vector.print %x : i32
  return
}

func.func @other_types(%flag: i1) -> (f32, vector<2xi8>, index, tensor<?xi8>) {
  %half = arith.constant 0.5 : f32
  %one = arith.addf %half, %half : f32
  %pair = arith.constant dense<[1, 2]> : vector<2xi8>
  %same = arith.select %flag, %pair, %pair : vector<2xi8>
  %four = index.constant 4
  %sixteen = index.mul %four, %four
  // No constant op has a dynamic shape.
  %tensor = "vendor.source"() : () -> tensor<?xi8>
  %zeros = arith.subi %tensor, %tensor : tensor<?xi8>
  return %one, %same, %sixteen, %zeros : f32, vector<2xi8>, index, tensor<?xi8>
}

// An unknown op may be isolated, so its region gets constants of its own.
func.func @inside_an_unknown_op() {
  "vendor.kernel"() ({
    %c2 = arith.constant 2 : i32
    %four = arith.muli %c2, %c2 : i32
    "vendor.done"(%four) : (i32) -> ()
  }) : () -> ()
  return
}

// MLIR rejects a constant step of zero, so the loop, which cannot run, gets another.
func.func @step_of_zero(%n: index) {
  %c0 = arith.constant 0 : index
  %step = arith.muli %n, %c0 : index
  scf.parallel (%i) = (%c0) to (%c0) step (%step) {
    scf.reduce
  }
  return
}
