"""Rows that are not students."""

import re

from flask_babel import gettext as _

from classroom.services.rosters.cells import plain
from classroom.services.school.names import MAX_NAME

_STUDENT = re.compile(
    r"\b(?:student|pupil|learner|child|estudiante|alumn[oa]|eleve|etudiant|apprenant|schuler|schueler|kind"
    r"|teilnehmer|lernende)(?:s|e|es|r|in|innen|enrollment)?\b"
)
_ADULT = re.compile(
    r"\b(?:(?:co)?teacher|aide|assistant|staff|guardian|parent|relative|admin|administrator|instructor|observer"
    r"|profesora?|maestr[oa]|docente|tutora?|padre|madre|enseignante?|professeure?|lehrer(?:in)?|lehrkraft"
    r"|trainer(?:in)?|eltern)(?:s|enrollment)?\b"
)
_TITLED = re.compile(r"(?:Mr|Mrs|Ms|Mx|Miss|Dr|Sra?|Srta|Mme|Mlle|Herr|Frau|Prof)\.? \w")
_LEFT = re.compile(
    r"inactive|tobedeleted|deleted|withdrawn|dropped|transferred|suspended|false|inactiv[oa]|baja|inactif|inaktiv"
)
_TEST = re.compile(
    r"test student|student test|(?:estudiante|alumno) de prueba|de prueba estudiante|prueba estudiante de"
    r"|(?:etudiant|eleve) test|test (?:etudiant|eleve)|test ?(?:schuler|student|teilnehmer)(?: ?in)?"
)
_SUMMARY = re.compile(
    r"points(?: possible)?|max(?:imum)? points|(?:due )?date|(?:class |overall )?average|puntos(?: posibles)?"
    r"|points possibles|mogliche punkte|punkte|fecha|datum|promedio|moyenne|durchschnitt|count|end of (?:report|list)"
    r"|(?:grand |sub)?totale?s?(?: .*)?|(?:gesamt|insgesamt|summe|anzahl|effectif)(?: .*)?"
    r"|(?:page|pagina|seite) \d.*|(?:printed|generated|exported|created)(?: .*)?"
    r"|\d+ (?:students|pupils|children|rows|records|alumnos|estudiantes|eleves|schuler|kinder).*"
)
_TITLE = re.compile(
    r"\b(?:class|room|grade|school|academy|elementary|primary|roster|list|names|students|pupils|year \d|report"
    r"|clase|lista|colegio|escuela|alumnos|classe|liste|ecole|eleves|klasse|klassenliste|(?:grund)?schule)\b"
)


def is_student_role(text: str) -> bool:
    return bool(_STUDENT.search(plain(text))) and not is_adult_role(text)


def is_adult_role(text: str) -> bool:
    return bool(_ADULT.search(plain(text)))


def is_adult(name: str) -> bool:
    """`Mrs. Lee`, or `Ann Lee (teacher)`."""
    return bool(_TITLED.match(name)) or is_adult_role(name.partition("(")[2])


def has_left(status: str) -> bool:
    return bool(_LEFT.fullmatch(plain(status)))


def is_test_student(name: str) -> bool:
    return bool(_TEST.fullmatch(plain(name)))


def is_summary(text: str) -> bool:
    return bool(_SUMMARY.fullmatch(plain(text)))


def is_title(text: str) -> bool:
    return ":" in text or text.startswith(("# ", "//")) or bool(_TITLE.search(plain(text)))


def sentence_for(reason: str) -> str:
    return {
        "title": _("A title or note"),
        "header": _("The column headings"),
        "summary": _("A total, a date or points"),
        "role": _("The role is not “student”"),
        "adult": _("Looks like an adult"),
        "left": _("Marked as no longer active"),
        "test": _("A test student"),
        "repeat": _("The same name and student ID as an earlier row"),
        "empty": _("No name in this row"),
        "no-name": _("Does not look like a name"),
        "long": _("Over %(most)s letters long", most=MAX_NAME),
    }[reason]
