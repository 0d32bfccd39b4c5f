//! Modules, and the cast that stands in during a conversion.

use super::shared::{entry, require};
use crate::define::{AttrRule, Dialect, OpDef, RegionRule, Traits, TypeRule};

pub(super) fn dialect() -> Dialect {
    let module = OpDef::new("builtin.module")
        .attr("sym_name", AttrRule::SYMBOL_NAME.optional())
        .attr("sym_visibility", AttrRule::STRING.optional())
        .region("body", RegionRule::ONE_BLOCK)
        .traits(Traits::ISOLATED | Traits::SYMBOL_TABLE | Traits::DEFAULT_DIALECT)
        .traits(Traits::GRAPH_REGIONS | Traits::NO_TERMINATOR)
        .format("($sym_name^)? attr-dict-with-keyword $body")
        .check(|m, op| {
            require(m.arguments(entry(m, op, 0)).is_empty(), "takes no block arguments")
        });
    let cast = OpDef::new("builtin.unrealized_conversion_cast")
        .operands("inputs", TypeRule::Any)
        .results("outputs", TypeRule::Any)
        .format("($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict")
        .check(|m, op| require(!m.results(op).is_empty(), "needs at least one result"))
        .pure();
    Dialect::new("builtin").ops([module, cast])
}
