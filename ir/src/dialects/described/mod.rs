//! The built-in dialects that are described in TOML. Each is loaded when one of its ops is first seen.

use std::sync::OnceLock;

use crate::SourceFile;
use crate::define::{Dialect, Dialects};

const FILES: [(&str, &str); 9] = [
    ("cir", include_str!("cir.toml")),
    ("comb", include_str!("comb.toml")),
    ("fir", include_str!("fir.toml")),
    ("hw", include_str!("hw.toml")),
    ("seq", include_str!("seq.toml")),
    ("stablehlo", include_str!("stablehlo.toml")),
    ("tensor", include_str!("tensor.toml")),
    ("tt", include_str!("tt.toml")),
    ("vector", include_str!("vector.toml")),
];

/// A set that holds only the described dialect `name`, if there is one.
pub(super) fn load(name: &str) -> Option<&'static Dialects> {
    static LOADED: [OnceLock<Dialects>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];
    let index = FILES.iter().position(|(each, _)| *each == name)?;
    Some(LOADED[index].get_or_init(|| {
        let source = SourceFile::new(format!("the built-in {name}.toml"), FILES[index].1);
        Dialects::only([Dialect::from_toml(&source).expect("a built-in description is valid")])
    }))
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_description_loads() {
        assert!(super::FILES.iter().all(|(name, _)| super::load(name).is_some()));
    }
}
