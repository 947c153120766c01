"""The WebSocket messages as a JSON Schema, for clients in other languages."""

from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from minedash.protocol.client import ClientMessage
from minedash.protocol.server import ServerMessage
from minedash.protocol.terms import PROTOCOL_VERSION


class _Generator(GenerateJsonSchema):
    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        """A client message's `type` has a default in Python, but must be sent."""
        message = super().model_schema(schema)
        del message["properties"]["type"]["default"]
        return message | {"required": ["type", *message.get("required", ())]}

    def field_title_should_be_set(self, schema: object) -> bool:
        """It would only repeat the field's name."""
        return False


def protocol_schema() -> dict[str, Any]:
    """It has no `$id` and refers only to itself, so it is valid at any address."""
    directions: dict[str, TypeAdapter[Any]] = {
        "ClientMessage": TypeAdapter(ClientMessage),
        "ServerMessage": TypeAdapter(ServerMessage),
    }
    unions, definitions = TypeAdapter.json_schemas(
        [(name, "validation", adapter) for name, adapter in directions.items()],
        schema_generator=_Generator,
    )
    return {
        "$schema": _Generator.schema_dialect,
        "title": f"Mine Dash protocol, version {PROTOCOL_VERSION}",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in directions],
        "$defs": {name: union for (name, _), union in unions.items()} | definitions["$defs"],
    }
