//! Matches the names in `types` and in the chain to the header's columns.

use crate::optimize::columns::check_against;
use crate::readers::fault::excerpt;
use crate::readers::{Code, Fault, Query};

/// Gives typed columns the spelling that they have in `types`, and checks that every name is known.
pub fn bind(names: &mut [Option<String>], query: &Query) -> Result<(), Fault> {
    let unknown = |problem| Fault::in_query(Code::UnknownField, problem);
    let known = |names: &[Option<String>]| names.iter().flatten().cloned().collect::<Vec<_>>();
    let loosely = |name: &str| name.trim().to_lowercase();
    for (typed, _) in &query.kinds.typed {
        if names.iter().flatten().any(|name| name == typed) {
            continue;
        }
        let wanted = loosely(typed);
        let is_match = |name: &&mut String| query.kinds.of_column(name).is_none() && loosely(name) == wanted;
        let mut matches = names.iter_mut().flatten().filter(is_match);
        let how_many = match (matches.next(), matches.next()) {
            (Some(name), None) => {
                name.clone_from(typed);
                continue;
            }
            (None, _) => "no column",
            _ => "more than one column",
        };
        let (typed, known) = (excerpt(typed.as_bytes()), known(names).join("\", \""));
        return Err(unknown(format!(
            "The name {typed} in types matches {how_many}. The columns are \"{known}\"."
        )));
    }
    check_against(&known(names), "in the CSV", query.steps()).map_err(unknown)
}
