"""Steps take a kernel's working memory by its address.

Numba passes a named tuple as all its numbers, which are some hundreds where it holds many arrays.
Writing those out at every call, and then optimising them away, was a sixth of compiling.
The steps are inlined, and then the address is mostly gone too.
"""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.typeconv import Conversion
from numba.core.typing.templates import AttributeTemplate
from numba.extending import infer_getattr, lower_cast, lower_getattr_generic, models, register_model


class Address(types.Type):  # type: ignore[misc]
    """Of a named tuple. A step can read its fields and pass it on, and must not return it."""

    def __init__(self, fields: Any) -> None:
        self.fields = fields
        super().__init__(name=f"&{fields.instance_class.__name__}#{fields._code}")

    def can_convert_from(self, _typing: Any, other: Any) -> Any:
        return Conversion.safe if other == self.fields else None


def as_passed(given: Any) -> Any:
    """The type that a step gets for an argument of this one."""
    if isinstance(given, types.BaseNamedTuple) and _holds_arrays(given):
        return Address(given)
    return given


def _holds_arrays(given: Any) -> bool:
    if isinstance(given, types.BaseTuple):
        return any(map(_holds_arrays, given))
    return isinstance(given, types.Array)


@register_model(Address)  # type: ignore[untyped-decorator]
def _model(manager: Any, address: Address) -> Any:
    return models.OpaqueModel(manager, address)


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = Address

    def generic_resolve(self, address: Address, name: str) -> Any:
        names = address.fields.fields
        return as_passed(address.fields[names.index(name)]) if name in names else None


@lower_cast(types.BaseNamedTuple, Address)  # type: ignore[untyped-decorator]
def _take_address(context: Any, builder: Any, _fields: Any, _address: Address, value: Any) -> Any:
    return builder.bitcast(cgutils.alloca_once_value(builder, value), cgutils.voidptr_t)


@lower_getattr_generic(Address)  # type: ignore[untyped-decorator]
def _read_field(context: Any, builder: Any, address: Address, pointer: Any, name: str) -> Any:
    index = address.fields.fields.index(name)
    whole = builder.bitcast(pointer, context.get_value_type(address.fields).as_pointer())
    field = cgutils.gep_inbounds(builder, whole, 0, index)
    if isinstance(as_passed(address.fields[index]), Address):
        return builder.bitcast(field, cgutils.voidptr_t)
    return builder.load(field)
