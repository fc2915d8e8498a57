"""The administrator imports the school's file, term after term."""

import pytest
from itsdangerous import URLSafeSerializer
from sqlalchemy import select

from classroom.services.identity import accounts
from classroom.services.school import classes, erasing, merging, school_year, students
from classroom.services.school.names import Name
from classroom.store.db import db
from classroom.store.engine import writing
from classroom.store.models import SchoolClass, Setting, Student
from tests.security.site import stored
from tests.support.forms import errors_in, notice_in
from tests.support.people import Visitor, page_of, words
from tests.support.school_files import (
    ASH,
    ELM,
    HEADINGS,
    UPLOAD,
    OneRoster,
    Preview,
    imports,
    previews,
    school,
    sheet,
    uploads,
)

IDA, JON, KIT, LEO = "501,Ida,Invented", "502,Jon,Joke", "503,Kit,Kidding", "504,Leo,Legend"
FALL = (f"{IDA},3A,{ASH}", f"{JON},3A,{ASH}", f"{KIT},3B,{ELM}", f"{LEO},3B,{ELM}")
MAPLE = "Test Teacher,maple@example.com"
CAST = ("1,Maya,Madeup", "2,Ben,Bogus", "3,Cleo,Contrived", "4,Dev,Dummy", "5,Eli,Example")
ROOM_3 = tuple(f"{child},Room 3,{MAPLE}" for child in CAST)
NO_IDS = HEADINGS.removeprefix("Student ID,")


def without_ids(*rows):
    return sheet(*(row.partition(",")[2] for row in rows), headings=NO_IDS)


def named(first):
    return db.session.scalars(select(Student).filter_by(first=first).order_by(Student.id)).first()


def room(name):
    return db.session.scalars(select(SchoolClass).filter_by(name=name, archived_at=None)).one()


def ids_by_name(app):
    with app.app_context():
        return {each.name: each.id for each in db.session.scalars(select(Student))}


def teachers_of(app, name):
    with app.app_context():
        return [each.email for each in (room(name).teacher, *room(name).co_teachers)]


def test_a_first_file_makes_the_classes_and_a_link_that_opens_each_teachers_own(app, teacher):
    before = school(app)
    preview = previews(teacher, sheet(*FALL))

    assert preview.changes == "What will happen: 2 new classes, 2 teachers invited, and 4 children added."
    assert school(app) == before

    reply = preview.sends()

    assert notice_in(reply) == "Imported: 2 new classes, 2 teachers invited, and 4 children added."
    assert school(app) == before | {"3A": ["Ida Invented", "Jon Joke"], "3B": ["Kit Kidding", "Leo Legend"]}
    link = "/welcome/" + words(page_of(reply).select_one("tbody code")).rpartition("/")[2]
    home = Visitor(app).submits(link, password="a long password")
    assert ("3A" in words(page_of(home).main), "3B" in words(page_of(home).main)) == (True, False)
    assert [words(each.bdi) for each in teacher.opens(f"{UPLOAD}/invitations").select("tbody th")] == [
        "Ed Elm"
    ]


def test_an_imported_child_can_play_at_once(app, teacher):
    imports(teacher, sheet(*FALL))
    with app.app_context():
        card = f"/go/{named('Ida').link_token}"
    tablet = Visitor(app)
    tablet.get(card)

    assert tablet.get("/api/play").json["phase"] == "roll"


def test_an_invited_teacher_has_no_password_to_guess(app, teacher):
    imports(teacher, sheet(*FALL))

    assert errors_in(Visitor(app).submits("/sign-in", email="ash@example.com", password=" "))


def test_the_same_file_again_changes_nothing(app, teacher):
    imports(teacher, sheet(*FALL))
    before = school(app), ids_by_name(app)
    preview = previews(teacher, sheet(*reversed(FALL)))

    assert preview.changes == "Nobody will be added, moved or renamed."
    assert notice_in(preview.sends()) == "Everything is up to date."
    assert (school(app), ids_by_name(app)) == before


def test_next_terms_file_moves_and_renames_the_same_children_and_deletes_nobody(app, teacher):
    imports(teacher, sheet(*FALL))
    before = ids_by_name(app)
    spring = sheet(f"501,Ida,Newname,3B,{ELM}", FALL[1], FALL[2], f"505,Mo,Mock,3A,{ASH}")
    preview = previews(teacher, spring)

    assert preview.changes == (
        "What will happen: 1 child added, 1 child moved, and 1 child renamed. "
        "1 child is not in this file, and is kept."
    )
    assert (preview.rows("moved"), preview.rows("unlisted")) == (["Ida Invented 3A 3B"], ["Leo Legend 3B"])

    preview.sends()

    assert school(app)["3A"] == ["Jon Joke", "Mo Mock"]
    assert school(app)["3B"] == ["Ida Newname", "Kit Kidding", "Leo Legend"]
    assert ids_by_name(app)["Ida Newname"] == before["Ida Invented"]


def test_a_child_who_is_moved_mid_game_leaves_their_work_in_the_old_class(
    app, teacher, other_teacher, maya, ben
):
    imports(teacher, sheet(*ROOM_3))
    maya.rolls(6, 3)
    maya.answers(9)
    ben.rolls(6, 3)
    imports(teacher, sheet(*ROOM_3[1:], f"{CAST[0]},Room 9,Test Teacher,birch@example.com"))

    assert school(app)["Room 9"] == ["Maya Madeup", "Olive Other"]
    assert (teacher.accuracy(maya), other_teacher.accuracy(maya)) == ((1, 1), (0, 0))
    assert maya.get("/api/play").status_code == 401
    assert ben.answers(9)["phase"] == "tiles"


def test_a_file_that_still_lists_a_leaver_brings_them_back_only_if_she_ticks_them(app, teacher, children):
    imports(teacher, sheet(*ROOM_3))
    teacher.presses(f"/students/{children[0].id}/left")
    preview = previews(teacher, sheet(*ROOM_3))

    assert preview.rows("leavers") == ["Maya Madeup Room 3 Maya Madeup: Move back"]
    assert preview.changes == "Nobody will be added, moved or renamed."
    preview.sends()
    assert len(school(app)["Room 3"]) == 4

    ticked = previews(teacher, sheet(*ROOM_3)).toggles("Move back")
    assert ticked.changes == "What will happen: 1 child moved."
    ticked.sends()
    assert ids_by_name(app)["Maya Madeup"] == children[0].id
    assert len(school(app)["Room 3"]) == 5


def test_nor_does_a_new_year_bring_a_leaver_back(app, teacher, children):
    imports(teacher, sheet(*ROOM_3))
    teacher.presses(f"/students/{children[0].id}/left")
    preview = previews(teacher, sheet(*ROOM_3)).toggles("Start a new school year")

    assert len(preview.rows("leavers")) == 1
    preview.sends()
    assert school(app)["Room 3"] == ["Ben Bogus", "Cleo Contrived", "Dev Dummy", "Eli Example"]


def test_a_match_goes_on_when_two_of_its_players_are_moved_at_once(teacher, table):
    imports(teacher, sheet(*ROOM_3))
    maya, ben, cleo = table("together", 3)
    imports(teacher, sheet(*(f"{child},3A,{ASH}" for child in CAST[:2]), *ROOM_3[2:]))
    cleo.looks()

    assert cleo.rolls(6, 3)["phase"] == "answer"
    assert [each.get("/api/play").status_code for each in (maya, ben)] == [401, 401]


def test_a_teacher_is_told_of_a_child_who_was_moved_out_and_can_undo_it(app, teacher, other_teacher):
    imports(teacher, sheet(*ROOM_3, "6,Olive,Other,Room 9,Test Teacher,birch@example.com"))
    imports(teacher, sheet(*ROOM_3, f"6,Olive,Other,Room 3,{MAPLE}"))
    notice = other_teacher.opens("/classes").select_one("[data-moved-child]")

    assert "moved Olive Other out of Room 9" in words(notice)
    other_teacher.presses(notice.form["action"])
    assert school(app)["Room 9"] == ["Olive Other"]


def test_a_child_can_be_moved_back_into_a_lesson_that_is_still_running(app, teacher, maya, pupil):
    imports(teacher, sheet(*ROOM_3))
    imports(teacher, sheet(*ROOM_3[1:], f"{CAST[0]},3A,{ASH}"))
    imports(teacher, sheet(*ROOM_3))

    assert pupil("Maya").rolls(6, 3)["phase"] == "answer"


class TestASchoolThatBeganByHand:
    def test_its_classes_and_children_are_matched_and_not_doubled(self, app, teacher):
        before = ids_by_name(app)
        imports(teacher, sheet(*ROOM_3))

        assert (ids_by_name(app), list(school(app))) == (before, ["Room 3", "Room 9"])

    def test_a_class_is_known_by_its_children_and_keeps_its_teachers_name_for_it(self, app, teacher):
        file = sheet(*(row.replace("Room 3", "HR-03") for row in ROOM_3))
        imports(teacher, file)
        imports(teacher, file)

        assert list(school(app)) == ["Room 3", "Room 9"]

    def test_a_wrong_guess_at_a_class_can_be_unticked(self, app, teacher):
        file = sheet(*(row.replace("Room 3", "4A") for row in ROOM_3))
        preview = previews(teacher, file).toggles("It is “Room 3”")

        assert preview.changes == "What will happen: 1 new class and 5 children moved."

    def test_another_teachers_class_of_the_same_name_is_left_alone(self, app, teacher):
        preview = previews(teacher, sheet(f"{IDA},Room 9,{ASH}"))

        assert preview.changes == "What will happen: 1 new class, 1 teacher invited, and 1 child added."

    def test_a_teacher_who_signed_up_with_another_email_is_not_invited_again(self, app, teacher):
        preview = previews(teacher, sheet("6,Olive,Other,Room 9,Test Teacher,t.teacher@school.example"))

        assert preview.changes == "Nobody will be added, moved or renamed."

    def test_a_first_file_takes_no_class_from_whoever_made_it(self, app, teacher):
        imports(teacher, sheet(f"6,Olive,Other,Room 9,{ASH}"))

        assert teachers_of(app, "Room 9") == ["birch@example.com", "ash@example.com"]

    @pytest.mark.parametrize("typed", [Name("Maya"), Name("Maya", "M."), Name("Maia", "Madeup")])
    def test_a_likely_child_is_offered_as_the_same_and_keeps_the_name_that_was_typed(
        self, app, teacher, cast, typed
    ):
        with app.app_context():
            students.change(named("Maya"), typed, None, [])
        preview = previews(teacher, sheet(*ROOM_3))

        assert len(preview.rows("guesses")) == 1
        preview.sends()
        assert ids_by_name(app)[str(typed)] == cast.children["Maya"].id
        assert len(school(app)["Room 3"]) == 5
        assert previews(teacher, sheet(*ROOM_3)).rows("guesses") == []

    def test_a_namesake_in_a_class_that_the_file_does_not_cover_is_offered_unticked(self, app, teacher):
        preview = previews(teacher, sheet(f"9,Maya,Madeup,3A,{ASH}", *FALL[:2]))

        assert "3 children added" in preview.changes
        assert "2 children added, and 1 child moved" in preview.toggles("The same child").changes


class TestNames:
    def renames(self, app, first, name):
        with app.app_context():
            students.change(named(first), name, None, [])

    @pytest.mark.parametrize("file_of", [sheet, without_ids])
    def test_a_teachers_names_for_a_child_and_a_class_outlast_the_next_file(self, app, teacher, file_of):
        imports(teacher, file_of(*FALL))
        self.renames(app, "Ida", Name("Dee"))
        with app.app_context():
            classes.change(room("3A"), "Owls", "en", "picture")
        imports(teacher, file_of(*FALL))

        assert school(app)["Owls"] == ["Dee", "Jon Joke"]
        assert "3A" not in school(app)

    def test_where_both_have_changed_a_name_the_administrator_decides(self, app, teacher):
        imports(teacher, sheet(*FALL))
        self.renames(app, "Ida", Name("Dee"))
        preview = previews(teacher, sheet(f"501,Ida,Newname,3A,{ASH}", *FALL[1:]))

        preview = preview.toggles("The same child")
        assert preview.changes == "Nobody will be added, moved or renamed."
        preview.toggles("Rename to Ida Newname").sends()
        with app.app_context():
            assert (named("Ida").last, named("Ida").label) == ("Newname", "Ida")

    def test_a_class_that_the_school_renames_goes_on(self, app, teacher):
        imports(teacher, sheet(*FALL))
        reply = imports(teacher, sheet(*(row.replace("3A", "Robins") for row in FALL)))

        assert notice_in(reply) == "Imported: 1 class with a new name or teacher."
        assert set(school(app)) == {"Room 3", "Room 9", "Robins", "3B"}

    @pytest.mark.parametrize("file_of", [sheet, without_ids])
    def test_namesakes_are_two_children_both_times(self, app, teacher, file_of):
        for _time in range(2):
            imports(teacher, file_of(f"{LEO},3B,{ELM}", f"999,Leo,Legend,3B,{ELM}"))

            assert school(app)["3B"] == ["Leo Legend", "Leo Legend"]

    def test_a_newcomer_with_a_leavers_name_and_another_id_is_another_child(self, app, teacher):
        imports(teacher, sheet(*FALL))
        preview = previews(teacher, sheet(*FALL[:3], f"999,Leo,Legend,3B,{ELM}"))

        assert "Another ID" in preview.rows("guesses")[0]
        preview.sends()
        assert school(app)["3B"] == ["Kit Kidding", "Leo Legend", "Leo Legend"]

    def test_without_ids_a_new_last_name_is_offered_as_the_same_child(self, app, teacher):
        imports(teacher, without_ids(*FALL))
        preview = previews(teacher, without_ids(f"501,Ida,Newname,3A,{ASH}", *FALL[1:]))

        assert "1 child added" in preview.changes
        assert preview.toggles("The same child").changes == "What will happen: 1 child renamed."

    def test_without_ids_a_child_is_followed_to_another_class(self, app, teacher):
        imports(teacher, without_ids(*FALL))
        preview = previews(teacher, without_ids(f"{IDA},3B,{ELM}", *FALL[1:]))

        assert preview.changes == "What will happen: 1 child moved."
        assert "no student IDs" in preview.warnings

    def test_without_ids_namesakes_who_both_move_are_not_guessed_at(self, app, teacher):
        imports(teacher, without_ids(f"{LEO},3A,{ASH}", *FALL))
        preview = previews(teacher, without_ids(*FALL[:3], f"{LEO},4A,{MAPLE}", f"{LEO},4B,{MAPLE}"))

        assert preview.rows("moved") == []
        assert "a child of that name is here already: Leo Legend." in preview.warnings


class TestIds:
    def test_a_school_that_changes_to_oneroster_keeps_its_children(self, app, teacher):
        imports(teacher, sheet(*FALL[:2]))
        before = ids_by_name(app)
        export = (
            OneRoster().room("c", "3A").user("t", "Ann Ash", "c", role="teacher", email="ash@example.com")
        )
        imports(teacher, export.user("a", "Ida Invented", "c").user("b", "Jon Joke", "c").zip())
        export.tables["users"][1]["givenName"] = "Wholly"
        imports(teacher, export.zip())

        assert ids_by_name(app)["Wholly Invented"] == before["Ida Invented"]
        assert len(ids_by_name(app)) == len(before)

    def test_row_numbers_that_have_shifted_give_nobody_anothers_work(self, app, teacher):
        imports(teacher, sheet(*FALL))
        shifted = sheet(f"501,Abe,Added,3A,{ASH}", f"502,Ida,Invented,3A,{ASH}", f"503,Jon,Joke,3A,{ASH}")

        assert "Ida Invented has the ID that Jon Joke had" in errors_in(uploads(teacher, shifted))[0]

    def test_nor_do_row_numbers_that_begin_again_in_another_grades_file(self, teacher):
        imports(teacher, sheet(*FALL))
        other = sheet(f"501,Abe,Added,4A,{MAPLE}", f"502,Bo,Bluff,4A,{MAPLE}")

        assert "Abe Added has the ID that Ida Invented had" in errors_in(uploads(teacher, other))[0]
        assert previews(teacher, sheet(f"501,Abe,Added,3A,{ASH}", *FALL[1:])).rows("guesses")

    def test_neither_an_id_nor_another_column_is_stored_shown_or_logged(self, app, teacher, caplog):
        file = sheet(f"ZX77123,Ida,Invented,3A,{ASH},2019-02-03,asthma", headings=f"{HEADINGS},Born,Medical")
        preview = previews(teacher, file)
        carried = URLSafeSerializer("").loads_unsafe(preview.entries["shown"][0])[1]
        preview.sends()

        assert "Invented" in str(carried)
        for secret in ("ZX77123", "2019-02-03", "asthma"):
            assert secret not in f"{preview.html}{carried}{stored(app)}{caplog.text}"

    def test_the_hash_depends_on_a_secret_of_the_schools_own(self, app, teacher):
        imports(teacher, sheet(*FALL))
        with app.app_context(), writing():
            first = named("Ida").school_key
            db.session.delete(db.session.get(Setting, "school-key"))
        imports(teacher, sheet(*FALL))

        with app.app_context():
            assert named("Ida").school_key not in (first, None)

    @pytest.mark.parametrize("kept", ["Maya", "Ida"])
    def test_two_merged_records_stay_one(self, app, teacher, kept):
        imports(teacher, sheet(*FALL))
        with app.app_context():
            merging.merge(named("Ida" if kept == "Maya" else "Maya"), named(kept))

        assert previews(teacher, sheet(*FALL)).rows("added") == []

    def test_a_child_who_came_back_with_a_new_id_is_known_by_it_once_merged(self, app, teacher):
        imports(teacher, sheet(*FALL))
        returned = sheet(f"900,Idabelle,Returned,3A,{ASH}", *FALL[1:])
        imports(teacher, returned)
        with app.app_context():
            merging.merge(named("Idabelle"), named("Ida"))

        assert previews(teacher, returned).changes == "Nobody will be added, moved or renamed."

    def test_a_deleted_child_who_is_still_listed_is_shown_as_new(self, app, teacher):
        imports(teacher, sheet(*FALL))
        with app.app_context():
            erasing.erase_student(named("Ida"))

        assert previews(teacher, sheet(*FALL)).rows("added") == ["Ida Invented 3A"]


class TestTeachers:
    def test_a_class_whose_teacher_has_no_email_is_the_administrators_until_a_file_gives_one(
        self, app, teacher
    ):
        imports(teacher, sheet(f"{IDA},3A,Ann Ash,"))
        assert teachers_of(app, "3A") == ["maple@example.com"]

        imports(teacher, sheet(FALL[0]))
        assert teachers_of(app, "3A") == ["ash@example.com"]

    def test_a_missing_email_can_be_typed_once(self, app, teacher):
        file = sheet(f"{IDA},3A,Ann Ash,")
        mistyped = previews(teacher, file).updates(email="ash at example")
        refused = mistyped.sends()

        assert errors_in(refused) == ["An email address looks like name@school.org."]
        Preview(teacher, refused).updates(email="Ash@Example.com").sends()
        assert teachers_of(app, "3A") == ["ash@example.com"]
        assert previews(teacher, file).rows("emails") == []

    def test_a_name_that_two_accounts_have_is_given_to_neither(self, teacher):
        assert previews(teacher, sheet(f"{IDA},3A,Test Teacher,")).rows("emails") == ["Test Teacher"]

    def test_a_new_teacher_takes_the_class_over_unless_that_is_unticked(self, app, teacher):
        imports(teacher, sheet(FALL[0], FALL[2]))
        file = sheet(f"{IDA},3A,Fay Fir,fir@example.com", f"{KIT},3B,Gus Gum,gum@example.com")
        previews(teacher, file).toggles("Hand it over from Ed Elm").sends()

        assert teachers_of(app, "3A") == ["fir@example.com"]
        assert teachers_of(app, "3B") == ["elm@example.com", "gum@example.com"]

    def test_a_coach_is_given_no_class(self, app, teacher):
        with app.app_context(), writing():
            accounts.create("Ann Ash", "ash@example.com", "a long password").is_coach = True
        preview = previews(teacher, sheet(FALL[0]))
        preview.sends()

        assert "Ann Ash is a coach" in preview.warnings
        assert teachers_of(app, "3A") == ["maple@example.com"]


class TestTheSchoolYear:
    NEXT = sheet(f"{IDA},3B,{ELM}", f"{JON},3B,{ELM}", f"505,Mo,Mock,3A,{ASH}")

    def test_a_new_year_archives_the_old_classes_with_whoever_has_left(self, app, teacher):
        imports(teacher, sheet(*FALL))
        before = ids_by_name(app)
        preview = previews(teacher, self.NEXT)

        assert "Is this a new school year?" in preview.warnings
        preview.toggles("Start a new school year").sends()
        assert (school(app)["3A"], school(app)["3B"]) == (["Mo Mock"], ["Ida Invented", "Jon Joke"])
        assert ids_by_name(app).items() > before.items()
        assert len(school(app)["Room 3"]) == 5
        assert previews(teacher, self.NEXT).changes == "Nobody will be added, moved or renamed."

    def test_an_archived_class_stays_archived_and_its_children_move_on(self, app, teacher):
        imports(teacher, sheet(*FALL))
        with app.app_context():
            school_year.archive(room("3A"))

        assert notice_in(imports(teacher, sheet(*FALL))) == "Imported: 1 new class and 2 children moved."

    def test_a_class_that_its_teacher_has_started_already_is_used(self, app, teacher):
        imports(teacher, sheet(*FALL))
        with app.app_context():
            school_year.start_next(room("3A"), "Fourth grade", with_same_children=True)
        preview = previews(teacher, sheet(*(row.replace("3A", "4A") for row in FALL)))

        assert preview.changes == "Nobody will be added, moved or renamed."


class TestConfirming:
    def test_a_double_click_imports_once(self, app, teacher):
        preview = previews(teacher, sheet(*FALL))
        preview.sends()

        assert "nothing was done twice" in notice_in(preview.sends())
        assert len(ids_by_name(app)) == 10

    def test_a_second_tab_is_told_that_things_have_changed(self, app, teacher):
        one, other = (previews(teacher, sheet(*FALL)) for _tab in range(2))
        one.sends()
        again = Preview(teacher, other.sends())

        assert "nothing was imported" in again.warnings
        assert again.changes == "Nobody will be added, moved or renamed."

    def test_a_child_whom_a_teacher_moves_meanwhile_is_not_moved_back_unseen(self, app, teacher):
        imports(teacher, sheet(*FALL))
        preview = previews(teacher, sheet(*FALL))
        with app.app_context():
            students.move(named("Ida"), room("3B"))

        assert Preview(teacher, preview.sends()).rows("moved") == ["Ida Invented 3B 3A"]
        assert "Ida Invented" in school(app)["3B"]

    def test_play_meanwhile_does_not_spoil_a_preview(self, teacher, maya):
        preview = previews(teacher, sheet(*ROOM_3, *FALL))
        maya.rolls(6, 3)

        assert notice_in(preview.sends()).startswith("Imported")

    def test_a_changed_tick_is_previewed_before_it_is_acted_on(self, app, teacher):
        preview = previews(teacher, sheet(*FALL))
        again = Preview(teacher, preview.sends(tick=preview.entries["tick"][:1]))

        assert "3A" not in school(app)
        assert notice_in(again.sends()) == "Imported: 1 new class, 1 teacher invited, and 2 children added."
        assert "3B" not in school(app)

    def test_a_failure_part_of_the_way_leaves_nothing_behind(self, app, teacher, monkeypatch):
        preview = previews(teacher, sheet(*FALL))
        before = stored(app)
        monkeypatch.setattr(students, "MAX_STUDENTS", 1)

        assert "at most 1 students" in errors_in(preview.sends())[0]
        assert stored(app) == before

    def test_an_altered_preview_is_refused(self, teacher):
        preview = previews(teacher, sheet(*FALL))

        assert preview.sends(shown=preview.entries["shown"][0][1:]).status_code == 400

    def test_names_stay_text(self, teacher):
        preview = previews(teacher, sheet(f"{IDA},<i>3A,Ann <script>Ash,ash@example.com"))

        assert "<i>3A" in preview.rows("classes")[0]
        assert not page_of(preview.sends()).main.script


def test_a_file_that_is_not_unicode_says_so_and_can_be_read_another_way(teacher):
    file = sheet(f"501,Νίκος,Ψεύτικος,3A,{ASH}").decode().encode("cp1253")
    preview = previews(teacher, file)

    assert "not Unicode" in preview.warnings
    assert preview.page.select_one("#encoding-form option[value=cp1253]")
    again = previews(teacher, file, encoding="cp1253")
    assert words(again.page.select_one("#samples")) == "Names as they were read: Νίκος Ψεύτικος."
    assert again.rows("added") == ["Νίκος Ψεύτικος 3A"]


def test_a_file_over_the_servers_limit_is_told_what_the_limit_is(teacher):
    reply = teacher.client.post(UPLOAD, data=b"x" * 2_200_000, content_type="multipart/form-data; boundary=b")

    assert (reply.status_code, "over 2 MB" in reply.text) == (413, True)


def test_in_spanish_the_headings_of_the_example_are_read(app, teacher):
    with app.app_context():
        accounts.change(accounts.with_email("maple@example.com"), "Test Teacher", "es")
    headings = ",".join(map(words, teacher.opens(UPLOAD).select("thead th")))
    preview = page_of(uploads(teacher, sheet(*FALL, headings=headings)))

    assert words(preview.select_one("#changes")) == (
        "Lo que pasará: 2 clases nuevas, 2 invitaciones a docentes y 4 estudiantes más."
    )
    assert not preview.select(".warning")
