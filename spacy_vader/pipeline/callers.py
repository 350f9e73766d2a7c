"""Read two facts from spaCy's call frames, because spaCy 3.8 passes neither to a component.

- The pipeline that a component is sourced into. `add_pipe(source=...)` calls no factory and no
  hook, and only sets the component's `name`. `initialize` is skipped for sourced components.
- The keys in `spacy.load(config=...)`. The merged config does not show an override that repeats
  the saved value, such as the path of a file that has been edited since.

If spaCy's frames lack what is expected, these functions raise instead of guessing.
"""

import inspect
from traceback import walk_stack

from spacy import about
from spacy.language import Language


def get_calling_pipeline() -> Language:
    """Return the pipeline of the innermost `Language` method on the call stack."""
    for frame, _ in walk_stack(inspect.currentframe()):
        if isinstance(nlp := frame.f_locals.get("self"), Language):
            return nlp
    raise RuntimeError(
        "A component's name was set outside a Language method, so its pipeline is unknown; use "
        f"nlp.add_pipe or nlp.rename_pipe. If you did, spaCy {about.__version__} is not supported."
    )


def find_overridden_settings(component: object) -> list[str]:
    """List the settings of `component` that the running `spacy.load(config=...)` overrides.

    An override names a setting directly or through a variable. The list is empty if the
    component's `from_disk` was called directly, and not by its pipeline's.
    """
    for frame, _ in walk_stack(inspect.currentframe()):
        nlp = frame.f_locals.get("self") if frame.f_code.co_name == "from_disk" else None
        if not isinstance(nlp, Language):
            continue
        if "overrides" not in frame.f_locals:
            raise RuntimeError(
                f"{type(nlp).__name__}.from_disk has no `overrides` argument in spaCy "
                f"{about.__version__}, so the settings in spacy.load(config=...) are unknown; "
                "upgrade spacy-vader, or use a spaCy version that it supports."
            )
        return [
            setting_name
            for name, pipe in nlp.components
            if pipe is component
            for setting_name, value in nlp.get_pipe_config(name).items()
            for key in frame.f_locals["overrides"]
            if key == f"components.{name}.{setting_name}" or "${" + key + "}" in repr(value)
        ]
    return []
