// PASSES: --canonicalize

func.func @branches(%x: i32) -> i32 {
  %true = arith.constant true
  %c2 = arith.constant 2 : i32
  cf.assert %true, "holds"
  cf.cond_br %true, ^choose(%c2 : i32), ^never
^never:
  vector.print %x : i32
  cf.br ^choose(%x : i32)
^choose(%key: i32):
  cf.switch %key : i32, [default: ^end(%key : i32), 2: ^end(%x : i32)]
^end(%r: i32):
  return %r : i32
}

func.func @empty_diamond(%flag: i1) {
  cf.cond_br %flag, ^left, ^right
^left:
  cf.br ^join
^right:
  cf.br ^join
^join:
  return
}

func.func @while_false(%x: i32) -> i32 {
  %false = arith.constant false
  %r = scf.while (%i = %x) : (i32) -> i32 {
    vector.print %i : i32
    %square = arith.muli %i, %i : i32
    scf.condition(%false) %square : i32
  } do {
  ^bb0(%j: i32):
    scf.yield %j : i32
  }
  return %r : i32
}

func.func @known_regions(%x: index) -> (index, index, index) {
  %false = arith.constant false
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %chosen = scf.if %false -> index {
    scf.yield %c3 : index
  } else {
    vector.print %x : index
    scf.yield %x : index
  }
  scf.index_switch %c4
  case 4 {
    vector.print %c4 : index
    scf.yield
  }
  default {
    vector.print %c3 : index
  }
  %none = scf.for %i = %c4 to %c3 step %c3 iter_args(%v = %x) -> index {
    vector.print %i : index
    scf.yield %i : index
  }
  %once = scf.for %i = %c3 to %c4 step %c3 iter_args(%v = %x) -> index {
    %next = arith.muli %v, %i : index
    scf.yield %next : index
  }
  return %chosen, %none, %once : index, index, index
}

func.func @invariant(%x: i32) -> i32 {
  %r = scf.while (%v = %x) : (i32) -> i32 {
    %more = "vendor.poll"(%v) : (i32) -> i1
    scf.condition(%more) %v : i32
  } do {
  ^bb0(%w: i32):
    scf.yield %w : i32
  }
  return %r : i32
}
