//! The real file system.

use std::cell::RefCell;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::cursor::{Dir, ReadDirBuffer};

use super::{Fault, File, Kind, Listing, MAX_FILE_BYTES, Source};

pub(super) struct Disk;

fn kind_from(is_file: bool, is_folder: bool, is_link: bool) -> Kind {
    match (is_file, is_folder, is_link) {
        (_, _, true) => Kind::Link,
        (_, true, _) => Kind::Folder,
        (true, ..) => Kind::File,
        _ => Kind::Special,
    }
}

impl Source for Disk {
    fn kind(&self, path: &Path) -> Result<Kind, Fault> {
        let kind = fs::symlink_metadata(path)?.file_type();
        Ok(kind_from(kind.is_file(), kind.is_dir(), kind.is_symlink()))
    }

    fn link_target(&self, path: &Path) -> Result<PathBuf, Fault> {
        Ok(dunce::simplified(&fs::read_link(path)?).to_owned())
    }

    fn list(&self, folder: &Path) -> Result<Arc<Listing>, Fault> {
        thread_local!(static BUFFER: RefCell<ReadDirBuffer> = RefCell::new(ReadDirBuffer::new()));
        BUFFER.with_borrow_mut(|buffer| {
            let mut entries = Dir::open(folder)?.read_dir(buffer)?;
            let mut listing = Listing::with_room();
            while let Some(entry) = entries.next() {
                let entry = entry?;
                let (name, kind) = (entry.file_name(), entry.file_type());
                let kind = kind_from(kind.is_file(), kind.is_dir(), kind.is_symlink());
                match name.to_str() {
                    Some(name) => listing.push(name, kind),
                    None => listing.push(&name.to_string_lossy(), kind),
                }
            }
            Ok(Arc::new(listing.sorted()))
        })
    }

    fn read(&self, path: &Path) -> Result<Arc<File>, Fault> {
        let file = fs::File::open(path)?;
        let size = file.metadata()?.len();
        if size > MAX_FILE_BYTES as u64 {
            return Err(Fault::TooLarge);
        }
        // The limit holds for a file that grows meanwhile, or that misreports its size.
        let mut bytes = Vec::with_capacity(size as usize + 1);
        file.take(MAX_FILE_BYTES as u64 + 1)
            .read_to_end(&mut bytes)?;
        File::new(path, bytes)
    }
}
