//! What to do about a finding. Where it names an edit, the finding's fix is that edit.

use std::path::PathBuf;

use crate::agents::conversation::{Fence, FlawKind, Limit, Reason};
use crate::lints::lint::Lint;
use crate::scan::Quote;

#[derive(Clone, Debug, PartialEq)]
pub enum Remedy {
    /// The usual one for a reason.
    Undo(Reason),
    /// The usual one for a flaw.
    Mend(FlawKind),
    Rename {
        from: PathBuf,
        to: PathBuf,
    },
    MoveUp {
        example: PathBuf,
    },
    MergeInto(PathBuf),
    Delete(PathBuf),
    StartThereOrPoint,
    Write(Quote),
    WriteWithSpaces(Quote),
    WritePattern {
        pattern: Quote,
        example: String,
    },
    WriteRelativePattern,
    PointAtFiles,
    /// The edit would quote a private file.
    AskWhy(PathBuf),

    SaveAsUtf8,
    ConvertEachPart,

    PutInBackticks,
    PutInBackticksUnlessMeant(Quote),
    PointAtFile,
    CopyTextIn,
    RenameToMarkdown,
    RenameWithoutSpaces,
    ImportNearerTop,
    MergeImports,
    BlankLineAbove,
    BringInside(Fence),
    AddToGit(PathBuf),
    CheckOutLinks,
    ScopeTheImport,
    MakeSkill(PathBuf),

    /// Each file is new or gains a line; `more` counts those besides the first.
    CreateImporter {
        importer: PathBuf,
        import: String,
        more: usize,
    },
    AddImport {
        importer: PathBuf,
        import: String,
        more: usize,
    },
    LinkToImport {
        importer: PathBuf,
        import: String,
        more: usize,
    },
    /// An import would send most of the text twice.
    ReplaceCopy {
        copy: PathBuf,
        original: PathBuf,
        import: String,
    },
    KeepOne,
    /// Here and below, `generator` is the title of a program that writes the project's rule files.
    KeepIn {
        files: Vec<PathBuf>,
        generator: Option<&'static str>,
    },
    /// Some agent needs each of two copies.
    ShareOneFile {
        generator: Option<&'static str>,
    },
    MakeCopiesAgree {
        generator: Option<&'static str>,
    },
    MakeScopesAgree,
    Generate(&'static str),
    Import {
        importer: PathBuf,
        imports: Vec<String>,
        is_new: bool,
    },
    LinkAs {
        link: PathBuf,
        target: PathBuf,
    },
    AddTo(PathBuf),
    /// Into this folder of rules.
    CopyWithScope(PathBuf),
    Restore(PathBuf),
    RemoveImport {
        importer: PathBuf,
    },

    Shorten(Limit),
    ShortenLargest,
    MakeAgree,
    PointLink,
    /// With the first of them.
    WriteNewPaths(Quote),
    UpdateOrDrop,
    NameRealCommand,
    FetchHistory,
    TurnOff(Lint),
    DeleteCharacters,
    RevokeKey,
    UseWhyOrProbe,
    MoveProgress,
    DeleteSuppression,
    NameLint(Option<Lint>),
}

impl Remedy {
    /// Whether it rests on text that may not be shown.
    pub fn is_withheld(&self) -> bool {
        matches!(
            self,
            Self::Write(Quote::Withheld)
                | Self::WriteWithSpaces(Quote::Withheld)
                | Self::WritePattern {
                    pattern: Quote::Withheld,
                    ..
                }
        )
    }
}
