//! How the files are run: which root module, with which variables, in which workspace.

use knownafter_view::{Scenario, VariableInput};

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub root: String,
    pub variables: Vec<VariableInput>,
    pub workspace: String,
    pub scope: String,
    pub ignores_required_version: bool,
}

impl Setup {
    pub fn of(scenario: &Scenario) -> Setup {
        Setup {
            root: scenario.root.clone(),
            variables: scenario.variables.clone(),
            workspace: scenario.workspace.clone(),
            scope: scenario.scope.clone(),
            ignores_required_version: scenario.ignores_required_version,
        }
    }

    /// The variables files and the scope were chosen for the root that is left.
    pub fn change_root(&mut self, root: String) {
        self.root = root;
        self.variables.retain(|input| !matches!(input, VariableInput::File(_)));
        self.scope.clear();
    }

    /// The one chosen last wins, as on the command line.
    pub fn toggle(&mut self, input: VariableInput) {
        match self.variables.iter().position(|chosen| *chosen == input) {
            Some(index) => drop(self.variables.remove(index)),
            None => self.variables.push(input),
        }
    }

    /// Follows a file to its new path, or forgets it.
    pub fn follow(&mut self, old: &str, new: Option<&str>) {
        self.variables.retain_mut(|input| match input {
            VariableInput::File(path) if path == old => new.map(|new| new.clone_into(path)).is_some(),
            _ => true,
        });
    }

    /// A label and a value for all that is not as usual. It gives no variable's value, which may be a secret.
    pub fn particulars(&self) -> Vec<(&'static str, &str)> {
        let inputs = self.variables.iter().map(|input| match input {
            VariableInput::File(path) => ("Variables file", path.as_str()),
            VariableInput::Environment { name, .. } | VariableInput::Flag { name, .. } => ("Value given for", &**name),
        });
        let ignored = if self.ignores_required_version { "required_version" } else { "" };
        let rest = [("Workspace", &*self.workspace), ("Expression in", &self.scope), ("Ignoring", ignored)];
        let all = [("Root module", &*self.root)].into_iter().chain(inputs).chain(rest);
        all.filter(|(_, value)| !value.is_empty()).collect()
    }
}
