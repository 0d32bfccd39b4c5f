//! Folds and patterns, and the two drivers that apply them.
//!
//! [`Greedy`] applies them wherever they match, until none does. [`Conversion`] applies them only
//! to the ops that a [`ConversionTarget`] does not accept, and fails if such an op remains.
//!
//! ```
//! use regionflow_ir::{Module, NewOp, OpPoint};
//! use regionflow_transforms::rewrite::{Greedy, Pattern, Patterns};
//!
//! let mut patterns = Patterns::default();
//! patterns.add(Pattern::new("expand-double", |rewriter, op| {
//!     let value = rewriter.operands(op)[0];
//!     let (operands, types) = ([value, value], [rewriter.value_type(value)]);
//!     let sum = NewOp::new("arith.addi").operands(&operands).results(&types).located_at(op);
//!     let sum = rewriter.create_op(OpPoint::Before(op), sum);
//!     let results = rewriter.results(sum).to_vec();
//!     rewriter.replace_op(op, &results);
//!     true
//! }).on(["toy.double"]));
//!
//! let mut module = Module::parse(
//!     r#"func.func @f() -> i8 {
//!          %x = arith.constant 21 : i8
//!          %y = "toy.double"(%x) : (i8) -> i8
//!          return %y : i8
//!        }"#,
//! )?;
//! let roots = [module.root()];
//! Greedy::new(&patterns).run(&mut module, &roots)?;
//! assert!(module.to_string().contains("arith.constant 42 : i8"));
//! # Ok::<(), regionflow_ir::Error>(())
//! ```

mod convert;
mod greedy;
mod outcome;
mod pattern;
mod rewriter;
mod target;

pub use convert::Conversion;
pub use greedy::{Convergence, Greedy, Regions};
pub use outcome::{Fold, Folded, Replacements};
pub use pattern::{Pattern, Patterns};
pub use rewriter::Rewriter;
pub use target::ConversionTarget;

pub use crate::canonicalize::fold;
