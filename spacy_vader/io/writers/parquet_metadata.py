"""The key-value metadata of a Parquet output.

pandas and Spark store their own description of the columns, and trust it over the file's schema.
It holds what the schema lacks, such as the index or that a timestamp is in UTC, so it is updated.
"""

import json
import re
from contextlib import suppress
from typing import Any

from spacy_vader.io.readers.parquet import SPARK_SCHEMA_KEY

PANDAS_KEY = b"pandas"
SPARK_KEY_PREFIX = b"org.apache.spark."

# The keys under which Avro, Iceberg, Protobuf and Thrift describe the input's columns.
_OTHER_SCHEMA_KEY = re.compile(rb"(?:^|\.)(?:schema|descriptor)$")
_MALFORMED_METADATA_ERRORS = (ValueError, LookupError, TypeError, AttributeError, RecursionError)

_SPARK_TYPES = {
    "string": "string",
    "bool": "boolean",
    "int32": "integer",
    "int64": "long",
    "double": "double",
    "date32[day]": "date",
}
_PANDAS_STRING_TYPES = {"pandas_type": "unicode", "numpy_type": "object", "metadata": None}
_NUMPY_TYPES = {"bool": "bool", "int32": "int32", "int64": "int64", "double": "float64"}


def build_metadata(
    output_schema: Any, input_schemas: list[Any], *, is_single_input: bool
) -> dict[bytes, bytes]:
    """Build the metadata for `output_schema` from that of the Parquet files that were read.

    From several inputs, only Spark's keys are kept. A description that is malformed, or that
    cannot be extended to all columns, is left out, so that readers use the file's schema.
    """
    input_metadata = {
        key: value
        for schema in reversed(input_schemas)
        for key, value in (schema.metadata or {}).items()
        if (is_single_input or key.startswith(SPARK_KEY_PREFIX))
    }
    metadata = {
        key: value
        for key, value in input_metadata.items()
        if key not in (PANDAS_KEY, SPARK_SCHEMA_KEY) and not _OTHER_SCHEMA_KEY.search(key)
    }
    for key, describe_columns in (
        (PANDAS_KEY, _describe_for_pandas),
        (SPARK_SCHEMA_KEY, _describe_for_spark),
    ):
        if key in input_metadata:
            schemas = [schema for schema in input_schemas if key in (schema.metadata or {})]
            with suppress(*_MALFORMED_METADATA_ERRORS):
                metadata[key] = json.dumps(describe_columns(output_schema, schemas)).encode()
    return metadata


def _describe_for_spark(output_schema: Any, input_schemas: list[Any]) -> object:
    """Build Spark's schema of the output. A column that kept its type keeps its description."""
    input_fields = {
        (field["name"], arrow_field.type): field
        for schema in input_schemas
        for field, arrow_field in zip(
            json.loads(schema.metadata[SPARK_SCHEMA_KEY])["fields"], schema, strict=True
        )
    }
    fields = [
        input_fields.get((field.name, field.type))
        or {"name": field.name, "type": _SPARK_TYPES[str(field.type)], "metadata": {}}
        for field in output_schema
    ]
    return {"type": "struct", "fields": [field | {"nullable": True} for field in fields]}


def _describe_for_pandas(output_schema: Any, input_schemas: list[Any]) -> object:
    """Extend pandas' description of the first input file to the columns of the output."""
    input_schema = input_schemas[0]
    description = json.loads(input_schema.metadata[PANDAS_KEY])
    input_types = dict(zip(input_schema.names, input_schema.types, strict=True))
    input_columns = {
        column.get("field_name", column["name"]): column for column in description["columns"]
    }
    # pandas casts all column labels to the type of their level, and the added ones are strings.
    levels = description["column_indexes"] = [
        level if level["pandas_type"] == "unicode" else level | _PANDAS_STRING_TYPES
        for level in description.get("column_indexes", ())
    ]
    description["columns"] = []
    for field in output_schema:
        # With several levels, a label is the `repr` of a tuple.
        label = repr((field.name, *[""] * (len(levels) - 1))) if len(levels) > 1 else field.name
        column = input_columns.get(field.name, {"name": label, "field_name": field.name})
        if field.name not in input_columns or input_types.get(field.name) != field.type:
            numpy_type = _NUMPY_TYPES.get(str(field.type), "object")
            column |= {"pandas_type": numpy_type, "numpy_type": numpy_type, "metadata": None}
        description["columns"].append(column)
    return description
