"""Model-written reviews, and the folder of sample files."""

from pathlib import Path

FILES = Path(__file__).parents[2] / "fixtures" / "files"
TEXTS = [
    "The left hinge squeaks so badly that my neighbour knocked to ask if we had bought a parrot, no joke",
    "Arrived tuesday, box was crushed but the thing inside was ok. Took me an hour to put together on my own",
    "My nephew sat on it at the barbecue and one leg folded, glued it back and it has held since easter",
    "smaller than the photo makes out but it fits under the stairs, which is where the hoover used to live",
]


def told(account):
    return " ".join([account.describe_form(), *account.describe_columns(), *account.remarks()])
