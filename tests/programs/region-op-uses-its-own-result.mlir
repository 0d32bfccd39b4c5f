// In a graph region, a region op may be given its own result, or yield it. No use may be left dangling.
// PASSES: --canonicalize
// COUNT: 1 scf.while

func.func @cycles(%x: i32) {
  test.graph_region {
    %true = arith.constant true
    %false = arith.constant false
    %chosen = scf.if %true -> i32 {
      scf.yield %chosen : i32
    } else {
      scf.yield %x : i32
    }
    %looped = scf.while (%given = %looped) : (i32) -> i32 {
      %sum = arith.addi %given, %x : i32
      scf.condition(%false) %sum : i32
    } do {
    ^bb0(%again: i32):
      scf.yield %again : i32
    }
    "vendor.use"(%chosen, %looped) : (i32, i32) -> ()
  }
  return
}
