#!/usr/bin/env bash
# Builds the wheel from the sdist, installs it in a new environment, and tests it far from the source.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
directory=$(mktemp -d)
trap 'rm -rf "$directory"' EXIT
cd "$directory"

"${PYTHON:-python3}" -m venv venv
venv/bin/pip install --quiet build
venv/bin/python -m build --outdir dist "$project" >build.log 2>&1 || { cat build.log; exit 1; }
venv/bin/pip install --quiet "$(echo dist/*.whl)[train]" \
    hypothesis pandas pytest pytest-xdist pyyaml vaderSentiment==3.3.2
venv/bin/spacy-vader --version | grep '(compiled)' || { cat build.log; exit 1; }

# Scoring, pickling, threads and worker processes, and the learner's use of the engine.
cp -r "$project"/{tests,examples,docs,CONTRIBUTING.md} .
venv/bin/pytest -q -n auto -o pythonpath=tests tests/test_api.py tests/tokenization tests/scoring \
    tests/training/test_learning.py tests/pipeline/test_storage.py tests/pipeline/test_sentences.py \
    tests/pipeline/test_release_0_1_0.py tests/pipeline/test_release_0_2_0.py \
    tests/lexicon/test_moved_files.py tests/aspects/test_opinions.py
