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


def _repeated(builder: Any, number: Any, count: int) -> Any:
    alone = builder.bitcast(number, ir.VectorType(number.type, 1))
    return _elements(builder, alone, [0] * count)


def _pair_products(builder: Any, pairs: Any, pair: Any) -> Any:
    """LLVM knows this shape as one instruction, which is `pmaddwd` on x86."""
    count = pairs.type.count
    products = builder.mul(
        _halves(builder, pairs), _halves(builder, _repeated(builder, pair, count))
    )
    lows, highs = (_elements(builder, products, list(range(at, 2 * count, 2))) for at in (0, 1))
    return builder.add(lows, highs)


def _starts(context: Any, builder: Any, signature: Any, arguments: Any) -> list[Any]:
    """The arguments, with each array as the address of its first element."""
    return [
        context.make_array(kind)(context, builder, value).data
        if isinstance(kind, types.Array)
        else value
        for kind, value in zip(signature.args, arguments, strict=True)
    ]


def _vector_at(builder: Any, start: Any, offset: Any, vector: Any) -> Any:
    return builder.bitcast(builder.gep(start, [offset]), vector.as_pointer())


@intrinsic  # type: ignore[untyped-decorator]
def weigh_pairs(
    _: Any, sums: Any, pairs: Any, weights: Any, unit: Any, lane: Any, first: Any, rows: Any
) -> Any:
    sums_stride, pairs_stride, units = (each.shape[1] for each in (sums, pairs, weights))
    many = ir.VectorType(ir.IntType(32), _LANES_AT_ONCE)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        sums, pairs, weights, first_unit, lane, first, rows = _starts(
            context, builder, signature, arguments
        )
        index = cgutils.intp_t

        def lanes_of(start: Any, row: Any, stride: int) -> Any:
            offset = builder.add(builder.mul(row, index(stride)), lane)
            return _vector_at(builder, start, offset, many)

        totals = [cgutils.alloca_once_value(builder, many(None)) for _ in range(units)]
        with cgutils.for_range(builder, rows) as row:
            at = builder.mul(builder.add(first, row.index), index(units))
            signals = builder.load(lanes_of(pairs, row.index, pairs_stride), align=4)
            for unit, total in enumerate(totals):
                weight = builder.load(builder.gep(weights, [builder.add(at, index(unit))]))
                both = _pair_products(builder, signals, weight)
                builder.store(builder.add(builder.load(total), both), total)
        for unit, total in enumerate(totals):
            sum_at = lanes_of(sums, builder.add(first_unit, index(unit)), sums_stride)
            builder.store(builder.load(total), sum_at, align=4)
        return context.get_dummy_value()

    return types.none(sums, pairs, weights, *[types.intp] * 4), generate


@intrinsic  # type: ignore[untyped-decorator]
def list_byte(_: Any, numbers: Any, at: Any, byte: Any, first: Any) -> Any:
    eight = ir.VectorType(ir.IntType(16), 8)
    places = [sorted(range(8), key=lambda place: ~bits >> place & 1) for bits in range(256)]
    every = ir.Constant(ir.ArrayType(eight, 256), [eight(each) for each in places])

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        numbers, at, byte, first = _starts(context, builder, signature, arguments)
        table = builder.module.globals.get("bit_places") or cgutils.global_constant(
            builder, "bit_places", every
        )
        found = builder.load(builder.gep(table, [cgutils.intp_t(0), byte]), align=2)
        found = builder.add(found, _repeated(builder, first, eight.count))
        builder.store(found, _vector_at(builder, numbers, at, eight), align=2)
        return context.get_dummy_value()

    return types.none(numbers, types.intp, types.intp, types.uint16), generate


def _sum_over_rows(builder: Any, matrix: Any, rows: Any, span: Any, term: Any) -> Any:
    """The sum of `term(row, number)`, for the rows of a matrix that a span of `rows` numbers."""
    total = cgutils.alloca_once_value(builder, matrix.type.pointee(None))  # It stays in registers.
    with cgutils.for_range(builder, span[1], span[0]) as each:
        number = builder.zext(builder.load(builder.gep(rows, [each.index])), cgutils.intp_t)
        row = builder.load(builder.gep(matrix, [number]), align=2)
        builder.store(builder.add(builder.load(total), term(row, number)), total)
    return builder.load(total)


@intrinsic  # type: ignore[untyped-decorator]
def add_rows(
    _: Any, sums: Any, at: Any, matrices: Any, which: Any, rows: Any, start: Any, stop: Any
) -> Any:
    *_, height, width = matrices.shape
    whole_row = ir.VectorType(ir.IntType(16), width)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        sums, at, matrices, which, rows, *span = _starts(context, builder, signature, arguments)
        offset = builder.mul(which, cgutils.intp_t(height * width))
        matrix = _vector_at(builder, matrices, offset, whole_row)
        total = _sum_over_rows(builder, matrix, rows, span, lambda row, _: row)
        builder.store(total, _vector_at(builder, sums, at, whole_row), align=2)
        return context.get_dummy_value()

    return types.none(sums, types.intp, matrices, types.intp, rows, *[types.intp] * 2), generate


@intrinsic  # type: ignore[untyped-decorator]
def weigh_rows(
    _: Any, sums: Any, matrices: Any, which: Any, pairs: Any, rows: Any, count: Any
) -> Any:
    *_, height, width = matrices.shape
    whole_row = ir.VectorType(ir.IntType(32), width)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        sums, matrices, which, pairs, rows, count = _starts(context, builder, signature, arguments)
        index = cgutils.intp_t
        matrix = _vector_at(builder, matrices, builder.mul(which, index(height * width)), whole_row)

        def weighed(row: Any, number: Any) -> Any:
            return _pair_products(builder, row, builder.load(builder.gep(pairs, [number])))

        total = _sum_over_rows(builder, matrix, rows, (index(0), count), weighed)
        builder.store(total, _vector_at(builder, sums, index(0), whole_row), align=4)
        return context.get_dummy_value()

    return types.none(sums, matrices, types.intp, pairs, rows, types.intp), generate
