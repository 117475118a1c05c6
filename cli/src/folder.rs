//! Reads a configuration's folder, and nothing outside it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use knownafter_view::files::{
    Decoded, LARGEST_FILE, LARGEST_FOLDER, MOST_FILES, decode, is_configuration, is_skipped, is_terraform,
};

use crate::report::printable;

/// The text files at any depth, by relative path. What Terraform would read otherwise is noted on standard error.
pub fn read(root: &Path) -> io::Result<BTreeMap<String, String>> {
    let real_root = root.canonicalize().map_err(|error| naming(root, error))?;
    let mut folder = Folder { root, real_root, files: BTreeMap::new(), remarks: BTreeMap::new(), seen: 0, bytes: 0 };
    let mut pending = vec![String::new()];
    while let Some(directory) = pending.pop() {
        pending.extend(folder.list(&directory)?);
    }
    for (path, remark) in folder.remarks.iter().filter(|(path, _)| folder.matters(path)) {
        eprintln!("Note: {}", printable(&format!("{path} {remark}")));
    }
    if !folder.files.keys().any(|path| is_configuration(path) && !path.contains('/')) {
        return Err(naming(root, io::Error::other("it holds no .tf, .tofu or .tf.json files")));
    }
    Ok(folder.files)
}

struct Folder<'r> {
    root: &'r Path,
    /// With no link in it.
    real_root: PathBuf,
    files: BTreeMap<String, String>,
    /// By path. Each reads on from it.
    remarks: BTreeMap<String, String>,
    seen: usize,
    bytes: u64,
}

impl Folder<'_> {
    /// Reads the files in a directory, and gives the directories in it.
    fn list(&mut self, directory: &str) -> io::Result<Vec<String>> {
        let (place, mut inner) = (self.root.join(directory), Vec::new());
        for entry in fs::read_dir(&place).map_err(|error| naming(&place, error))? {
            let entry = entry?;
            let is_directory = entry.file_type()?.is_dir();
            let path = format!("{directory}{}{}", entry.file_name().display(), if is_directory { "/" } else { "" });
            if is_skipped(&path) {
                continue;
            }
            if is_directory {
                inner.push(path);
            } else {
                self.add(path, &entry.path())?;
            }
        }
        Ok(inner)
    }

    fn add(&mut self, path: String, place: &Path) -> io::Result<()> {
        let Some(real) = self.resolve(place) else {
            self.remarks.insert(path, "is not read, because it is not a file of this folder or a link to one.".into());
            return Ok(());
        };
        match text_of(&real) {
            Ok(Decoded { text, remark }) => {
                self.bytes += text.len() as u64;
                self.remarks.extend(remark.map(|remark| (path.clone(), remark)));
                self.files.insert(path, text);
            }
            Err(error) if is_terraform(&path) => return Err(naming(place, error)),
            Err(error) => drop(self.remarks.insert(path, format!("is not read: {error}."))),
        }
        self.seen += 1;
        let excess = match () {
            _ if self.seen > MOST_FILES => format!("{MOST_FILES} files"),
            _ if self.bytes > LARGEST_FOLDER => format!("{} MB of text", LARGEST_FOLDER / 1_000_000),
            _ => return Ok(()),
        };
        Err(naming(self.root, io::Error::other(format!("it holds more than {excess}"))))
    }

    /// A link is followed only to an ordinary file that would be read anyway.
    fn resolve(&self, place: &Path) -> Option<PathBuf> {
        let real = place.canonicalize().ok()?;
        let inside = real.strip_prefix(&self.real_root).ok()?.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        (!is_skipped(&inside) && real.is_file()).then_some(real)
    }

    /// Whether the configuration is likely to read this path.
    fn matters(&self, path: &str) -> bool {
        let name = path.rsplit('/').next().unwrap_or(path);
        is_terraform(path) || self.files.iter().any(|(other, text)| is_configuration(other) && text.contains(name))
    }
}

fn text_of(place: &Path) -> io::Result<Decoded> {
    if place.metadata()?.len() > LARGEST_FILE {
        return Err(io::Error::other(format!("it is larger than {} MB", LARGEST_FILE / 1_000_000)));
    }
    decode(&fs::read(place)?).ok_or_else(|| io::Error::other("it is not text in UTF-8"))
}

fn naming(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot read {}: {error}", path.display()))
}
