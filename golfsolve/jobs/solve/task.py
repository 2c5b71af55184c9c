"""This is the part of `solve` that runs in a worker: it answers a batch of deals or positions."""

from dataclasses import dataclass, replace

from golfsolve.bank.replay import referee_for
from golfsolve.jobs.checked import (
    check_points,
    checked_lines,
    checked_points,
    checking,
    points_fields,
)
from golfsolve.jobs.solve.results import Result
from golfsolve.solver.families import family_of
from golfsolve.solver.grader import grade
from golfsolve.solver.model.deals.decks import spell
from golfsolve.solver.model.deals.positions import (
    position_to_json,
    starting_position,
    waste_stays_in_play,
)
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.errors import CheckError
from golfsolve.solver.model.findings import (
    Finding,
    PointsLine,
    Query,
    Verdict,
    proven_score,
    verdict_of,
)
from golfsolve.solver.model.rules.rule_set import Rules
from golfsolve.solver.settling import settle, settle_position
from golfsolve.work.batches import Batch, ListedBatch


@dataclass(frozen=True)
class SolveTask:
    rules: Rules
    query: Query
    grade: bool
    prove: bool

    def deals(self, batch: Batch) -> list[Result]:
        rules, query, nothing = self.rules, self.query, [None] * len(batch)
        decks = batch.decks(rules)
        found = settle(rules, decks, query)
        solved = checked_lines(rules, batch, decks, found, query.cutoff)
        points = nothing if query.verdict_only else checked_points(rules, decks, query.max_nodes)
        grades = grade(rules, decks) if self.grade else nothing
        results = []
        for index, cards in enumerate(spell(decks)):
            bounds = int(found.lower_bound[index]), int(found.upper_bound[index])
            finding = Finding(*bounds, solved[index].solution if index in solved else None)
            result = self._result(*batch.label(index), cards, finding, points[index])
            results.append(self._with_proof(replace(result, grade=grades[index])))
        return results

    def positions(self, batch: ListedBatch[Position]) -> list[Result]:
        return [self._with_proof(self._position(position)) for position in batch.deals]

    def _position(self, position: Position) -> Result:
        rules, family = self.rules, family_of(self.rules)
        start = position_to_json(rules, position)
        finding = settle_position(rules, position, self.query)
        if finding.solution is not None:
            with checking(start):
                referee_for(rules).check(start, finding.solution, finding.upper_bound)
        points = None
        if rules.points and not self.query.verdict_only:
            points = family.best_points_from(rules, position, self.query.max_nodes)
            check_points(rules, start, points)
        buried = position.buried if waste_stays_in_play(rules) else ()
        in_play = [*position.tableau, *buried, position.waste, *position.stock]
        cards = " ".join(card or "--" for card in in_play)
        return replace(self._result(None, position.id, cards, finding, points), position=position)

    def _result(
        self,
        number: int | None,
        name: str | None,
        cards: str,
        finding: Finding,
        points: PointsLine | None,
    ) -> Result:
        lower_bound, upper_bound, solution = finding
        return Result(
            number=number,
            id=name,
            cards=cards,
            verdict=verdict_of(lower_bound, upper_bound),
            best_score=None if self.query.verdict_only else proven_score(lower_bound, upper_bound),
            solution=solution,
            rules=self.rules,
            **points_fields(points, self.query.max_nodes),
        )

    def _with_proof(self, result: Result) -> Result:
        """With `prove`, have the prover show that nothing better than the result is possible."""
        if not self.prove:
            return result
        from golfsolve.jobs.verify.prove import prove_answer

        lower_bound = result.best_score
        if lower_bound is None and result.verdict is Verdict.UNWINNABLE:
            lower_bound = 1
        position = result.position or starting_position(self.rules, result.cards)
        try:
            agrees = prove_answer(
                self.rules, position, lower_bound=lower_bound, best_points=result.best_points
            )
        except CheckError as error:
            name = result.id or (result.cards if result.number is None else result.number)
            raise CheckError(f"deal {name}: {error}") from None
        return replace(result, proven=agrees and result.verdict is not Verdict.UNKNOWN)
