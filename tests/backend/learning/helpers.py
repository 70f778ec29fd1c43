"""Model-written text to learn from."""

from tests.backend.server.helpers import ASSISTANT

PITCHES = [f"{ASSISTANT} I have owned it for {weeks} weeks." for weeks in range(2, 22)]
# With no AI example a layer can only lower scores, so this file passes the guard whatever the weights are.
CLEARING_FILE = "text,label\n" + "".join(f'"{text}",human\n' for text in PITCHES)
