"""Model-written reviews: one in an assistant's voice, and the sort of plain note that must be left alone."""

import tomllib
from pathlib import Path

OTHER_LANGUAGES = tomllib.loads(Path(__file__).with_name("other_languages.toml").read_text(encoding="utf-8"))
ASSISTANT = (
    "I recently purchased this blender, and it has truly exceeded my expectations. The sleek design "
    "complements any kitchen, while the powerful motor effortlessly handles frozen fruit. Additionally, "
    "cleanup is a breeze. Overall, it offers exceptional value, and I highly recommend it to anyone "
    "looking to elevate their smoothie game."
)
PLAIN = (
    "Works OK on my 2004 Tacoma.I had to drill out the the holes alittle bigger than they were. Recieved it "
    "in 3 days from the seller and am happy with it so far, will see how it holds up."
)
SPANISH = (
    "La batidora llegó en dos días y funciona muy bien, aunque hace bastante ruido cuando se usa con hielo "
    "o con fruta congelada por la mañana."
)
