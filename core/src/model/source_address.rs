//! What kind of place a module's `source` names.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SourceKind {
    Local,
    Registry,
    /// A repository, an archive or an absolute path.
    Package,
}

impl SourceKind {
    pub fn of(source: &str) -> Option<SourceKind> {
        if ["./", "../", ".\\", "..\\"].iter().any(|start| source.starts_with(start)) {
            return Some(SourceKind::Local);
        }
        let after_scheme = source.find("://").map_or(0, |at| at + 3);
        let (package, inside) =
            source.split_at(source[after_scheme..].find("//").map_or(source.len(), |at| after_scheme + at));
        match package {
            _ if inside.starts_with("//../") => None,
            _ if is_in_registry(package) => Some(SourceKind::Registry),
            _ => is_package(package).then_some(SourceKind::Package),
        }
    }
}

fn is_in_registry(address: &str) -> bool {
    let is_name = |name: &str| {
        let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_');
        !name.is_empty() && name.chars().all(is_allowed) && name.trim_matches(['-', '_']) == name
    };
    let is_host = |host: &str| {
        let (name, port) = host.split_once(':').unwrap_or((host, "443"));
        name.contains('.') && port.parse::<u16>().is_ok() && !matches!(name, "github.com" | "bitbucket.org")
    };
    let is_system =
        |system: &str| is_name(system) && system.chars().all(|it| it.is_ascii_lowercase() || it.is_ascii_digit());
    match Vec::from_iter(address.rsplit('/'))[..] {
        [system, name, namespace, ref host @ ..] if host.len() <= 1 => {
            is_system(system) && is_name(name) && is_name(namespace) && host.iter().copied().all(is_host)
        }
        _ => false,
    }
}

fn is_package(source: &str) -> bool {
    let is_scheme = |word: &str| {
        word.starts_with(char::is_alphabetic) && word.chars().all(|it| it.is_alphanumeric() || "+-.".contains(it))
    };
    // As in `git::https://…`, where the first word says how to fetch the rest.
    let address = source.split_once("::").filter(|(method, _)| is_scheme(method)).map_or(source, |(_, rest)| rest);
    match address.split_once('/') {
        _ if address.split_once(':').is_some_and(|(start, _)| is_scheme(start) || start.starts_with("git@")) => true,
        Some(("", _)) => true,
        Some(("github.com" | "bitbucket.org", path)) => path.contains('/'),
        Some((host, _)) => host.ends_with(".amazonaws.com") || host.ends_with("googleapis.com"),
        None => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each was put to `terraform validate` and `tofu validate`, which fetch nothing.
    #[test]
    fn a_source_is_of_the_kind_that_the_releases_take_it_for() {
        let registry = ["a/b/c", "a/b/c//d", "example.com/b/c/d", "example.com:8443/a/b/c"];
        let packages = [
            "/abs/path",
            "github.com/a/b/c",
            "github.com/a/b//c?ref=v1",
            "git@example.com:a/b.git",
            "git::git@example.com:a/b.git",
            "git::https://example.com/a.git//b?ref=c",
            "s3::https://s3-eu-west-1.amazonaws.com/b/k.zip",
            "b.s3-eu-west-1.amazonaws.com/k.zip",
            "www.googleapis.com/storage/v1/b/k.zip",
            "oci://example.com/a",
        ];
        let invalid = "m . ~/m a/b a/b/c/d a/b/AWS a/b/c-d a/b/c?ref=1 a/b/c//../d example.com/b/c github.com/a \
                       gitlab.com/a/b git::example.com/a git::./m me@example.com:a/b.git";
        registry.iter().for_each(|it| assert_eq!(SourceKind::of(it), Some(SourceKind::Registry), "{it}"));
        packages.iter().for_each(|it| assert_eq!(SourceKind::of(it), Some(SourceKind::Package), "{it}"));
        invalid.split(' ').for_each(|it| assert_eq!(SourceKind::of(it), None, "{it}"));
    }
}
