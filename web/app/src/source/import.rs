//! Reads the files or the folder that the user dropped or picked.

use std::collections::BTreeMap;

use js_sys::Array;
use knownafter_link::Snapshot;
use knownafter_view::Scenario;
use knownafter_view::files::{
    LARGEST_FILE, LARGEST_FOLDER, MOST_FILES, decode, is_configuration, is_skipped, is_terraform,
};
use wasm_bindgen::JsCast;

use crate::browser::Offered;
use crate::session::Session;
use crate::state::{Action, Notice};
use crate::store::Store;

#[derive(Default)]
struct Import {
    /// The one folder that everything is in, with its slash, or else empty.
    root: String,
    files: BTreeMap<String, String>,
    remarks: Vec<String>,
    count: usize,
    bytes: u64,
}

/// A folder, or a configuration in place of an example, starts a draft. Other files join the one on show.
pub async fn import(offered: Vec<Offered>, store: Store, session: Session) {
    let Import { root, files, mut remarks, count, .. } = match Import::read(offered).await {
        Ok(import) => import,
        Err(fault) => return store.send.emit(Action::Tell(Notice::fault(fault))),
    };
    let has_configuration = files.keys().any(|path| is_configuration(path));
    let is_whole = has_configuration && (!root.is_empty() || session.draft_id().is_none());
    let prefix = if has_configuration { "" } else { &root };
    let files = files.into_iter().map(|(path, text)| (format!("{prefix}{path}"), text)).collect();
    let chosen = Snapshot::from(&Scenario { files, ..Scenario::default() }).files;
    if chosen.is_empty() {
        return store.send.emit(Action::Tell(Notice::fault("None of these is a text file to read.".to_owned())));
    }
    let left_out = if chosen.len() < count { " The rest are not text." } else { "" };
    remarks.insert(0, format!("Read {} of {count} files.{left_out}", chosen.len()));
    if is_whole {
        let name = if root.is_empty() { &chosen[0].0 } else { &root };
        session.start_draft(&format!("Begun from {name}"), chosen.clone(), Notice::of(remarks));
    } else {
        store.send.emit(Action::AddFiles(chosen, remarks));
    }
}

impl Import {
    async fn read(mut waiting: Vec<Offered>) -> Result<Import, String> {
        let mut import = Import { root: common_folder(&waiting).unwrap_or_default(), ..Import::default() };
        while let Some(offered) = waiting.pop() {
            let path = offered.path()[import.root.len()..].to_owned();
            let unreadable = |_| format!("The browser could not read {}.", offered.path());
            if is_skipped(&path) {
                continue;
            } else if path.is_empty() || path.ends_with('/') {
                let children = Array::from(&offered.children().await.map_err(unreadable)?);
                waiting.extend(children.iter().map(JsCast::unchecked_into));
            } else {
                import.take(path, &offered.read(LARGEST_FILE as f64 + 1.0).await.map_err(unreadable)?.to_vec())?;
            }
        }
        Ok(import)
    }

    fn take(&mut self, path: String, bytes: &[u8]) -> Result<(), String> {
        self.count += 1;
        if self.count > MOST_FILES {
            return Err(format!("There are more than {MOST_FILES} files, which is the limit."));
        }
        let is_too_large = bytes.len() as u64 > LARGEST_FILE;
        let Some(decoded) = decode(bytes).filter(|_| !is_too_large) else {
            return match (is_terraform(&path), is_too_large) {
                (true, true) => Err(format!("{path} is over the limit of {} MB.", LARGEST_FILE / 1_000_000)),
                (true, false) => Err(format!("{path} is not a text file.")),
                (false, _) => Ok(()),
            };
        };
        self.bytes += bytes.len() as u64;
        if self.bytes > LARGEST_FOLDER {
            return Err(format!("Together the files are over the limit of {} MB.", LARGEST_FOLDER / 1_000_000));
        }
        self.remarks.extend(decoded.remark.filter(|_| is_terraform(&path)).map(|remark| format!("{path} {remark}")));
        self.files.insert(path, decoded.text);
        Ok(())
    }
}

fn common_folder(offered: &[Offered]) -> Option<String> {
    let first = offered.first()?.path();
    let folder = &first[..=first.find('/')?];
    offered.iter().all(|other| other.path().starts_with(folder)).then(|| folder.to_owned())
}
