"""The base class of both components: batching, pipeline membership and serialization."""

import os
import weakref
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from typing import Any, ClassVar, Self

import srsly
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_vader.analyzer.core import BATCH_SIZE
from spacy_vader.errors import InputError, check_format_version
from spacy_vader.pipeline.callers import find_overridden_settings, get_calling_pipeline
from spacy_vader.pipeline.storage import STATE_FILE


class Component(Pipe):
    """A rule-based component, which `source=` may share between several pipelines."""

    _FORMAT_VERSION: ClassVar[int]
    # Each subclass implements these methods.
    predict: Callable[..., Any]
    set_annotations: Callable[..., None]
    _register_extensions: Callable[..., None]
    _escape_config: Callable[..., None]
    _export_state: Callable[..., dict[str, Any]]
    _restore_state: Callable[..., None]

    def __init__(self, nlp: Language, name: str) -> None:
        self.nlp = nlp
        self._name = name
        # Weak, so that a component does not keep alive the pipelines that it was sourced into.
        self._pipeline_refs: list[weakref.ref[Language]] = []
        self._register_extensions()

    @property
    def name(self) -> str:
        """The component's name. Setting it is spaCy's only signal that a pipeline has added it."""
        return self._name

    @name.setter
    def name(self, name: str) -> None:
        nlp = get_calling_pipeline()
        self._check_pipeline(nlp)
        self._name = name
        if (name, self) in nlp.components and weakref.ref(nlp) not in self._pipeline_refs:
            self._pipeline_refs.append(weakref.ref(nlp))
            self._clear_cache()
            if nlp is self.nlp:
                self._escape_config(nlp.get_pipe_config(name))

    def __call__(self, doc: Doc) -> Doc:
        """Annotate one Doc.

        Args:
            doc: The Doc to process.

        Returns:
            The same Doc, annotated in place.
        """
        self.set_annotations([doc], self.predict([doc]))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        """Annotate a stream of Docs. A batch that raises is passed to the error handler.

        Args:
            stream: The Docs to process.
            batch_size: The maximum number of Docs to buffer.

        Yields:
            The annotated Docs, in order.
        """
        for docs in minibatch(stream, min(batch_size, BATCH_SIZE)):
            try:
                self.set_annotations(docs, self.predict(docs))
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

    def to_disk(self, path: str | os.PathLike[str], *, exclude: Iterable[str] = ()) -> None:
        """Save the component, so that loading it needs none of the files in its settings.

        Args:
            path: The directory to write, which is created if necessary.
            exclude: Ignored; spaCy passes it to every component.
        """
        directory = Path(path)
        directory.mkdir(parents=True, exist_ok=True)
        srsly.write_json(directory / STATE_FILE, self._get_versioned_state(directory))

    def from_disk(self, path: str | os.PathLike[str], *, exclude: Iterable[str] = ()) -> Self:
        """Load the component in place. A setting in its config overrides the saved one.

        Args:
            path: The directory that `to_disk` wrote.
            exclude: Ignored; spaCy passes it to every component.

        Returns:
            The component.
        """
        state_path = Path(path, STATE_FILE)
        return self._load_state(
            lambda: srsly.read_json(state_path),
            str(state_path),
            Path(path),
            find_overridden_settings(self),
        )

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """Serialize the content that `to_disk` saves.

        Args:
            exclude: Ignored; spaCy passes it to every component.

        Returns:
            The serialized component.
        """
        return bytes(srsly.msgpack_dumps(self._get_versioned_state(None)))

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        """Load the component in place. A setting in its config overrides the saved one.

        Args:
            bytes_data: The result of `to_bytes`.
            exclude: Ignored; spaCy passes it to every component.

        Returns:
            The component.
        """
        location = "The component's byte string"
        return self._load_state(lambda: srsly.msgpack_loads(bytes_data), location, None, ())

    def __reduce__(self) -> tuple[Any, ...]:
        # This bypasses the reducer that Cython generates for Pipe, which ignores `__getstate__`.
        return Pipe.__new__, (type(self),), self.__getstate__()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_pipeline_refs": self._get_pipelines()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _pipeline_refs=list(map(weakref.ref, state["_pipeline_refs"])))
        self._clear_cache()
        self._register_extensions()

    def _check_pipeline(self, nlp: Language) -> None:
        """Raise if the component cannot run in `nlp`. spaCy has not changed `nlp` yet."""

    def _clear_cache(self) -> None:
        """Discard the objects that are built on first use."""

    def _get_pipelines(self) -> list[Language]:
        """List the live pipelines that the component was added to, oldest first."""
        return [nlp for ref in self._pipeline_refs if (nlp := ref())] or [self.nlp]

    def _find_pipeline(self, doc: Doc) -> Language:
        """Return the newest of the component's pipelines, preferring one with the Doc's vocab."""
        pipelines = self._get_pipelines()
        return ([nlp for nlp in pipelines if nlp.vocab is doc.vocab] or pipelines)[-1]

    def _get_versioned_state(self, directory: Path | None) -> dict[str, Any]:
        return {"format": self._FORMAT_VERSION, **self._export_state(directory)}

    def _load_state(
        self,
        read_state: Callable[[], Any],
        location: str,
        directory: Path | None,
        overridden_names: Collection[str],
    ) -> Self:
        """Restore the state that `read_state` returns, and name `location` if it is corrupt."""
        try:
            state = read_state()
            check_format_version("The component", state["format"], self._FORMAT_VERSION)
            self._restore_state(state, directory, overridden_names)
        except InputError:
            raise
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            problem = f"lacks {error}" if isinstance(error, KeyError) else "is missing or damaged"
            raise InputError(
                f"{location} {problem}; restore it from a copy, or save the pipeline again."
            ) from error
        self._clear_cache()
        return self
