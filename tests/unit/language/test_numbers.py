from fractions import Fraction
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from basic.base.errors import BasicError, SoftError
from basic.language.values import double, integer, single
from basic.language.values.formatting import number_text
from basic.language.values.parsing import read_number
from basic.language.values.rounding import drop_guard
from basic.language.values.types import DOUBLE, INTEGER, SINGLE


def numbers(bits, exponents):
    top = 1 << bits - 1
    sparse = st.builds(
        lambda few, up: few << up & top - 1, st.integers(0, 15), st.integers(0, bits)
    )
    fraction = st.integers(0, top - 1) | sparse | sparse.map(lambda x: top - 1 - x)
    return st.builds(
        lambda sign, rest, exponent: sign * Fraction(top + rest, top) * Fraction(2) ** exponent,
        st.sampled_from([1, -1]),
        fraction,
        st.integers(*exponents),
    )


singles = numbers(24, (-14, 14)).map(float)
doubles = numbers(56, (-30, 30)).map(lambda x: int(x * double.ONE))
integers = st.integers(-32768, 32767)


@settings(max_examples=3000)
@given(singles, singles)
@example(1.0, -5.837e-08)
def test_quick_sums_equal_the_originals_steps(a, b):
    b = single.from_float(b)
    assert single.add(a, b) == single.add_by_bits(a, b) == single.add(b, a)


@settings(max_examples=2000)
@given(doubles, doubles)
def test_quick_double_sums_equal_the_originals_steps(a, b):
    assert double.add(a, b) == double.add_by_bits(a, b)


@settings(max_examples=1000)
@given(singles, singles)
def test_a_product_is_cut_to_three_guard_bits_and_rounded(a, b):
    exact = Fraction(abs(a)) * Fraction(abs(b))
    scale = Fraction(2) ** (32 - exact.numerator.bit_length() + exact.denominator.bit_length() - 1)
    assert abs(single.multiply(a, b)) == drop_guard(int(exact * scale) & ~0x1F) * 256 / scale


@given(st.integers(-(2**24), 2**24), st.integers(-(2**24), 2**24))
def test_an_int_can_stand_in_for_a_single(a, b):
    for operate in (single.add, single.subtract, single.multiply):
        assert operate(a, b) == operate(float(a), float(b))


@given(doubles, doubles)
def test_double_operations_are_within_a_unit_of_the_truth(a, b):
    truths = {double.multiply: Fraction(a * b, double.ONE), double.add: a + b}
    for operate, truth in (truths | {double.divide: Fraction(a * double.ONE, b)}).items():
        assert abs(operate(a, b) - truth) <= abs(truth) / Fraction(2**55)


@given(st.binary(min_size=8, max_size=8))
def test_any_bytes_survive_being_a_number(data):
    assert double.to_bytes(double.from_bytes(data)) == data
    assert single.to_bytes(single.from_bytes(data[:4])) == data[:4]
    assert integer.to_bytes(integer.from_bytes(data[:2])) == data[:2]


@given(st.integers(-999_999, 999_999))
def test_whole_numbers_print_the_same_by_the_long_way(whole):
    assert number_text(SINGLE, whole) == number_text(DOUBLE, whole * double.ONE)


@given(integers, integers.filter(bool))
def test_quotient_and_remainder_make_up_the_dividend(a, b):
    remainder = integer.modulo(a, b)
    assert integer.divide(a, b) * b + remainder == a
    assert abs(remainder) < abs(b) and remainder * a >= 0


@pytest.mark.parametrize(
    ("text", "type_", "shown"),
    [
        (b"32767", INTEGER, b" 32767"),
        (b"32768", SINGLE, b" 32768"),
        (b"12345678", DOUBLE, b" 12345678"),
        (b"1 . 5E 7", SINGLE, b" 1.5E+07"),
        (b"-1D-20", DOUBLE, b"-1D-20"),
        (b"&HFFFF", INTEGER, b"-1"),
    ],
)
def test_text_gives_type_and_value(text, type_, shown):
    number, end = read_number(text)
    assert (number.type, number_text(*number), end) == (type_, shown, len(text))


def test_overflow_is_soft_for_singles_and_hard_for_integers():
    with pytest.raises(SoftError) as soft:
        single.multiply(-1e30, single.LARGEST)
    assert soft.value.result == -single.LARGEST
    with pytest.raises(BasicError) as hard:
        integer.from_single(32767.5)
    assert type(hard.value) is BasicError


def seeded_mantissas(bits, count=4000):
    """Pairs of either sign, many with long runs of zeros or ones, and a shift to part them."""
    random = Random(bits)

    def mantissa():
        top = 1 << bits - 1
        rest = random.getrandbits(random.choice([4, bits])) << random.choice([0, *range(bits)])
        return random.choice([1, -1]) * (top + random.choice([rest, ~rest]) % top)

    return [(mantissa(), mantissa(), random.randrange(bits + 3)) for _ in range(count)]


def test_quick_sums_equal_the_originals_steps_at_every_shift():
    for a, b, shift in seeded_mantissas(24):
        assert single.add(a, b / 2**shift) == single.add_by_bits(a, b / 2**shift)
    for a, b, shift in seeded_mantissas(56):
        assert double.add(a << 60 + shift, b << 60) == double.add_by_bits(a << 60 + shift, b << 60)


def test_quick_double_products_and_quotients_are_the_nearest():
    for first, second, shift in seeded_mantissas(56):
        a, b = first << 128, second << 100 + 2 * shift
        assert double.multiply(a, b) == double.nearest(a * b, double.POINT)
        assert double.divide(a, b) == double.nearest((a << double.POINT + 200) // b, 200)


def test_a_polynomial_rounds_as_its_products_and_sums_would():
    for a, b, shift in seeded_mantissas(24):
        first, second, x = a / 2**20, b / 2**22, abs(b) / 2 ** (24 + shift)
        expected = single.add(single.multiply(first, x), second)
        assert single.polynomial([first, second], x) == expected
