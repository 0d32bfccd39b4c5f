//! The subscriber behind `--trace`.

use std::fmt;
use std::io::stderr;

use anstream::{AutoStream, ColorChoice};
use tracing::field::{Field, Visit};
use tracing::span::{Attributes, Id};
use tracing::{Event, Metadata, Subscriber};
use tracing_subscriber::filter::{EnvFilter, FilterExt, LevelFilter};
use tracing_subscriber::layer::{Context, Filter, Layer, SubscriberExt};
use tracing_subscriber::registry::LookupSpan;
use tracing_subscriber::util::SubscriberInitExt;

use super::Failure;
use super::args::{Trace, TraceFormat};
use super::select::{bare_function_name, bare_value_name};

/// Starts tracing if a flag asks for it, and says whether one did. `function` is the one that the
/// command is about.
pub fn install(flags: &Trace, function: Option<&str>) -> Result<bool, Failure> {
    let is_limited = flags.function.is_some() || flags.value.is_some();
    let Some(format) = flags.format.or(is_limited.then_some(TraceFormat::Text)) else {
        return Ok(false);
    };
    let levels = EnvFilter::builder().with_default_directive(LevelFilter::TRACE.into()).from_env();
    let levels = levels.map_err(|error| Failure::usage(format!("RUST_LOG is invalid: {error}")))?;
    let focus = Focus {
        function: flags
            .function
            .as_deref()
            .or(function)
            .map(|name| bare_function_name(name).into()),
        value: flags.value.as_deref().map(|name| bare_value_name(name).into()),
    };
    let lines = tracing_subscriber::fmt::layer().without_time().with_writer(stderr);
    let lines = lines.log_internal_errors(false);
    let lines = match format {
        TraceFormat::Text => {
            let is_coloured = AutoStream::choice(&stderr()) != ColorChoice::Never;
            lines.with_target(false).with_ansi(is_coloured).boxed()
        }
        TraceFormat::Json => lines.json().flatten_event(true).with_current_span(false).boxed(),
    };
    let subscriber = tracing_subscriber::registry().with(lines.with_filter(levels.and(focus)));
    subscriber.try_init().map_err(|error| Failure::usage(format!("cannot trace: {error}")))?;
    Ok(true)
}

/// Lets through only the events about one function, or one value.
struct Focus {
    function: Option<String>,
    value: Option<String>,
}

/// Marks a span of the function in focus.
struct InFocus;

impl<S: Subscriber + for<'a> LookupSpan<'a>> Filter<S> for Focus {
    fn enabled(&self, _: &Metadata<'_>, _: &Context<'_, S>) -> bool {
        true
    }

    fn on_new_span(&self, fields: &Attributes<'_>, id: &Id, context: Context<'_, S>) {
        let mut name = FieldText::of("function");
        fields.record(&mut name);
        if self.function.as_deref() == Some(bare_function_name(&name.text))
            && let Some(span) = context.span(id)
        {
            span.extensions_mut().insert(InFocus);
        }
    }

    fn event_enabled(&self, event: &Event<'_>, context: &Context<'_, S>) -> bool {
        let mut spans = context.event_scope(event).into_iter().flatten();
        let mut value = FieldText::of("value");
        event.record(&mut value);
        (self.function.is_none() || spans.any(|span| span.extensions().get::<InFocus>().is_some()))
            && self.value.as_deref().is_none_or(|name| name == bare_value_name(&value.text))
    }
}

/// Picks the text of one field.
struct FieldText {
    name: &'static str,
    text: String,
}

impl FieldText {
    fn of(name: &'static str) -> Self {
        Self { name, text: String::new() }
    }
}

impl Visit for FieldText {
    fn record_str(&mut self, field: &Field, text: &str) {
        if field.name() == self.name {
            self.text = text.into();
        }
    }

    fn record_debug(&mut self, _: &Field, _: &dyn fmt::Debug) {}
}
