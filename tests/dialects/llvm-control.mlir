// Both edges of an invoke are taken, a switch and an assumption bound their operand, and a block
// whose address is taken stays even though nothing jumps to it.
"llvm.func"() <{function_type = !llvm.func<i32 (...)>, sym_name = "personality"}> ({}) : () -> ()
"llvm.func"() <{function_type = !llvm.func<i32 ()>, linkage = #llvm.linkage<internal>, sym_name = "may_throw"}> ({
  %three = "llvm.mlir.constant"() <{value = 3 : i32}> : () -> i32
  %other = "llvm.call"() <{callee = @personality, op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 0, 0>, var_callee_type = !llvm.func<i32 (...)>}> : () -> i32
  "llvm.return"(%three) : (i32) -> ()
}) : () -> ()
"llvm.mlir.global"() <{global_type = !llvm.ptr, linkage = #llvm.linkage<external>, sym_name = "label"}> ({
  %label = "llvm.blockaddress"() <{block_addr = #llvm.blockaddress<function = @f, tag = <id = 0>>}> : () -> !llvm.ptr
  "llvm.return"(%label) : (!llvm.ptr) -> ()
}) : () -> ()
"llvm.func"() <{function_type = !llvm.func<i32 (i32)>, personality = @personality, sym_name = "f"}> ({
^bb0(%x: i32):
  %ten = "llvm.mlir.constant"() <{value = 10 : i32}> : () -> i32
  %is_digit = "llvm.icmp"(%x, %ten) <{predicate = 6 : i64}> : (i32, i32) -> i1
  "llvm.intr.assume"(%is_digit) <{op_bundle_sizes = array<i32>}> : (i1) -> ()
  "llvm.switch"(%x, %x)[^rest, ^call, ^tagged] <{case_operand_segments = array<i32: 0, 0>, case_values = dense<[0, 12]> : vector<2xi32>, operandSegmentSizes = array<i32: 1, 1, 0>}> : (i32, i32) -> ()
^rest(%digit: i32):
  "llvm.return"(%digit) : (i32) -> ()
^call:
  %result = "llvm.invoke"(%x)[^returned, ^caught] <{callee = @may_throw, op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 0, 0, 1, 0>}> : (i32) -> i32
^returned:
  "llvm.return"(%result) : (i32) -> ()
^caught(%zero: i32):
  %exception = "llvm.landingpad"() <{cleanup}> : () -> !llvm.struct<(ptr, i32)>
  "llvm.return"(%zero) : (i32) -> ()
^tagged:
  "llvm.blocktag"() <{tag = #llvm.blocktag<id = 0>}> : () -> ()
  "llvm.return"(%ten) : (i32) -> ()
}) : () -> ()
