//! The `ub` dialect: poison, and code that must not be reached.

use regionflow_framework::{Control, Effects};

use crate::define::{AttrRule, Dialect, OpDef, Traits, TypeRule};

pub(super) fn dialect() -> Dialect {
    Dialect::new("ub").ops([
        // Any fact covers poison. Saying nothing keeps a rewrite from giving it a value.
        OpDef::new("ub.poison")
            .attr("value", AttrRule::ANY.optional())
            .result("result", TypeRule::Any)
            .format("attr-dict (`<` $value^ `>`)? `:` type($result)")
            .pure(),
        OpDef::new("ub.unreachable")
            .traits(Traits::TERMINATOR)
            .format("attr-dict")
            .control(|_, _| Control::edges([]))
            .effects(|_, _| Effects {
                may_not_return: true,
                may_be_undefined: true,
                ..Effects::pure()
            }),
    ])
}
