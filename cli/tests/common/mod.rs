//! Runs the command as a user would, in a folder of its own.
#![allow(dead_code, reason = "each test file uses a part")]

use std::fs;
use std::io::{Read, Seek, Write};
use std::path::PathBuf;
use std::process::Command;

use tempfile::{TempDir, tempfile};

/// It is outside the project's Git work tree, which would widen what the command may read.
pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Said {
    pub code: i32,
    pub out: String,
    pub errors: String,
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        files.iter().for_each(|(path, text)| folder.write(path, text));
        folder
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_knownafter"));
        command.args(arguments).current_dir(self.0.path()).env_clear();
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Said {
        said(&mut self.command(arguments))
    }

    pub fn eval(&self, arguments: &[&str]) -> Said {
        self.run(&[&["eval"], arguments].concat())
    }

    /// The exit code, and both streams as a terminal would interleave them.
    pub fn screen(&self, arguments: &[&str]) -> (i32, String) {
        let (mut log, mut text) = (tempfile().unwrap(), String::new());
        let status = self.command(arguments).stdout(log.try_clone().unwrap()).stderr(log.try_clone().unwrap()).status();
        log.rewind().unwrap();
        log.read_to_string(&mut text).unwrap();
        (status.unwrap().code().unwrap(), text)
    }
}

impl Said {
    pub fn first_line(&self) -> &str {
        self.out.lines().next().unwrap_or_default()
    }

    /// On either stream.
    pub fn has(&self, words: &str) -> bool {
        self.out.contains(words) || self.errors.contains(words)
    }
}

pub fn said(command: &mut Command) -> Said {
    let output = command.output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Said { code: output.status.code().unwrap(), out, errors }
}

pub fn batch(input: &[u8]) -> Said {
    let mut file = tempfile().unwrap();
    file.write_all(input).unwrap();
    file.rewind().unwrap();
    said(Folder::with(&[]).command(&["batch"]).stdin(file))
}
