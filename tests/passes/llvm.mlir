// PASSES: --sccp --int-range-optimizations --canonicalize

// The sum gains both flags, the difference nuw by its guard, and the product none.
"llvm.func"() <{function_type = !llvm.func<i32 (i8, i32, i32)>, sym_name = "flags"}> ({
^bb0(%byte: i8, %a: i32, %b: i32):
  %wide = "llvm.zext"(%byte) : (i8) -> i32
  %sum = "llvm.add"(%wide, %wide) <{overflowFlags = 0 : i32}> : (i32, i32) -> i32
  %ordered = "llvm.icmp"(%a, %b) <{predicate = 9 : i64}> : (i32, i32) -> i1
  "llvm.cond_br"(%ordered)[^subtract, ^leave] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
^subtract:
  %difference = "llvm.sub"(%a, %b) <{overflowFlags = 0 : i32}> : (i32, i32) -> i32
  %product = "llvm.mul"(%difference, %sum) <{overflowFlags = 0 : i32}> : (i32, i32) -> i32
  "llvm.return"(%product) : (i32) -> ()
^leave:
  "llvm.return"(%sum) : (i32) -> ()
}) : () -> ()

"llvm.func"() <{function_type = !llvm.func<i32 (i32)>, sym_name = "decided"}> ({
^bb0(%x: i32):
  %c15 = "llvm.mlir.constant"() <{value = 15 : i32}> : () -> i32
  %low = "llvm.and"(%x, %c15) : (i32, i32) -> i32
  %within = "llvm.icmp"(%low, %c15) <{predicate = 3 : i64}> : (i32, i32) -> i1
  %one = "llvm.zext"(%within) : (i1) -> i32
  "llvm.cond_br"(%within, %one, %x)[^join, ^join] <{operandSegmentSizes = array<i32: 1, 1, 1>}> : (i1, i32, i32) -> ()
^join(%r: i32):
  "llvm.return"(%r) : (i32) -> ()
}) : () -> ()

// An undefined value may have any bits, so the second mask stays.
"llvm.func"() <{function_type = !llvm.func<i32 (i1, i32)>, sym_name = "undefined"}> ({
^bb0(%flag: i1, %a: i32):
  %c15 = "llvm.mlir.constant"() <{value = 15 : i32}> : () -> i32
  %undef = "llvm.mlir.undef"() : () -> i32
  %low = "llvm.and"(%a, %c15) : (i32, i32) -> i32
  %x = "llvm.select"(%flag, %low, %undef) : (i1, i32, i32) -> i32
  %again = "llvm.and"(%x, %c15) : (i32, i32) -> i32
  "llvm.return"(%again) : (i32) -> ()
}) : () -> ()

"llvm.func"() <{function_type = !llvm.func<i32 ()>, linkage = #llvm.linkage<internal>, sym_name = "seven"}> ({
  %c7 = "llvm.mlir.constant"() <{value = 7 : i32}> : () -> i32
  "vendor.effect"() : () -> ()
  "llvm.return"(%c7) : (i32) -> ()
}) : () -> ()

"llvm.func"() <{function_type = !llvm.func<i32 ()>, sym_name = "must_tail"}> ({
  %r = "llvm.call"() <{TailCallKind = #llvm.tailcallkind<musttail>, callee = @seven, op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 0, 0>}> : () -> i32
  "llvm.return"(%r) : (i32) -> ()
}) : () -> ()

// A block whose address may be taken is neither merged nor removed.
"llvm.func"() <{function_type = !llvm.func<void ()>, sym_name = "labels"}> ({
  "llvm.br"()[^first] : () -> ()
^first:
  "llvm.blocktag"() <{tag = #llvm.blocktag<id = 0>}> : () -> ()
  "llvm.return"() : () -> ()
^second:
  "llvm.blocktag"() <{tag = #llvm.blocktag<id = 1>}> : () -> ()
  "llvm.return"() : () -> ()
}) : () -> ()
