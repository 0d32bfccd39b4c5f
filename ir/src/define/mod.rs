//! Defining ops: their parts, syntax, checks and description, in one place.
//!
//! ```
//! use regionflow_framework::IntOp;
//! use regionflow_ir::define::{Dialect, Dialects, OpDef, TypeRule};
//! use regionflow_ir::{Module, SourceFile};
//!
//! let double = OpDef::new("toy.sum")
//!     .operand("lhs", TypeRule::SameAs("sum"))
//!     .operand("rhs", TypeRule::SameAs("sum"))
//!     .result("sum", TypeRule::INT_LIKE)
//!     .format("$lhs `plus` $rhs attr-dict `:` type($sum)")
//!     .pure()
//!     .meaning(|_, _, _| IntOp::Add.into());
//! let mut dialects = Dialects::builtin();
//! dialects.add(Dialect::new("toy").ops([double]));
//!
//! let text = "func.func @f(%x: i8) { %y = toy.sum %x plus %x : i8  return }";
//! let module = Module::read(&SourceFile::new("toy.mlir", text), &dialects)?;
//! assert!(module.to_string().contains("%y = toy.sum %x plus %x : i8"));
//! # Ok::<(), regionflow_ir::Error>(())
//! ```
//!
//! [`OpDef::format`] lists what a format string may hold.

pub(crate) mod format;
mod op;
mod queries;
mod registry;
mod rules;

pub use format::Directive;
pub(crate) use op::{Arity, Group};
pub use op::{Check, OpDef, Traits};
pub(crate) use queries::group_range;
pub use registry::{Dialect, Dialects};
pub use rules::{AttrRule, RegionRule, TypeRule};
pub(crate) use rules::{AttrSyntax, Blocks};

pub use crate::parse::{Argument, Parser, ValueRef};
pub use crate::print::{EntryArguments, Printer};
