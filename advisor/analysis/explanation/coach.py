"""Choosing what to tell: the claims of most merit.

Merit is how a coach would rate a claim: 1 as the real reason, 0 as a sound second one, and less as
empty or misleading. docs/explanations.md says where the weights come from.
"""

from math import log

from advisor.analysis import Rank, groups_of
from advisor.analysis.explanation.claims import claims_for, table_claims
from advisor.analysis.explanation.ending import PLANS, outcome_of
from advisor.analysis.explanation.events import CERTAIN, Claim, chance_after, happens
from advisor.analysis.explanation.prospect import Prospect
from advisor.analysis.explanation.reasons import Reason, reason_for
from advisor.analysis.explanation.traces import Pair
from advisor.game import Move

SOUND, STRONG = 0.2, 0.4  # merits
_RATED = {  # ideas of more or less merit than their worth says
    -0.35: "both ends, shuts number",
    -0.2: "end to feed, end to score, heavy, links, sure end, their two",
    -0.1: "covers number, partner's number, fewer scores, follows, lets in, partner needs, scarce",
    0.1: "covers both, covers lead, denies, fits, kills double, lacks, more fit, own hand",
    0.2: "all out, harder double, own square, partner lacks, partner's hand, their hand",
    0.3: "last, their last, own double, scores now, sheds double, squares, way out",
}
_IDEAS = {idea: merit for merit, ideas in _RATED.items() for idea in ideas.split(", ")}
_OF_BLOCK = ("repeat", "partner", "cover", "square", "hand")  # kinds
_DUE = (*CERTAIN, "wins match", "pass bonus")  # events that are told whatever their merit
# An idea, and the earlier ideas, details or kinds after which it adds nothing.
_IMPLIED = {
    "needs": {"block", "squares", "scarcer square", "hand"},
    "squares": {"block", "needs"},
    "scarcer square": {"needs"},
    "their hand": {"force"},
    "tighter": {"square", "block", "hand"},
    "scarce": {"square", "block", "hand"},
    "more fit": {"hand", "suit", "square", "repeat", "way out"},
}


class Coach:
    """Of a pair of moves, and of the others of that turn."""

    def __init__(self, pair: Pair) -> None:
        self._pair, self.outcome, traces = pair, outcome_of(pair), pair.shared[0]
        self.prospects = {m: Prospect(pair.advice, m) for m in list[Move](pair.advice.moves)}
        (own, partner, opponents), seats = groups_of(pair.position), pair.position.rules.seats
        moves = (traces["next_move"] >= 0) | (traces["stuck"] != 0)
        self._has_turn = {seat: traces.mean(moves[n]) > 0.35 for n, seat in enumerate(seats)}
        self._racers = seats  # those who may go out first
        if self.outcome and self.outcome.idea == "exit":
            self._racers = self.outcome.seats + opponents
        elif traces.mean(happens(Claim("race", "", "goes out", own), traces)) < 0.08 * pair.is_late:
            self._racers = partner + opponents

    def claims(self, move: Move, other: Move) -> list[Claim]:
        return table_claims(self.prospects[move], self.prospects[other])

    def aims(self, move: Move, other: Move) -> dict[Claim, float]:
        """What a move plays for, with its merit. The other may have a like aim of its own."""
        claims = [claim for claim in self.claims(move, other) if claim.promise is None]
        merits = self._merits(claims, move.points - other.points)
        for claim in merits:
            merits[claim] += 0.1 + (claim.kind == "score")
            merits[claim] -= 0.3 * claim.mirror * (claim.kind == "control")
        return dict(sorted(merits.items(), key=lambda each: -each[1]))

    def case(self, rank: Rank) -> dict[Claim, Reason | None]:
        """What to tell for the better move, each with its measurement if that shows a cause."""
        claims = [c for c in claims_for(self._pair) if rank == "win" or c.event != "wins match"]
        suits = (claim for claim in claims if claim.event == "wins round")
        suit = max(suits, key=lambda claim: claim.worth, default=None)
        found = {claim: reason_for(self._pair, claim, rank, claim == suit) for claim in claims}
        found = {claim: each for claim, each in found.items() if each or claim.promise is None}
        merits, told = self._as_causes(found, rank), list[Claim]()

        def order(claim: Claim) -> tuple[bool, bool, bool, float]:
            reason, is_points = found[claim], claim.event in ("scores now", "pass bonus")
            is_score = reason is not None and is_points and reason.share > 0.5
            is_decisive = reason is not None and reason.is_decisive
            return is_decisive, claim.kind == "match", is_score, merits[claim]

        ranked = sorted(found, key=order, reverse=True)
        is_won = any(order(c)[0] and chance_after(self._pair, c, 0) > 0.5 for c in ranked[:1])
        has_plan = self.outcome and self.outcome.idea in PLANS
        for claim in ranked:
            is_thin = merits[told[0]] < STRONG if told else has_plan
            least = 2 if told[2:] else STRONG if told[1:] else 0 if is_thin else SOUND
            is_cause = (each := found[claim]) and (claim.kind == "hand" or each.share > 0.5)
            least = 2 if is_won else 0 if is_cause and not told[1:] else least
            least = 0 if claim.idea == "partner's lead" else least
            is_due = claim.event in _DUE and not (is_won and told and claim.kind == "match")
            if (is_due or merits[claim] >= least) and not any(repeats(claim, t) for t in told):
                told.append(claim)
        return {claim: found[claim] for claim in told}

    def _merits(self, claims: list[Claim], lead: int) -> dict[Claim, float]:
        """Of the claims for a move that scores `lead` more than the other."""
        pair, (own, _, opponents), merits = self._pair, groups_of(self._pair.position), {}
        by_score = lead > 0 and lead / max(pair.gap("points").size, lead)
        is_settled = bool(self.outcome and self.outcome.idea not in PLANS)
        for claim in claims:
            seat = own[0] if claim.kind == "control" else claim.seats[0]
            is_for_later = claim.idea != "cuts loss"
            merits[claim] = (
                0.51
                + _IDEAS.get(claim.idea, 0)
                + 0.06 * log(_size(claim._replace(mirror=0)) / 0.2)
                + 0.17 * log(_size(claim) / max(map(_size, claims)))
                - 0.82 * (is_for_later and not self._has_turn[seat])
                - 0.5 * (is_for_later and seat not in self._racers)
                - 0.36 * (claim.kind in _OF_BLOCK and pair.position.rules.scores_plays)
                - 0.3 * by_score * (claim.kind not in ("score", "deny"))
                - 0.15 * (claim.kind == "force" and seat != opponents[0])
                - 0.18 * is_settled
                - 0.04 * pair.is_late
            )
        return merits

    def _as_causes(self, found: dict[Claim, Reason | None], rank: Rank) -> dict[Claim, float]:
        """A fact can hardly be why the other move is worse if that has its like, if a move as good
        does without it, or if one that is as poor has it too.
        """
        advice, (move, other) = self._pair.advice, self._pair.moves
        leads = {m: advice.gap(m, other, rank).size for m in advice.moves if m != other}
        gap = leads.pop(advice.find(move))
        merits = self._merits([*found], move.points - other.points)
        good = [self.claims(m, other) for m, lead in leads.items() if lead > 0.75 * gap > 0]
        poor = [c for m, lead in leads.items() if lead < gap / 2 for c in self.claims(m, other)]
        is_large = advice.simulated(move).endings.won - advice.simulated(other).endings.won > 0.08
        is_large &= not advice.position.rules.scores_plays
        for claim, reason in found.items():
            merits[claim] += (
                (0.06 + 0.1 * reason.share if reason else 0)
                - 0.3 * claim.mirror
                - 0.5 * (claim.mirror > 0.8)
                - 0.18 * sum(1 / len(good) for each in good if not any(map(claim.is_like, each)))
                - 0.14 * any(map(claim.is_like, poor))
                - 0.15 * (is_large and _size(claim) < 0.15)
            )
        return merits


def _size(claim: Claim) -> float:
    return min(max(claim.worth, 0.02), 1) * (1 - 0.7 * claim.mirror)


def repeats(new: Claim, old: Claim) -> bool:
    """Whether a claim would say again what an earlier one has said, or follows from it."""
    kinds, happenings = {new.kind, old.kind}, {new.event, old.event}
    if "scores now" in happenings or new.idea in ("partner's lead", old.idea):
        return new.idea == old.idea
    if _IMPLIED.get(new.idea, set()) & {old.idea, old.detail, old.kind}:
        return True
    if new.kind == old.kind or happenings == {"wins round"}:
        return new.number in (None, old.number) or new.kind not in ("control", "deny")
    if "hand" in kinds:  # it says why a pass matters, and the other how it comes
        return "race" in kinds or "fits" in (new.idea, old.idea)
    if new.number is not None and new.number == old.number:  # who else holds or lacks it is new
        return not (kinds & {"partner", "cover", "force", "feed"} or kinds == {"square", "control"})
    is_alike = new.seats == old.seats and happenings <= {"stuck next turn", "goes out"}
    return is_alike or new.idea == "fits" or (new.idea, old.idea) == ("way out", "fits")
