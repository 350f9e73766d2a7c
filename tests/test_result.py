"""`Sentiment` and `Opinion` as Pydantic field types."""

import json
import subprocess
import sys

import pytest
from pydantic import BaseModel, TypeAdapter, ValidationError

import spacy_vader
from spacy_vader import Label, Opinion, Sentiment

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


class Response(BaseModel):
    sentiment: Sentiment
    sentences: list[Sentiment]
    opinions: dict[str, Opinion]


@pytest.fixture(scope="module")
def fields():
    doc = spacy_vader.load(lexicon="vader", aspects=["pizza", "staff"])("Good pizza. Rude staff.")
    sentences = [sentence._.sentiment for sentence in doc.sents]
    return {"sentiment": doc._.sentiment, "sentences": sentences, "opinions": doc._.opinions}


@pytest.mark.parametrize("strict", [False, True])
def test_model_round_trip_keeps_values_and_types(fields, strict):
    response = Response.model_validate(fields, strict=strict)
    assert response.model_dump() == json.loads(response.model_dump_json()) == fields
    restored = Response.model_validate_json(response.model_dump_json(), strict=strict)
    assert restored == response
    assert restored.sentences[0].label is Label.POSITIVE
    assert restored.opinions["staff"].words[0].text == "Rude"


@pytest.mark.parametrize("invalid_field", [{"label": "happy"}, {"compound": "high"}, {"words": 1}])
def test_validation_with_invalid_field_names_it(fields, invalid_field):
    with pytest.raises(ValidationError) as error:
        TypeAdapter(Opinion).validate_python(fields["opinions"]["pizza"] | invalid_field)
    assert [item["loc"] for item in error.value.errors()] == [tuple(invalid_field)]


@pytest.mark.parametrize("mode", ["validation", "serialization"])
def test_json_schema_requires_every_key(fields, mode):
    definitions = Response.model_json_schema(mode=mode)["$defs"]
    opinion = fields["opinions"]["pizza"]
    assert {name: schema["required"] for name, schema in definitions.items()} == {
        "Sentiment": list(fields["sentiment"]),
        "Opinion": list(opinion),
        "OpinionWord": list(opinion.words[0]),
    }
    assert definitions["Sentiment"]["properties"]["label"]["enum"] == list(Label)


def test_importing_result_types_does_not_import_pydantic():
    code = "import sys, spacy_vader.result; assert 'pydantic_core' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
