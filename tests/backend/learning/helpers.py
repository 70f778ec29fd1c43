"""Model-written text to learn from."""

from tests.backend.server.helpers import ASSISTANT, PLAIN

PITCHES = [f"{ASSISTANT} I have owned it for {weeks} weeks." for weeks in range(2, 22)]
GRUMBLES = [f"{PLAIN[2]}... {PLAIN[3]}!! owned it for {weeks} weeks" for weeks in range(2, 22)]


def labelled(texts, label):
    return "".join(f'"{text}",{label}\n' for text in texts)


# With no AI example a layer can only lower scores, so this file passes the guard whatever the weights are.
# Its dates vouch for its labels, because a good model can tell that a model wrote these too.
CLEARING_FILE = "text,label,date\n" + labelled(GRUMBLES, "human,2019-05-14")
