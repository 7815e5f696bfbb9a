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

FIXED_ONE: Final = 256
"""What 1 is in a table of 16-bit whole numbers. A sum of its rows must stay within ±128."""

Layer: TypeAlias = Any
"""`WIDTH` numbers, kept in registers. They are floats, or in fixed point if their table is."""

_intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic
_FLOAT: Final = ir.FloatType()
_PRODUCTS: Final = ir.VectorType(ir.IntType(32), WIDTH)
_INDEX: Final = ir.IntType(32)
_ZERO_IS_ALLOWED: Final = ir.IntType(1)(0)


def inner(function: Function) -> Function:
    """Compile a function that allocates nothing, sparing it the cost of counting references."""
    return jit(_nrt=False, error_model="numpy", no_cfunc_wrapper=True)(function)


def inlined(function: Function) -> Function:
    """Like `inner`, and always inlined into its caller."""
    return jit(_nrt=False, error_model="numpy", no_cfunc_wrapper=True, forceinline=True)(function)


class _LayerType(types.Type):  # type: ignore[misc]
    def __init__(self, number: Any) -> None:
        super().__init__(name=f"HeartsLayer({number})")
        self.number, self.is_fixed = number, number == types.int16


@extending.register_model(_LayerType)
class _LayerModel(extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, layer: Any) -> None:
        number = manager.lookup(layer.number).get_value_type()
        super().__init__(manager, layer, ir.VectorType(number, WIDTH))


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
    layer = _LayerType(table.dtype)

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        rows = _layers(context, builder, table, args[0])
        terms = []
        for slot in range(len(features)):
            value = builder.extract_value(args[1], slot)
            row = builder.add(value, value.type(slot * VALUES))
            terms.append(builder.load(builder.gep(rows, [row]), align=4))
        # Adding in pairs lets the processor do the additions in parallel.
        while len(terms) > 1:
            terms.append(_plus(builder, layer)(terms.pop(0), terms.pop(0)))
        return terms[0]

    return layer(table, features), emit


@_intrinsic
def add(_typing: Any, first: Any, _second: Any) -> Any:
    return first(first, first), lambda _c, builder, _s, args: _plus(builder, first)(*args)


@_intrinsic
def read_out(_typing: Any, layer: Any, weights: Any) -> Any:
    """The dot product of `weights` with the layer after a ReLU."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        zeros = args[0].type(None)
        compare = builder.icmp_signed if layer.is_fixed else builder.fcmp_ordered
        active = builder.select(compare(">", args[0], zeros), args[0], zeros)
        factors = builder.load(_layers(context, builder, weights, args[1]), align=4)
        if layer.is_fixed:
            terms = builder.mul(builder.sext(active, _PRODUCTS), builder.sext(factors, _PRODUCTS))
        else:
            terms = builder.fmul(active, factors)
        # Neighbours are added first, which a processor can do as it multiplies whole numbers.
        while (length := terms.type.count) > 1:
            picks = ir.VectorType(_INDEX, length // 2)
            even, odd = (picks(list(range(start, length, 2))) for start in (0, 1))
            terms = _plus(builder, layer)(
                builder.shuffle_vector(terms, terms, even),
                builder.shuffle_vector(terms, terms, odd),
            )
        total = builder.extract_element(terms, _INDEX(0))
        if layer.is_fixed:
            return builder.fmul(builder.sitofp(total, _FLOAT), _FLOAT(FIXED_ONE**-2))
        return total

    return types.float32(layer, weights), emit


@_intrinsic
def load(_typing: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.load(_layers(context, builder, row, args[0]), align=4)

    return _LayerType(row.dtype)(row), emit


@_intrinsic
def store(_typing: Any, _layer: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        builder.store(args[0], _layers(context, builder, row, args[1]), align=4)
        return context.get_dummy_value()

    return types.none(_LayerType(row.dtype), row), emit


def _plus(builder: Any, layer: _LayerType) -> Any:
    return builder.add if layer.is_fixed else builder.fadd


def _layers(context: Any, builder: Any, array_type: Any, array: Any) -> Any:
    """A contiguous array, as a pointer to rows of `WIDTH` numbers."""
    data = context.make_array(array_type)(context, builder, array).data
    row = ir.VectorType(context.get_data_type(array_type.dtype), WIDTH)
    return builder.bitcast(data, row.as_pointer())
