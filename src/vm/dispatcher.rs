//! The host's half of the VM, generated from the table of primitives when the package is built.

use crate::ir::{Primitive, expand};

/// The source of a JavaScript function of the helpers `h` and of `vm`, whose `frame` is the current run's. It returns
/// the function that applies one primitive and answers with an [`Outcome`](super::Outcome).
pub fn dispatcher_source() -> String {
    let mut out = String::from(
        "(h,vm)=>(primitive,target,o0,o1,o2,o3)=>{const f=vm.frame;let r;try{switch(primitive){\n",
    );
    for (number, template) in Primitive::TEMPLATES.iter().enumerate() {
        out.extend(["case ", &number.to_string(), ":r="]);
        expand(template, &mut out, |out, operand| out.extend(["f[o", &operand.to_string(), "]"]));
        out.push_str(";break\n");
    }
    out.push_str("}}catch(e){f[0]=e;return 2}f[target]=r;return r?1:0}");
    out
}
