//! The help line of a finding.

use super::english::{code, counted};
use super::scan::quoted;
use super::{budget, copies, flaws, reasons};
use crate::agents::conversation::Fence;
use crate::lints::{Lint, Remedy};
use crate::scan::View;

pub(crate) fn help(view: &View, remedy: &Remedy) -> Option<String> {
    Some(match remedy {
        Remedy::Undo(reason) => return reasons::remedy(view, reason),
        Remedy::Mend(flaw) => flaws::remedy(flaw),
        Remedy::Rename { from, to } if view.is_folder(to) && view.real(from) != view.real(to) => {
            format!(
                "move the files in {} into {}",
                view.show(from),
                view.show(to)
            )
        }
        Remedy::Rename { from, to } => format!("rename {} to {}", view.show(from), view.show(to)),
        Remedy::MoveUp { example } => {
            format!(
                "move the files up, as in {}; or name them in a rule that loads, for the model to read",
                view.show(example)
            )
        }
        Remedy::MergeInto(path) => format!("move what it adds into {}", view.show(path)),
        Remedy::Delete(path) => format!("delete {}", view.show(path)),
        Remedy::StartThereOrPoint => {
            "start the agent there, or tell it in a rule that loads when to read them".into()
        }
        Remedy::Write(text) => format!("write {}", quoted(text)),
        Remedy::WriteWithSpaces(text) => {
            format!("write {}, with a space on each side", quoted(text))
        }
        Remedy::WritePattern { pattern, example } => {
            format!("did you mean {}? It matches {example}", quoted(pattern))
        }
        Remedy::WriteRelativePattern => {
            "write the path from the rule's base folder, with `/`".into()
        }
        Remedy::PointAtFiles => "point it at files that exist, or delete the rule".into(),
        Remedy::AskWhy(path) => format!(
            "this file is private, so it is not quoted here; see `rulelint why {}`",
            view.show(path)
        ),
        Remedy::SaveAsUtf8 => "save it as UTF-8".into(),
        Remedy::ConvertEachPart => "convert each part to UTF-8 by itself".into(),
        Remedy::PutInBackticks => "put it in backticks".into(),
        Remedy::PutInBackticksUnlessMeant(import) => {
            format!(
                "put it in backticks; only if the whole file is meant for the prompt, write {}",
                quoted(import)
            )
        }
        Remedy::PointAtFile => {
            "point it at a file that exists, or put it in backticks if it is no import".into()
        }
        Remedy::CopyTextIn => {
            "copy the text in, or tell the model in words to read the file".into()
        }
        Remedy::RenameToMarkdown => {
            "rename the file to `.md`, or import a link to it with such a name".into()
        }
        Remedy::RenameWithoutSpaces => "rename the file to a name without spaces".into(),
        Remedy::ImportNearerTop => "import it from a file nearer the top".into(),
        Remedy::MergeImports => "merge some of those files".into(),
        Remedy::BlankLineAbove => "put a blank line after the tag".into(),
        Remedy::BringInside(fence) => bring_inside(*fence).into(),
        Remedy::AddToGit(path) => format!(
            "commit {}, or import it from a personal file",
            view.show(path)
        ),
        Remedy::CheckOutLinks => {
            "put a copy of the file here, or check out again with `git config core.symlinks true`"
                .into()
        }
        Remedy::ScopeTheImport => {
            "give the imported file the same `paths`, or name it without `@` for the model to read"
                .into()
        }
        Remedy::CreateImporter {
            importer,
            import,
            more,
        } => {
            format!(
                "create {} with the line {}{}",
                view.show(importer),
                code(import),
                likewise(*more)
            )
        }
        Remedy::AddImport {
            importer,
            import,
            more,
        } => {
            format!(
                "add the line {} to {}{}",
                code(import),
                view.show(importer),
                likewise(*more)
            )
        }
        Remedy::LinkToImport {
            importer,
            import,
            more,
        } => {
            format!(
                "in {}, write {} in place of the link{}",
                view.show(importer),
                code(import),
                likewise(*more)
            )
        }
        Remedy::ReplaceCopy {
            copy,
            original,
            import,
        } => format!(
            "{} is a near copy: move what it adds into {}, then replace the shared text with the line {}",
            view.show(copy),
            view.show(original),
            code(import)
        ),
        Remedy::MakeSkill(skill) => format!(
            "make it the skill {}, which loads on demand, or add patterns for the files that it is for",
            view.show(skill)
        ),
        Remedy::KeepOne => "keep one of them".into(),
        Remedy::KeepIn { files, generator } => copies::keep_in(view, files, *generator),
        Remedy::ShareOneFile { generator } => copies::share_one_file(*generator),
        Remedy::MakeCopiesAgree { generator } => copies::make_agree(*generator),
        Remedy::MakeScopesAgree => "give both the same scope, where the agent has scopes".into(),
        Remedy::Generate(generator) => format!("have {generator} write it for this agent too"),
        Remedy::Import {
            importer,
            imports,
            is_new,
        } => copies::import(view, importer, imports, *is_new),
        Remedy::LinkAs { link, target } => copies::link(view, link, target),
        Remedy::AddTo(path) => format!("add the text to {}", view.show(path)),
        Remedy::CopyWithScope(folder) => format!(
            "copy it into {}/, and write its frontmatter as that agent reads it",
            view.show(folder)
        ),
        Remedy::Restore(path) => format!("restore {} from git", view.show(path)),
        Remedy::RemoveImport { importer } => {
            format!("remove the import from {}", view.show(importer))
        }
        Remedy::Shorten(limit) => reasons::limit_remedy(*limit),
        Remedy::ShortenLargest => budget::help(),
        Remedy::MakeAgree => "make them agree, or say in each where it holds".into(),
        Remedy::PointLink => {
            "point it at the file's present place; a model that follows it wastes a step".into()
        }
        Remedy::WriteNewPaths(first) => {
            format!("write {}, and the new places of the others", quoted(first))
        }
        Remedy::UpdateOrDrop => "name what has taken its place, or delete the passage".into(),
        Remedy::NameRealCommand => {
            "name the command that does this job now, or delete the passage".into()
        }
        Remedy::FetchHistory => {
            "fetch the whole history; in GitHub Actions, check out with `fetch-depth: 0`".into()
        }
        Remedy::TurnOff(lint) => format!(
            "check them in that agent; to hide this note, turn {} off in .rulelint.yaml",
            code(lint.name())
        ),
        Remedy::DeleteCharacters => "delete what you did not mean to write".into(),
        Remedy::RevokeKey => "revoke the key, and name an environment variable in its place".into(),
        Remedy::UseWhyOrProbe => {
            "to see whether a rule loads, run `rulelint why` or `rulelint probe`".into()
        }
        Remedy::MoveProgress => {
            "keep progress in a file of its own, and have a rule point to it".into()
        }
        Remedy::DeleteSuppression => "delete the comment".into(),
        Remedy::NameLint(Some(lint)) => lint_advice(Some(*lint)),
        Remedy::NameLint(None) => format!(
            "write `rulelint: ignore[lint-name] reason`; {}",
            lint_advice(None)
        ),
    })
}

/// For a name that is no lint's.
pub(crate) fn lint_advice(nearest: Option<Lint>) -> String {
    match nearest {
        Some(lint) => format!("did you mean {}?", code(lint.name())),
        None => "`rulelint explain` lists the lints".into(),
    }
}

fn likewise(more: usize) -> String {
    match more {
        0 => String::new(),
        _ => format!(", and do the same in {}", counted(more, "more folder")),
    }
}

fn bring_inside(fence: Fence) -> &'static str {
    match fence {
        Fence::StartFolder => {
            "copy the file in, or approve outside imports when the agent asks; each user must, and it holds at launch only"
        }
        Fence::Project => "copy the file into the project",
        Fence::ProjectByRelativePath => {
            "copy the file into the repository, and give a relative path"
        }
    }
}
