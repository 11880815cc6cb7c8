//! How the host turns a batch's cells into items.

use crate::fuse::quote;
use crate::plan::Kind;
use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    /// Its one cell is the item.
    #[default]
    Value,
    /// An object of some of the input's columns, or of a group.
    Fields,
    /// An object of all the input's columns.
    Record,
    /// A number, and then that many cells. The fields are the typed ones, named by index.
    List,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Layout {
    pub shape: Shape,
    pub fields: Vec<(String, Kind)>,
}

impl Layout {
    /// The body of a function that gives a batch's `count` items from its `text`. Its spans begin at `i[s]` and its
    /// numbers at `f[n]`, in views of the memory as integers and floats. Equal text means an equal layout.
    pub fn builder(&self) -> String {
        let mut code = String::with_capacity(128 + 64 * self.fields.len());
        code.push_str("const rows=new Array(count);for(let row=0,e=0;row<count;row++)rows[row]=");
        code.push_str(if self.shape == Shape::Value { "(" } else { "({" });
        for (name, kind) in &self.fields {
            if self.shape != Shape::Value {
                // Only as a computed key is this name an own property.
                let (open, close) = if name == "__proto__" { ("[", "]:") } else { ("", ":") };
                code.push_str(open);
                quote(&mut code, name);
                code.push_str(close);
            }
            code.push_str(match kind {
                Kind::Text | Kind::Other => "(e=i[(s+=2)-1])<0?null:text.slice(i[s-2],e)",
                Kind::BigInt => "(e=i[(s+=2)-1])<0?null:BigInt(text.slice(i[s-2],e))",
                Kind::Number => "i[2*n++ +1]===-1?null:f[n-1]",
                Kind::Boolean => "i[2*n++ +1]===-1?null:f[n-1]===1",
                Kind::Date => "i[2*n++ +1]===-1?null:new Date(f[n-1])",
            });
            code.push_str(if self.shape == Shape::Value { "" } else { "," });
        }
        code + match self.shape {
            Shape::Value => ");return rows",
            Shape::Fields => "});return rows",
            Shape::Record => "});return rows//record",
            Shape::List => "});return rows//list",
        }
    }
}
