// Names, result groups and forward references.
func.func @names(%0: i1, %a-b.c$_: i1) -> i1 {
  %x, %y:2, %z:1 = "t.many"() : () -> (i1, i8, i16, i32)
  "t.use"(%y, %y#0, %y#1, %z#0, %x, %a-b.c$_) : (i8, i8, i16, i32, i1, i1) -> ()
  "t.unnamed"() : () -> (i1, i1)
  %f = "t.function"() : () -> ((i1) -> i1)
  cf.br ^42
^use-1:
  return %later#1 : i1
^42():
  %later:2 = "t.define"() : () -> (i1, i1)
  "t.branch"(%0)[^use-1, ^42, ^use-1] : (i1) -> ()
^unreachable(%u: i1):
  %v = arith.andi %w, %u : i1
  %w = arith.andi %v, %u : i1
  cf.br ^unreachable(%w : i1)
}

// -----

// Regions: empty, with an empty block, with a labelled entry, and as a graph.
"t.regions"() ({}, {^only:}, {
^entry(%a: i1):
  "t.use"(%a, %cycle) : (i1, i8) -> ()
  %cycle = "t.cycle"(%cycle) : (i8) -> i8
}, {
  %a = "t.same_name_again"() : () -> i32
  "t.inner"() ({ "t.use"(%a, %outer) : (i32, f32) -> () }) : () -> ()
}) : () -> ()
%outer = "t.after"() : () -> f32
"t.odd name \22"() : () -> ()
"nodialect"() : () -> ()

// -----

module {}

// -----

// Nothing but a comment.

// -----

module @outer attributes {t.flag, sym_visibility = "private"} {
  module @"inner one" {
    func.func nested @f() { return }
  }
  builtin.module attributes {sym_name = "by_attribute"} {
  ^body:
  }
  "builtin.module"() ({ "t.op"() {callee = @"inner one"::@f} : () -> () }) : () -> ()
}

// -----

module {}
module {}

// -----

%0 = builtin.unrealized_conversion_cast to i1
%1:2 = unrealized_conversion_cast %0, %0 : i1, i1 to i8, !t.s {t.flag}
"t.region"() ({
  %2 = builtin.unrealized_conversion_cast %1#1 : !t.s to () -> ()
  func.func @inside() { return }
}) : () -> ()

// -----

func.func@tight(%a:i32,%b:memref<?xi32>)->(i32,i32){%c=arith.addi%a,%a:i32 cf.br^b(%c:i32)^b(%d:i32):return%c,%d:i32,i32}
