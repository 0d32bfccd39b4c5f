//! Dense analyses of whole buffers: which op wrote each one last, and which are still to be read.
//!
//! Both keep a fact for each [`Buffer`](crate::alias::Buffer) that the alias analysis traces a
//! pointer to, and an access counts for every buffer that may share memory with the one it names.

mod classes;
mod last_write;
mod lent;
mod marks;
mod read_later;

pub use last_write::{LastWrite, Writer, Writers, Writes};
pub use read_later::{ReadLater, Reads};
