//! The results as JSON and as JUnit XML, in lit's layouts.

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use serde::Serialize;

use super::Record;
use super::flags::ReportFlags;
use crate::execute::Code;
use crate::suite::slashed;
use crate::tool::{Call, Stop, describe_io_error};

/// The lit whose JSON this is.
const LIT_VERSION: [u32; 3] = [22, 1, 0];

type Format = fn(&[&Record], Duration) -> io::Result<Vec<u8>>;

/// Writes the reports that the flags ask for. The records are sorted by name.
pub(super) fn write(
    call: &mut Call<'_>,
    flags: &ReportFlags,
    records: &[Record],
    elapsed: Duration,
) -> Result<(), Stop> {
    let is_reported =
        |(_, outcome): &&Record| !flags.report_failures_only || outcome.code.is_failure();
    let records: Vec<_> = records.iter().filter(is_reported).collect();
    for (path, format) in [(&flags.output, json as Format), (&flags.xunit_xml_output, junit)] {
        let Some(path) = path else { continue };
        format(&records, elapsed).and_then(|bytes| call.write_output(path, &bytes)).map_err(
            |error| {
                Stop::Error(format!(
                    "cannot write '{}': {}",
                    path.display(),
                    describe_io_error(&error)
                ))
            },
        )?;
    }
    Ok(())
}

#[derive(Serialize)]
struct JsonReport<'a> {
    #[serde(rename = "__version__")]
    version: [u32; 3],
    elapsed: f64,
    tests: Vec<JsonTest<'a>>,
}

#[derive(Serialize)]
struct JsonTest<'a> {
    code: &'static str,
    elapsed: f64,
    name: String,
    output: &'a str,
}

fn json(records: &[&Record], elapsed: Duration) -> io::Result<Vec<u8>> {
    let started = records
        .iter()
        .filter(|(_, outcome)| !matches!(outcome.code, Code::Excluded | Code::Skipped));
    let tests = started.map(|(test, outcome)| JsonTest {
        code: outcome.code.names().0,
        elapsed: outcome.elapsed.as_secs_f64(),
        name: test.name(),
        output: &outcome.output,
    });
    let report =
        JsonReport { version: LIT_VERSION, elapsed: elapsed.as_secs_f64(), tests: tests.collect() };
    let mut bytes = serde_json::to_vec_pretty(&report)?;
    bytes.push(b'\n');
    Ok(bytes)
}

fn junit(records: &[&Record], elapsed: Duration) -> io::Result<Vec<u8>> {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let mut suites = records.chunk_by(|a, b| Arc::ptr_eq(&a.0.config.root, &b.0.config.root));
    xml.create_element("testsuites")
        .with_attribute(("time", &*seconds(elapsed)))
        .write_inner_content(|xml| suites.try_for_each(|suite| junit_suite(xml, suite)))?;
    let mut bytes = xml.into_inner();
    bytes.push(b'\n');
    Ok(bytes)
}

fn junit_suite(xml: &mut Writer<Vec<u8>>, records: &[&Record]) -> io::Result<()> {
    let name = printable(&records[0].0.config.root.name.replace('.', "-"));
    let outcomes = || records.iter().map(|(_, outcome)| outcome);
    let count = |is_counted: fn(Code) -> bool| {
        outcomes().filter(|it| is_counted(it.code)).count().to_string()
    };
    xml.create_element("testsuite")
        .with_attributes([
            ("name", &*name),
            ("tests", &records.len().to_string()),
            ("failures", &count(Code::is_failure)),
            ("skipped", &count(Code::is_left_out)),
            ("time", &seconds(outcomes().map(|outcome| outcome.elapsed).sum())),
        ])
        .write_inner_content(|xml| {
            records.iter().try_for_each(|record| junit_case(xml, &name, record))
        })
        .map(drop)
}

fn junit_case(xml: &mut Writer<Vec<u8>>, suite: &str, (test, outcome): &Record) -> io::Result<()> {
    let folder = printable(&slashed(test.path.parent().unwrap_or(Path::new("")))).replace('.', "_");
    let case = xml.create_element("testcase").with_attributes([
        ("classname", &*format!("{suite}.{}", if folder.is_empty() { suite } else { &folder })),
        ("name", &printable(&test.path.file_name().unwrap_or_default().to_string_lossy())),
        ("time", &seconds(outcome.elapsed)),
    ]);
    let output = printable(&outcome.output);
    if outcome.code.is_failure() {
        let text = BytesText::new(&output);
        case.write_inner_content(|xml| {
            xml.create_element("failure").write_text_content(text).map(drop)
        })?;
    } else if outcome.code.is_left_out() {
        let message = ("message", if output.is_empty() { outcome.code.names().1 } else { &output });
        case.write_inner_content(|xml| {
            xml.create_element("skipped").with_attribute(message).write_empty().map(drop)
        })?;
    } else {
        case.write_empty()?;
    }
    Ok(())
}

fn seconds(duration: Duration) -> String {
    format!("{:.2}", duration.as_secs_f64())
}

/// XML has no way to write most control characters, not even as references.
fn printable(text: &str) -> String {
    let is_forbidden = |c| matches!(c, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}');
    text.replace(is_forbidden, "\u{fffd}")
}
