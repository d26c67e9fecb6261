"""The script is checked against the types that the program really sends and reads."""

from msgspec import Struct

from tests.web import script_types


def test_the_scripts_types_are_not_stale():
    kept = script_types.FILE.read_text(encoding="utf-8")
    assert kept == script_types.made(), "Run: python -m tests.web.script_types"


def test_a_field_with_a_default_may_be_missing_and_any_other_may_be_null():
    class Sample(Struct, rename="camel", tag_field="kind", tag="sample"):
        is_new: bool | None
        marks: list[int | str] | None = None

    assert script_types.declarations({}, [Sample]).splitlines() == [
        "export interface Sample {",
        '  kind: "sample";',
        "  isNew: boolean | null;",
        "  marks?: (number | string)[];",
        "}",
    ]
