// PASSES: --convert-scf-to-cf

func.func @choices(%flag: i1, %key: index) -> index {
  %r = scf.if %flag -> index {
    scf.yield %key : index
  } else {
    %inner = scf.index_switch %key -> index
    case 4294967296 {
      %c1 = arith.constant 1 : index
      scf.yield %c1 : index
    }
    default {
      scf.yield %key : index
    }
    scf.yield %inner : index
  }
  scf.while : () -> () {
    %more = "vendor.poll"() : () -> i1
    scf.condition(%more)
  } do {
    scf.yield
  }
  return %r : index
}

func.func @parent_has_one_block(%flag: i1) {
  affine.for %i = 0 to 4 {
    scf.if %flag {
      vector.print %i : index
    }
  }
  return
}

func.func @unreachable(%flag: i1) {
  return
^never:
  scf.if %flag {
    vector.print %flag : i1
  }
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %total = scf.parallel (%i, %j) = (%c0, %c1) to (%c3, %c3) step (%c1, %c1) init (%c0) -> index {
    %product = arith.muli %i, %j : index
    scf.reduce(%product : index) {
    ^bb0(%a: index, %b: index):
      %sum = arith.addi %a, %b : index
      scf.reduce.return %sum : index
    }
  }
  vector.print %total : index
  scf.forall (%i) in (2) {
    vector.print %total : index
  }
  return
}

"tt.func"() <{function_type = (i1) -> (), sym_name = "described_function"}> ({
^bb0(%flag: i1):
  scf.if %flag {
    vector.print %flag : i1
  }
  "tt.return"() : () -> ()
}) : () -> ()
