// A known selector picks one region, and an unknown one is known within each case.
func.func @f(%x: index) -> (index, index) {
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %known = scf.index_switch %c2 -> index
  case 1 {
    scf.yield %x : index
  }
  case 2 {
    scf.yield %c6 : index
  }
  default {
    scf.yield %x : index
  }
  %open = scf.index_switch %x -> index
  case 4 {
    %sum = arith.addi %x, %c2 : index
    scf.yield %sum : index
  }
  default {
    scf.yield %c6 : index
  }
  return %known, %open : index, index
}
