// PASSES: --canonicalize=region-simplify=disabled
// With regions left alone, it is the fold that removes these, and not dead code removal.

func.func @empty(%flag: i1, %key: index, %value: !cir.int<s, 32>) {
  scf.execute_region {
    scf.yield
  }
  memref.alloca_scope {
  }
  scf.if %flag {
  } else {
  }
  scf.index_switch %key
  case 1 {
    scf.yield
  }
  default {
  }
  "cir.scope"() ({}) : () -> ()
  "cir.scope"() ({ "cir.yield"() : () -> () }) : () -> ()
  "cir.switch"(%value) ({}) : (!cir.int<s, 32>) -> ()
  "cir.switch"(%value) ({ "cir.yield"() : () -> () }) : (!cir.int<s, 32>) -> ()
  return
}

func.func @yields(%x: i32, %y: i32, %flag: i1) -> (i32, i32) {
  %passed = "cir.scope"() ({ "cir.yield"(%x) : (i32) -> () }) : () -> i32
  %chosen = scf.if %flag -> i32 {
    scf.yield %x : i32
  } else {
    scf.yield %y : i32
  }
  return %passed, %chosen : i32, i32
}

func.func @kept(%value: !cir.int<s, 32>) {
  memref.alloca_scope {
    %buffer = memref.alloca() : memref<i8>
    "vendor.use"(%buffer) : (memref<i8>) -> ()
  }
  "cir.scope"() ({
    "vendor.effect"() : () -> ()
    "cir.yield"() : () -> ()
  }) : () -> ()
  "cir.switch"(%value) ({ "cir.continue"() : () -> () }) : (!cir.int<s, 32>) -> ()
  "vendor.scope"() ({}) : () -> ()
  "cir.scope"() ({ "cir.return"() : () -> () }) : () -> ()
  return
}
