//! A scratch folder in which one release runs, cut off from the user's own Terraform settings.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{self, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Result, bail, ensure};

use super::install::Installed;

const TIME_LIMIT: Duration = Duration::from_secs(900);

const SETTINGS: [(&str, &str); 5] = [
    ("CHECKPOINT_DISABLE", "1"),
    ("TF_CLI_CONFIG_FILE", "/dev/null"),
    // The rest only save time. The provider is a child process on a private socket, and making it a key pair at each
    // of its many starts costs more than a small plan does.
    ("TF_DISABLE_PLUGIN_TLS", "1"),
    ("GOGC", "400"),
    ("GOMAXPROCS", "1"),
];

pub struct Workdir<'a> {
    pub installed: &'a Installed,
    /// Holds the logs and the configuration's folder, so that file functions see only the configuration.
    root: PathBuf,
}

pub struct Run {
    pub succeeded: bool,
    pub stdout: String,
    pub stderr: String,
}

impl<'a> Workdir<'a> {
    pub fn new(installed: &'a Installed) -> Result<Workdir<'a>> {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        let name = format!("knownafter-{}-{}", process::id(), MADE.fetch_add(1, Ordering::Relaxed));
        let root = env::temp_dir().join(name);
        fs::create_dir(&root)?;
        Ok(Workdir { installed, root })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join("configuration").join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        Ok(fs::write(path, text)?)
    }

    pub fn init(&self) -> Result<Run> {
        self.run("init", &[&format!("-plugin-dir={}", self.installed.plugins.display())])
    }

    pub fn run(&self, command: &str, arguments: &[&str]) -> Result<Run> {
        let (stdout, stderr) = (self.root.join("stdout"), self.root.join("stderr"));
        let mut child = Command::new(&self.installed.program)
            .args([command, "-no-color", "-input=false"])
            .args(arguments)
            .current_dir(self.path(""))
            .env_clear()
            .envs(SETTINGS)
            .envs([("HOME", &self.root), ("TMPDIR", &self.root)])
            .envs(env::var_os("PATH").map(|path| ("PATH", path)))
            .stdin(Stdio::null())
            .stdout(File::create(&stdout)?)
            .stderr(File::create(&stderr)?)
            .spawn()?;
        let started = Instant::now();
        while child.try_wait()?.is_none() {
            if started.elapsed() > TIME_LIMIT {
                child.kill()?;
                child.wait()?;
                bail!("`{command}` was still running after {TIME_LIMIT:?}");
            }
            thread::sleep(Duration::from_millis(10));
        }
        let status = child.wait()?;
        ensure!(status.code().is_some(), "`{command}` was cut short by {status}");
        let text = |path| fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Ok(Run { succeeded: status.success(), stdout: text(stdout)?, stderr: text(stderr)? })
    }
}

impl Drop for Workdir<'_> {
    fn drop(&mut self) {
        // A leftover temporary folder is no reason to lose a recording.
        let _ = fs::remove_dir_all(&self.root);
    }
}

impl Run {
    /// For a step that no case can break.
    pub fn must_succeed(self) -> Result<()> {
        ensure!(self.succeeded, "the fixture failed:\n{}{}", self.stdout, self.stderr);
        Ok(())
    }
}
