"""The `dominoes` package as the referee of a round of `puerto-rico`. It is an outside program."""

import dominoes

from advisor.game.moves import PASS, Action
from advisor.game.tiles import Tile, tiles_in


def _theirs(tile):
    return dominoes.Domino(*tile)


def _ours(domino):
    return Tile(max(domino), min(domino))


class Refereed:
    """A round that is played in our `match` and in the package's `game` at once.

    The package says whose turn it is, what is legal and what the round scores. Any disagreement
    is an AssertionError.
    """

    def __init__(self, match):
        self.match, turn = match, match.round.table.turn
        hands = [dominoes.Hand(map(_theirs, tiles_in(hand))) for hand in match.dealt]
        leads = [dominoes.Domino(6, 6)] if match.round.lead_is_forced else hands[turn]
        valid = tuple((domino, True) for domino in leads)
        self.game = dominoes.Game(dominoes.Board(), hands, [], turn, valid, turn, None)
        self.passes = 0

    def action_of(self, domino, is_left):
        board = self.game.board
        if not len(board):
            return Action("play", _ours(domino), "", domino.first)
        number = board.left_end() if is_left else board.right_end()
        return Action("play", _ours(domino), "L" if is_left else "R", number)

    def play(self, action):
        """Make a play, and the passes that follow it."""
        round_, game = self.match.round, self.game
        legal = {self.action_of(*move): move for move in game.valid_moves}
        assert {move.action for move in round_.moves(self.match.held(round_.turn))} == {*legal}
        game.make_move(*legal[action])
        self.match = self.match.play_unchecked(action)
        while (turn := self.match.round.turn) and not self.match.round.moves(self.match.held(turn)):
            self.match = self.match.play_unchecked(PASS)
            self.passes += 1
        assert self.match.round.is_over == (game.result is not None)
        if game.result is None:
            assert (self.match.round.table.turn, self.passes) == (game.turn, game.moves.count(None))
        else:
            self._check_result()

    def _check_result(self):
        result, before, points = self.match.result, self.match.round.score, self.game.result.points
        assert (result.how == "out") == self.game.result.won
        assert result.score == (before[0] + max(points, 0), before[1] + max(-points, 0))
        assert not self.game.result.won or result.winner == self.game.result.player % 2
