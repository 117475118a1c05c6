//! How far evaluation may read.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use knownafter_view::Found;

/// Every path here is absolute, with no link in it.
#[derive(Clone)]
pub enum Bounds {
    WorkTree(PathBuf),
    /// The root module's folder, and those of the modules that it is known to call.
    Modules(BTreeSet<PathBuf>),
}

/// Nothing is within them.
impl Default for Bounds {
    fn default() -> Bounds {
        Bounds::Modules(BTreeSet::new())
    }
}

impl Bounds {
    pub fn around(root: &Path) -> Bounds {
        match root.ancestors().find(|folder| folder.join(".git").exists()) {
            Some(top) => Bounds::WorkTree(top.to_owned()),
            None => Bounds::Modules([root.to_owned()].into()),
        }
    }

    pub fn with_module(&self, folder: PathBuf) -> Bounds {
        match self {
            Bounds::WorkTree(_) => self.clone(),
            Bounds::Modules(folders) => Bounds::Modules(folders.iter().cloned().chain([folder]).collect()),
        }
    }

    pub fn holds(&self, place: &Path) -> bool {
        match self {
            Bounds::WorkTree(top) => place.starts_with(top),
            Bounds::Modules(folders) => place.ancestors().any(|folder| folders.contains(folder)),
        }
    }

    /// Where a place really is, once links are followed. The answer never tells whether something exists out of bounds.
    pub fn resolve(&self, place: &Path) -> Result<PathBuf, Found> {
        let name = match self {
            Bounds::WorkTree(_) => "the Git work tree",
            Bounds::Modules(_) => "the root module and the modules that it calls, and there is no Git work tree",
        };
        if !self.holds(place) {
            return Err(Found::OutOfBounds(format!("is outside {name}")));
        }
        let existing = place.ancestors().find(|it| it.symlink_metadata().is_ok()).unwrap_or(place);
        let Some(real) = existing.canonicalize().ok().filter(|real| real == existing || self.holds(real)) else {
            return Err(Found::OutOfBounds(format!("is behind a link that is broken or leads outside {name}")));
        };
        match place.symlink_metadata() {
            Ok(_) => Ok(real),
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Err(Found::Nothing),
            Err(error) => Err(Found::Withheld(format!("cannot be read: {error}"))),
        }
    }
}
