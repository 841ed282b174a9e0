"""What is doubtful in a photograph, and what it does not show."""

from advisor.photo.fitting.table import Doubt
from advisor.photo.reading import PhotoReading
from advisor.records import replay
from advisor.text.grammar import counted, listed

# For one tile, and for several.
_DOUBTS = {
    Doubt.ELSEWHERE: (
        "{} was left out of the hand, as it is known to be elsewhere.",
        "{} were left out of the hand, as they are known to be elsewhere.",
    ),
    Doubt.BRANCH: (
        "{} was left out, as this game has no arm where it lies.",
        "{} were left out, as this game has no arm where they lie.",
    ),
    Doubt.APART: (
        "{} was left out, as it is in neither the chain nor the hand.",
        "{} were left out, as they are in neither the chain nor the hand.",
    ),
    Doubt.MISFIT: (
        "{} does not match the tile next to it.",
        "{} do not match where they touch.",
    ),
    Doubt.CUT_OFF: (
        "{} is cut off by the edge of the photo.",
        "{} are cut off by the edge of the photo.",
    ),
    Doubt.CORRECTED: (
        "{} looks more like another tile, which cannot be there.",
        "{} look more like other tiles, which cannot be there.",
    ),
    Doubt.UNCLEAR: ("{} is hard to read.", "{} are hard to read."),
    Doubt.AT_EDGE: (
        "The chain may go on past {}, outside the photo.",
        "The chain may go on past {}, outside the photo.",
    ),
}


def doubt_sentences(reading: PhotoReading) -> tuple[str, ...]:
    sentences = []
    for doubt, wordings in _DOUBTS.items():
        if tiles := [seen.tile for seen in reading.tiles if seen.doubt == doubt]:
            sentences.append(wordings[len(tiles) > 1].format(listed(tiles)))
    if gaps := (*reading.line, *reading.up, *reading.down).count(None):
        sentences.append(f"The chain has {counted(gaps, 'gap')}, where no tile could be read.")
    if suspects := sum(len(picture.suspects) for picture in reading.pictures):
        sentences.append(f"There may be {counted(suspects, 'more tile')}, too unclear to read.")
    if not reading.line and not reading.hand:
        tiles = [seen.tile for seen in reading.tiles]
        sentences.append(f"No chain and no hand can be made out of {listed(tiles)}.")
    return tuple(sentences)


def guess_sentences(reading: PhotoReading) -> list[str]:
    """What a photograph cannot show of the board, and the game has a guess for."""
    snapshot, sentences = reading.game.rounds[0].snapshot, []
    if snapshot and "spinner" in snapshot.guessed:
        sentences.append(
            f"The spinner {reading.spinner} is a guess: it is the first double played."
        )
    if snapshot and snapshot.ends.ends:
        sentences.append("The ends are a guess, which takes the heaviest tile for the lead.")
    return sentences


def next_sentence(reading: PhotoReading) -> str:
    """What to add to the record."""
    problem = replay(reading.game)[-1].problem
    board = "'ends'" if reading.game.rules.doubles == "branching" else "'line'"
    if not reading.hand and not reading.line:
        return f"Add your tiles under 'hand', and the chain under {board}."
    if not reading.hand:
        return "No hand is in view: add your tiles under 'hand', or give a photo of them too."
    if not reading.line:
        return f"No chain is in view: unless you lead, add it under {board}, or give a photo of it."
    if problem:
        return problem.message
    return "The tile counts are a guess. Add 'score' and 'passed', which a photo does not show."
