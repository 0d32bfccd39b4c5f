//! The built-in analyses of regionflow, for any IR that implements Program.
