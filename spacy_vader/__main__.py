"""Run the command line as `python -m spacy_vader`."""

from spacy_vader.cli import main

if __name__ == "__main__":
    main()
