"""Games played back roll by roll, and what the solver makes of their moves."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import select

from classroom.game.board import Board
from classroom.game.codec import load_variant
from classroom.game.formats import FORMATS
from classroom.game.odds.solution import Solution
from classroom.game.question import Skill
from classroom.game.roll import Roll
from classroom.game.variant import Variant
from classroom.learning.luck import Luck, Verdict, judge, luck_in
from classroom.services.errors import found
from classroom.services.evidence.scope import Scope
from classroom.services.solver import client as solver
from classroom.store.engine import reading
from classroom.store.models import ActionRow, GameRow, MatchRow, TryRow

GAMES_PER_PAGE = 10
GAMES_FOR_LUCK = 60
_VARIANTS_FOR_LUCK = 4


@dataclass
class Turn:
    roll: Roll
    tries: list[Any] = field(default_factory=list)
    board: Board | None = None
    """The player's own tiles, once they came to make a number."""
    move: frozenset[int] | None = None
    verdict: Verdict | None = None


@dataclass(frozen=True)
class Replay:
    game: Any
    variant: Variant
    turns: list[Turn]
    luck: Luck | None


def games_in(scope: Scope, count: int, skip: int = 0, game_id: int | None = None) -> list[Any]:
    """Newest first, leaving out those in which nothing was answered."""
    games = scope.rows(GameRow)
    query = select(games, *MatchRow.__table__.c["variant_name", "format", "rules"]).join(
        MatchRow, MatchRow.id == games.c.match_id
    )
    query = query.where(select(TryRow.id).filter_by(game_id=games.c.id).exists())
    if game_id is not None:
        query = query.where(games.c.id == game_id)
    return list(reading().execute(query.order_by(games.c.id.desc()).offset(skip).limit(count)))


def replay(scope: Scope, game_id: int) -> Replay:
    """Raises `NotFound` unless the game is in the scope."""
    game = found(next(iter(games_in(scope, 1, game_id=game_id)), None))
    variant, turns = load_variant(game.rules), _turns_of([game])[game.id]
    luck = _judge(solver.solution(variant), [game], {game.id: turns}) if _is_judged(game) else None
    return Replay(game, variant, turns, luck)


def luck_by_variant(scope: Scope) -> list[tuple[str, Luck]]:
    """Over a student's latest games. A variant that the solver has not got to yet is left out."""
    by_variant = defaultdict(list)
    for game in filter(_is_judged, games_in(scope, GAMES_FOR_LUCK)):
        by_variant[game.variant].append(game)
    played = list(by_variant.values())[:_VARIANTS_FOR_LUCK]
    turns = _turns_of([game for games in played for game in games])
    solutions = solver.solutions([load_variant(games[0].rules) for games in played])
    judged = (
        (games[0].variant_name, _judge(solution, games, turns))
        for games, solution in zip(played, solutions, strict=True)
    )
    return [(name, luck) for name, luck in judged if luck]


def _is_judged(game: Any) -> bool:
    """Only where the dice were fair, and the board and the choices all the child's own."""
    return game.score is not None and game.is_fair and not FORMATS[game.format].shares_board


def _judge(solution: Solution | None, games: list[Any], turns: dict[int, list[Turn]]) -> Luck | None:
    if solution is None:
        return None
    for turn in (turn for game in games for turn in turns[game.id]):
        if turn.move and turn.board:
            turn.verdict = judge(solution, turn.board, turn.roll, turn.move)
    return luck_in(
        solution, ((game.score, [t.verdict for t in turns[game.id] if t.verdict]) for game in games)
    )


def _turns_of(games: list[Any]) -> dict[int, list[Turn]]:
    """Each action with a verdict is a try, in the same order, which is how tries find their roll."""
    tiles = {game.id: load_variant(game.rules).tiles for game in games}
    tries = defaultdict(list)
    columns = TryRow.__table__.c[
        "game_id", "skill", "question", "part", "expected", "answer", "right", "help"
    ]
    for row in reading().execute(
        select(*columns).where(TryRow.game_id.in_(tiles)).order_by(TryRow.id.desc())
    ):
        tries[row.game_id].append(row)
    actions = select(ActionRow.game_id, ActionRow.roll, ActionRow.right).where(ActionRow.game_id.in_(tiles))
    turns: dict[int, list[Turn]] = defaultdict(list)
    for game_id, roll, right in reading().execute(actions.order_by(ActionRow.step)):
        if roll:
            thrown = json.loads(roll)
            turns[game_id].append(Turn(Roll(tuple(thrown["dice"]), thrown["dealt"])))
        elif right is not None:
            turn, row = turns[game_id][-1], tries[game_id].pop()
            turn.tries.append(row)
            if row.skill in (Skill.MAKE, Skill.SPOT):
                turn.board = Board(tiles[game_id], frozenset(map(int, row.question.split()[2:])))
            if row.skill == Skill.MAKE and row.right:
                turn.move = frozenset(map(int, row.answer.split()))
    return turns
