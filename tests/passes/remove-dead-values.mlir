// PASSES: --remove-dead-values

// The first argument feeds only itself and the first result.
func.func private @countdown(%dead: i32 {vendor.first}, %n: i32 {vendor.second}) -> (i32, i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %done = arith.cmpi eq, %n, %c0 : i32
  %r:2 = scf.if %done -> (i32, i32) {
    scf.yield %dead, %n : i32, i32
  } else {
    %more = arith.muli %dead, %n : i32
    %less = arith.subi %n, %c1 : i32
    %inner:2 = func.call @countdown(%more, %less) : (i32, i32) -> (i32, i32)
    scf.yield %inner#0, %inner#1 : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}

func.func @public(%unused: i32) -> i32 {
  %c2 = arith.constant 2 : i32
  return %c2 : i32
}

func.func private @address_taken(%unused: i32) {
  return
}

func.func private @unknown_return(%unused: i32, %x: i32) -> i32 {
  "vendor.return"(%x) : (i32) -> ()
}

func.func @main() {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %r:2 = call @countdown(%c1, %c3) : (i32, i32) -> (i32, i32)
  vector.print %r#1 : i32
  %pointer = func.constant @address_taken : (i32) -> ()
  func.call_indirect %pointer(%c1) : (i32) -> ()
  %w:2 = scf.while (%junk = %c1, %i = %c0) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi slt, %i, %c3 : i32
    scf.condition(%more) %i, %junk : i32, i32
  } do {
  ^bb0(%j: i32, %trash: i32):
    %next = arith.addi %j, %c1 : i32
    %worse = arith.muli %trash, %j : i32
    scf.yield %worse, %next : i32, i32
  }
  %a:2 = affine.for %i = 0 to 4 iter_args(%junk = %c0, %sum = %w#0) -> (i32, i32) {
    %next = arith.addi %sum, %c1 : i32
    affine.yield %sum, %next : i32, i32
  }
  vector.print %a#1 : i32
  return
}
