"""How a number in digits is said: its usual words, and a pattern for the letters of every way of saying it."""

import re
from contextlib import suppress

from num2words import num2words

_LONGEST_NUMBER = 15
_YEARS_IN_HUNDREDS = ("de", "en", "nl")
_ZERO = "(?:zero|oh?|n[ao]ught)"


def usual_reading(digits: str, ending: str) -> str:
    """`ending` makes the number an ordinal ("rd") or a plural ("s")."""
    plain = digits.replace(",", "")
    if len(plain) > _LONGEST_NUMBER or (plain[0] == "0" and plain.isdigit()):
        return " ".join(num2words(int(digit)) for digit in plain if digit != ".")
    if not plain.isdigit():
        return str(num2words(plain))
    if ending and not ending.endswith("s"):
        return str(num2words(int(plain), to="ordinal"))
    is_year = digits.isdigit() and 1100 <= int(digits) < 2100
    spoken = str(num2words(int(plain), to="year" if is_year else "cardinal"))
    return re.sub("ys$", "ies", spoken + "s") if ending else spoken


def readings_in(language: str, number: str) -> list[str]:
    """How num2words says a number that has a decimal point and no other mark, the usual way first.

    Many of its languages lack ordinals, fractions or large numbers, and then give fewer readings or none.
    """
    if len(number) > _LONGEST_NUMBER or (number[0] == "0" and number.isdigit()):
        return [" ".join(num2words(int(digit), lang=language) for digit in number if digit != ".")]
    forms = ["cardinal", "ordinal"] if number.isdigit() else ["cardinal"]
    if number.isdigit() and 1100 <= int(number) < 2100 and language in _YEARS_IN_HUNDREDS:
        forms.insert(0, "year")
    readings = []
    for form in forms:
        with suppress(NotImplementedError, ArithmeticError, LookupError, TypeError, ValueError):
            readings.append(num2words(int(number) if number.isdigit() else float(number), lang=language, to=form))
    return readings


def _spelt(number: int, form: str = "cardinal") -> str:
    """With or without "and", with "a hundred" for "one hundred", and with the "-tie" of "sixties"."""
    words = re.sub("^one (?=hundred|thousand|[a-z]+illion)", "(?:one|a)?", num2words(number, to=form))
    return re.sub("[ ,-]", "", words.replace(" and ", "(?:and)?").replace("ty", "t(?:y|ie)"))


def _in_hundreds(number: int) -> str:
    """As years and house numbers are said: "twelve hundred", "twelve oh four", "one twenty"."""
    hundreds, rest = divmod(number, 100)
    if not rest:
        return f"{_spelt(hundreds)}hundred"
    return f"{_spelt(hundreds)}(?:hundred(?:and)?|{_ZERO if rest < 10 else ''}){_spelt(rest)}"


def _whole(digits: str) -> str:
    ways = {digits, "".join(_spelt(int(digit)) if int(digit) else _ZERO for digit in digits)}
    if len(digits) <= _LONGEST_NUMBER:
        ways |= {_spelt(int(digits)), _spelt(int(digits), "ordinal")}
        if 100 <= int(digits) < 10_000:
            ways.add(_in_hundreds(int(digits)))
    if digits == "00":
        ways.add("(?:oclock|hundred)?")
    return f"(?:{'|'.join(sorted(ways))})"


def any_reading(digits: str, ending: str, currency: str) -> str:
    """`currency` is the name of the sign before the number, or empty."""
    whole, _, fraction = digits.replace(",", "").partition(".")
    unit = f"(?:{currency}s?)?" if currency else ""
    if not fraction:
        return _whole(whole) + ("e?s" if ending.endswith("s") else f"(?:{ending})?") + unit
    before_point = _whole(whole) if whole.strip("0") else f"{_ZERO}?"
    decimal = f"{before_point}point{_whole(fraction)}{unit}"
    if len(fraction) != 2:
        return decimal
    # Prices, and times of day.
    return f"(?:{decimal}|{before_point}{unit}(?:and(?!$))?{_whole(fraction)}(?:cents?|pence)?)"
