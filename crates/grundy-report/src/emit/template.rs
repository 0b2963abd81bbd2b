//! Fills in the source that `templates/` holds for each language.
//!
//! `${name}` stands for a text. Alone on a line, it stands for whole lines, or for none. The lines
//! `%if flag`, `%else` and `%end` choose among others, and may nest. What is filled in is never
//! read again, so users' text stays text.

use indexmap::{IndexMap, IndexSet};

/// The texts and the flags for a template.
#[derive(Default)]
pub(super) struct Filling {
    texts: IndexMap<String, String>,
    flags: IndexSet<&'static str>,
}

impl Filling {
    pub fn text(mut self, name: &str, text: impl ToString) -> Self {
        self.texts.insert(name.to_owned(), text.to_string());
        self
    }

    pub fn flag(mut self, name: &'static str, is_set: bool) -> Self {
        if is_set {
            self.flags.insert(name);
        }
        self
    }

    /// Compilers warn of a named parameter that is not read. So for C++, `${ name}` is that name
    /// after a space, or nothing; for Rust, `${_name}` has an underscore only if it needs one.
    pub fn parameter(self, name: &str, is_read: bool) -> Self {
        let (spaced, marked) = (format!(" {name}"), format!("_{name}"));
        if is_read {
            self.text(&spaced, &spaced).text(&marked, name)
        } else {
            self.text(&spaced, "").text(&marked, &marked)
        }
    }

    /// `template`, which is whole lines.
    pub fn lines(&self, template: &str) -> String {
        let mut filled = String::new();
        let mut are_chosen: Vec<bool> = Vec::new();
        for line in template.lines() {
            if let Some(flag) = line.strip_prefix("%if ") {
                are_chosen.push(self.flags.contains(flag));
            } else if line == "%else" {
                let was_chosen = are_chosen.pop();
                are_chosen.push(was_chosen == Some(false));
            } else if line == "%end" {
                are_chosen.pop();
            } else if !are_chosen.contains(&false) {
                filled += &self.phrase(line);
                let is_block = line.starts_with("${") && line.find('}') == Some(line.len() - 1);
                if !is_block {
                    filled.push('\n');
                }
            }
        }
        filled
    }

    /// `template`, which has no choices.
    pub fn phrase(&self, template: &str) -> String {
        let mut pieces = template.split("${");
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (name, rest) = piece.split_once('}').expect("a template closes each name");
            filled += &self.texts[name];
            filled += rest;
        }
        filled
    }
}

#[cfg(test)]
mod tests {
    use super::Filling;

    #[test]
    fn choices_nest_and_filled_text_is_not_read_again() {
        let template = "%if a\n%if b\nno\n%else\n{${x}}\n%end\n%else\nno\n%end\n${block}\nend\n";
        let filling = Filling::default().flag("a", true).flag("b", false);
        let filling = filling.text("x", "${block}").text("block", "%end\n");
        assert_eq!(filling.lines(template), "{${block}}\n%end\nend\n");
    }
}
