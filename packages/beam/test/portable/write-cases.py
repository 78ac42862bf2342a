"""Prints python-cases.json: the bytes that Python Beam writes for the values in python-cases.test.ts."""
import json
from typing import Mapping, NamedTuple, Optional, Sequence

import numpy as np
from apache_beam import __version__, coders
from apache_beam.typehints.schemas import named_tuple_to_schema


def row(**fields):
    """A coder and a value, from fields that are each a type and a value."""
    kind = NamedTuple("Case", [(name, field[0]) for name, field in fields.items()])
    return coders.RowCoder(named_tuple_to_schema(kind)), kind(*[field[1] for field in fields.values()])


text, integer = coders.StrUtf8Coder(), coders.VarIntCoder()
cases = {
    "bytes": (coders.BytesCoder(), b"\x00\xff\x80"),
    "text": (text, "Kyōto 🌊"),
    "empty text": (text, ""),
    "a time": (integer, 1700000000000),
    "a negative integer": (integer, -70000),
    "the largest integer": (integer, 2**63 - 1),
    "a boolean": (coders.BooleanCoder(), True),
    "a double": (coders.FloatCoder(), -0.1),
    "infinity": (coders.FloatCoder(), float("inf")),
    "a pair": (coders.TupleCoder([text, text]), ("team", "Lyon")),
    "a list": (coders.IterableCoder(text), ["a", "", "ç"]),
    "null": (coders.NullableCoder(text), None),
    "not null": (coders.NullableCoder(text), "a"),
    "a row": row(id=(np.int64, -70000), note=(Optional[str], None), tags=(Sequence[str], ["gift"])),
    "a row with a map": row(stock=(Mapping[str, Optional[np.int64]], {"a": 1, "b": None})),
    "a row of small numbers": row(a=(np.int32, 70000), b=(np.int16, -2), c=(np.float32, 0.5)),
    "a negative INT32": row(n=(np.int32, -70000)),
}
written = {name: [coder.encode(value).hex(), coder.encode_nested(value).hex()] for name, (coder, value) in cases.items()}
print(json.dumps({"beam": __version__, "cases": written}, indent=2))
