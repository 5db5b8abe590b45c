//! The help line of a finding.

use super::grammar::{code, counted};
use super::language::{pick, say};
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
            say!(
                "move the files in {} into {}",
                "{} の中のファイルを {} に移動してください",
                view.show(from),
                view.show(to)
            )
        }
        Remedy::Rename { from, to } => reasons::rename(view, from, to),
        Remedy::MoveUp { example } => {
            say!(
                "move the files up, as in {}; or name them in a rule that loads, for the model to read",
                "{} のように上の階層へ移動するか、読み込まれるルールにファイル名を書いてモデルに読ませてください",
                view.show(example)
            )
        }
        Remedy::MergeInto(path) => say!(
            "move what it adds into {}",
            "このファイルにしかない内容を {} に移してください",
            view.show(path)
        ),
        Remedy::Delete(path) => say!("delete {}", "{} を削除してください", view.show(path)),
        Remedy::StartThereOrPoint => {
            say!(
                "start the agent there, or tell it in a rule that loads when to read them",
                "そのフォルダーでエージェントを起動するか、いつ読むべきかを、読み込まれるルールに書いてください"
            )
        }
        Remedy::Write(text) => say!("write {}", "{} と書いてください", quoted(text)),
        Remedy::WriteWithSpaces(text) => {
            say!(
                "write {}, with a space on each side",
                "前後に半角スペースを入れて {} と書いてください",
                quoted(text)
            )
        }
        Remedy::WritePattern { pattern, example } => {
            say!(
                "did you mean {}? It matches {example}",
                "{} の誤りではありませんか？これなら {example} に一致します",
                quoted(pattern)
            )
        }
        Remedy::WriteRelativePattern => {
            say!(
                "write the path from the rule's base folder, with `/`",
                "ルールの基準フォルダーからのパスを、`/` 区切りで書いてください"
            )
        }
        Remedy::PointAtFiles => say!(
            "point it at files that exist, or delete the rule",
            "存在するファイルを指定するか、ルールを削除してください"
        ),
        Remedy::AskWhy(path) => say!(
            "this file is private, so it is not quoted here; see `rulelint why {}`",
            "非公開のファイルのため、ここでは引用しません。`rulelint why {}` で確認してください",
            view.show(path)
        ),
        Remedy::SaveAsUtf8 => say!("save it as UTF-8", "UTF-8 で保存してください"),
        Remedy::ConvertEachPart => say!(
            "convert each part to UTF-8 by itself",
            "それぞれの部分を別々に UTF-8 へ変換してください"
        ),
        Remedy::PutInBackticks => say!("put it in backticks", "バッククォートで囲んでください"),
        Remedy::PutInBackticksUnlessMeant(import) => {
            say!(
                "put it in backticks; only if the whole file is meant for the prompt, write {}",
                "バッククォートで囲んでください。ファイル全体をプロンプトに入れたい場合に限り、{} と書いてください",
                quoted(import)
            )
        }
        Remedy::PointAtFile => {
            say!(
                "point it at a file that exists, or put it in backticks if it is no import",
                "存在するファイルを指定してください。インポートのつもりでなければ、バッククォートで囲んでください"
            )
        }
        Remedy::CopyTextIn => {
            say!(
                "copy the text in, or tell the model in words to read the file",
                "内容を直接書くか、そのファイルを読むよう文章でモデルに指示してください"
            )
        }
        Remedy::RenameToMarkdown => {
            say!(
                "rename the file to `.md`, or import a link to it with such a name",
                "拡張子を `.md` に変更するか、`.md` の名前で作ったリンクをインポートしてください"
            )
        }
        Remedy::RenameWithoutSpaces => say!(
            "rename the file to a name without spaces",
            "スペースを含まないファイル名に変更してください"
        ),
        Remedy::ImportNearerTop => say!(
            "import it from a file nearer the top",
            "もっと浅い段のファイルからインポートしてください"
        ),
        Remedy::MergeImports => say!(
            "merge some of those files",
            "いくつかのファイルを 1 つにまとめてください"
        ),
        Remedy::BlankLineAbove => say!(
            "put a blank line after the tag",
            "タグの後に空行を入れてください"
        ),
        Remedy::BringInside(fence) => bring_inside(*fence).into(),
        Remedy::AddToGit(path) => say!(
            "commit {}, or import it from a personal file",
            "{} をコミットするか、個人用のファイルからインポートしてください",
            view.show(path)
        ),
        Remedy::CheckOutLinks => {
            say!(
                "put a copy of the file here, or check out again with `git config core.symlinks true`",
                "ここにファイルのコピーを置くか、`git config core.symlinks true` を設定してチェックアウトし直してください"
            )
        }
        Remedy::ScopeTheImport => {
            say!(
                "give the imported file the same `paths`, or name it without `@` for the model to read",
                "インポートされるファイルにも同じ `paths` を指定するか、`@` を外してファイル名だけを書き、モデルに読ませてください"
            )
        }
        Remedy::CreateImporter {
            importer,
            import,
            more,
        } => {
            say!(
                "create {} with the line {}{}",
                "{} を作成し、{} と書いてください{}",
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
            say!(
                "add the line {} to {}{}",
                "{1} に {0} という行を追加してください{2}",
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
            say!(
                "in {}, write {} in place of the link{}",
                "{} のリンクを {} に書き換えてください{}",
                view.show(importer),
                code(import),
                likewise(*more)
            )
        }
        Remedy::ReplaceCopy {
            copy,
            original,
            import,
        } => say!(
            "{} is a near copy: move what it adds into {}, then replace the shared text with the line {}",
            "{} はほぼ同じ内容です。そこにしかない内容を {} に移し、共通の部分を {} という 1 行に置き換えてください",
            view.show(copy),
            view.show(original),
            code(import)
        ),
        Remedy::MakeSkill(skill) => say!(
            "make it the skill {}, which loads on demand, or add patterns for the files that it is for",
            "必要なときだけ読み込まれるスキル {} にするか、対象のファイルをパターンで指定してください",
            view.show(skill)
        ),
        Remedy::KeepOne => say!("keep one of them", "どちらか一方だけを残してください"),
        Remedy::KeepIn { files, generator } => copies::keep_in(view, files, *generator),
        Remedy::ShareOneFile { generator } => copies::share_one_file(*generator),
        Remedy::MakeCopiesAgree { generator } => copies::make_agree(*generator),
        Remedy::MakeScopesAgree => say!(
            "give both the same scope, where the agent has scopes",
            "適用範囲を指定できるエージェントでは、両方を同じ範囲にしてください"
        ),
        Remedy::Generate(generator) => say!(
            "have {generator} write it for this agent too",
            "このエージェント用のファイルも {generator} で生成してください"
        ),
        Remedy::Import {
            importer,
            imports,
            is_new,
        } => copies::import(view, importer, imports, *is_new),
        Remedy::LinkAs { link, target } => copies::link(view, link, target),
        Remedy::AddTo(path) => say!(
            "add the text to {}",
            "内容を {} に追加してください",
            view.show(path)
        ),
        Remedy::CopyWithScope(folder) => say!(
            "copy it into {}/, and write its frontmatter as that agent reads it",
            "{}/ にコピーし、フロントマターをそのエージェントの書式に直してください",
            view.show(folder)
        ),
        Remedy::Restore(path) => say!(
            "restore {} from git",
            "{} を git から復元してください",
            view.show(path)
        ),
        Remedy::RemoveImport { importer } => {
            say!(
                "remove the import from {}",
                "{} からインポートを削除してください",
                view.show(importer)
            )
        }
        Remedy::Shorten(limit) => reasons::limit_remedy(*limit),
        Remedy::ShortenLargest => budget::help(),
        Remedy::MakeAgree => say!(
            "make them agree, or say in each where it holds",
            "内容をそろえるか、それぞれがどこに適用されるのかを明記してください"
        ),
        Remedy::PointLink => {
            say!(
                "point it at the file's present place; a model that follows it wastes a step",
                "現在の場所を指すように直してください。このままでは、モデルが存在しないファイルを開こうとします"
            )
        }
        Remedy::WriteNewPaths(first) => {
            say!(
                "write {}, and the new places of the others",
                "{} と書き、ほかのパスも移動先に直してください",
                quoted(first)
            )
        }
        Remedy::UpdateOrDrop => say!(
            "name what has taken its place, or delete the passage",
            "代わりになったものを書くか、この記述を削除してください"
        ),
        Remedy::NameRealCommand => {
            say!(
                "name the command that does this job now, or delete the passage",
                "現在使っているコマンドを書くか、この記述を削除してください"
            )
        }
        Remedy::FetchHistory => {
            say!(
                "fetch the whole history; in GitHub Actions, check out with `fetch-depth: 0`",
                "履歴をすべて取得してください。GitHub Actions では `fetch-depth: 0` でチェックアウトします"
            )
        }
        Remedy::TurnOff(lint) => say!(
            "check them in that agent; to hide this note, turn {} off in .rulelint.yaml",
            "そのエージェントで確認してください。この注記を消すには、.rulelint.yaml で {} を off にします",
            code(lint.name())
        ),
        Remedy::DeleteCharacters => say!(
            "delete what you did not mean to write",
            "意図して書いたものでなければ削除してください"
        ),
        Remedy::RevokeKey => say!(
            "revoke the key, and name an environment variable in its place",
            "キーを失効させ、代わりに環境変数の名前を書いてください"
        ),
        Remedy::UseWhyOrProbe => {
            say!(
                "to see whether a rule loads, run `rulelint why` or `rulelint probe`",
                "ルールが読み込まれるかどうかは、`rulelint why` か `rulelint probe` で確認してください"
            )
        }
        Remedy::MoveProgress => {
            say!(
                "keep progress in a file of its own, and have a rule point to it",
                "進捗は別のファイルに書き、ルールにはその場所だけを書いてください"
            )
        }
        Remedy::DeleteSuppression => say!("delete the comment", "コメントを削除してください"),
        Remedy::NameLint(Some(lint)) => lint_advice(Some(*lint)),
        Remedy::NameLint(None) => say!(
            "write `rulelint: ignore[lint-name] reason`; {}",
            "`rulelint: ignore[リント名] 理由` の形で書いてください。{}",
            lint_advice(None)
        ),
    })
}

/// For a name that is no lint's.
pub(crate) fn lint_advice(nearest: Option<Lint>) -> String {
    match nearest {
        Some(lint) => say!(
            "did you mean {}?",
            "{} の誤りではありませんか？",
            code(lint.name())
        ),
        None => say!(
            "`rulelint explain` lists the lints",
            "リントの一覧は `rulelint explain` で確認できます"
        ),
    }
}

fn likewise(more: usize) -> String {
    match more {
        0 => String::new(),
        _ => say!(
            ", and do the same in {}",
            "。ほかの {} でも同様にしてください",
            counted(more, pick("more folder", "フォルダー"))
        ),
    }
}

fn bring_inside(fence: Fence) -> &'static str {
    match fence {
        Fence::StartFolder => pick(
            "import a copy from inside the start folder, or approve outside imports when the agent asks; each user must, and it holds at launch only",
            "起動フォルダー内に置いたコピーをインポートするか、エージェントの確認に答えて外部のインポートを許可してください。許可はユーザーごとに必要で、起動時の読み込みにだけ有効です",
        ),
        Fence::Project => pick(
            "copy the file into the project",
            "ファイルをプロジェクト内にコピーしてください",
        ),
        Fence::ProjectByRelativePath => pick(
            "copy the file into the repository, and give a relative path",
            "ファイルをリポジトリ内にコピーし、相対パスで指定してください",
        ),
    }
}
