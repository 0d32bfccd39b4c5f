//! The text of a pipeline, as `--pass-pipeline` takes it.

use super::{ANY, Passes, Pipeline, PipelineError};

impl Pipeline {
    /// Reads `builtin.module(pass, pass{name=value}, func.func(pass))`.
    ///
    /// A pass inside an op's name runs on each such op alone, and learns nothing through calls.
    ///
    /// # Errors
    /// If the text is malformed, or [`push`](Self::push) fails for one of its passes.
    pub fn parse(passes: &Passes, text: &str) -> Result<Self, PipelineError> {
        let mut reader = Reader { text, rest: text };
        if !matches!(reader.name(), "builtin.module" | ANY) || !reader.eat('(') {
            return Err(PipelineError::Syntax { column: 1, expected: "'builtin.module('" });
        }
        let (mut pipeline, mut anchors) = (Self::default(), Vec::new());
        loop {
            let name = reader.name();
            if name.is_empty() {
                if !reader.rest.starts_with(')') {
                    return Err(reader.error("the name of a pass or of an op"));
                }
            } else if reader.eat('(') {
                anchors.push(name.to_owned());
                continue;
            } else {
                pipeline.push_nested(passes, name, reader.options()?, anchors.clone())?;
            }
            while reader.eat(')') {
                if anchors.pop().is_none() {
                    return reader.end().map(|()| pipeline);
                }
            }
            if !reader.eat(',') {
                return Err(reader.error("',' or ')'"));
            }
        }
    }
}

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn name(&mut self) -> &'a str {
        let rest = self.rest.trim_start();
        let ends = |c: char| c.is_whitespace() || "(){},".contains(c);
        let name;
        (name, self.rest) = rest.split_at(rest.find(ends).unwrap_or(rest.len()));
        name
    }

    fn eat(&mut self, wanted: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(wanted).map(|rest| self.rest = rest).is_some()
    }

    /// What stands between a pair of braces, if one comes next.
    fn options(&mut self) -> Result<&'a str, PipelineError> {
        if !self.eat('{') {
            return Ok("");
        }
        let mut depth = 1;
        let closes = |c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            depth == 0
        };
        let options;
        (options, self.rest) =
            self.rest.split_once(closes).ok_or_else(|| self.error("options that end in '}'"))?;
        Ok(options)
    }

    fn end(&self) -> Result<(), PipelineError> {
        if self.rest.trim().is_empty() { Ok(()) } else { Err(self.error("the end")) }
    }

    fn error(&self, expected: &'static str) -> PipelineError {
        let column = self.text[..self.text.len() - self.rest.len()].chars().count() + 1;
        PipelineError::Syntax { column, expected }
    }
}
