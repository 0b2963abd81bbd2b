//! Tells the header of an edge list, such as `source,target,weight`, from an edge.

use super::rows::{ListRow, rows};

/// What the columns of an edge's two ends are called, once case, digits and punctuation are gone.
const END_COLUMNS: [(&str, &str); 14] = [
    ("source", "target"),
    ("source", "destination"),
    ("source", "dest"),
    ("src", "dst"),
    ("src", "dest"),
    ("src", "tgt"),
    ("from", "to"),
    ("start", "end"),
    ("origin", "destination"),
    ("tail", "head"),
    ("parent", "child"),
    ("lower", "upper"),
    ("a", "b"),
    ("", ""),
];

/// Words that may be joined to those, as in `source_id` or `node1`. The last two pairs above count
/// only with one.
const VERTEX_WORDS: [&str; 4] = ["node", "vertex", "id", "name"];

/// The rows among which a header is sought. Those above it are a title.
const ROWS_SEARCHED: usize = 5;

/// A header, and where it says that the ends of each edge are.
pub(super) struct ListHeader {
    /// The number of its line.
    pub number: u64,
    pub from: usize,
    pub to: usize,
}

/// The header of the edge list in `text`, if it has one.
pub(super) fn find_header(text: &str) -> Option<ListHeader> {
    for (index, row) in rows(text).take(ROWS_SEARCHED).enumerate() {
        if let Some(header) = as_header(&row) {
            return (!has_namesakes(text, &row, &header, index)).then_some(header);
        }
        // A row of one or two names is part of a graph, and no title.
        if row.words().count() <= 2 && !row.has_empty_cell() {
            break;
        }
    }
    None
}

fn as_header(row: &ListRow) -> Option<ListHeader> {
    let stems: Vec<Option<String>> = row.fields.iter().map(|name| stem(name)).collect();
    END_COLUMNS.iter().find_map(|&(first, second)| {
        let is = |column: usize, wanted: &str| stems[column].as_deref() == Some(wanted);
        let from = (0..stems.len()).find(|&column| is(column, first))?;
        let to = (0..stems.len()).find(|&column| column != from && is(column, second))?;
        let number = row.number;
        Some(ListHeader { number, from, to })
    })
}

/// The letters of a column's name in lower case, less the [`VERTEX_WORDS`]. `None` if it is too
/// short to be one.
fn stem(name: &str) -> Option<String> {
    let letters = letters(name);
    if letters.len() < 2 {
        return None;
    }
    Some(
        VERTEX_WORDS
            .iter()
            .fold(letters, |rest, word| rest.replace(word, "")),
    )
}

fn letters(name: &str) -> String {
    name.to_lowercase()
        .replace(|letter: char| !letter.is_alphabetic(), "")
}

/// Whether the names in a would-be header are those of vertices after all, as `start` is if it
/// comes again, and `node1` is if `node3` follows or nothing does.
fn has_namesakes(text: &str, row: &ListRow, header: &ListHeader, index: usize) -> bool {
    let names = [header.from, header.to].map(|column| letters(&row.fields[column]));
    let mut later = rows(text).skip(index + 1).peekable();
    if later.peek().is_none() {
        return !row.is_delimited || names[0] == names[1];
    }
    // A header comes again where two files were joined.
    let mut others = later.filter(|other| other.fields != row.fields);
    others.any(|other| other.words().any(|name| names.contains(&letters(name))))
}
