//! Any graph in one word, such as `edges:a-b,b-c,d`.
//!
//! A byte of a name may be written as `%` and two hexadecimal digits, as in a URL. A lone `%` is
//! the empty name.

use std::borrow::Cow;
use std::fmt::Write;

use crate::base::{Error, Result, ToUsize, excerpt};
use crate::rules::graphs::draft::{Draft, Gatherer};
use crate::rules::graphs::graph::Subgraph;

/// What stands before the colon.
pub(in crate::rules::graphs) const PREFIX: &str = "edges";

const EMPTY_NAME: &str = "%";

/// Reads what follows the colon.
pub(in crate::rules::graphs) fn read(text: &str) -> Result<Draft> {
    let mut gatherer = Gatherer::default();
    for item in text.split(',').filter(|item| !item.is_empty()) {
        let in_item = |error: Error| error.at(format_args!("`{}`", excerpt(item)));
        let mut names = item.split('-').map(|name| decode(name).map_err(in_item));
        let Some(mut from) = names.next().transpose()? else {
            continue;
        };
        gatherer.add_vertex(from.clone());
        for to in names {
            let to = to?;
            gatherer.add_edge(from, to.clone());
            from = to;
        }
    }
    Ok(gatherer.finish())
}

fn decode(name: &str) -> Result<Cow<'_, str>> {
    if name.is_empty() {
        return Err(Error::input("`-` needs a name on each side"));
    }
    if name.starts_with('>') {
        return Err(Error::input("an edge is written with `-` alone, as in a-b"));
    }
    if name == EMPTY_NAME {
        return Ok("".into());
    }
    let Some((plain, escaped)) = name.split_once('%') else {
        return Ok(name.into());
    };
    let broken = || Error::input("`%` starts a byte of UTF-8 in two hexadecimal digits, as in %20");
    let mut bytes = plain.as_bytes().to_vec();
    for piece in escaped.split('%') {
        let (digits, rest) = piece.split_at_checked(2).ok_or_else(broken)?;
        bytes.push(u8::from_str_radix(digits, 16).map_err(|_| broken())?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes)
        .map(Cow::Owned)
        .map_err(|_| broken())
}

/// The edges that are left, and then the vertices that are on none.
pub(in crate::rules::graphs) fn write(graph: &Subgraph) -> String {
    let name = |vertex| encode(graph.whole.name(vertex).name());
    let mut is_lone = vec![true; graph.whole.vertex_count().to_usize()];
    let mut items = Vec::new();
    for [from, to] in graph.edges() {
        is_lone[from.to_usize()] = false;
        is_lone[to.to_usize()] = false;
        items.push(format!("{}-{}", name(from), name(to)));
    }
    let lone = graph.vertices().filter(|vertex| is_lone[vertex.to_usize()]);
    items.extend(lone.map(name));
    format!("{PREFIX}:{}", items.join(","))
}

fn encode(name: &str) -> String {
    if name.is_empty() {
        return EMPTY_NAME.to_owned();
    }
    let mut encoded = String::new();
    for character in name.chars() {
        if character.is_alphanumeric() || "._".contains(character) {
            encoded.push(character);
            continue;
        }
        for byte in character.encode_utf8(&mut [0; size_of::<char>()]).bytes() {
            let _ = write!(encoded, "%{byte:02X}");
        }
    }
    encoded
}
