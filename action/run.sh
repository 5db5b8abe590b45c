#!/usr/bin/env bash
# The steps of action.yml.
set -euo pipefail
installed=$RUNNER_TEMP/rulelint

# A ref can move, so the cache goes by the source itself. A build does not run on an older glibc than its own.
key() {
  cd "$GITHUB_ACTION_PATH"
  local hash
  hash=$({
    getconf GNU_LIBC_VERSION 2>/dev/null || true
    find Cargo.toml Cargo.lock build.rs src docs/lints -type f | LC_ALL=C sort | git hash-object --stdin-paths
  } | git hash-object --stdin)
  echo "key=$hash" >>"$GITHUB_OUTPUT"
}

# Cargo obeys the config and toolchain files of the folder that it runs in, so that must not be the checkout.
install() {
  cd "$GITHUB_ACTION_PATH"
  [ -d "$installed/bin" ] || cargo install --quiet --locked --path . --root "$installed"
}

check() {
  local rulelint=("$installed/bin/rulelint" --no-global) limits=() status=0
  cd "${INPUT_WORKING_DIRECTORY:-.}"
  [ -z "${INPUT_AGENTS:-}" ] || rulelint+=("--agent=${INPUT_AGENTS// /}")
  [ -z "${INPUT_FAIL_ON:-}" ] || limits+=("--fail-on=$INPUT_FAIL_ON")
  [ -z "${INPUT_MAX_TOKENS:-}" ] || limits+=("--max-tokens=$INPUT_MAX_TOKENS")

  "${rulelint[@]}" check --format=github ${limits[@]+"${limits[@]}"} || status=$?
  [ "$status" -le 1 ] || exit "$status"
  "${rulelint[@]}" check --format=markdown ${limits[@]+"${limits[@]}"} >>"$GITHUB_STEP_SUMMARY" || [ $? = 1 ]
  [ -z "${INPUT_BASE:-}" ] || compare "${rulelint[@]}" >>"$GITHUB_STEP_SUMMARY"
  exit "$status"
}

# A pull request is checked out as a merge into its branch, which may have moved on from the base that the event names.
# A shallow clone hides the parents, but the commit's own text has them.
base_revision() {
  local parents
  read -ra parents <<<"$(git cat-file commit HEAD | sed -n '1,/^$/s/^parent //p' | tr '\n' ' ')"
  if [ "$INPUT_BASE" = "${PULL_REQUEST_BASE:-}" ] && [ "${parents[1]:-none}" = "${PULL_REQUEST_HEAD:-}" ]; then
    echo "${parents[0]}"
  else
    echo "$INPUT_BASE"
  fi
}

# The comparison is for reviewers, and does not decide whether the step fails.
compare() {
  local base
  base=$(base_revision)
  if ! git rev-parse --quiet --verify --end-of-options "$base^{tree}" >/dev/null; then
    git fetch --quiet --no-tags --depth=1 --end-of-options origin "$base" && base=$(git rev-parse FETCH_HEAD)
  fi
  echo
  "$@" diff --format=markdown -- "$base" || echo 'The base revision is not at hand, so the prompts were not compared; the log says why.'
}

case ${1:-} in
  key) key ;;
  install) install ;;
  check) check ;;
  *) echo "usage: run.sh key|install|check" >&2 && exit 2 ;;
esac
