"""The forms in which a function takes many texts or keys at once."""

from typing import AnyStr, Protocol

Many = list[AnyStr] | tuple[AnyStr, ...]


class ArrowStream(Protocol):
    def __arrow_c_stream__(self, requested_schema: None = None, /) -> object:
        ...


class ArrowArray(Protocol):
    def __arrow_c_array__(self, requested_schema: None = None, /) -> object:
        ...


# Any object with the Arrow PyCapsule interface.
ArrowColumn = ArrowStream | ArrowArray


def is_column(value: object) -> bool:
    return hasattr(value, "__arrow_c_stream__") or hasattr(value, "__arrow_c_array__")


def as_many(value: object) -> object | None:
    """Returns a list or a column in the native module's form, and None for anything else."""
    if isinstance(value, (list, tuple)):
        return tuple(value)
    return value if is_column(value) else None
