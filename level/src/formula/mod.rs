//! The little languages of a thing's properties: conditions, changes to flags, and changes to tuning.
//!
//! ```
//! use jumpline_level::formula::{Condition, Operand};
//!
//! let condition = Condition::parse("$flag >= 2 and not alarm", Some("gems"))?;
//! let value = |operand: &Operand| match operand {
//!     Operand::Flag(flag) if flag.name() == "gems" => 3,
//!     _ => 0,
//! };
//! assert!(condition.holds(&value));
//! # Ok::<(), jumpline_level::formula::Mistake>(())
//! ```

mod change;
mod condition;
mod flag;
mod reader;

pub use change::{Assignment, Operator, TuningChange};
pub use condition::{Comparison, Condition, MAX_NESTING};
pub use flag::{Flag, Operand, Reading, rename_flag};
pub use reader::Mistake;
