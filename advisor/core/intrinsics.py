"""The compiled forms of the operations in `bits.py` and `policy/simd.py`."""

# ruff: noqa: ANN401  (Numba's extension API has no types)

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.cpython.unsafe.tuple import tuple_setitem
from numba.extending import intrinsic, models, overload, register_model

from advisor.core.bits import lowest, popcount, replaced
from advisor.core.policy.simd import WIDTH, add_rows, rectified_dot, row, set_row

_FLOAT, _INDEX = ir.FloatType(), ir.IntType(32)
_VECTOR = ir.VectorType(_FLOAT, WIDTH)

FEW_REGISTERS = False  # set before compiling for WebAssembly, whose vectors hold four numbers
_PART = ir.VectorType(_FLOAT, WIDTH // 2)


@intrinsic
def _ctpop(_typing: Any, _mask: Any) -> Any:
    return types.int64(types.int64), lambda _c, builder, _s, args: builder.ctpop(args[0])


@intrinsic
def _cttz(_typing: Any, _mask: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), emit


class _VectorType(types.Type):
    def __init__(self) -> None:
        super().__init__("Vector")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


def _address(context: Any, builder: Any, kind: Any, matrix: Any, index: Any) -> Any:
    data = context.make_array(kind)(context, builder, matrix).data
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [index])


def _load(context: Any, builder: Any, kind: Any, matrix: Any, index: Any) -> Any:
    return builder.load(_address(context, builder, kind, matrix, index), align=4)


def _shuffle(builder: Any, vector: Any, picks: Any) -> Any:
    mask = ir.Constant(ir.VectorType(_INDEX, len(picks)), list(picks))
    return builder.shuffle_vector(vector, vector, mask)


@intrinsic
def _row(_typing: Any, matrix: Any, _index: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return _load(context, builder, matrix, *args)

    return _VectorType()(matrix, types.int64), emit


@intrinsic
def _set_row(_typing: Any, matrix: Any, _index: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        builder.store(args[2], _address(context, builder, matrix, args[0], args[1]), align=4)
        return context.get_dummy_value()

    return types.none(matrix, types.int64, vector), emit


def _added_in_parts(builder: Any, start: Any, rows: Any, scales: list[Any]) -> Any:
    """Half a vector at a time, which fits the registers, and only the rows that are not times 0."""
    kept, offsets = (cgutils.alloca_once(builder, kind, len(scales)) for kind in (_FLOAT, _INDEX))
    count, size, parts = _INDEX(0), _PART.count, []
    for offset, scale in enumerate(scales):
        builder.store(scale, builder.gep(kept, [count]))
        builder.store(_INDEX(2 * offset), builder.gep(offsets, [count]))
        counts = builder.fcmp_unordered("!=", scale, _FLOAT(0))
        count = builder.add(count, builder.zext(counts, _INDEX))
    for half in range(2):
        first = builder.gep(builder.bitcast(rows, _PART.as_pointer()), [_INDEX(half)])
        part = _shuffle(builder, start, range(half * size, (half + 1) * size))
        total = cgutils.alloca_once_value(builder, part)
        with cgutils.for_range(builder, count, intp=_INDEX) as loop:
            scale, offset = (builder.load(builder.gep(at, [loop.index])) for at in (kept, offsets))
            weights = builder.load(builder.gep(first, [offset]), align=4)
            term = builder.fmul(weights, _spread(builder, scale, size))
            builder.store(builder.fadd(builder.load(total), term), total)
        parts.append(builder.load(total))
    return builder.shuffle_vector(
        *parts, ir.Constant(ir.VectorType(_INDEX, WIDTH), [*range(WIDTH)])
    )


def _spread(builder: Any, scale: Any, size: int) -> Any:
    one = builder.insert_element(ir.Constant(_VECTOR, None), scale, _INDEX(0))
    return _shuffle(builder, one, [0] * size)


@intrinsic
def _add_rows(_typing: Any, vector: Any, matrix: Any, _first: Any, scales: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        start, array, first, values = args
        typed = zip(cgutils.unpack_tuple(builder, values), scales, strict=True)
        values = [context.cast(builder, value, kind, types.float32) for value, kind in typed]
        if FEW_REGISTERS and len(values) > 1:
            rows = _address(context, builder, matrix, array, first)
            return _added_in_parts(builder, start, rows, values)
        stored = cgutils.alloca_once(builder, _FLOAT, size=len(scales))
        for offset, scale in enumerate(values):
            builder.store(scale, builder.gep(stored, [_INDEX(offset)]))
        total = cgutils.alloca_once_value(builder, start)
        # A real loop: unrolled, the optimiser would first copy all the rows to the stack.
        with cgutils.for_range(builder, first.type(len(scales))) as loop:
            scale = builder.load(builder.gep(stored, [loop.index]))
            weights = _load(context, builder, matrix, array, builder.add(first, loop.index))
            term = builder.fmul(weights, _spread(builder, scale, WIDTH), flags=["contract"])
            builder.store(builder.fadd(builder.load(total), term, flags=["contract"]), total)
        return builder.load(total)

    return vector(vector, matrix, types.int64, scales), emit


@intrinsic
def _rectified_dot(_typing: Any, vector: Any, _other: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        zeros, width = ir.Constant(_VECTOR, None), WIDTH
        positive = builder.select(builder.fcmp_ordered(">", args[0], zeros), args[0], zeros)
        terms = builder.fmul(positive, args[1])
        while width := width // 2:
            low, high = range(width), range(width, 2 * width)
            terms = builder.fadd(_shuffle(builder, terms, low), _shuffle(builder, terms, high))
        return builder.fpext(builder.extract_element(terms, _INDEX(0)), ir.DoubleType())

    return types.float64(vector, vector), emit


def register() -> None:
    """Each function's `compiled` form takes its place in the kernels."""
    forms = {
        popcount: lambda mask: lambda mask: _ctpop(mask),
        lowest: lambda mask: lambda mask: _cttz(mask),
        replaced: lambda items, index, value: (
            lambda items, index, value: tuple_setitem(items, index, value)
        ),
        row: lambda matrix, index: lambda matrix, index: _row(matrix, index),
        set_row: lambda matrix, index, vector: (
            lambda matrix, index, vector: _set_row(matrix, index, vector)
        ),
        add_rows: lambda vector, matrix, first, scales: (
            lambda vector, matrix, first, scales: _add_rows(vector, matrix, first, scales)
        ),
        rectified_dot: lambda vector, other: lambda vector, other: _rectified_dot(vector, other),
    }
    for function, form in forms.items():
        overload(function, jit_options={"forceinline": True, "_nrt": False})(form)
