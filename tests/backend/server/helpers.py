"""A backend in this process, and pages to send it. All review text here is model-written."""

import html

from unshill.local.access import ADMIN
from unshill.local.home import Home
from unshill.local.settings import Settings
from unshill.server.app import create_app
from unshill.server.service import Service

PORT = 8742
KETTLE = "https://www.amazon.com/dp/B0KETTLE01"
TOASTER = "https://www.amazon.com/dp/B0TOASTER1"

ASSISTANT = (
    "I recently purchased this electric kettle, and it has truly exceeded my expectations. The sleek design "
    "seamlessly complements my kitchen, while the intuitive controls make it incredibly easy to use. "
    "Additionally, the rapid boil feature is a game-changer for busy mornings, ensuring a perfect cup every "
    "time. Overall, it strikes the perfect balance between style and functionality. I highly recommend it to "
    "anyone looking to elevate their daily routine."
)
# Flagged by itself, for the template's leftover.
PLANTED = ASSISTANT.replace("this electric kettle", "the [product name]")
# Flagged wherever several people post it.
SCRIPT = (
    "Honestly the copper spout pours like a heron sipping dew, my grandmother Philippa wept when the whistle "
    "sang its little waltz, buy three before winter"
)
PLAIN = [
    "lid stuck the second week so i bent the tab back w pliers, works ok now. my wife hates the beep tho",
    "Bought it for my dad who is 84 and cant read the little numbers. He sent it back. Cord is way too short",
    "had the old one 9 yrs til the dog knocked it off the counter!! this one is louder and ugly",
    "Took 3 weeks to get here and the box was wet. I guess it boils water, thats about all I can say",
    "We keep it in the camper. Trips the breaker if the heater is on at the same time so dont do that lol",
    "smelled like plastic the first 5 or 6 times, ran vinegar thru it like the other guy said",
    "Got it on sale for $19. My roommate left it on empty twice and it shut itself off both times",
]


def block(review_id, text, stars=5, date="March 3, 2025"):
    return (
        f'<div data-hook="review" id="{review_id}">'
        f'<i data-hook="review-star-rating" class="a-star-{stars}"></i>'
        f'<span data-hook="review-date">Reviewed in the United States on {date}</span>'
        f'<span data-hook="avp-badge">Verified Purchase</span>'
        f'<span data-hook="review-body">{html.escape(text)}</span></div>'
    )


def plain_blocks(prefix="RPLAIN"):
    """Dated before there were text generators, because a good model can tell that a model wrote these too."""
    return [
        block(f"{prefix}{n}", text, stars=n % 5 + 1, date=f"June {3 * n + 1}, {2012 + n}")
        for n, text in enumerate(PLAIN)
    ]


def page(blocks, url=KETTLE, name="Steel kettle", **more):
    facts = [f'<span id="productTitle">{html.escape(name)}</span>'] if name else []
    return {"url": url, "blocks": blocks, "facts": facts, "state": None, "private": False} | more


def files_holding(folder, text):
    return [path.name for path in folder.rglob("*") if path.is_file() and text.encode() in path.read_bytes()]


class Backend:
    def __init__(self, folder, engine=None):
        self.home = Home(folder / "home")
        self.home.prepare()
        if engine:
            Settings(engine=engine).save(self.home)
        self.extension = folder / "extension"
        self.extension.mkdir()
        self.start()

    def start(self):
        self.service = Service(self.home, PORT, self.extension)
        self.service.engines.detector.shipped.wait_until_loaded()
        self.app = create_app(self.service)
        self.anonymous = self.client()
        self.admin = self.client(f"{ADMIN}.{self.service.access.token(ADMIN)}")

    def restart(self):
        self.service.close()
        self.start()

    def client(self, credential=None):
        client = self.app.test_client()
        if credential:
            client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {credential}"
        return client

    def ok(self, method, path, body=None, **options):
        response = self.admin.open(f"/api/v1/{path}", method=method, json=body, **options)
        assert response.status_code == 200, response.text
        return response.json

    def visit(self, blocks, url=KETTLE, **more):
        return self.ok("POST", "pages", page(blocks, url, **more))

    def correct(self, review, fake, listing="amazon.com:B0KETTLE01"):
        return self.ok("POST", "corrections", {"listing": listing, "review": review, "fake": fake})

    def sql(self, statement):
        with self.service.database.writing() as connection:
            result = connection.exec_driver_sql(statement)
            return [tuple(row) for row in result] if result.returns_rows else None
