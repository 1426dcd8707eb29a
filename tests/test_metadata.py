"""Text columns of a word table, and a `metadata` table."""

import pytest
from projects import utterances_of

from prosyntax.errors import InputError

WORDS = """sentence_id,speaker,recording,word,start,end,Task,pos,f0
a,007,r1,We,0,0.3,read,PRP,1
a,007,r1,left.,0.3,0.7,,VBD,2
b,007,r2,Go,0,0.3,chat,VB,1
b,007,r2,home.,0.3,0.7,chat,NN,1
c,bo,r2,Why,1,1.3,NA,WRB,1
c,bo,r2,not?,1.3,1.7,NA,RB,1
"""


def metadata(tmp_path, table=None):
    (tmp_path / "words.csv").write_text(WORDS)
    (tmp_path / "about.csv").write_bytes((table or "").encode())
    more = {"metadata": tmp_path / "about.csv"} if table else {}
    return [dict(row["metadata"]) for row in utterances_of(format="word_table", path=tmp_path / "words.csv", **more)]


def test_text_that_is_constant_within_sentences_is_metadata(tmp_path):
    assert metadata(tmp_path) == [{"task": "read"}, {"task": "chat"}, {}]


@pytest.mark.parametrize(
    ("table", "groups"),
    [
        ("speaker,group\n007,x\nbo,none\nabsent,z\n", ["x", "x", "none"]),
        ("\ufeffWho took part\r\n\r\nSpeaker;Group\r\n007 ;x\r\n007;x\r\n;\r\nbo;\r\n", ["x", "x", None]),
        ("recording\tgroup\nr2\t1\n", [None, "1", "1"]),
        ("recording,speaker,group\nr2,007,x\nr2,bo,y\n", [None, "x", "y"]),
        ("sentence_id,speaker,group\nc,someone,y\n", [None, None, "y"]),
    ],
)
def test_a_table_is_keyed_by_speaker_recording_or_sentence(tmp_path, table, groups):
    assert [row.get("group") for row in metadata(tmp_path, table)] == groups


def test_a_table_wins_where_it_has_a_value(tmp_path):
    assert [row.get("task") for row in metadata(tmp_path, "recording,task\nr2,debate\n")] == ["read", *["debate"] * 2]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("who,group\n007,x\n", "needs a column named speaker"),
        ("speaker\n007\n", "no column besides"),
        ("speaker,group\n007,x\n007,y\n", "two different rows for '007'"),
        ("speaker,group\n7,x\nbo,y\n", "has '7' for the corpus's '007'"),
        ("speaker,group\nann,x\n", "No row"),
    ],
)
def test_a_table_that_does_not_fit_says_why(tmp_path, table, message):
    with pytest.raises(InputError, match=message):
        metadata(tmp_path, table)
