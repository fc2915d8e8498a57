"""A class's Settings tab: its name, grade and practice, its co-teachers, and the end of its year."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_babel import lazy_gettext
from wtforms.widgets import EmailInput

from classroom.phrases.languages import LANGUAGES
from classroom.services.errors import Problem
from classroom.services.identity.child_sign_in import Way
from classroom.services.school import classes, colleagues, leavers, school_year
from classroom.services.teaching import lessons, practice
from classroom.store.engine import writing
from classroom.store.models import SchoolClass
from classroom.web import access, lanes
from classroom.web.access import current_teacher
from classroom.web.forms import fields
from classroom.web.forms.class_forms import (
    ClassNameForm,
    GradeForm,
    grade_entries,
    grades_from,
    station_switch,
)
from classroom.web.forms.edits import EditForm
from classroom.web.notices import notify

blueprint = Blueprint("class_settings", __name__)
blueprint.add_app_template_global(colleagues.may_unshare)

_TICKED = "y"


class SettingsForm(ClassNameForm, GradeForm, EditForm):
    language = fields.Menu(
        lazy_gettext("The children’s language"),
        LANGUAGES,
        description=lazy_gettext("For tablets, cards and pages for families. A child can have their own."),
    )
    way_in = fields.OneOf(
        lazy_gettext("How do children sign in?"),
        {
            Way.PICTURE: lazy_gettext("Name and picture"),
            Way.NAME: lazy_gettext("Name only"),
            Way.CARD: lazy_gettext("Cards only"),
        },
    )
    practice = fields.OneOf(
        lazy_gettext("When children have no lesson or homework"),
        {"on": lazy_gettext("Practice is on"), "off": lazy_gettext("Practice is off")},
    )
    station = station_switch()


class ShareForm(fields.Form):
    email = fields.line(
        lazy_gettext("A colleague’s email"),
        missing=lazy_gettext("Type the email that they sign in with."),
        most=254,
        widget=EmailInput(),
    )


class NextYearForm(ClassNameForm, GradeForm):
    children = fields.OneOf(
        lazy_gettext("Who is in it?"),
        {
            "new": lazy_gettext("New children, whom I will add"),
            "same": lazy_gettext("The same children, with their history"),
        },
        default="new",
    )


@blueprint.route("/classes/<id:class_id>/settings", methods=["GET", "POST"])
@access.teacher
@lanes.teachers
def show(class_id: int) -> ResponseReturnValue:
    school_class = classes.of(current_teacher(), class_id)
    if leavers.class_left_by(school_class):
        return redirect(url_for("classes.show", class_id=class_id))
    form = SettingsForm(data=_stored(school_class))
    if form.validate_on_submit():
        typed = {**form.data, "station": _TICKED if form.station.data else ""}
        with writing(class_id):
            if merged := form.merged_with(_stored(school_class), typed):
                classes.change(school_class, merged["name"], merged["language"], merged["way_in"])
                _set_grades(school_class, grades_from(merged["grade"], merged["up_to_grade"]))
                practice.turn(school_class, merged["practice"] == "on")
                practice.set_station(school_class, bool(merged["station"]))
        if merged:
            return _done(class_id, _("Saved."))
    return _page(school_class, form=form)


@blueprint.post("/classes/<id:class_id>/practice")
@access.teacher
@lanes.teachers
def turn_practice_on(class_id: int) -> ResponseReturnValue:
    practice.turn(classes.of(current_teacher(), class_id), True)
    notify(_("Practice is on. You can turn it off on the Settings tab."))
    return redirect(url_for("classes.show", class_id=class_id))


@blueprint.post("/classes/<id:class_id>/code")
@access.teacher
@lanes.teachers
def new_code(class_id: int) -> ResponseReturnValue:
    school_class = classes.of(current_teacher(), class_id)
    classes.change_code(school_class)
    return _done(
        class_id,
        _(
            "The class code is now %(code)s. Cards still scan, but show the old code until you print them again.",
            code=school_class.code,
        ),
    )


@blueprint.post("/classes/<id:class_id>/co-teachers")
@access.teacher
@lanes.teachers
def share(class_id: int) -> ResponseReturnValue:
    school_class, form = classes.owned_by(current_teacher(), class_id), ShareForm()
    if form.validate():
        try:
            colleague = colleagues.share(school_class, form.data["email"])
            return _done(class_id, _("%(name)s now has this class too.", name=colleague.name))
        except Problem as problem:
            fields.refuse(form.email, str(problem))
    return _page(school_class, share_form=form)


@blueprint.post("/classes/<id:class_id>/co-teachers/<id:teacher_id>/remove")
@access.teacher
@lanes.teachers
def unshare(class_id: int, teacher_id: int) -> ResponseReturnValue:
    teacher = current_teacher()
    colleagues.unshare_as(teacher, class_id, teacher_id)
    if teacher.id == teacher_id:
        return redirect(url_for("classes.home"))
    return _done(class_id, _("The class is no longer shared with them."))


@blueprint.post("/classes/<id:class_id>/<any(archive, restore):change>")
@access.teacher
@lanes.teachers
def archive(class_id: int, change: str) -> ResponseReturnValue:
    school_class = classes.of(current_teacher(), class_id)
    if change == "archive":
        school_year.archive(school_class)
        notify(
            _("Archived “%(name)s”. You can bring it back from the end of this page.", name=school_class.name)
        )
    else:
        school_year.restore(school_class)
        if school_class.students:
            notify(_("“%(name)s” is back, and its code and cards work again.", name=school_class.name))
        else:
            notify(_("“%(name)s” is back, with its reports. It has no students now.", name=school_class.name))
    return redirect(url_for("classes.home"))


@blueprint.route("/classes/<id:class_id>/next-year", methods=["GET", "POST"])
@access.teacher
@lanes.teachers
def next_year(class_id: int) -> ResponseReturnValue:
    last = classes.of(current_teacher(), class_id)
    form = NextYearForm(data=grade_entries(last.grades))
    if form.validate_on_submit():
        try:
            with writing():
                are_same = form.data["children"] == "same"
                following = school_year.start_next(last, form.data["name"], with_same_children=are_same)
                if not are_same:
                    _set_grades(following, form.grades)
        except Problem as problem:
            fields.refuse(form.name, str(problem))
        else:
            done = _("“%(name)s” is archived, and this is the new class.", name=last.name)
            to_do = _("Print its cards, since the old ones show the old class code.")
            notify(f"{done} {to_do}" if following.students else done)
            return redirect(url_for("classes.show", class_id=following.id))
    started = school_year.next_of(last)
    return render_template(
        "class_settings/next_year.html",
        school_class=last,
        form=form,
        running=lessons.running(last),
        next_grades=school_year.next_grades(last),
        started=started,
        may_open=started and current_teacher() in (started.teacher, *started.co_teachers),
    )


def _stored(school_class: SchoolClass) -> dict[str, str]:
    return {
        "name": school_class.name,
        "language": school_class.language,
        "way_in": school_class.way_in,
        **grade_entries(school_class.grades),
        "practice": "on" if practice.is_on(school_class) else "off",
        "station": _TICKED if practice.is_station(school_class) else "",
    }


def _set_grades(school_class: SchoolClass, grades: classes.Grades | None) -> None:
    classes.set_grades(school_class, *(grades or (None, None)))


def _page(
    school_class: SchoolClass, form: SettingsForm | None = None, share_form: ShareForm | None = None
) -> str:
    form = form or SettingsForm(formdata=None, data=_stored(school_class))
    form.starts_from(_stored(school_class))
    return render_template(
        "class_settings/show.html",
        school_class=school_class,
        running=lessons.running(school_class),
        form=form,
        share_form=share_form or ShareForm(formdata=None),
    )


def _done(class_id: int, sentence: str) -> ResponseReturnValue:
    notify(sentence)
    return redirect(url_for(".show", class_id=class_id))
