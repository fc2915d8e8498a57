"""A teacher's home page, her classes and their lists of students."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_babel import lazy_gettext
from flask_wtf.file import FileField
from markupsafe import Markup
from wtforms import BooleanField, TextAreaField

from classroom.phrases import class_lists
from classroom.services.errors import Problem
from classroom.services.reports import week
from classroom.services.rosters import limits, sources
from classroom.services.rosters.reading import Preview
from classroom.services.school import classes, leavers, students
from classroom.services.teaching import lessons, levels, practice
from classroom.store.models import SchoolClass
from classroom.store.names import by_name
from classroom.web import access, lanes
from classroom.web.access import current_teacher
from classroom.web.class_lists.pages import page_of
from classroom.web.class_lists.review import Review
from classroom.web.forms import fields
from classroom.web.forms.class_forms import ClassNameForm, GradeForm, encoding_menu
from classroom.web.notices import notify

blueprint = Blueprint("classes", __name__)


class NamesForm(fields.Form):
    names = TextAreaField(
        lazy_gettext("Students’ names"),
        description=lazy_gettext(
            "One on each line: “Anna”, “Anna Smith” or “Smith, Anna”. Or paste from a spreadsheet."
        ),
        default="",
        render_kw={"rows": 8, "spellcheck": "false"},
    )
    file = FileField(
        lazy_gettext("Or upload a list"),
        description=lazy_gettext(
            "CSV, text, Excel or ODS, up to 2 MB. You check it first, and only names are kept."
        ),
    )

    encoding = encoding_menu()
    preview = BooleanField()
    """The page's button sends it. Without it, as from a program, a plain list is added at once."""

    most_bytes = limits.MAX_BYTES
    content = b""

    @property
    def too_big(self) -> str:
        return str(limits.too_big())

    def read(self) -> Preview | None:
        """Raises `Problem` for what is no class list."""
        typed = self.data["names"] or ""
        if self.file.data and typed.strip():
            raise Problem(_("There are both typed names and a file. Add one, and then the other."))
        if not self.file.data:
            return Preview.of(sources.from_text(typed)) if typed.strip() else None
        self.content = self.file.data.read(limits.MAX_BYTES + 1)
        if self.preview.data or self.encoding.data:
            return Preview.of(
                sources.from_tables(sources.tables_in(self.content, self.encoding.data or None))
            )
        return Preview.of(sources.from_file(self.content))

    def needs_checking(self, preview: Preview) -> bool:
        is_wanted = self.preview.data and len(preview.entries) > 1
        return bool(is_wanted or self.file.data or not preview.is_just_as_typed)

    def page_for(self, preview: Preview | None, school_class: SchoolClass | None = None) -> str | None:
        """None if the names can be added unseen."""
        if preview is None:
            return None
        review = Review(preview, school_class, is_asked=self.preview.data)
        if not (self.needs_checking(preview) or review.has_questions):
            return None
        return page_of(review, content=self.content, is_chosen=bool(self.encoding.data))

    def refuse(self, problem: Problem) -> None:
        fields.refuse(self.file if self.file.data else self.names, str(problem))


class NewClassForm(ClassNameForm, GradeForm, NamesForm):
    pass


@blueprint.get("/classes")
@access.report
@lanes.teachers
def home() -> ResponseReturnValue:
    if access.is_coach():
        return redirect(url_for("coaching.overview"))
    taught = [
        (each, lessons.running(each), lessons.latest(each)) for each in classes.taught_by(current_teacher())
    ]
    archived = classes.taught_by(current_teacher(), archived=True)
    if not (taught or archived):
        return render_template("classes/new.html", form=NewClassForm(name=_("My class")), is_first=True)
    of_leavers = leavers.ids_of_their_classes()
    # The others' weeks are fetched afterward, so that with many classes a lesson is no slower to start.
    first = next((each for each, _running, _before in taught if each.students), None)
    return render_template(
        "classes/home.html",
        taught=taught,
        archived=archived,
        of_leavers=of_leavers,
        may_go_on=[each for each in archived if not taught and each.students and each.id not in of_leavers],
        weeks={first: _week_of(first)} if first else {},
    )


@blueprint.get("/classes/<id:class_id>/week")
@access.teacher
@lanes.reports
def week_of(class_id: int) -> ResponseReturnValue:
    return _week_of(classes.of(current_teacher(), class_id))


@blueprint.route("/classes/new", methods=["GET", "POST"])
@access.teacher
@lanes.teachers
def new() -> ResponseReturnValue:
    form = NewClassForm()
    if form.validate_on_submit():
        try:
            preview = form.read()
            if page := form.page_for(preview):
                return page
            names = preview.names if preview else []
            made = classes.create(
                current_teacher(), form.data["name"], names, grades=form.grades, with_practice=True
            )
            return redirect(url_for(".show", class_id=made.id))
        except Problem as problem:
            form.refuse(problem)
    return render_template("classes/new.html", form=form, is_first=False)


@blueprint.route("/classes/<id:class_id>", methods=["GET", "POST"])
@access.teacher
@lanes.teachers
def show(class_id: int) -> ResponseReturnValue:
    school_class = classes.of(current_teacher(), class_id)
    if left := leavers.class_left_by(school_class):
        return render_template("classes/leavers.html", school_class=school_class, left=left)
    form = NamesForm()
    if form.validate_on_submit():
        try:
            preview = form.read()
            if page := form.page_for(preview, school_class):
                return page
            notify(_notice_naming_repeats(students.add(school_class, preview.names if preview else [])))
            return redirect(url_for(".show", class_id=class_id))
        except Problem as problem:
            form.refuse(problem)
    return render_template(
        "classes/show.html",
        school_class=school_class,
        students=by_name(school_class.students),
        running=lessons.running(school_class),
        practice=practice.lesson_of(school_class),
        form=form,
    )


def _week_of(school_class: SchoolClass) -> Markup:
    latest = week.latest(school_class)
    may_have_risen = latest and latest.is_this_week and latest.has_own_levels
    return Markup(
        render_template(
            "classes/week.html",
            school_class=school_class,
            week=latest,
            risen=levels.path_of(school_class).risen if may_have_risen else [],
            needs=week.who_needs_help(school_class),
        )
    )


def _notice_naming_repeats(added: students.Added) -> str:
    """Raises `Problem` if there was nothing to add."""
    repeats = class_lists.repeats_named(added.already_there) if added.already_there else ""
    if not added.new:
        raise Problem(repeats or _("Type at least one name."))
    return f"{class_lists.added(len(added.new))} {repeats}".strip()
