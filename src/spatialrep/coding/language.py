"""Tell from its commonest words whether a reply is in a language that the coder cannot read."""

from collections.abc import Collection, Container
from itertools import filterfalse

NOT_ENGLISH = "may not be English"

# Words that hardly any English sentence lacks, and that are not common in other languages.
_ENGLISH = frozenset(
    """the is are and of to it its this that with for not would be you at as but from by or than
    which because out my i'd i'm there have can 's good poor very accurate appropriate""".split()  # noqa: SIM905
)
# The same for Spanish, Portuguese, French, Italian, German and Dutch, with one-word answers.
_FOREIGN = frozenset(
    """el la los las un una en de del al que es por sobre da um uma na le les une du des est et je
    sur au il di della che sopra sotto der die das dem den ein eine ist und ich von nicht unter
    het een van nota respuesta resposta antwort bewertung punteggio arriba encima abajo debajo
    izquierda derecha dessus dessous gauche droite oben unten oberhalb unterhalb rechts
    neben""".split()  # noqa: SIM905
)
_SHORTEST_PROSE = 6


def may_be_foreign(words: list[str], known: Container[str], names: Collection[str]) -> bool:
    """`known` holds the lexicon's words, and `names` those of the objects, in any language."""
    distinct = set(words).difference(names)
    english = len(distinct & _ENGLISH)
    foreign = len(distinct & _FOREIGN)
    # A Greek delta is notation.
    foreign += sum(word.isalpha() and word[0] != "δ" for word in filterfalse(str.isascii, distinct))
    if foreign > english:
        return True
    if english > 2:
        return False
    # Prose in any other language, which may still quote a few English words.
    prose = [word for word in distinct if word.isalpha() and len(word) > 1]
    unknown = sum(word not in known for word in prose)
    return unknown >= _SHORTEST_PROSE * (1 + english * 2) and unknown > 0.75 * len(prose)
