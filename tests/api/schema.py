"""Every answer that these tests read is first held to the API's own OpenAPI document."""

import json
import re
from functools import cache

from django.test import Client
from jsonschema import Draft202012Validator

ROOT = "/api/v1/"


@cache
def document():
    """As it is served, but with no field allowed that it does not name."""
    served = Client(REMOTE_ADDR="192.0.2.255").get(f"{ROOT}openapi.json").json()
    for schema in served["components"]["schemas"].values():
        if "properties" in schema:
            schema["additionalProperties"] = False
    return served


def operation_at(path):
    for template, methods in document()["paths"].items():
        if re.fullmatch(re.sub(r"\{\w+\}", "[^/]*", template), path):
            return methods["get"]
    return None


def validate(body, schema):
    whole = schema | {"components": document()["components"]}
    Draft202012Validator(whole, format_checker=Draft202012Validator.FORMAT_CHECKER).validate(body)


def read(response, path):
    """An answer's body, or the list of its lines. It must be one that the document promises."""
    status, media_type = str(response.status_code), response["Content-Type"].partition(";")[0]
    # An address that is no operation's is refused as any operation would refuse.
    responses = (operation_at(path) or operation_at(f"{ROOT}openings/"))["responses"]
    promised = responses.get(status) or responses[f"{status[0]}XX"]
    for name, header in promised.get("headers", {}).items():
        validate(json.loads(response[name]), header["schema"])
    is_stream, text = media_type == "application/x-ndjson", response.getvalue()
    bodies = list(map(json.loads, text.splitlines() if is_stream else [text]))
    for body in bodies:
        validate(body, promised["content"][media_type]["schema"])
    return bodies if is_stream else bodies[0]


def ask(client, path, **query):
    return read(client.get(ROOT + path, query), ROOT + path)
