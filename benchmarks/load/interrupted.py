"""A class of 30 plays on while something else wants the server: long downloads, or another program's lock."""

import asyncio
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks import history
from benchmarks.load.client import Client
from benchmarks.load.machine import Server
from benchmarks.load.people import FORM, Student, Teacher, form
from benchmarks.load.school import School

YEAR_OF_TRIES, PAUSES, SECONDS_LOCKED = 200_000, 9, 110
# As the play screen does.
_SECONDS_TO_RESEND = 2


async def _timed(client: Client, *request: object) -> tuple[int, float]:
    start = time.perf_counter()
    status, _content = await client.request(*request)
    return status, time.perf_counter() - start


def _spread(seconds: list[float]) -> str:
    return f"median {1000 * median(seconds):.0f} ms, slowest {1000 * max(seconds):.0f} ms"


async def _pauses(teacher: Teacher, lesson: str, child: Student) -> list[float]:
    """Each is the click, and the live view that it leads to."""
    token, clicks, wholes, own = form((await teacher.request(lesson))[1]), [], [], []
    for _ in range(PAUSES):
        clicks.append((await _timed(teacher, f"{lesson}/pause", token, FORM))[1])
        wholes.append(clicks[-1] + (await _timed(teacher, lesson))[1])
        await teacher.request(f"{lesson}/resume", token, FORM)
        own.append((await _timed(child, "/me"))[1])
        await asyncio.sleep(0.5)
    print(
        f"    Pause: {_spread(clicks)}; with its page: {_spread(wholes)}\n    A child's own page: {_spread(own)}"
    )
    return wholes


async def _share_of_a_core(server: Server) -> str:
    cpu = server.cpu_seconds()
    await asyncio.sleep(3)
    return f"{(server.cpu_seconds() - cpu) / 3:.0%} of a core, {server.megabytes():.0f} MB"


async def pausing(folder: Path) -> None:
    school = School.made_in(folder, "--students 30")
    print(f"  The class has {history.repeat(school.data, YEAR_OF_TRIES):,} tries")
    with school.served() as server:
        await school.backed_up()
        teacher = Teacher(server.port)
        await teacher.signs_in(**school.demo["teacher"])
        (lesson,) = await teacher.lessons()
        async with school.seated(server) as (child, *others):
            playing = asyncio.gather(*(each.plays_until(time.monotonic() + 600) for each in others))
            print(f"  With no download: {await _share_of_a_core(server)}")
            alone, clicks = await _pauses(teacher, lesson, child), []
            for _ in range(3):
                clicks.append(writer := (await asyncio.open_connection("127.0.0.1", server.port))[1])
                writer.write(
                    f"GET /classes/1/export/tries.xlsx HTTP/1.1\r\nHost: x\r\nCookie: {teacher.cookie}\r\n\r\n".encode()
                )
            print(f"  After three clicks on the Excel file: {await _share_of_a_core(server)}")
            beside = await _pauses(teacher, lesson, child)
            print(f"    Pause with its page took {median(beside) / median(alone):.2f} times as long")
            for writer in clicks:
                writer.close()
            await asyncio.sleep(1)
            print(f"  A second after they are abandoned: {await _share_of_a_core(server)}")
            playing.cancel()
            await asyncio.gather(playing, return_exceptions=True)
        teacher.close()


async def locked_out(folder: Path) -> None:
    school = School.made_in(folder, "--weeks 1 --students 30 --format round --group 1")
    replies: dict[str, list[tuple[int, float]]] = {}

    async def repeat(name: str, client: Client, rest: float, *request: object) -> None:
        while time.monotonic() < end:
            replies.setdefault(name, []).append(await _timed(client, *request))
            await asyncio.sleep(rest)

    async def resumes(student: Student) -> None:
        while (await student.request("/api/play", *student.as_request({"action": "roll"})))[0] != 200:
            await asyncio.sleep(_SECONDS_TO_RESEND)

    with school.served() as server:
        teachers = [Teacher(server.port) for _ in range(4)]
        for each in teachers:
            await each.signs_in(**school.demo["teacher"])
        (lesson,) = await teachers[0].lessons()
        token = form((await teachers[0].request(lesson))[1])
        async with school.seated(server) as (watcher, *students):
            with closing(sqlite3.connect(school.data / "classroom.sqlite3", isolation_level=None)) as other:
                other.execute("BEGIN IMMEDIATE")
                end = time.monotonic() + SECONDS_LOCKED
                await asyncio.gather(
                    *(
                        repeat(
                            "Actions",
                            each,
                            _SECONDS_TO_RESEND,
                            "/api/play",
                            *each.as_request({"action": "roll"}),
                        )
                        for each in students
                    ),
                    repeat("Polls", watcher, 1, f"/api/play?version={watcher.state['version']}"),
                    repeat("Resume", teachers[0], 3, f"{lesson}/resume", token, FORM),
                    repeat("The live view", teachers[1], 1, lesson),
                    repeat("Her classes", teachers[2], 1, "/classes"),
                    repeat("/health", teachers[3], 1, "/health"),
                )
            start = time.monotonic()
            await asyncio.gather(*map(resumes, students))
        for name, own in replies.items():
            statuses, seconds = zip(*own, strict=True)
            print(f"  {name}: {len(own)} replies, all {sorted(set(statuses))}; {_spread(list(seconds))}")
        print(f"  Every child had rolled {time.monotonic() - start:.1f} s after the lock went")
        for each in teachers:
            each.close()
