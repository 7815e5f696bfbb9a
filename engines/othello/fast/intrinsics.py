"""Processor instructions that Numba does not offer: bit counts, vectors and raw memory.

They are all written in portable LLVM, which picks popcnt, tzcnt and AVX where the processor has
them, and plainer instructions where it does not.
"""

import operator
from collections.abc import Callable
from typing import Any, Final

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import infer_global, make_concrete_template
from numba.extending import lower_builtin, models, register_model

from engines.jit import Function, jit

INT: Final = types.int64
_I1, _I32, _I64 = ir.IntType(1), ir.IntType(32), ir.IntType(64)


def compiled(signature: Any, *, inline: bool = False) -> Callable[[Function], Function]:
    """Compile for one signature, with no reference counting: nothing here uses the heap."""
    return jit(
        signature, forceinline=inline, error_model="numpy", _nrt=False, no_cfunc_wrapper=True
    )


class _VectorType(types.Type):  # type: ignore[misc]
    """Several integers in one register. Operators act on every lane, and `>>` brings in zeros."""

    def __init__(self, bits: int, count: int) -> None:
        self.bits, self.count = bits, count
        super().__init__(f"Vector{bits}x{count}")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: _VectorType) -> None:
        super().__init__(manager, vector, ir.VectorType(ir.IntType(vector.bits), vector.count))


Vector = Any
AXES: Final = _VectorType(64, 4)
"""A bitboard for each of the four lines through a square."""

CODES: Final = _VectorType(16, 48)
"""A number for each of the evaluation's patterns, and two lanes to spare."""


class _Code:
    """Helpers for emitting LLVM instructions at one call site."""

    def __init__(self, context: Any, builder: Any, signature: Any) -> None:
        self.context, self.builder, self.signature = context, builder, signature
        self.result = context.get_value_type(signature.return_type)

    def call(self, name: str, result: Any, *arguments: Any) -> Any:
        kind = ir.FunctionType(result, [argument.type for argument in arguments])
        function = cgutils.get_or_insert_function(self.builder.module, kind, f"llvm.{name}")
        return self.builder.call(function, arguments)

    def spread(self, value: Any) -> Any:
        """`value` in every lane of the result, unless it is a vector already."""
        if value.type == self.result:
            return value
        first = self.builder.insert_element(self.result(ir.Undefined), value, _I32(0))
        return self.builder.shuffle_vector(first, first, ir.VectorType(_I32, self.result.count)(0))

    def load(self, array: Any) -> Any:
        data = self.context.make_array(self.signature.args[0])(
            self.context, self.builder, array
        ).data
        return self.builder.load(self.builder.bitcast(data, self.result.as_pointer()), align=2)


def _define(signature: Any, write: Callable[..., Any], function: Any = None) -> Any:
    """Define an intrinsic: in compiled code, a call to it becomes whatever `write` emits."""
    function = function or (lambda: None)
    infer_global(function, types.Function(make_concrete_template("machine", function, [signature])))
    lower_builtin(function, *signature.args)(
        lambda context, builder, typed, values: write(_Code(context, builder, typed), *values)
    )
    return function


def _define_operator(name: str, instruction: str, *signatures: Any) -> None:
    def write(code: _Code, left: Any, right: Any) -> Any:
        return getattr(code.builder, instruction)(code.spread(left), code.spread(right))

    for signature in signatures:
        for spelling in (f"__{name}__", f"__i{name}__"):
            _define(signature, write, getattr(operator, spelling))


for _name, _instruction in {"and": "and_", "or": "or_", "lshift": "shl", "rshift": "lshr"}.items():
    _define_operator(_name, _instruction, AXES(AXES, AXES), AXES(AXES, INT), AXES(INT, AXES))
for _name in ("add", "sub"):
    _define_operator(_name, _name, AXES(AXES, AXES), AXES(AXES, INT), CODES(CODES, CODES))
_define(AXES(AXES), lambda code, lanes: code.builder.neg(lanes), operator.neg)
_define(AXES(AXES), lambda code, lanes: code.builder.not_(lanes), operator.invert)


def constant_row(element: Any) -> Any:
    """The type of a row of a global array."""
    return types.Array(element, 1, "C", readonly=True)


popcount: Callable[[int], int] = _define(INT(INT), lambda code, bits: code.builder.ctpop(bits))
first_square: Callable[[int], int] = _define(
    INT(INT), lambda code, bits: code.builder.cttz(bits, _I1(True))
)
leading_zeros: Callable[[Vector], Vector] = _define(
    AXES(AXES), lambda code, lanes: code.call("ctlz.v4i64", code.result, lanes, _I1(True))
)
on_any_axis: Callable[[Vector], int] = _define(
    INT(AXES), lambda code, lanes: code.call("vector.reduce.or.v4i64", _I64, lanes)
)
on_every_axis: Callable[[Vector], int] = _define(
    INT(AXES), lambda code, lanes: code.call("vector.reduce.and.v4i64", _I64, lanes)
)
load_axes: Callable[[Any], Vector] = _define(AXES(constant_row(INT)), _Code.load)
load_codes: Callable[[Any], Vector] = _define(CODES(constant_row(types.int16)), _Code.load)


def _unpack(code: _Code, lanes: Any) -> Any:
    """Go through memory, from which single lanes are cheaper to fetch than from a register."""
    room = cgutils.alloca_once(code.builder, lanes.type)
    code.builder.store(lanes, room)
    return code.builder.bitcast(room, code.result)


unpack_codes: Callable[[Vector], Any] = _define(types.CPointer(types.int16)(CODES), _unpack)
"""A pointer to the lanes, which is valid until the calling function returns."""


def stack_array(count: int) -> Callable[[], Any]:
    """Make a function that allocates `count` integers on its caller's stack."""
    room: Callable[[], Any] = _define(
        types.CPointer(INT)(), lambda code: cgutils.alloca_once(code.builder, _I64, size=count)
    )
    return room


def pointer_cast(kind: Any) -> Callable[[int], Any]:
    """Make a function that casts an address to `kind`, which is a record or a pointer type."""
    view: Callable[[int], Any] = _define(
        kind(INT), lambda code, address: code.builder.inttoptr(address, code.result)
    )
    return view


def _prefetch(code: _Code, address: Any) -> Any:
    pointer = code.builder.inttoptr(address, cgutils.voidptr_t)
    for_reading, keep_close, as_data = _I32(0), _I32(3), _I32(1)
    code.call("prefetch.p0", ir.VoidType(), pointer, for_reading, keep_close, as_data)
    return code.context.get_dummy_value()


prefetch: Callable[[int], None] = _define(types.none(INT), _prefetch)


def _read_afresh(code: _Code, address: Any) -> Any:
    return code.builder.load_atomic(
        code.builder.inttoptr(address, _I64.as_pointer()), "monotonic", 8
    )


atomic_load: Callable[[int], int] = _define(INT(INT), _read_afresh)
"""Read an integer that another thread may write. LLVM cannot hoist this read out of a loop."""


def _exchange(code: _Code, address: Any, value: Any) -> Any:
    pointer = code.builder.inttoptr(address, _I64.as_pointer())
    return code.builder.atomic_rmw("xchg", pointer, value, "acq_rel")


atomic_exchange: Callable[[int, int], int] = _define(INT(INT, INT), _exchange)
"""Store an integer at an address, and return the one that was there."""
