"""Fits the weights of rulelint's estimate for Claude, and measures its error. See docs/tokens.md.

Each FOLDER holds the Markdown files of one repository or package. Every file is judged by a fit
that has seen nothing of its folder. The counts must stay those of src/syntax/tokens/claude.rs.
"""

from __future__ import annotations

import argparse
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import ctok
import numpy as np
from numpy.typing import NDArray

# ctok's name for the tokenizer of current models.
FAMILY = "4.8"
SHORTEST = 500
LONGEST = 60_000
KANA = re.compile(r"[\u3040-\u30ff]")
KANJI = re.compile(r"[\u4000-\u9fff]")
COUNTS = {
    "lower_case": re.compile(r"[a-z]"),
    "upper_case": re.compile(r"[A-Z]"),
    "words": re.compile(r"[A-Za-z]+"),
    "digit_runs": re.compile(r"[0-9]+"),
    "punctuation_runs": re.compile(r"[!-/:-@\[-`{-~]+"),
    "lines": re.compile(r"\n"),
    "kana": KANA,
    "kanji": KANJI,
    "others": re.compile(r"[^\x00-\x7f\u3040-\u30ff\u4000-\u9fff]"),
}


@dataclass
class Sample:
    source: Path
    language: str
    counts: list[int]
    tokens: int


def language_of(text: str) -> str:
    if len(KANA.findall(text)) > 0.05 * len(text):
        return "Japanese"
    letters = [character for character in text if character.isalpha()]
    foreign = sum(not letter.isascii() for letter in letters)
    return "English" if foreign <= 0.01 * len(letters) else "other"


def texts_in(folder: Path) -> Iterator[str]:
    for path in sorted(folder.rglob("*")):
        if path.suffix in (".md", ".mdc") and path.is_file():
            text = path.read_text(encoding="utf-8", errors="replace").strip()
            if SHORTEST <= len(text) <= LONGEST:
                yield text


def read(folders: list[Path]) -> list[Sample]:
    frame = ctok.token_count("a", FAMILY) - 1
    samples = []
    seen = set()
    for folder in folders:
        for text in texts_in(folder):
            if text not in seen:
                seen.add(text)
                counts = [len(pattern.findall(text)) for pattern in COUNTS.values()]
                tokens = ctok.token_count(text, FAMILY) - frame
                samples.append(Sample(folder, language_of(text), counts, tokens))
    return samples


def fit(samples: list[Sample]) -> NDArray[np.float64]:
    """Least squares on the relative error, so that a small file counts as much as a large one."""
    rows = np.array([np.array(sample.counts) / sample.tokens for sample in samples])
    weights: NDArray[np.float64] = np.linalg.lstsq(rows, np.ones(len(samples)))[0]
    return weights


def held_out_errors(samples: list[Sample]) -> dict[str, list[float]]:
    errors: dict[str, list[float]] = {}
    for source in {sample.source for sample in samples}:
        weights = fit([sample for sample in samples if sample.source != source])
        for sample in samples:
            if sample.source == source:
                error = abs(float(weights @ sample.counts) / sample.tokens - 1)
                errors.setdefault(sample.language, []).append(error)
    return errors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", metavar="FOLDER", type=Path, nargs="+")
    samples = read(parser.parse_args().folders)
    print("thousandths of a token")
    for name, weight in zip(COUNTS, fit(samples), strict=True):
        print(f"  {name}: {weight * 1000:.0f}")
    for language, errors in sorted(held_out_errors(samples).items()):
        sources = {sample.source for sample in samples if sample.language == language}
        within = np.mean(np.array(errors) <= 0.1)
        median, high, worst = np.percentile(errors, [50, 95, 100])
        print(
            f"{language}: {len(errors)} files from {len(sources)} folders, {within:.1%} within 10%;"
            f" median {median:.1%}, 95th percentile {high:.1%}, worst {worst:.1%}"
        )


if __name__ == "__main__":
    main()
