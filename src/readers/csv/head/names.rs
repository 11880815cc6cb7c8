//! Gives every column a name of its own.

use std::collections::BTreeMap;

/// Up to this many names, comparing each pair is quicker than building a map.
const FEW: usize = 32;

/// A name that stands in the header is never given to another column.
pub fn distinct(mut names: Vec<String>) -> Vec<String> {
    let is_new = |(index, name): (usize, &String)| !name.is_empty() && !names[..index].contains(name);
    if names.len() <= FEW && names.iter().enumerate().all(is_new) {
        return names;
    }
    // How many columns have asked for each name.
    let mut claims = BTreeMap::new();
    for name in &names {
        claims.insert(name.clone(), 0);
    }
    for (index, name) in names.iter_mut().enumerate() {
        let is_made_up = name.is_empty();
        let stem = if is_made_up { format!("column_{}", index + 1) } else { core::mem::take(name) };
        let before = claims.get(&stem).copied();
        let mut count = before.unwrap_or(0) + 1;
        if count == 1 && !(is_made_up && before.is_some()) {
            name.clone_from(&stem);
            claims.insert(stem, 1);
            continue;
        }
        count = count.max(2);
        *name = loop {
            let numbered = format!("{stem}_{count}");
            if !claims.contains_key(&numbered) {
                break numbered;
            }
            count += 1;
        };
        claims.insert(name.clone(), 1);
        if before != Some(0) {
            claims.insert(stem, count);
        }
    }
    names
}
