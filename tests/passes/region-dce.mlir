// PASSES: --region-dce

func.func @graph_cycle() {
  test.graph_region {
    %a = math.exp %b : f32
    %b = math.exp %a : f32
    %c = math.exp %d : f32
    %d = "vendor.unknown"(%c) : (f32) -> f32
  }
  return
}

func.func @carried_cycle(%limit: i32, %key: i32) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^loop(%one, %one : i32, i32)
^loop(%dead: i32, %i: i32):
  %deader = arith.muli %dead, %i : i32
  %next = arith.addi %i, %one : i32
  cf.switch %key : i32, [
    default: ^exit,
    1: ^loop(%deader, %next : i32, i32),
    2: ^loop(%dead, %limit : i32, i32)
  ]
^unreachable:
  vector.print %deader : i32
  cf.br ^unreachable
^exit:
  return %next : i32
}

func.func private @ends(%x: i32) -> i32 {
  return %x : i32
}

func.func private @recurses(%x: i32) -> i32 {
  %r = call @recurses(%x) : (i32) -> i32
  return %r : i32
}

func.func private @spins() {
  cf.br ^again
^again:
  cf.br ^again
}

// Only the counted loop and the first call are known to end.
func.func @may_not_end(%x: i32, %flag: i1) {
  %c1 = arith.constant 1 : i32
  %sum = scf.for %i = %c1 to %x step %c1 iter_args(%v = %x) -> i32 : i32 {
    %r = func.call @ends(%v) : (i32) -> i32
    scf.yield %r : i32
  }
  scf.while : () -> () {
    scf.condition(%flag)
  } do {
    scf.yield
  }
  scf.execute_region {
    cf.br ^again
  ^again:
    cf.cond_br %flag, ^again, ^out
  ^out:
    scf.yield
  }
  %never = call @recurses(%x) : (i32) -> i32
  call @spins() : () -> ()
  return
}

// Which operand of an unknown terminator becomes which argument is not known.
func.func @unknown_terminator(%x: i32) {
  "vendor.goto"(%x)[^next] : (i32) -> ()
^next(%unused: i32):
  return
}

func.func @unused_reduction(%n: index) {
  %c1 = arith.constant 1 : index
  %product = scf.parallel (%i) = (%c1) to (%n) step (%c1) init (%c1) -> index {
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      %both = arith.muli %a, %b : index
      scf.reduce.return %both : index
    }
  }
  return
}
