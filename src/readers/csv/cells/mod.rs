//! What the text of a typed cell means.
