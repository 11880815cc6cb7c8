//! The host's half of the VM, generated from the table of primitives when the package is built.

use crate::ir::{Primitive, expand};
use alloc::{string::String, string::ToString};

/// Unpacks [`Words`](super::Words).
const OPERANDS: [&str; 4] = ["f[x&32767]", "f[x>>15]", "f[y&32767]", "f[y>>15]"];

/// The source of a JavaScript function of the helpers `h` and of `vm`, whose `frame` is the current run's. It returns
/// the function that applies one primitive and answers as [`THREW`](super::THREW) describes.
pub fn dispatcher_source() -> String {
    let mut out = String::from("(h,vm)=>(w,x,y)=>{const f=vm.frame;let r;try{switch(w&32767){\n");
    for (number, template) in Primitive::TEMPLATES.iter().enumerate() {
        out.extend(["case ", &number.to_string(), ":r="]);
        expand(template, &mut out, |out, operand| out.push_str(OPERANDS[operand]));
        out.push_str(";break\n");
    }
    out.push_str("}}catch(e){f[0]=e;return 2}f[w>>15]=r;return r?1:0}");
    out
}
