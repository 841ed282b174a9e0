"""The compiled forms of the operations in `bits.py` and `policy/simd.py`."""

# ruff: noqa: ANN401  (Numba's extension API has no types)

from typing import Any

from llvmlite import ir
from numba import int64, types
from numba.core import cgutils
from numba.cpython.unsafe.tuple import tuple_setitem
from numba.extending import lower_builtin, models, overload, register_model, type_callable

from advisor.core.bits import lowest, popcount, replaced
from advisor.core.policy.simd import ONE_BITS, WIDTH, add_rows, output_of, row

_SHORT, _INDEX = ir.IntType(16), ir.IntType(32)
_VECTOR, _SUMS = ir.VectorType(_SHORT, WIDTH), ir.VectorType(_INDEX, WIDTH)

SKIPS_ZEROS = False  # set for WebAssembly, whose short vectors make a row costly


def _form_of(function: Any, signature_for: Any) -> Any:
    """Mark what emits a function's code. `signature_for` is given the types of its arguments."""
    type_callable(function)(lambda _context: signature_for)
    return lower_builtin(function, types.VarArg(types.Any))


@_form_of(popcount, lambda mask: int64(int64))
def _popcount(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
    return builder.ctpop(args[0])


@_form_of(lowest, lambda mask: int64(int64))
def _lowest(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
    return builder.cttz(args[0], context.get_constant(types.boolean, False))


overload(replaced, jit_options={"forceinline": True, "_nrt": False})(
    lambda items, index, value: lambda items, index, value: tuple_setitem(items, index, value)
)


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


@_form_of(row, lambda matrix, index: _VectorType()(matrix, int64))
def _row(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.load(_address(context, builder, signature.args[0], *args), align=2)


def _spread(builder: Any, scale: Any) -> Any:
    one = builder.insert_element(ir.Constant(_VECTOR, None), scale, _INDEX(0))
    return builder.shuffle_vector(one, one, ir.Constant(_SUMS, None))


@_form_of(add_rows, lambda vector, matrix, first, scales: vector(vector, matrix, int64, scales))
def _add_rows(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    total, rows = args[0], _address(context, builder, signature.args[1], *args[1:3])
    scales = [builder.trunc(scale, _SHORT) for scale in cgutils.unpack_tuple(builder, args[3])]

    def with_row(total: Any, offset: Any, scale: Any) -> Any:
        weights = builder.load(builder.gep(rows, [offset]), align=2)
        return builder.add(total, builder.mul(weights, _spread(builder, scale)))

    if not SKIPS_ZEROS or len(scales) == 1:
        for offset, scale in enumerate(scales):
            total = with_row(total, _INDEX(offset), scale)
        return total
    offsets, kept = (cgutils.alloca_once(builder, kind, len(scales)) for kind in (_INDEX, _SHORT))
    count, total = _INDEX(0), cgutils.alloca_once_value(builder, total)
    for offset, scale in enumerate(scales):
        builder.store(scale, builder.gep(kept, [count]))
        builder.store(_INDEX(offset), builder.gep(offsets, [count]))
        count = builder.add(count, builder.zext(cgutils.is_true(builder, scale), _INDEX))
    with cgutils.for_range(builder, count, intp=_INDEX) as loop:
        term = (builder.load(builder.gep(at, [loop.index])) for at in (offsets, kept))
        builder.store(with_row(builder.load(total), *term), total)
    return builder.load(total)


@_form_of(output_of, lambda vector, linear, square: int64(vector, vector, vector))
def _output_of(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
    zeros, name = ir.Constant(_VECTOR, None), f"llvm.vector.reduce.add.v{WIDTH}i32"
    positive = builder.select(builder.icmp_signed(">", args[0], zeros), args[0], zeros)
    active, linear, square = (builder.sext(each, _SUMS) for each in (positive, *args[1:]))
    slopes = builder.add(linear, builder.ashr(builder.mul(active, square), _SUMS(ONE_BITS)))
    add_up = cgutils.get_or_insert_function(builder.module, ir.FunctionType(_INDEX, [_SUMS]), name)
    return builder.sext(builder.call(add_up, [builder.mul(active, slopes)]), ir.IntType(64))
