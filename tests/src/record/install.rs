//! Installs releases, and the null provider, from conda-forge.

use std::env::{self, consts};
use std::fs;
use std::io::ErrorKind;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};

use crate::release::Release;

/// The last version that speaks the plugin protocols of both 0.11 and later releases.
const NULL_PROVIDER_VERSION: &str = "2.1.2";

#[derive(Clone)]
pub struct Installed {
    pub release: Release,
    pub program: PathBuf,
    pub plugins: PathBuf,
}

impl Installed {
    /// Installs whatever is missing.
    pub fn get(release: Release) -> Result<Installed> {
        let home = path::absolute(home()?)?;
        let program = install(&home.join(release.id()), release.conda_package(), release.program())?;
        Ok(Installed { release, program, plugins: install_null_provider(&home)? })
    }
}

fn home() -> Result<PathBuf> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let cache = variable("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")));
    variable("KNOWNAFTER_RELEASES")
        .or_else(|| Some(cache?.join("knownafter/releases")))
        .context("set KNOWNAFTER_RELEASES to a folder for the releases")
}

/// Gives the package an environment of its own, and returns the path of its program.
fn install(prefix: &Path, package: &str, program: &str) -> Result<PathBuf> {
    let program = prefix.join("bin").join(program);
    if program.exists() {
        return Ok(program);
    }
    eprintln!("installing {package} in {}", prefix.display());
    for installer in ["micromamba", "mamba", "conda"] {
        let mut create = Command::new(installer);
        create.args(["create", "--quiet", "--yes", "--no-deps", "--override-channels", "--channel", "conda-forge"]);
        match create.arg("--prefix").arg(prefix).arg(package).stdin(Stdio::null()).stdout(Stdio::null()).status() {
            Err(error) if error.kind() == ErrorKind::NotFound => continue,
            status => ensure!(status?.success() && program.exists(), "{installer} could not install {package}"),
        }
        return Ok(program);
    }
    bail!("installing {package} needs micromamba, mamba or conda on the PATH")
}

/// Returns a folder for `init -plugin-dir`.
fn install_null_provider(home: &Path) -> Result<PathBuf> {
    let name = format!("terraform-provider-null_v{NULL_PROVIDER_VERSION}_x4");
    let provider = install(&home.join("null"), &format!("terraform-provider-null={NULL_PROVIDER_VERSION}"), &name)?;
    let plugins = home.join("plugins");
    let by_address = |host| plugins.join(host).join("hashicorp/null").join(NULL_PROVIDER_VERSION).join(go_platform());
    // 0.11 and 0.12 look in the folder itself, and later releases under the provider's address.
    for folder in [plugins.clone(), by_address("registry.terraform.io"), by_address("registry.opentofu.org")] {
        if !folder.join(&name).exists() {
            fs::create_dir_all(&folder)?;
            fs::hard_link(&provider, folder.join(&name))?;
        }
    }
    Ok(plugins)
}

fn go_platform() -> String {
    let system = consts::OS.replace("macos", "darwin");
    format!("{system}_{}", consts::ARCH.replace("x86_64", "amd64").replace("aarch64", "arm64"))
}
