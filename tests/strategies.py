"""Generated words and trees for the property-based tests."""

from hypothesis import strategies as st

STEMS = [
    "cat",
    "None",
    "don't",
    "it's",
    "boys'",
    "'em",
    "forty-two",
    "café",
    "Mr.",
    "gonna",
    "1984",
    "$5",
    "U.S.",
    "AT&T",
]
words = st.builds(
    "{}{}{}".format,
    st.sampled_from(["", "", '"', "("]),
    st.sampled_from(STEMS),
    st.sampled_from(["", "", ",", "?", ")", '."', " --"]),
)
sentences = st.lists(words, min_size=1, max_size=10)


@st.composite
def trees_over(draw, tokens):
    """A random tree with these tokens as its leaves."""
    escaped = [{"(": "-LRB-", ")": "-RRB-"}.get(token, token) for token in tokens]
    nodes = [f"({draw(st.sampled_from(['NN', 'VB', 'DT']))} {token})" for token in escaped]
    for _ in range(draw(st.integers(0, 8))):
        start = draw(st.integers(0, len(nodes) - 1))
        end = draw(st.integers(start + 1, len(nodes)))
        nodes[start:end] = [f"({draw(st.sampled_from(['NP', 'VP-TMP', 'S=2']))} {' '.join(nodes[start:end])})"]
    return f"(ROOT {' '.join(nodes)})"
