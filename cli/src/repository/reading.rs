//! Reads one file or folder.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use knownafter_view::files::{Decoded, LARGEST_FILE, decode, is_configuration};

/// Terraform passes over hidden files.
pub fn is_source(name: &str) -> bool {
    is_configuration(name) && !name.starts_with('.')
}

pub fn names_in(folder: &Path) -> io::Result<Vec<String>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
}

/// `None` if there are more than `limit`.
pub fn bytes_of(place: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    let length = File::open(place)?.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((length as u64 <= limit).then_some(bytes))
}

pub fn larger_than(limit: u64) -> String {
    format!("is larger than {} MB", limit / 1_000_000)
}

pub fn text_of(place: &Path) -> io::Result<Decoded> {
    let bytes = bytes_of(place, LARGEST_FILE)?;
    let bytes = bytes.ok_or_else(|| io::Error::other(format!("it {}", larger_than(LARGEST_FILE))))?;
    decode(&bytes).ok_or_else(|| io::Error::other("it is not text in UTF-8"))
}

pub fn cannot_read(path: impl AsRef<Path>, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot read {}: {error}", path.as_ref().display()))
}
