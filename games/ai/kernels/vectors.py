"""A whole row of numbers as one value, for use inside kernels.

LLVM splits such a value over the vector registers of whatever processor it compiles for. Left
to vectorise plain loops, it keeps sums in memory, and gives up on the 16-bit product.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias, cast

from llvmlite import ir
from numba import extending, types

#: The 16-bit number that stands for 1 in a unit's sum, and in its square.
UNIT_SCALE, SQUARE_SCALE = 2048, 1024
_BEFORE_SQUARING = 4  # so that the square is the high half of a 32-bit product

_INT32 = ir.IntType(32)

#: The types that an intrinsic takes and returns, and the function that writes its code.
_Definition: TypeAlias = tuple[Any, Callable[..., Any]]


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any, lanes: int) -> None:
        self.dtype, self.lanes = dtype, lanes
        super().__init__(f"vector({dtype}, {lanes})")


class _VectorModel(extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: _Vector) -> None:
        lane = manager.lookup(vector.dtype).get_value_type()
        super().__init__(manager, vector, ir.VectorType(lane, vector.lanes))


extending.register_model(_Vector)(_VectorModel)


def _intrinsic(define: Callable[..., _Definition]) -> Callable[..., Any]:
    return cast(Callable[..., Any], extending.intrinsic(prefer_literal=True)(define))


def _address(context: Any, builder: Any, row_type: Any, row: Any, vector: _Vector) -> Any:
    start = context.make_array(row_type)(context, builder, row).data
    return builder.bitcast(start, context.get_value_type(vector).as_pointer())


@_intrinsic
def load(_: Any, row: Any, lanes: Any) -> _Definition:
    """The start of a contiguous array. `lanes` must be a constant."""
    vector = _Vector(row.dtype, lanes.literal_value)

    def write(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, row, args[0], vector), align=1)

    return vector(row, lanes), write


@_intrinsic
def gather(_: Any, array: Any, rows: Any, count: Any, lanes: Any) -> _Definition:
    """Join the first `count` of these `rows` of a contiguous array, each of so many `lanes`.

    `rows` is unsigned. Both numbers must be constants, and the count a power of two.
    """
    piece = _Vector(array.dtype, lanes.literal_value)

    def write(context: Any, builder: Any, _: Any, args: Any) -> Any:
        first = _address(context, builder, array, args[0], piece)
        indices = context.make_array(rows)(context, builder, args[1]).data
        pieces = []
        for i in range(count.literal_value):
            row = builder.zext(builder.load(builder.gep(indices, [_INT32(i)])), _INT32)
            pieces.append(builder.load(builder.gep(first, [row]), align=1))
        while len(pieces) > 1:
            pieces = list(map(partial(_join, builder), pieces[::2], pieces[1::2]))
        return pieces[0]

    return _Vector(array.dtype, count.literal_value * piece.lanes)(array, rows, count, lanes), write


@_intrinsic
def store(_: Any, row: Any, vector: _Vector) -> _Definition:
    def write(context: Any, builder: Any, _: Any, args: Any) -> None:
        builder.store(args[1], _address(context, builder, row, args[0], vector), align=1)

    return types.void(row, vector), write


@_intrinsic
def add(_: Any, left: _Vector, right: _Vector) -> _Definition:
    def write(_: Any, builder: Any, __: Any, args: Any) -> Any:
        return _add(builder, *args)

    return left(left, right), write


@_intrinsic
def activate(_: Any, sums: _Vector) -> _Definition:
    """Clip each whole sum to 0..1 and square it, giving 16-bit numbers."""
    narrow, wide = (ir.VectorType(ir.IntType(bits), sums.lanes) for bits in (16, 32))

    def write(_: Any, builder: Any, __: Any, args: Any) -> Any:
        units = args[0]
        for beyond, limit in (("<", units.type(0)), (">", units.type(UNIT_SCALE))):
            units = builder.select(builder.icmp_signed(beyond, units, limit), limit, units)
        units = builder.mul(builder.trunc(units, narrow), narrow(_BEFORE_SQUARING))
        units = builder.sext(units, wide)
        return builder.trunc(builder.lshr(builder.mul(units, units), wide(16)), narrow)

    return _Vector(types.int16, sums.lanes)(sums), write


@_intrinsic
def shift_right(_: Any, vector: _Vector, bits: Any) -> _Definition:
    """`bits` must be a constant."""

    def write(_: Any, builder: Any, __: Any, args: Any) -> Any:
        return builder.ashr(args[0], args[0].type(bits.literal_value))

    return vector(vector, bits), write


@_intrinsic
def dot(_: Any, left: _Vector, right: _Vector) -> _Definition:
    """The sum of the products of two rows, of floats or of 16-bit numbers."""

    def write(_: Any, builder: Any, __: Any, args: Any) -> Any:
        return builder.extract_element(_partial_sums(builder, args[0], args[1], 1), _INT32(0))

    return (types.int32 if left.dtype == types.int16 else left.dtype)(left, right), write


@_intrinsic
def multiply(_: Any, matrix: Any, vector: _Vector, rows: Any) -> _Definition:
    """`dot` of the vector with each row of a contiguous matrix. `rows` is a constant 2ⁿ."""
    count = rows.literal_value

    def write(context: Any, builder: Any, _: Any, args: Any) -> Any:
        first = _address(context, builder, matrix, args[0], vector)
        sums = []
        for row in range(count):
            weights = builder.load(builder.gep(first, [_INT32(row)]), align=1)
            sums.append(_partial_sums(builder, weights, args[1], count))
        # Each step halves the rows and keeps their length, so no lane is ever idle.
        while len(sums) > 1:
            joined = map(partial(_join, builder), sums[::2], sums[1::2])
            sums = [_add_neighbours(builder, both) for both in joined]
        return sums[0]

    return _Vector(types.int32, count)(matrix, vector, rows), write


def _partial_sums(builder: Any, left: Any, right: Any, count: int) -> Any:
    """So many numbers that add up to the dot product."""
    if _is_whole(left):  # processors do these three steps in one instruction
        wide = ir.VectorType(_INT32, left.type.count)
        products = builder.mul(builder.sext(left, wide), builder.sext(right, wide))
        sums = _add_neighbours(builder, products)
    else:
        sums = builder.fmul(left, right)
    while (size := sums.type.count) > count:
        halves = range(size // 2), range(size // 2, size)
        sums = _add(builder, *(_pick(builder, sums, half) for half in halves))
    return sums


def _is_whole(vector: Any) -> bool:
    return isinstance(vector.type.element, ir.IntType)


def _add(builder: Any, left: Any, right: Any) -> Any:
    return builder.add(left, right) if _is_whole(left) else builder.fadd(left, right)


def _add_neighbours(builder: Any, vector: Any) -> Any:
    size = vector.type.count
    return builder.add(*(_pick(builder, vector, range(first, size, 2)) for first in (0, 1)))


def _join(builder: Any, left: Any, right: Any) -> Any:
    return builder.shuffle_vector(left, right, _lanes(range(2 * left.type.count)))


def _pick(builder: Any, vector: Any, lanes: range) -> Any:
    return builder.shuffle_vector(vector, vector, _lanes(lanes))


def _lanes(lanes: range) -> Any:
    return ir.VectorType(_INT32, len(lanes))(list(lanes))
