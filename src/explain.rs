//! A plan as text.

use crate::plan::Plan;

/// One line a step. `arguments` has each written step's arguments as the user should see them.
pub fn explain(plan: &Plan, arguments: &[String]) -> String {
    let mut text = String::new();
    for step in &plan.steps {
        let (lead, arguments) = (if text.is_empty() { "" } else { "  ." }, arguments.get(step.position));
        if let Some(arguments) = arguments {
            text.extend([lead, &step.name, "(", arguments, ")\n"]);
        }
    }
    text
}
