import pytest
from django.core.exceptions import ImproperlyConfigured

from cave import environment
from games.engine import MOVES
from games.models import Word
from games.players import names
from games.players.word_filter import require_allowed_words
from tests.factories import refused

pytestmark = pytest.mark.django_db

RUDE = """fuck|FuCk you|f u c k|f.u.c.k off|fuuuuck|sh1t|$hit|sh!t|fuсk|ｆｕｃｋ|fück|BigDick
|big_dick|fuck123|Ass99|fuckyou|assholes|fucked|dickhead|shitface|xXshitXx|bitchy|you bitch!
|wanker|piss off|cunts|shitting|n1gger|blow job|blow-job|kill  yourself|(ass)|a$$
|SexyTom|🖕|xniggerx|MrPenis|bitchass|shitt|sh*t|horseshit|asses|tit for tat, you tit"""
DECENT = """Scunthorpe|Dickens|Hancock|assassin|class|analysis|Essex|Cockburn|pass|Titan|grape|Niger
|shiitake|Matsushita|Nwankwo|cocktail|therapist|Penistone|Cummings|butter|button|cocky|spicy|annal
|Anais|Assam|assess|as|Bob|pom|snigger|this hit|pen is|it's a hit|455|Tom 455|b5|a5 s|xx|XXX
|we are tied up|hardcore|Lolita|Shota|Phúc|I am a fan|e.g. a b c|李雷|Мария|McCumber|DeCock
|Tit for tat|Hassan Butt|summa cum laude|Shiting|ShiTing|7IT|*** a*b"""


def cases(text):
    return pytest.mark.parametrize("text", text.replace("\n", "").split("|"))


@cases(RUDE)
def test_a_rude_word_is_found_however_it_is_dressed(text):
    with refused("bad-text"):
        require_allowed_words(text, "No.")


@cases(DECENT)
def test_an_ordinary_word_passes_whatever_is_inside_it(text):
    require_allowed_words(text, "No.")


def test_every_generated_name_and_every_move_passes():
    for words in names._ADJECTIVES, names._ANIMALS, " ".join(map(str, MOVES)):
        require_allowed_words(words, "No.")


def test_the_operator_can_refuse_more_and_allow_more(settings):
    Word.objects.bulk_create(
        [Word(text="Noob"), Word(text="笨蛋"), Word(text="Dick", allowed=True)]
    )
    settings.WORD_LISTS = ["english", "german"]
    for text in "n00bs!", "你是笨蛋啊", "Arschloch":
        with refused("bad-text"):
            require_allowed_words(text, "No.")
    assert names.clean_name("Dick Nooby") == "Dick Nooby"


def test_an_unknown_list_stops_the_start(monkeypatch):
    monkeypatch.setenv("CAVE_WORD_LISTS", "english, klingon")
    with pytest.raises(ImproperlyConfigured, match="only these: english"):
        environment.choices("CAVE_WORD_LISTS", ["english"])
