"""Whether what a file calls the reviewer tells one person from another."""

import re

from anyascii import anyascii

# What sites show for people who gave no name, or whose account is gone.
_PLACEHOLDER = re.compile(
    r"(?:(?:an?|un|une|ein|the|amazon|kindle|google|yelp|etsy|ebay|shop|store|tripadvisor|trustpilot|walmart"
    r"|flipkart|facebook|play|verified|certified|deleted|former|private|unknown|by|de|di|d|van|com"
    r"|anon|anonym\w*|anonim\w*|anoniem\w*|customer|user|buyer|shopper|reviewer|member|guest|client|cliente"
    r"|consumer|kunde|klant|klient|nutzer|usuario|utilisateur|utente|gast|account|profile|no|name"
    r"|n|na|none|null|nan|0|kasutama)\b[\W_]*)*"
)
_LONGEST_PLACEHOLDER = 40


def is_placeholder(reviewer: str) -> bool:
    if len(reviewer) > _LONGEST_PLACEHOLDER:
        return False
    return bool(_PLACEHOLDER.fullmatch(anyascii(reviewer).lower().strip(" []()<>-*?.")))


def is_first_name(reviewer: str) -> bool:
    """Enough to tell a double post, but the John who praised two items is seldom one John."""
    return reviewer.isalpha() and reviewer.istitle()
