"""Has a small open model write reviews, which adds generators that the public data lacks."""

import json
import random
import re
from pathlib import Path

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

_SUBJECTS = {
    "product": (
        "air fryer, backpack, baby monitor, bath towel set, bike light, blender, board game, phone mount, "
        "cat litter box, coffee blend, cordless drill, desk lamp, dog harness, electric toothbrush, "
        "face serum, fantasy novel, garden hose, guitar tuner, hot sauce, keyboard, mattress topper, "
        "memory card, office chair, phone case, protein bar, puzzle app, rain jacket, router, running shoe, "
        "smart watch, speaker, tent, thriller film, vacuum cleaner, vitamin supplement, webcam, yoga mat"
    ),
    "local": (
        "bakery, barber, car dealership, car repair shop, cocktail bar, coffee shop, dentist, gym, "
        "moving company, museum, nail salon, pizzeria, plumber, sushi restaurant, taco stand, vet"
    ),
    "hotel": "airport hotel, beach resort, bed and breakfast, business hotel, city hotel, hostel, motel",
}
_VOICES = {
    "fresh": ("", "Be specific.", "Mention one good and one bad thing.", "Tell what happened to you."),
    "disguised": ("Sound like an ordinary person texting a friend.", "Use casual, simple words."),
}
_MOODS = ("angry", "disappointed", "mixed", "pleased", "delighted", "delighted")
_BATCH = 64
_NOT_A_REVIEW = re.compile(r"[\[\]*#]|\breview\b|\bAI\b|^(Title|Subject|Dear|Sure)")


def generate(model_name: str, count: int, destination: Path) -> None:
    chance = random.Random(model_name)
    torch.manual_seed(0)
    tokenizer = AutoTokenizer.from_pretrained(model_name, padding_side="left")
    model = AutoModelForCausalLM.from_pretrained(model_name, dtype=torch.bfloat16)
    with destination.open("a", encoding="utf-8") as out:
        for _ in range(0, count, _BATCH):
            domains = chance.choices(list(_SUBJECTS), (6, 2, 2), k=_BATCH)
            kinds = chance.choices(list(_VOICES), (3, 1), k=_BATCH)
            chats = [_chat(domain, kind, chance) for domain, kind in zip(domains, kinds, strict=True)]
            prompts = tokenizer.apply_chat_template(
                chats, add_generation_prompt=True, padding=True, return_tensors="pt"
            )
            written = model.generate(**prompts, do_sample=True, temperature=0.8, top_k=50, max_new_tokens=100)
            replies = tokenizer.batch_decode(written[:, prompts["input_ids"].shape[1] :], True)
            for reply, domain, kind in zip(replies, domains, kinds, strict=True):
                # A cut-off last sentence would give the machine away for the wrong reason.
                text = re.sub(r"[^.!?]*$", "", reply.strip().strip('"'))
                if len(text.split()) >= 20 and not _NOT_A_REVIEW.search(text):
                    row = {"text": text, "kind": kind, "domain": domain, "generator": model_name}
                    out.write(json.dumps(row, ensure_ascii=False) + "\n")
            out.flush()


def _chat(domain: str, kind: str, chance: random.Random) -> list[dict[str, str]]:
    subject = chance.choice(_SUBJECTS[domain].split(", "))
    request = f"Write a short {chance.choice(_MOODS)} review of a {subject}. {chance.choice(_VOICES[kind])}"
    return [{"role": "system", "content": "You are a customer."}, {"role": "user", "content": request}]
