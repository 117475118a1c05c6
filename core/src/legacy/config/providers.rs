//! Whether each provider that is named has a block, and which blocks are in use.

use super::graph::Graph;
use super::load::{Module, Part};
use super::shapes::{Block, invalid_key};
use crate::diagnostic::Diagnostic;
use crate::syntax::legacy::Node;
use crate::wording::code;

impl<'a> Graph<'a> {
    pub(super) fn check_providers(&self) -> Result<(), Diagnostic> {
        for (index, module) in self.modules.iter().enumerate() {
            for outer in module.calls.values().flat_map(|call| call.providers()) {
                self.provider(index, outer.value.as_str().unwrap_or_default(), &outer.value)?;
            }
        }
        for definition in &self.definitions {
            let Part::Resource(resource) = &definition.part else { continue };
            let block = match resource.provider {
                Some(name) => self.provider(definition.module, name.as_str().unwrap_or_default(), name)?,
                None => self.find_provider(definition.module, "null").filter(|_| resource.schema.is_some()),
            };
            let mut settings = block.filter(|block| block.labels == ["null"]).into_iter().flat_map(|block| block.items);
            if let Some(setting) = settings.find(|item| !matches!(item.name(), "alias" | "version")) {
                return Err(invalid_key(setting, "The `null` provider", &[]));
            }
        }
        Ok(())
    }

    /// One with no alias needs no block.
    fn provider(&self, module: usize, name: &str, at: &Node) -> Result<Option<&Block<'a>>, Diagnostic> {
        let found = self.find_provider(module, name);
        if found.is_none() && name.contains('.') && !self.is_forgiving {
            let detail = format!("No `provider` block has the name and alias {}.", code(name));
            return Err(Diagnostic::error("Provider alias must be defined by the module", detail).at(at.span));
        }
        Ok(found)
    }

    /// Even an alias is inherited.
    fn find_provider(&self, module: usize, name: &str) -> Option<&Block<'a>> {
        let caller = |module: &&Module| module.caller.map(|caller| &self.modules[caller]);
        std::iter::successors(Some(&self.modules[module]), caller).find_map(|module| module.providers.get(name))
    }
}
