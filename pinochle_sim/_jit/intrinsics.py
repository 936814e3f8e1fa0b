"""LLVM code for what Numba cannot say. Each has a documented Python twin of the same name."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_LANES_AT_ONCE = 64  # Their sums fill half of AVX2's registers.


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


def _halves(builder: Any, pairs: Any) -> Any:
    """Each 32-bit element of a vector as its two 16-bit halves, widened."""
    count = 2 * pairs.type.count
    halves = builder.bitcast(pairs, ir.VectorType(ir.IntType(16), count))
    return builder.sext(halves, ir.VectorType(ir.IntType(32), count))


def _elements(builder: Any, vector: Any, chosen: list[int]) -> Any:
    mask = ir.Constant(ir.VectorType(ir.IntType(32), len(chosen)), chosen)
    return builder.shuffle_vector(vector, vector, mask)


@intrinsic  # type: ignore[untyped-decorator]
def weigh_pairs(_: Any, sums: Any, pairs: Any, weights: Any, rows: Any) -> Any:
    lanes = pairs.shape[1]
    one, many = (ir.VectorType(ir.IntType(32), count) for count in (1, _LANES_AT_ONCE))
    lows, highs = (list(range(half, 2 * _LANES_AT_ONCE, 2)) for half in (0, 1))

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def start_of(argument: int, element: Any) -> Any:
            array = context.make_array(signature.args[argument])
            data = array(context, builder, arguments[argument]).data
            return builder.bitcast(data, element.as_pointer())

        def load(start: Any, index: Any) -> Any:
            return builder.load(builder.gep(start, [index]), align=4)

        index, parts = cgutils.intp_t, lanes // _LANES_AT_ONCE
        sums, pairs, weights = start_of(0, many), start_of(1, many), start_of(2, one)
        total = cgutils.alloca_once(builder, many)
        for part in map(index, range(parts)):
            builder.store(many(None), total)
            with cgutils.for_range(builder, arguments[3]) as row:
                signals = load(pairs, builder.add(builder.mul(row.index, index(parts)), part))
                weight = _elements(builder, load(weights, row.index), [0] * _LANES_AT_ONCE)
                # LLVM knows this shape as one instruction, which is `pmaddwd` on x86.
                products = builder.mul(_halves(builder, signals), _halves(builder, weight))
                both = builder.add(*(_elements(builder, products, half) for half in (lows, highs)))
                builder.store(builder.add(builder.load(total), both), total)
            builder.store(builder.load(total), builder.gep(sums, [part]), align=4)
        return context.get_dummy_value()

    return types.none(sums, pairs, weights, types.intp), generate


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
