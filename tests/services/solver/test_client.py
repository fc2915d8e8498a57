import time
from types import SimpleNamespace

import pytest

from classroom.game.odds.solver import solve
from classroom.game.variant import Variant
from classroom.services.solver import client
from tests.support.positions import CLASSIC


@pytest.fixture
def solver():
    solver = client.Solver()
    yield solver
    solver.stop()


def test_nobody_has_to_wait_and_the_result_is_kept(solver):
    assert solver.result(("solve", CLASSIC), patience=0) is None
    assert solver.result(("solve", CLASSIC), patience=120) == solve(CLASSIC)
    assert solver.result(("solve", CLASSIC), patience=0) == solve(CLASSIC)


def test_only_the_latest_results_are_kept(solver, monkeypatch):
    monkeypatch.setattr(client, "MOST_KEPT", 2)
    for tiles in (4, 5, 6):
        assert solver.result(("solve", Variant.of("a+b", tiles=tiles)), patience=120)

    assert solver.result(("solve", Variant.of("a+b", tiles=4)), patience=0) is None


def test_a_solver_that_died_is_started_again(solver):
    solver.result(("solve", CLASSIC), patience=120)
    solver._process.kill()
    solver._process.wait()
    job = ("solve", Variant.of("a+b", tiles=4))

    assert solver.result(job, patience=120) is None
    assert solver.result(job, patience=120) == solve(job[1])


@pytest.mark.parametrize("seconds", [0, 0.001, 0.05])
def test_stopping_in_the_middle_of_a_job_leaves_no_thread_or_process(solver, seconds):
    solver.result(("solve", CLASSIC), patience=0)
    time.sleep(seconds)

    solver.stop()

    assert (solver._feeder.is_alive(), solver._process) == (False, None)


def test_several_solutions_share_one_wait(monkeypatch):
    waits = []
    monkeypatch.setattr(client._solver, "result", lambda _job, patience: waits.append(patience))
    monkeypatch.setattr(client, "time", SimpleNamespace(monotonic=lambda: sum(waits)))

    assert client.solutions([CLASSIC] * 3) == [None] * 3
    assert waits == [2, 0, 0]
