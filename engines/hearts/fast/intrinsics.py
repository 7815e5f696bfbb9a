"""Operations that Numba lacks: bit counts, and arithmetic on a whole layer of a network at once.

They are portable LLVM, which uses the processor's own bit and vector instructions if it has them.
"""

from collections.abc import Callable
from typing import Any, Final, TypeAlias

from llvmlite import ir
from numba import extending, types

from engines.jit import Function, jit

WIDTH: Final = 64
"""Hidden units in a network."""

VALUES: Final = 16
"""Every feature is a number below this."""

Layer: TypeAlias = Any
"""`WIDTH` floats, kept in registers."""

_intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic
_VECTOR: Final = ir.VectorType(ir.FloatType(), WIDTH)
_INDEX: Final = ir.IntType(32)
_ZERO_IS_ALLOWED: Final = ir.IntType(1)(0)


def inner(function: Function) -> Function:
    """Compile a function that allocates nothing, sparing it the cost of counting references."""
    return jit(_nrt=False, error_model="numpy", no_cfunc_wrapper=True)(function)


def inlined(function: Function) -> Function:
    """Like `inner`, and always inlined into its caller."""
    return jit(_nrt=False, error_model="numpy", no_cfunc_wrapper=True, forceinline=True)(function)


class _LayerType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="HeartsLayer")


@extending.register_model(_LayerType)
class _LayerModel(extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


_LAYER: Final = _LayerType()


@_intrinsic
def count(_typing: Any, _cards: Any) -> Any:
    """How many cards a mask holds."""
    return types.int64(types.int64), lambda _c, builder, _s, args: builder.ctpop(args[0])


@_intrinsic
def lowest(_typing: Any, _cards: Any) -> Any:
    """The lowest card in a mask."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], _ZERO_IS_ALLOWED)

    return types.int64(types.int64), emit


@_intrinsic
def highest(_typing: Any, _cards: Any) -> Any:
    """The highest card in a mask."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.sub(args[0].type(63), builder.ctlz(args[0], _ZERO_IS_ALLOWED))

    return types.int64(types.int64), emit


@_intrinsic
def embed(_typing: Any, table: Any, features: Any) -> Any:
    """The sum of `table[slot, value]` over a tuple of values, one for each slot."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        rows = _layers(context, builder, table, args[0])
        terms = []
        for slot in range(len(features)):
            value = builder.extract_value(args[1], slot)
            row = builder.add(value, value.type(slot * VALUES))
            terms.append(builder.load(builder.gep(rows, [row]), align=4))
        # Adding in pairs lets the processor do the additions in parallel.
        while len(terms) > 1:
            terms.append(builder.fadd(terms.pop(0), terms.pop(0)))
        return terms[0]

    return _LAYER(table, features), emit


@_intrinsic
def add(_typing: Any, _first: Any, _second: Any) -> Any:
    return _LAYER(_LAYER, _LAYER), lambda _c, builder, _s, args: builder.fadd(*args)


@_intrinsic
def read_out(_typing: Any, _layer: Any, weights: Any) -> Any:
    """The dot product of `weights` with the layer after a ReLU."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        zeros = _VECTOR([0.0] * WIDTH)
        active = builder.select(builder.fcmp_ordered(">", args[0], zeros), args[0], zeros)
        factors = builder.load(_layers(context, builder, weights, args[1]), align=4)
        terms = builder.fmul(active, factors)
        while (half := terms.type.count // 2) > 0:
            picks = ir.VectorType(_INDEX, half)
            low, high = (picks(list(range(start, start + half))) for start in (0, half))
            terms = builder.fadd(
                builder.shuffle_vector(terms, terms, low),
                builder.shuffle_vector(terms, terms, high),
            )
        return builder.extract_element(terms, _INDEX(0))

    return types.float32(_LAYER, weights), emit


@_intrinsic
def load(_typing: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.load(_layers(context, builder, row, args[0]), align=4)

    return _LAYER(row), emit


@_intrinsic
def store(_typing: Any, _layer: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        builder.store(args[0], _layers(context, builder, row, args[1]), align=4)
        return context.get_dummy_value()

    return types.none(_LAYER, row), emit


def _layers(context: Any, builder: Any, array_type: Any, array: Any) -> Any:
    """A contiguous array of floats, as a pointer to layers."""
    data = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(data, _VECTOR.as_pointer())
