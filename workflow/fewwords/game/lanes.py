"""Vectors of float32 for compiled code, which stay in the processor's registers.

Numba turns long loops into vector instructions by itself. The game's loops are over 64 units or
words, and too short for that, so they take ``LANES`` cells of a row at a time::

    for start in range(0, words, LANES):
        store(result, row, start, 2 * load(matrix, row, start))

Vectors take +, −, * and /, with each other and with numbers. The last vector of a row may reach
past its end, where nothing is read or written. These functions work only inside compiled code.
"""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.core.codegen import get_host_cpu_features
from numba.extending import lower_builtin, models, register_model, type_callable

# Six vectors, which a matrix product keeps at hand, then fill three quarters of x86's registers.
LANES = 64 if "+avx512f" in get_host_cpu_features() else 16

Vector = Any
"""In annotations, a vector: Python has no class for it."""

# Callers of an intrinsic leave out its first argument, which Numba's annotations do not say.
_intrinsic: Callable[..., Callable[..., Any]] = extending.intrinsic
_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_INDEX = ir.IntType(32)


class _VectorType(types.Type):
    pass


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _FLOATS)  # type: ignore[no-untyped-call]


_VECTOR = _VectorType("lanes")


def _indices(values: Any) -> ir.Constant:
    return ir.Constant(ir.VectorType(_INDEX, len(values)), list(values))


def _repeated(builder: Any, value: Any) -> Any:
    blank = ir.Constant(ir.VectorType(value.type, LANES), None)
    first = builder.insert_element(blank, value, _INDEX(0))
    return builder.shuffle_vector(first, blank, _indices([0] * LANES))


def _as_vector(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    if kind == _VECTOR:
        return value
    return _repeated(builder, context.cast(builder, value, kind, types.float32))


def _lane_by_lane(emit: Callable[..., Any]) -> Callable[..., Any]:
    """Numba's form of an operation on vectors, with any number repeated to make a vector."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        vectors = map(partial(_as_vector, context, builder), values, signature.args)
        return emit(builder, *vectors)

    return lower


def _define(symbol: Any, instruction: Any) -> None:
    @type_callable(symbol)
    def result_type(_: Any) -> Any:
        return lambda left, right: _VECTOR if _VECTOR in (left, right) else None

    # "contract" lets a product and a sum become one instruction.
    lower = _lane_by_lane(partial(instruction, flags=["contract"]))
    for operands in (_VECTOR, _VECTOR), (_VECTOR, types.Number), (types.Number, _VECTOR):
        lower_builtin(symbol, *operands)(lower)


_define(operator.add, ir.IRBuilder.fadd)
_define(operator.iadd, ir.IRBuilder.fadd)
_define(operator.sub, ir.IRBuilder.fsub)
_define(operator.mul, ir.IRBuilder.fmul)
_define(operator.imul, ir.IRBuilder.fmul)
_define(operator.truediv, ir.IRBuilder.fdiv)


def _if_above(builder: Any, value: Any, bar: Any, then: Any, otherwise: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", value, bar), then, otherwise)


def _maximum(builder: Any, left: Any, right: Any) -> Any:
    return _if_above(builder, left, right, left, right)


def _fold(combine: Callable[..., Any], builder: Any, vector: Any) -> Any:
    while half := vector.type.count // 2:
        halves = (_indices(range(start, start + half)) for start in (0, half))
        vector = combine(builder, *(builder.shuffle_vector(vector, vector, at) for at in halves))
    return builder.extract_element(vector, _INDEX(0))


@_intrinsic
def repeat(_: Any, number: Any) -> Any:
    """A vector with the number in every lane."""
    return _VECTOR(number), _lane_by_lane(lambda _, vector: vector)


@_intrinsic
def if_above(_: Any, value: Any, bar: Any, then: Any, otherwise: Any) -> Any:
    """Like ``np.where(value > bar, then, otherwise)``."""
    return _VECTOR(value, bar, then, otherwise), _lane_by_lane(_if_above)


@_intrinsic
def maximum(_: Any, left: Any, right: Any) -> Any:
    return _VECTOR(left, right), _lane_by_lane(_maximum)


@_intrinsic
def total(_: Any, vector: Any) -> Any:
    """The sum of the lanes."""
    return types.float32(vector), _lane_by_lane(partial(_fold, ir.IRBuilder.fadd))


@_intrinsic
def largest(_: Any, vector: Any) -> Any:
    """The largest of the lanes."""
    return types.float32(vector), _lane_by_lane(partial(_fold, _maximum))


def _access(context: Any, builder: Any, signature: Any, values: Any, *, storing: bool) -> Any:
    """Store a vector at (row, start) of a matrix, or load one with a filler past the row's end."""
    kind, (matrix, row, start, *given) = signature.args[0], values
    if (kind.dtype, kind.ndim, kind.layout) != (types.float32, 2, "C"):
        raise TypeError(f"vectors come from the rows of a float32 matrix in C order, not {kind}")
    vector = _as_vector(context, builder, given[0], signature.args[3]) if given else _FLOATS(None)
    matrix = context.make_array(kind)(context, builder, matrix)
    cell = cgutils.get_item_pointer(context, builder, kind, matrix, [row, start])
    address = builder.bitcast(cell, _FLOATS.as_pointer())
    remaining = builder.sub(builder.extract_value(matrix.shape, 1), start)

    def masked(name: str, result: Any, *arguments: Any) -> Any:
        form = ir.FunctionType(result, [argument.type for argument in arguments])
        name = f"llvm.masked.{name}.v{LANES}f32.p0"
        return builder.call(cgutils.get_or_insert_function(builder.module, form, name), arguments)

    loaded = cgutils.alloca_once(builder, _FLOATS)
    fits = builder.icmp_signed(">=", remaining, remaining.type(LANES))
    # Masks are slow on many processors, so only a vector that needs one gets one.
    with builder.if_else(fits, likely=True) as (whole, part):
        with whole:
            if storing:
                builder.store(vector, address, align=4)
            else:
                builder.store(builder.load(address, align=4), loaded)
        with part:
            end = _repeated(builder, builder.trunc(remaining, _INDEX))
            inside = builder.icmp_signed("<", _indices(range(LANES)), end)
            if storing:
                masked("store", ir.VoidType(), vector, address, _INDEX(4), inside)
            else:
                builder.store(masked("load", _FLOATS, address, _INDEX(4), inside, vector), loaded)
    return None if storing else builder.load(loaded)


@_intrinsic
def load(_: Any, matrix: Any, row: Any, start: Any) -> Any:
    """``matrix[row, start : start + LANES]``, with zeros past the row's end."""
    return _VECTOR(matrix, types.intp, types.intp), partial(_access, storing=False)


@_intrinsic
def load_padded(_: Any, matrix: Any, row: Any, start: Any, filler: Any) -> Any:
    """Like :func:`load`, with ``filler`` in place of the zeros."""
    return _VECTOR(matrix, types.intp, types.intp, filler), partial(_access, storing=False)


@_intrinsic
def store(_: Any, matrix: Any, row: Any, start: Any, vector: Any) -> Any:
    """``matrix[row, start : start + LANES] = vector``, as far as the row goes."""
    return types.void(matrix, types.intp, types.intp, vector), partial(_access, storing=True)
