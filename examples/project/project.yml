title: "Learn a sentiment lexicon"
description: >-
  Converts a file of labelled texts, learns a lexicon from it with `spacy train`, evaluates the
  pipeline and packages it. The sample, assets/reviews.csv, is model-written and model-labelled.

vars:
  # Any file that `spacy-vader train` reads. A relative path starts from this folder.
  data: "assets/reviews.csv"
  # For labels that are not positive, neutral and negative: "1..2=negative,3=neutral,4..5=positive".
  label_map: ""
  lang: "en"
  config: "configs/train.cfg"
  name: "sentiment"
  version: "0.1.0"
  build: "sdist"

directories: ["assets", "configs", "corpus", "packages", "scripts", "training"]

workflows:
  all: ["convert", "train", "evaluate", "package"]

commands:
  - name: "convert"
    help: "Split the data into training and development Docs"
    script:
      - 'python scripts/convert.py "${vars.data}" corpus --lang ${vars.lang} --label-map="${vars.label_map}"'
    deps: ["${vars.data}", "scripts/convert.py"]
    outputs: ["corpus/train.spacy", "corpus/dev.spacy"]

  - name: "train"
    help: "Learn the lexicon"
    script:
      - 'python -m spacy train "${vars.config}" --output training --nlp.lang ${vars.lang} --paths.train corpus/train.spacy --paths.dev corpus/dev.spacy'
    deps: ["${vars.config}", "corpus/train.spacy", "corpus/dev.spacy"]
    outputs: ["training/model-best"]

  - name: "evaluate"
    help: "Measure the pipeline on the development Docs"
    script:
      - "python -m spacy evaluate training/model-best corpus/dev.spacy --output training/metrics.json"
    deps: ["training/model-best", "corpus/dev.spacy"]
    outputs: ["training/metrics.json"]

  - name: "package"
    help: "Build a package that pip installs"
    script:
      - "python -m spacy package training/model-best packages --name ${vars.name} --version ${vars.version} --build ${vars.build} --force"
    deps: ["training/model-best"]
    outputs_no_cache: ["packages/${vars.lang}_${vars.name}-${vars.version}"]
