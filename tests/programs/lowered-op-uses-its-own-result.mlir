// Unreachable code needs no dominance, so an op there may be given its own result.
// PASSES: --convert-scf-to-cf
// COUNT: 0 scf.

func.func @stranded(%x: index, %c: i1) {
  return
^orphan:
  %counted = scf.for %i = %counted to %counted step %counted iter_args(%a = %counted) -> index {
    scf.yield %a : index
  }
  %looped = scf.while (%given = %looped) : (index) -> index {
    scf.condition(%c) %given : index
  } do {
  ^bb0(%again: index):
    scf.yield %again : index
  }
  %chosen = scf.index_switch %chosen -> index
  case 1 {
    scf.yield %x : index
  }
  default {
    scf.yield %x : index
  }
  return
}
