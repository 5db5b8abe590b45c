//! For which version and host an answer of `why` holds.

use super::language::{pick, say};
use crate::agents::product::Host;
use crate::answers::why::basis::Basis;
use crate::answers::why::installed::Installation;
use crate::scan::View;

/// Which version the user has, and what stands in for it. `None` if nothing is known of that.
pub(crate) fn version(view: &View, basis: &Basis) -> Option<String> {
    let (wanted, recorded) = (basis.wanted?, basis.recorded?);
    let mut sentences = Vec::from_iter(basis.installed.map(|one| found(view, one)));
    if basis
        .installed
        .is_some_and(|one| one.simulated_by.is_none())
    {
        sentences.push(say!(
            "It may have another loader, which rulelint does not simulate. This answer is for {recorded}, and may be wrong for yours.",
            "このバージョンは読み込みの仕組みが異なる可能性があり、rulelint は対応していません。以下は {recorded} についての結果で、お使いのバージョンには当てはまらないことがあります。"
        ));
    } else if basis.is_borrowed() {
        let version = match basis.installed {
            Some(_) => say!("That version", "このバージョン"),
            None => say!("Version {wanted}", "バージョン {wanted}"),
        };
        sentences.push(say!(
            "{version} was never recorded. This answer is for {recorded}, which is expected to behave like it.",
            "{version} の動作は記録されていません。以下は、同じ動作と見込まれる {recorded} についての結果です。"
        ));
    }
    for other in &basis.others {
        let (version, path) = (other.version, view.show(&other.path));
        sentences.push(say!(
            "Version {version} is installed too, in {path}, and may differ.",
            "{path} にはバージョン {version} もあり、結果が異なることがあります。"
        ));
    }
    (!sentences.is_empty()).then(|| sentences.join(pick(" ", "")))
}

fn found(view: &View, installed: &Installation) -> String {
    let (version, path) = (installed.version, view.show(&installed.path));
    if installed.is_extension {
        say!(
            "Version {version} of the extension is installed, in {path}.",
            "拡張機能のバージョン {version} がインストールされています（{path}）。"
        )
    } else {
        say!(
            "Version {version} is installed, in {path}.",
            "バージョン {version} がインストールされています（{path}）。"
        )
    }
}

/// What was recorded, and what was not.
pub(crate) fn host(basis: &Basis) -> String {
    let Some(version) = basis.recorded else {
        return say!(
            "This rests on documents: no version of the agent was recorded.",
            "これはドキュメントに基づく判定で、実際の動作はどのバージョンでも記録されていません。"
        );
    };
    let known = match basis.agent.product.host {
        Host::Cli => say!(
            "This is known for version {version} of the CLI; an SDK, an editor or another app may differ.",
            "確認済みなのは CLI のバージョン {version} です。SDK やエディターなどから使う場合は異なることがあります。"
        ),
        Host::Sdk => say!(
            "This is known for version {version} of the SDK, on which the CLI and the extension are built; the extension itself was not recorded.",
            "確認済みなのは、CLI と拡張機能の土台である SDK のバージョン {version} です。拡張機能そのものの動作は記録されていません。"
        ),
        Host::EditorChat => say!(
            "This is known for the Local agent in the chat of version {version}; other agents there, and other editors, may differ.",
            "確認済みなのは、バージョン {version} のチャットの Local エージェントです。ほかのエージェントやエディターでは異なることがあります。"
        ),
    };
    if basis.wanted.is_some() || basis.agent.versions.recorded.len() == 1 {
        return known;
    }
    let id = basis.agent.id;
    say!(
        "{known} If you have another version, add `--agent {id}@VERSION`.",
        "{known}別のバージョンについては `--agent {id}@VERSION` で確認できます。"
    )
}
