"""LLVM code for what Numba cannot say. Each has a documented Python twin of the same name."""

from typing import Any

from llvmlite import ir
from numba import njit, types
from numba.core import callconv, cgutils
from numba.extending import intrinsic

_LANES_AT_ONCE = 16


@intrinsic  # type: ignore[untyped-decorator]
def count(_: Any, bits: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int32(types.int32), generate


@intrinsic  # type: ignore[untyped-decorator]
def opaque(_: Any, value: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        frozen = ir.Instruction(builder.block, arguments[0].type, "freeze", arguments)
        builder._insert(frozen)  # llvmlite has no method for this instruction.
        return frozen

    return types.int32(types.int32), generate


def _call(context: Any, builder: Any, address: Any, takes: Any, passed: Any) -> Any:
    # Numba's own calling convention, unlike C's, lets the callee's exception through.
    convention = context.call_conv
    callee = builder.inttoptr(address, convention.get_function_type(types.none, takes).as_pointer())
    status, _ = convention.call_function(builder, callee, types.none, takes, passed)
    with builder.if_then(status.is_error, likely=False):
        convention.return_status_propagate(builder, status)
    return context.get_dummy_value()


@intrinsic  # type: ignore[untyped-decorator]
def call_at(_: Any, address: Any, first: Any, second: Any, third: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        pointer = builder.inttoptr(arguments[2], context.get_value_type(types.voidptr))
        passed = arguments[1], pointer, arguments[3]
        return _call(context, builder, arguments[0], (first, types.voidptr, third), passed)

    return types.none(types.int64, first, types.int64, third), generate


@intrinsic  # type: ignore[untyped-decorator]
def call_two_at(_: Any, address: Any, first: Any, second: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return _call(context, builder, arguments[0], (first, second), arguments[1:])

    return types.none(types.int64, first, second), generate


@intrinsic  # type: ignore[untyped-decorator]
def _propagate(_: Any, status: Any, exception: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        code, details = arguments[0], builder.inttoptr(arguments[1], callconv.excinfo_ptr_t)
        failure = context.call_conv._get_return_status(builder, code, details)
        with builder.if_then(failure.is_error):
            context.call_conv.return_status_propagate(builder, failure)
        return context.get_dummy_value()

    return types.none(types.int32, types.int64), generate


@njit  # type: ignore[untyped-decorator]
def raise_again(status: int, exception: int) -> None:
    """What a user's code raised within a kernel. Only Numba can make it a Python exception."""
    _propagate(status, exception)


def _halves(builder: Any, pairs: Any) -> Any:
    """Each 32-bit element of a vector as its two 16-bit halves, widened."""
    count = 2 * pairs.type.count
    halves = builder.bitcast(pairs, ir.VectorType(ir.IntType(16), count))
    return builder.sext(halves, ir.VectorType(ir.IntType(32), count))


def _elements(builder: Any, vector: Any, chosen: list[int]) -> Any:
    mask = ir.Constant(ir.VectorType(ir.IntType(32), len(chosen)), chosen)
    return builder.shuffle_vector(vector, vector, mask)


@intrinsic  # type: ignore[untyped-decorator]
def weigh_pairs(
    _: Any, sums: Any, pairs: Any, weights: Any, unit: Any, lane: Any, first: Any, rows: Any
) -> Any:
    sums_stride, pairs_stride, units = (each.shape[1] for each in (sums, pairs, weights))
    one, many = (ir.VectorType(ir.IntType(32), count) for count in (1, _LANES_AT_ONCE))
    lows, highs = (list(range(half, 2 * _LANES_AT_ONCE, 2)) for half in (0, 1))

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        sums, pairs, weights = (
            context.make_array(kind)(context, builder, value).data
            for kind, value in zip(signature.args[:3], arguments, strict=False)
        )
        index, (first_unit, lane, first, rows) = cgutils.intp_t, arguments[3:]

        def place(start: Any, row: Any, stride: int, column: Any, vector: Any) -> Any:
            offset = builder.add(builder.mul(row, index(stride)), column)
            return builder.bitcast(builder.gep(start, [offset]), vector.as_pointer())

        totals = [cgutils.alloca_once_value(builder, many(None)) for _ in range(units)]
        with cgutils.for_range(builder, rows) as row:
            at = builder.add(first, row.index)
            signals = builder.load(place(pairs, row.index, pairs_stride, lane, many), align=4)
            for unit, total in enumerate(totals):
                weight = builder.load(place(weights, at, units, index(unit), one), align=4)
                weight = _elements(builder, weight, [0] * _LANES_AT_ONCE)
                # LLVM knows this shape as one instruction, which is `pmaddwd` on x86.
                products = builder.mul(_halves(builder, signals), _halves(builder, weight))
                both = builder.add(*(_elements(builder, products, half) for half in (lows, highs)))
                builder.store(builder.add(builder.load(total), both), total)
        for unit, total in enumerate(totals):
            sum_at = place(sums, builder.add(first_unit, index(unit)), sums_stride, lane, many)
            builder.store(builder.load(total), sum_at, align=4)
        return context.get_dummy_value()

    return types.none(sums, pairs, weights, *[types.intp] * 4), generate


@intrinsic  # type: ignore[untyped-decorator]
def add_rows(_: Any, sums: Any, matrices: Any, rows: Any, which: Any, count: Any) -> Any:
    *_, height, width = matrices.shape
    whole_row = ir.VectorType(ir.IntType(16), width)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        sums, matrices, rows = (
            context.make_array(kind)(context, builder, value).data
            for kind, value in zip(signature.args[:3], arguments, strict=False)
        )
        sums, start = (builder.bitcast(each, whole_row.as_pointer()) for each in (sums, matrices))
        matrix = builder.gep(start, [builder.mul(arguments[3], cgutils.intp_t(height))])
        total = cgutils.alloca_once_value(builder, whole_row(None))  # It stays in registers.
        with cgutils.for_range(builder, arguments[4]) as each:
            row = builder.gep(matrix, [builder.load(builder.gep(rows, [each.index]))])
            builder.store(builder.add(builder.load(total), builder.load(row, align=2)), total)
        builder.store(builder.load(total), sums, align=2)
        return context.get_dummy_value()

    return types.none(sums, matrices, rows, types.intp, types.intp), generate
