"""Multiplying a few rows by a table that stays the same for thousands of products.

A BLAS library rearranges the table for every product, which for a dozen rows takes longer than the
arithmetic, and it cannot skip zeros. Here the table is cut once into panels of columns. The product
is made in tiles, of four rows by one panel, and a tile skips each term that is negligible in all
its rows or in all its panel.
"""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from fewwords.core.arrays import Booleans, Floats, Integers
from fewwords.core.compiled import kernel

# A tile fills eight AVX-512 registers.
_TILE_ROWS, _PANEL_BYTES = 4, 128
# So few terms are sooner summed than looked through.
_FEW_TERMS = 32


class Table(NamedTuple):
    """A matrix, (terms, columns), arranged for :func:`product`."""

    panels: NDArray[np.uint8]  # the bytes of its numbers, (panels, terms, _PANEL_BYTES)
    masks: NDArray[np.uint64]  # a bit for each term that matters to a panel, (panels, terms / 64)
    order: NDArray[np.uint64]  # its columns, in the order in which the panels hold them
    width: int  # the columns in a panel: 16 in double precision, 32 in single


def table_of(
    matrix: Floats, matters: Booleans, single_precision: bool = False, sort: bool = False
) -> Table:
    """Arrange ``matrix``, whose entries may be taken as zero except where ``matters``.

    To ``sort`` puts columns with the same zeros in the same panel. It costs a hundred products.
    """
    dtype = np.dtype(np.float32 if single_precision else np.float64)
    (terms, columns), width = matrix.shape, _PANEL_BYTES // dtype.itemsize
    count = -(-columns // width)
    # Sorting pays only where it can empty a good part of several panels.
    sparse = sort and count > 4 and matters.mean() < 0.5
    order = _alike_together(matters.T) if sparse else np.arange(columns)

    # A panel that starts on a cache line loads twice as fast.
    memory = np.zeros((count * terms + 1) * _PANEL_BYTES, np.uint8)
    start = -memory.ctypes.data % _PANEL_BYTES
    panels = memory[start : start - _PANEL_BYTES].reshape(count, terms, _PANEL_BYTES)
    padded = np.zeros((terms, count * width), dtype)
    padded[:, :columns] = (matrix * matters)[:, order]
    panels.view(dtype)[:] = padded.reshape(terms, count, width).swapaxes(0, 1)
    bits = np.zeros((count, -(-terms // 64) * 64), bool)
    bits[:, :terms] = panels.view(np.uint64).any(axis=2)
    masks = np.packbits(bits, axis=1, bitorder="little").view("<u8")
    return Table(panels, masks, order.astype(np.uint64), width)


def _alike_together(patterns: Booleans) -> Integers:
    """An order of the rows in which every aligned run of 4, 8, 16, … holds similar ones."""
    centered = patterns - patterns.mean(axis=0, dtype=np.float32)
    # Their first principal components, roughly, by subspace iteration.
    points = centered @ centered[:: len(centered) // 6].T
    for _ in range(3):
        points = centered @ np.linalg.qr(centered.T @ points)[0]

    def halved(rows: Integers) -> list[Integers]:
        if len(rows) <= _TILE_ROWS:
            return [rows]
        spread = points[rows] - points[rows].mean(axis=0)
        farthest = spread[np.vecdot(spread, spread).argmax()]
        rows = rows[np.argsort(spread @ (farthest @ spread.T @ spread))]
        half = 1 << (len(rows) - 1).bit_length() - 1
        return halved(rows[:half]) + halved(rows[half:])

    return np.concatenate(halved(np.arange(len(points))))


@intrinsic
def _sum_tile(typing_context, tile, rows, first, masks, table, panel):  # type: ignore[no-untyped-def]
    """The following, with the sums kept in registers, which Numba's own loops cannot express.

    terms = the bits that are set in masks[first // _TILE_ROWS] & table.masks[panel]
    for row in range(_TILE_ROWS):
        factors = rows[min(first + row, len(rows) - 1)]
        tile[row] = sum(factors[term] * table.panels[panel, term] for term in terms)
    """
    return types.void(tile, rows, first, masks, table, panel), _emit_tile


def _emit_tile(context: Any, builder: Any, signature: Any, values: Any) -> None:
    tile, rows, first, masks, table, panel = zip(signature.args, values, strict=True)
    panels, table_masks, _, (_, width) = zip(
        table[0], cgutils.unpack_tuple(builder, table[1]), strict=True
    )
    first, panel, integer = first[1], panel[1], ir.IntType(64)

    def address(array: Any, *indices: Any) -> Any:
        struct = context.make_array(array[0])(context, builder, array[1])
        return cgutils.get_item_pointer(context, builder, array[0], struct, indices)

    def length(array: Any, axis: int) -> Any:
        shape = context.make_array(array[0])(context, builder, array[1]).shape
        return builder.extract_value(shape, axis)

    last = builder.sub(length(rows, 0), integer(1))
    taken = [builder.add(first, integer(row)) for row in range(_TILE_ROWS)]
    taken = [builder.select(builder.icmp_signed("<", row, last), row, last) for row in taken]
    own = builder.udiv(first, integer(_TILE_ROWS))

    def emit(number: Any, start: int, size: int) -> None:
        """The sums for ``size`` bytes of the panel, from ``start``."""
        lanes = size * 8 // number.bitwidth
        vector = ir.VectorType(context.get_value_type(number), lanes)
        first_lane = ir.VectorType(ir.IntType(32), lanes)(None)
        sums = [cgutils.alloca_once_value(builder, vector(None)) for _ in taken]
        with cgutils.for_range(builder, length(masks, 1)) as chunk:
            both = address(masks, own, chunk.index), address(table_masks, panel, chunk.index)
            bits = cgutils.alloca_once_value(builder, builder.and_(*map(builder.load, both)))
            with cgutils.for_range(builder, builder.ctpop(builder.load(bits))):
                left = builder.load(bits)
                builder.store(builder.and_(left, builder.sub(left, integer(1))), bits)
                lowest = builder.cttz(left, cgutils.true_bit)
                term = builder.add(builder.mul(chunk.index, integer(64)), lowest)
                source = address(panels, panel, term, integer(start))
                entries = builder.load(builder.bitcast(source, vector.as_pointer()), align=1)
                for row, total in zip(taken, sums, strict=True):
                    factor = builder.load(address(rows, row, term))
                    factor = context.cast(builder, factor, types.float64, number)
                    factor = builder.insert_element(vector(None), factor, integer(0))
                    factor = builder.shuffle_vector(factor, factor, first_lane)
                    added = builder.fmul(factor, entries, flags=["contract"])
                    added = builder.fadd(builder.load(total), added, flags=["contract"])
                    builder.store(added, total)
        doubles = ir.VectorType(ir.DoubleType(), lanes)
        for row, total in enumerate(sums):
            target = address(tile, integer(row), integer(start * 8 // number.bitwidth))
            widened = builder.fpext(builder.load(total), doubles)
            builder.store(widened, builder.bitcast(target, doubles.as_pointer()), align=1)

    # Narrower registers hold half a tile at a time.
    wide = "+avx512f" in context.codegen().magic_tuple()[2]
    size = _PANEL_BYTES if wide else _PANEL_BYTES // 2
    with builder.if_else(builder.icmp_signed("==", width, integer(_PANEL_BYTES // 8))) as cases:
        for case, number in zip(cases, (types.float64, types.float32), strict=True):
            with case:
                for start in range(0, _PANEL_BYTES, size):
                    emit(number, start, size)


@kernel
def product(rows: Floats, table: Table, negligible: Floats, offset: float) -> Floats:
    """``rows @ table + offset``. Entries of row i up to ``negligible[i]`` may be taken as zero.

    >>> table = table_of(np.eye(2, 3), np.eye(2, 3, dtype=bool))
    >>> product(np.array([[1.0, 2.0]]), table, np.zeros(1), 0.5).tolist()
    [[1.5, 2.5, 0.5]]
    """
    (count, terms), order, width = rows.shape, table.order, table.width
    masks = np.empty(((count - 1) // _TILE_ROWS + 1, table.masks.shape[1]), np.uint64)
    for row in range(count):
        for chunk in range(masks.shape[1]):
            bits = masks[row // _TILE_ROWS, chunk] if row % _TILE_ROWS else np.uint64(0)
            if terms <= _FEW_TERMS:
                bits = ~np.uint64(0)
            else:
                for bit in range(min(64, terms - 64 * chunk)):
                    counts = rows[row, np.uint64(64 * chunk + bit)] > negligible[row]
                    bits |= np.uint64(counts) << np.uint64(bit)
            masks[row // _TILE_ROWS, chunk] = bits

    result, tile = np.empty((count, len(order))), np.empty((_TILE_ROWS, width))
    for panel in range(len(table.panels)):
        for first in range(0, count, _TILE_ROWS):
            _sum_tile(tile, rows, first, masks, table, panel)  # type: ignore[call-arg]
            for row in range(min(_TILE_ROWS, count - first)):
                for column in range(min(width, len(order) - panel * width)):
                    place = order[np.uint64(panel * width + column)]
                    result[np.uint64(first + row), place] = tile[row, column] + offset
    return result
