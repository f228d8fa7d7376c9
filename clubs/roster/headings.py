"""What the headings of a table say. These lists only improve the guess that the preview shows."""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache

from clubs.roster.cells import bare
from clubs.roster.rows import MAX_ROWS, Row

HEADER_WITHIN = 20


class Heading(Enum):
    FULL = auto()
    NAME = auto()
    FIRST = auto()
    MIDDLE = auto()
    PARTICLE = auto()
    LAST = auto()
    # In Spanish, the mother's surname.
    SECOND_LAST = auto()
    SUFFIX = auto()
    # "Student name", "What is your name?"
    SOME_NAME = auto()
    # "Member" may as well be a title, a kind of membership or the head of a column of numbers.
    PERSON = auto()
    HANDICAP = auto()
    NOT_A_NAME = auto()
    UNKNOWN = auto()


_WORDS = {
    Heading.FULL: """fullname membername membersname playername playersname displayname
        nomcomplet nombrecompleto nomecompleto nombreyapellidos vollstandigername imieinazwisko
        vorundnachname vorundzuname namevorname nachnamevorname vornamename vornamenachname
        spielername mitgliedsname nomprenom nometprenom prenomnom prenometnom nombreyapellido
        apellidosynombre apellidoynombre apellidosnombre firstandlastname firstnameandlastname
        nameandsurname фио 姓名 氏名""",
    Heading.NAME: """name names namen nom noms nombre nombres nome naam namn navn nimi nev nume
        名前 이름 الاسم""",
    Heading.FIRST: """first firstname firstnames forename forenames given givenname givennames
        fname christianname vorname prenom voornaam fornamn fornavn etunimi imie jmeno prenume
        keresztnev vornamen prenoms nombredepila имя ονομα""",
    Heading.MIDDLE: """middle middlename middlenames middleinitial additionalname weiterevornamen
        zweitervorname deuxiemeprenom segundonombre""",
    Heading.PARTICLE: "tussenvoegsel tussenvoegsels voorvoegsel voorvoegsels",
    Heading.LAST: """last lastname surname family familyname secondname lname nachname familienname
        apellido apellidos cognome achternaam nomdefamille sobrenome apelido efternamn efternavn
        etternavn sukunimi nazwisko prijmeni vezeteknev soyad zuname nomdusage primerapellido
        1erapellido apellido1 apellidopaterno фамилия επωνυμο""",
    Heading.SECOND_LAST: "segundoapellido 2oapellido apellido2 apellidomaterno",
    Heading.SUFFIX: "suffix namesuffix suffixe sufijo posnombre",
    # Microsoft Forms has a "Name" of its own, so it numbers the question.
    Heading.SOME_NAME: "name1 name2 nom1 nom2 nombre1 nombre2",
    Heading.PERSON: """member members player players golfer golfers competitor competitors entrant
        entrants participant participants attendee attendees student students employee person
        people who teilnehmer mitglied spieler joueur membre jugador socio deelnemer speler
        mitglieder mitglieds spielerin spielers joueurs joueuse membres adherent adherents licencie
        licencies jugadora jugadores socia socios miembro miembros participante participantes""",
}
_KINDS = {word: kind for kind, words in _WORDS.items() for word in words.split()}
_NOT_A_NAME = re.compile(
    r"\b(e ?mail|phone|mobile|tel|address|street|town|city|county|country|club|team|group|"
    r"division|section|category|class|type|status|role|title|gender|sex|notes?|comments?|paid|"
    r"company|organi[sz]ation|department|school|course|event|user ?name|nick ?name|"
    r"middle|partner|phonetic|yomi|prefix|maiden|short|assistant|manager|"
    r"membership|location|tee|level|grade|size|guardian|buddy|sponsor|proposer|"
    r"spouse|parent|emergency|file|sheet|woonplaats|"
    r"ort|wohnort|strasse|verein(sname)?|mannschaft|gruppe|anrede|geschlecht|rolle|bemerkung(en)?|"
    r"telefon|ville|adresse|courriel|equipe|groupe|categorie|civilite|sexe|statut|remarques?|"
    r"ciudad|localidad|direccion|correo|equipo|grupo|categoria|sexo|rol|funcion|observaciones)\b"
)
_HANDICAP = re.compile(r"handicap|vorgabe|\b(hcpi?|hdcp|h ?cap|whs)\b|^hi$")
# How a form asks for it.
_ASKING = re.compile(
    r"^(what (is|s) |quel est |cual es |wie (ist|lautet) )?"
    r"(your(?! name)|votre|ton|tu|su|ihr|dein) "
)
_TITLE = re.compile(
    r"\b(club|members?(hip)?|players|roster|list|society|league|season|report|export(ed)?|"
    r"generated|mitglieder|\w+erliste|liste des?|verein|saison|membres|joueurs|adhérents|"
    r"listado|lista de|socios|jugadores|temporada|(19|20)\d\d)\b|:$|^#(?!\d)",
    re.IGNORECASE,
)
_OF = {"de", "del", "des", "du"}
_NAMING = {Heading.FULL, Heading.NAME, Heading.FIRST, Heading.LAST}
_WEAKLY_NAMING = {Heading.SOME_NAME, Heading.PERSON}


@lru_cache(MAX_ROWS)
def kind_of(cell: str) -> Heading:
    letters = unicodedata.normalize("NFKD", re.sub(r"\([^()]*\)", "", bare(cell)[:80])).casefold()
    plain = unicodedata.normalize(
        "NFC", "".join(c for c in letters if not unicodedata.combining(c))
    )
    words = _ASKING.sub("", " ".join(re.findall(r"[^\W_]+", plain))).split()
    if known := _KINDS.get("".join(words)):
        return known
    if _HANDICAP.search(" ".join(words)):
        return Heading.HANDICAP
    if _NOT_A_NAME.search(" ".join(words)):
        return Heading.NOT_A_NAME
    # "Nom du joueur", "Apellidos del socio"
    of_someone = words[2:] and words[1] in _OF and _KINDS.get(words[-1]) == Heading.PERSON
    if of_someone and (part := _KINDS.get(words[0])) in _NAMING:
        return part
    # "Student first name". With a separator in it, the cell is a whole row that was not split.
    if "name" in words and not re.search("[,;|]", cell):
        half = _KINDS.get("".join(words[-2:]))
        return half if half in (Heading.FIRST, Heading.LAST) else Heading.SOME_NAME
    return Heading.UNKNOWN


def find_header(rows: list[Row]) -> Row | None:
    top = rows[: HEADER_WITHIN + 1]
    kinds = [{kind_of(cell) for cell in row.cells} for row in top] + [set()]
    for wanted in (_NAMING, _WEAKLY_NAMING):
        for index, row in enumerate(top[:HEADER_WITHIN]):
            # A lone cell with a heading right below it is a title, as "Members" is above "Player".
            title = len(row.filled) == 1 and kinds[index + 1] & (_NAMING | _WEAKLY_NAMING)
            if kinds[index] & wanted and not title and not _among_names(row, top[:index]):
                return row
    return None


def is_title(row: Row) -> bool:
    return len(row.filled) == 1 and bool(_TITLE.search(bare(row.filled[0])))


def _among_names(row: Row, above: list[Row]) -> bool:
    """Gus Player is a member if the row above his is shaped like it, and is no title."""
    kinds = [kind_of(cell) for cell in row.filled]
    if not above or sum(kind != Heading.UNKNOWN for kind in kinds) > 1:
        return False
    if {Heading.FULL, Heading.NAME} & set(kinds) or any(map(_TITLE.search, above[-1].filled[:1])):
        return False
    adjoining = above[-1].number + 1 == row.number
    return adjoining and len(above[-1].filled) == len(kinds) > 1
