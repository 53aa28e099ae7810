import pytest
from hypothesis import given
from hypothesis import strategies as st

from lobby.classes.register import read_register

NAMES = ["Ann", "Björn", "Chloé"]


@pytest.mark.parametrize(
    "text",
    [
        "Ann\nBjörn\nChloé",
        "\ufeffAnn \r\n\r\n\xa0Bjo\u0308rn\r\nChloé\u200b\r\n\t\r\n",
        "Ann\rBjörn\rChloé\r",
        "1. Ann\n2) Björn\n3 Chloé",
        "- Ann\n• Björn\n* Chloé",
        '"Ann"\n"Björn"\n"Chloé"',
        "Ann,\nBjörn,\nChloé",
        "Ann (EAL)\nBjörn - nut allergy\nChloé 12/03/2016",
        "Child’s name\nAnn\nBjörn\nChloé",
        "Schüler/in\nAnn\nBjörn\nChloé",
        'Surname\tFirst name\n"Abel\nSmith"\tAnn\nBerg\tBjörn\nCole\tChloé',
        '"Ann\nBjörn\nChloé',
        "Name\nAnn\nBjörn\nChloé",
        "1\tAnn\t2016-03-01\n2\tBjörn\t2016-04-09\n3\tChloé\t2015-12-24",
        "Ann\tann@example.org\t5B\nBjörn\tb@example.org\t5B\nChloé\t\t5B",
        "Surname\tFirst name\nAbel\tAnn\nBerg\tBjörn\nCole\tChloé",
        "Klasse 5b\n\nNr.;Name;Vorname\n1;Abel;Ann\n2;Berg;Björn\n3;Cole;Chloé",
        'last_name,first_name\n"Abel, Jr",Ann\nBerg,Björn\nCole,Chloé',
        "Apellidos;Nombre\nAbel Ruiz;Ann\nBerg Sol;Björn\nCole Paz;Chloé",
    ],
)
def test_a_clear_list_has_one_reading(text):
    assert read_register(text) == [NAMES]


@pytest.mark.parametrize(
    "text",
    [
        "Ann, Björn, Chloé",
        "Ann\tBjörn\tChloé",
        "Ann、Björn、Chloé",
        "Abel, Ann\nBerg, Björn\nCole, Chloé",
        "Ann Abel\nBjörn van Berg\nChloé Cole",
        "Surname\tForename\n1\tAbel\tAnn\n2\tBerg\tBjörn\n3\tCole\tChloé",
        "Nombre\nAbel Ruiz, Ann\nBerg Sol, Björn\nCole Paz, Chloé",
        "1 Ann Abel 12/03/2016\n2 Björn Berg 01/02/2016\n3 Chloé Cole 2016-05-06",
        "ABEL Ann\nBERG Björn\nCOLE Chloé",
        "1\tAbel, Ann\tF\n2\tBerg, Björn\tM\n3\tCole, Chloé\tF",
        "Ann\tAbel\nBjörn\tBerg\nChloé\tCole",
        "First name\tSurname\nAnn\tAbel\nBjörn\tBerg\n\tDunn\nChloé\tCole",
    ],
)
def test_the_first_names_are_among_the_readings_of_any_other(text):
    assert NAMES in read_register(text)


@pytest.mark.parametrize(
    "names",
    [
        ["Mary Jane", "Sam", "Tom"],
        ["Sam B.", "Sam K", "Sam 2"],
        ["Pupil 9", "Pupil 10", "Pupil 11"],
        ["O'Neil", "Jean-Luc", "Zoë"],
        ["王芳", "李伟"],
        ["عبد الله", "عبد الرحمن", "ليلى"],
        ["Ada", "Ben", "Smith, Cy", "Dee"],
        ["Ann"],
    ],
)
def test_names_stay_whole(names):
    assert read_register("\n".join(names)) == [names]


def test_a_column_of_a_few_values_is_no_list_of_names():
    names = ["Ann", "Bob", "Cy", "Di", "Ed"]
    text = "\n".join(f"{name}\t{'FM'[index % 2]}" for index, name in enumerate(names))
    assert read_register(text) == [names]


@given(st.text(alphabet='Ab 1.,;\t\n"@\0é王', max_size=60))
def test_any_text_is_read_into_names_that_are_not_empty(text):
    assert all(names and all(names) for names in read_register(text))
