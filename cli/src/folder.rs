//! Reads a configuration's folder.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

/// A bigger file is no template or data file that anyone reads into a configuration.
const LARGEST_FILE: u64 = 8_000_000;
const MOST_FILES: usize = 10_000;

/// The text files at any depth, by relative path. Links, hidden folders and state are left out.
pub fn read(root: &Path) -> io::Result<BTreeMap<String, String>> {
    let (mut files, mut folders) = (BTreeMap::new(), vec![String::new()]);
    while let Some(folder) = folders.pop() {
        let path = root.join(&folder);
        for entry in fs::read_dir(&path).map_err(|error| naming(&path, error))? {
            let entry = entry?;
            let (name, metadata) = (entry.file_name().to_string_lossy().into_owned(), entry.metadata()?);
            if metadata.is_dir() && !name.starts_with('.') {
                folders.push(format!("{folder}{name}/"));
            } else if metadata.is_file() && !name.contains(".tfstate") {
                match text_of(&entry.path(), metadata.len()) {
                    Ok(text) => drop(files.insert(format!("{folder}{name}"), text)),
                    Err(error) if is_configuration(&name) => return Err(naming(&entry.path(), error)),
                    Err(_) => {}
                }
            }
        }
        if files.len() > MOST_FILES {
            return Err(naming(root, io::Error::other(format!("it holds more than {MOST_FILES} files"))));
        }
    }
    if !files.keys().any(|path| path.ends_with(".tf") && !path.contains('/')) {
        return Err(naming(root, io::Error::other("it holds no .tf files")));
    }
    Ok(files)
}

fn is_configuration(name: &str) -> bool {
    name.ends_with(".tf") || name.ends_with(".tfvars")
}

fn text_of(path: &Path, size: u64) -> io::Result<String> {
    if size > LARGEST_FILE {
        return Err(io::Error::other(format!("it is larger than {} MB", LARGEST_FILE / 1_000_000)));
    }
    fs::read_to_string(path)
}

fn naming(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot read {}: {error}", path.display()))
}
