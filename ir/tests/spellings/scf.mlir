func.func @loops(%n: index, %w: i32, %f: f32) {
  scf.for %i = %n to %n step %n {}
  scf.for %i = %w to %w step %w : i32 { scf.yield } {t.a}
  scf.for unsigned %i = %w to %w step %w : i32 { scf.yield {t.a} }
  scf.for %i = %n to %n step %n : index {}
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %f) -> f32 { scf.yield %a : f32 }
  %1:2 = scf.for unsigned %i = %w to %w step %w iter_args(%a = %f, %b = %n) -> (f32, index) : i32 {
    scf.yield {t.a} %a, %b : f32, index
  }
  return
}

func.func @conditions(%c: i1, %n: index) {
  scf.if %c {}
  scf.if %c {} else {} {t.a}
  scf.if %c -> () { scf.yield } else { "t.op"() : () -> () }
  %0 = scf.if %c -> index { scf.yield %n : index } else { scf.yield %n : index }
  %1:2 = scf.if %c -> (i1, index) { scf.yield %c, %n : i1, index } else { scf.yield %c, %n : i1, index }
  scf.index_switch %n default { scf.yield }
  scf.index_switch %n {t.a} case -1 { scf.yield } case 5000000000 { scf.yield } default {}
  %2:2 = scf.index_switch %n -> i1, index
  case 0 { scf.yield %c, %n : i1, index }
  default { scf.yield %c, %n : i1, index }
  return
}

func.func @whiles(%c: i1, %n: index) {
  scf.while : () -> () { scf.condition(%c) } do { scf.yield }
  scf.while () : () -> () { scf.condition(%c) {t.a} } do { scf.yield } attributes {t.a}
  %0:2 = scf.while (%a = %n) : (index) -> (i1, index) {
    scf.condition(%c) {t.a} %c, %a : i1, index
  } do {
  ^body(%b: i1, %d: index):
    scf.yield %d : index
  }
  %1 = scf.while : () -> index { scf.condition(%c) %n : index } do { ^body(%b: index): scf.yield }
  return
}

func.func @regions(%c: i1) {
  scf.execute_region { scf.yield } {t.a}
  scf.execute_region no_inline { scf.yield }
  %0 = scf.execute_region -> i1 no_inline {
    cf.cond_br %c, ^a, ^b
  ^a:
    scf.yield %c : i1
  ^b:
    scf.yield %c : i1
  }
  %1:2 = scf.execute_region -> (i1, i1) { scf.yield %c, %c : i1, i1 }
  return
}

func.func @parallel(%n: index, %f: f32) {
  scf.parallel (%i) = (%n) to (%n) step (%n) {}
  scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) { scf.reduce } {t.a}
  %0:2 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%f, %n) -> (f32, index) {
    scf.reduce(%f, %i : f32, index) {
    ^sum(%a: f32, %b: f32):
      scf.reduce.return %a {t.a} : f32
    }, {
    ^last(%a: index, %b: index):
      scf.reduce.return %b : index
    } {t.a}
  }
  return
}

func.func @forall(%n: index, %t: tensor<4xf32>) {
  scf.forall (%i) in (%n) {}
  scf.forall () in () {}
  scf.forall (%i, %j) in (4, %n) { scf.forall.in_parallel {} {t.a} } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
  scf.forall (%i, %j) = (0, %n) to (%n, 8) step (2, %n) {} {t.a}
  scf.forall (%i) = (0) to (8) step (1) {}
  %0:2 = scf.forall (%i) in (1) shared_outs(%a = %t, %b = %t) -> (tensor<4xf32>, tensor<4xf32>) {
    scf.forall.in_parallel {
      "tensor.parallel_insert_slice"(%t, %a) <{operandSegmentSizes = array<i32: 1, 1, 0, 0, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: 4>, static_strides = array<i64: 1>}> : (tensor<4xf32>, tensor<4xf32>) -> ()
    }
  }
  %1 = scf.forall (%i) = (%n) to (%n) step (%n) shared_outs(%a = %t) -> tensor<4xf32> {}
  return
}
