//! The real file system, asked about each path once.

use std::cell::RefCell;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use walkdir::cursor::{Dir, ReadDirBuffer};

use super::cache::Answers;
use super::spelling::{self, Folding};
use super::{Entry, Fault, File, Kind, Listing, MAX_FILE_BYTES, Place, Source, paths};

/// Why a fix may not replace a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Obstacle {
    /// The file is, or its folder.
    ReadOnly,
    /// Its other names would keep the old text.
    HardLinked,
}

pub(super) struct Disk {
    place: Arc<Place>,
    entries: Answers<Result<Entry, Fault>>,
    listings: Answers<Result<Arc<Listing>, Fault>>,
    files: Answers<Result<Arc<File>, Fault>>,
    folding: OnceLock<Folding>,
}

impl Disk {
    pub(super) fn new(place: Arc<Place>) -> Self {
        Self {
            place,
            entries: Answers::default(),
            listings: Answers::default(),
            files: Answers::default(),
            folding: OnceLock::new(),
        }
    }

    /// Which differences between names the project's disk overlooks.
    pub(super) fn folding(&self) -> Folding {
        *self.folding.get_or_init(|| {
            let case = self.ignores_case();
            Folding {
                case,
                // NTFS tells normal forms apart. APFS never does, even where it minds letter case.
                form: cfg!(target_os = "macos") || (case && !cfg!(windows)),
            }
        })
    }

    fn ignores_case(&self) -> bool {
        let project = &self.place.project;
        let Ok(listing) = self.list(project) else {
            return false;
        };
        let unlisted = listing
            .iter()
            .map(|(name, _)| spelling::in_other_case(name))
            .find(|other| listing.get(other).is_none());
        match unlisted {
            Some(other) => kind_of(&project.join(other)).is_ok(),
            None => cfg!(any(windows, target_os = "macos")),
        }
    }

    fn look_up(&self, path: &Path) -> Result<Entry, Fault> {
        let kind = kind_of(path)?;
        let name = paths::name(path);
        if name.is_empty() || self.place.vouches_for(path) {
            return Ok(Entry::exact(kind));
        }
        // One more look-up is cheaper than a listing, and most disks fail it.
        let other = path.with_file_name(spelling::in_other_case(name));
        if name.is_ascii() && (other == path || kind_of(&other).is_err()) {
            return Ok(Entry::exact(kind));
        }
        // A folder that may be passed through and not listed keeps its spellings to itself.
        let listed = match self.list(paths::parent(path)) {
            Ok(listing) => listing.entry(name, Folding::ALL),
            Err(_) => None,
        };
        Ok(listed.unwrap_or(Entry::exact(kind)))
    }
}

impl Source for Disk {
    fn entry(&self, path: &Path) -> Result<Entry, Fault> {
        let name = paths::name(path);
        if !name.is_empty()
            && let Some(Ok(listing)) = self.listings.get(paths::parent(path))
        {
            if let Some(kind) = listing.get(name) {
                return Ok(Entry::exact(kind));
            }
            // Only the disk knows whether it ignores letter case or Unicode form.
            if name.is_ascii() && listing.spellings(name).next().is_none() {
                return Err(Fault::Missing);
            }
        }
        self.entries.get_or(path, || self.look_up(path))
    }

    fn link_target(&self, path: &Path) -> Result<PathBuf, Fault> {
        Ok(dunce::simplified(&fs::read_link(path)?).to_owned())
    }

    fn list(&self, folder: &Path) -> Result<Arc<Listing>, Fault> {
        self.listings.get_or(folder, || list(folder).map(Arc::new))
    }

    fn read(&self, path: &Path) -> Result<Arc<File>, Fault> {
        self.files
            .get_or(path, || File::new(path, read(path, MAX_FILE_BYTES)?))
    }
}

fn kind_from(is_file: bool, is_folder: bool, is_link: bool) -> Kind {
    if is_link {
        Kind::Link
    } else if is_folder {
        Kind::Folder
    } else if is_file {
        Kind::File
    } else {
        Kind::Special
    }
}

fn kind_of(path: &Path) -> Result<Kind, Fault> {
    let kind = fs::symlink_metadata(path)?.file_type();
    Ok(kind_from(kind.is_file(), kind.is_dir(), kind.is_symlink()))
}

pub(super) fn list(folder: &Path) -> Result<Listing, Fault> {
    thread_local!(static BUFFER: RefCell<ReadDirBuffer> = RefCell::new(ReadDirBuffer::new()));
    BUFFER.with_borrow_mut(|buffer| {
        let mut entries = Dir::open(folder)?.read_dir(buffer)?;
        let mut listing = Listing::with_room();
        while let Some(entry) = entries.next() {
            let entry = entry?;
            let kind = entry.file_type();
            let kind = kind_from(kind.is_file(), kind.is_dir(), kind.is_symlink());
            let name = entry.file_name();
            match name.to_str() {
                Some(name) => listing.push(name, kind),
                None => listing.push(&name.to_string_lossy(), kind),
            }
        }
        Ok(listing.sorted())
    })
}

fn read(path: &Path, limit: usize) -> Result<Vec<u8>, Fault> {
    let file = fs::File::open(path)?;
    let size = file.metadata()?.len();
    if size > limit as u64 {
        return Err(Fault::TooLarge);
    }
    // The limit holds for a file that grows meanwhile, or that misreports its size.
    let mut bytes = Vec::with_capacity(size as usize + 1);
    file.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads through links, and keeps nothing. A pipe or device, such as `/dev/null`, is not opened and counts as no file.
pub(super) fn read_if_present(path: &Path, limit: usize) -> Result<Option<Vec<u8>>, Fault> {
    match fs::metadata(path).map_err(Fault::from) {
        Ok(metadata) if metadata.is_file() => read(path, limit).map(Some),
        Ok(metadata) if metadata.is_dir() => Err(Fault::IsFolder),
        Ok(_) | Err(Fault::Missing) => Ok(None),
        Err(fault) => Err(fault),
    }
}

/// A file that cannot be examined has no known obstacle: writing it will give the cause.
pub(super) fn obstacle(path: &Path) -> Option<Obstacle> {
    let metadata = fs::symlink_metadata(path).ok()?;
    if metadata.permissions().readonly() {
        return Some(Obstacle::ReadOnly);
    }
    #[cfg(unix)]
    {
        let folder = fs::metadata(paths::parent(path));
        if folder.is_ok_and(|folder| folder.permissions().readonly()) {
            return Some(Obstacle::ReadOnly);
        }
        if metadata.is_file() && std::os::unix::fs::MetadataExt::nlink(&metadata) > 1 {
            return Some(Obstacle::HardLinked);
        }
    }
    None
}
