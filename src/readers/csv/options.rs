//! The options of `readCsv`, which the facade has checked. The types come with the plan's offer.

use super::cells::DateOrder;
use serde::Deserialize;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Header {
    #[default]
    Find,
    /// Rows are arrays of any width.
    Absent,
    /// The file has none, and these name its columns. `None` skips one.
    Given(Vec<Option<String>>),
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Options {
    pub header: Header,
    pub delimiter: Option<u8>,
    pub skip_lines: Option<usize>,
    pub skip_footer: usize,
    /// Empty if there are no comments. It holds no line end.
    pub comment: String,
    pub nulls: Vec<String>,
    pub decimal: Option<u8>,
    pub date_order: Option<DateOrder>,
    /// They come from `inspectCsv`, which has seen only the first rows.
    pub types_are_suggested: bool,
    pub max_record_bytes: usize,
}

impl Options {
    #[inline]
    pub fn is_null(&self, cell: &[u8]) -> bool {
        self.nulls.iter().any(|null| null.as_bytes() == cell || null.as_bytes() == cell.trim_ascii())
    }
}
