"""What simulated listings get, and whether the probabilities hold on them."""

from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np

from unshill.core.reviews import FLAGGED
from unshill.judging.weights import ASSUMED, BACKGROUND
from unshill_training.evidence.bench import Bench
from unshill_training.evidence.simulation import Simulation, Trial

CAMPAIGN_RATE = 0.05
_SMALLEST_CAMPAIGN = 3
_BINS = (0, 0.05, 0.2, 0.5, 0.85, 1)
COLUMNS = (
    "Listing",
    "A or B",
    "C or worse",
    "Real reviews flagged",
    "Added reviews flagged",
    "Added, labelled AI",
)
RELIABILITY_COLUMNS = ("Fake probability", "Reviews", "Mean", "Planted")


def outcomes(simulation: Simulation, bench: Bench, trials: int) -> Iterator[list[str]]:
    kinds = {
        "As it is": simulation.sample,
        "Busy: all from three days, verified": simulation.busy,
        "Two buyers used a chatbot": simulation.chatbot_buyers,
        "Six model-written five-stars in three weeks, verified": simulation.written_campaign,
        "Eight short unverified five-stars in a day": simulation.short_praise,
        "Eight short unverified one-stars in two days": simulation.short_attack,
    } | {f"A ring of four, {how}": ring for how, ring in simulation.rings().items()}
    for name, make in kinds.items():
        yield [name, *outcome(make, bench, trials)]


def outcome(make: Callable[[], Trial], bench: Bench, trials: int) -> list[str]:
    grades, of_real, of_added = [], [], []
    for real, added, listing in (make() for _ in range(trials)):
        judgements, summary = bench.judge(real + added, listing)
        grades.append(summary.grade)
        of_real += judgements[: len(real)]
        of_added += judgements[len(real) :]
    return [
        f"{np.mean([grade in ('A', 'B') for grade in grades]):.1%}",
        f"{np.mean([grade in ('C', 'D', 'F') for grade in grades]):.1%}",
        f"{np.mean([found.verdict in FLAGGED for found in of_real]):.2%}",
        f"{np.mean([found.verdict in FLAGGED for found in of_added]):.1%}" if of_added else "",
        f"{np.mean([found.ai_written for found in of_added]):.1%}" if of_added else "",
    ]


def reliability(simulation: Simulation, bench: Bench, trials: int) -> Iterator[list[str]]:
    """At the model's base rates: some buyers use a chatbot, and some fakes look like any other review."""
    rng = simulation.rng
    campaigns = [simulation.written_campaign, simulation.short_praise, simulation.short_attack]
    campaigns.append(simulation.rings()["freely rewritten by four models"])
    chatbot_use = max(BACKGROUND["chatbot_use"].values())
    alone = ASSUMED["judge"]["planted_alone"]
    chances, planted = [], []
    for _ in range(trials):
        real, added, listing = (
            rng.choice(campaigns) if rng.random() < CAMPAIGN_RATE else simulation.sample
        )()
        added = rng.sample(added, rng.randint(min(_SMALLEST_CAMPAIGN, len(added)), len(added)))
        helped = simulation.chatbot_buyers(sum(rng.random() < chatbot_use for _ in real)).added
        real = real[len(helped) :]
        chances += [
            found.fake_probability for found in bench.judge(helped + real + added, listing).judgements
        ]
        planted += [rng.random() < alone * ASSUMED["ai_text"]["times_usual_if_planted"] for _ in helped]
        planted += [rng.random() < alone for _ in real] + [True] * len(added)
    shown, truth = np.array(chances, float), np.array(planted)
    for low, high in pairwise(_BINS):
        if (inside := (shown > low) & (shown <= high)).any():
            shares = (f"{values[inside].mean():.1%}" for values in (shown, truth))
            yield [f"{low:.0%} to {high:.0%}", f"{inside.sum():,}", *shares]
