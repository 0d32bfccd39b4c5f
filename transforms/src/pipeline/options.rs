//! The options of one pass.

use std::fmt::Display;
use std::str::FromStr;

/// The `name=value` pairs that a user gave a pass. One that the pass does not ask for is an error.
#[derive(Debug)]
pub struct PassOptions<'a> {
    given: Vec<(&'a str, &'a str)>,
    asked: Vec<&'static str>,
}

impl<'a> PassOptions<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let pairs = text.split_whitespace().map(|pair| pair.split_once('=').unwrap_or((pair, "")));
        Self { given: pairs.collect(), asked: Vec::new() }
    }

    /// The last value of the option `name`, if it was given.
    ///
    /// # Errors
    /// If a value does not parse.
    pub fn value<T: FromStr<Err: Display>>(
        &mut self,
        name: &'static str,
    ) -> Result<Option<T>, String> {
        self.take(name).try_fold(None, |_, text| parse(name, text).map(Some))
    }

    /// The values of the option `name`, which commas separate.
    ///
    /// # Errors
    /// If a value does not parse.
    pub fn list<T: FromStr<Err: Display>>(&mut self, name: &'static str) -> Result<Vec<T>, String> {
        self.take(name).flat_map(|text| text.split(',')).map(|text| parse(name, text)).collect()
    }

    fn take(&mut self, name: &'static str) -> impl Iterator<Item = &'a str> {
        self.asked.push(name);
        let given = self.given.iter().filter(move |(each, _)| *each == name);
        given.map(|(_, text)| text.trim_matches(['{', '}', '"', '\'']))
    }

    pub(super) fn finish(self) -> Result<(), String> {
        match self.given.iter().find(|(name, _)| !self.asked.contains(name)) {
            None => Ok(()),
            Some((name, _)) if self.asked.is_empty() => {
                Err(format!("it has no options, and was given '{name}'"))
            }
            Some((name, _)) => Err(format!("'{name}' is not one of {}", self.asked.join(", "))),
        }
    }
}

fn parse<T: FromStr<Err: Display>>(name: &str, text: &str) -> Result<T, String> {
    text.parse().map_err(|error| format!("'{text}' is no value for {name}: {error}"))
}
