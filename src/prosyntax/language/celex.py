"""Syllable counts from CELEX2: epw.cd, epl.cd, or an export from its web interface."""

from pathlib import Path

from prosyntax.errors import InputError


def _count(column: str, value: str) -> int:
    if column == "strspat":
        return sum(c.isdigit() for c in value)
    if column == "sylcnt":
        return int(value) if value.isdigit() else 0
    return value.count("-") + 1 if value else 0


def read_celex(path: Path) -> dict[str, int]:
    """Each word's syllables in its first pronunciation."""
    # CELEX is ASCII; Latin-1 also reads any byte that an export has added.
    lines = path.read_text(encoding="latin-1").removeprefix("\xef\xbb\xbf").split("\n")
    rows = [[cell.strip() for cell in line.split("\\")] for line in lines if line.strip()]
    header = [cell.lower() for cell in rows[0]] if rows else []
    words = [header.index(name) for name in ("word", "head") if name in header]
    columns = [name for name in ("sylcnt", "strspat", "phonstrsdisc") if name in header]
    if words and columns:
        word, column, sounds = words[0], columns[0], header.index(columns[0])
        rows = rows[1:]
    elif statuses := [index for index in (4, 5) if header[index : index + 1] in (["p"], ["s"])]:
        # The pronunciation follows its status, which is one field later in epw.cd than in epl.cd.
        word, column, sounds = 1, "phonstrsdisc", statuses[0] + 1
    else:
        raise InputError(
            f"{path} is not CELEX's epw.cd or epl.cd, nor an export whose header has Head or Word "
            "and one of SylCnt, StrsPat and PhonStrsDISC."
        )
    counts: dict[str, int] = {}
    for row in rows:
        if len(row) > max(word, sounds) and (count := _count(column, row[sounds])):
            counts.setdefault(row[word].lower(), count)
    return counts
