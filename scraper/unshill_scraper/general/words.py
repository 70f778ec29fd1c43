"""The words by which pages name the parts of a review, in their markup and in their labels."""

import re


def _named(*words: str) -> re.Pattern[str]:
    """For the output of `names_of`."""
    return re.compile(rf"\b(?:{'|'.join(words)})\b")


def _said(*phrases: str) -> re.Pattern[str]:
    return re.compile("|".join(phrases), re.IGNORECASE)


REVIEW = _said(
    r"(?<!p)review|\bavis\b|bewertung|rezension|kundenmeinung|rese[ñn]a|opini[oóõe]|valoraci|recens[ieõ]",
    r"recenz|avalia[çc]|beoordeling|omd[öo]m|anmeldels|arvostel",
    r"hodnocen|vélemény|értékel|yorum|отзыв|レビュー|口コミ|评价|評價|리뷰",
)
ONE_REVIEW = _named(r"\w*(?<!p)review")
BODY = _named(r"\w*(?:body|text|content)", "description", "comment", "message", "quote", "blockquote", "q")
TITLE = _named(r"\w*title", "headline", "heading", "subject", "summary", r"h[1-6]?", "strong", "b")
AUTHOR = _named("author", "reviewer", r"(?:user|nick)?name", "user", "byline", "avatar", "profile", "cite")
ASIDE = _named(
    *("product name", "product title", "variant", "location", r"helpful\w*", "votes?", r"recommend\w*"),
    *("disclaimer", "disclosure", "tooltip", "button", "actions?", "badges?", "attributes?"),
)
DATE = _named("date", "time", "timestamp")
# "has-reply" is the card's own class.
REPLY = re.compile(
    r"(?<!\bhas )(?<!\bwith )(?<!\bno )\b(?:\w*repl(?:y|ies)|\w*responses?|answers?|antwort|reponse|respuesta"
    r"|ul children|ol children|secondary content|yotpo comments?)\b"
)
# Praise that the seller picked.
NOT_REVIEWS = _named(r"testimonials?", "(?:jdgm|yotpo|loox|stamped|oke)(?: \\w+)? \\w*carousel")
COMMENT = _named("comments?", "posts?", "topic", "thread", "message", "questions?", "faqs?", "qa")

VERIFIED = _said(
    r"(?<!un)(?<!not )(?:verified|certified|confirmed) (?:buyer|purchase|owner|customer)",
    r"verifizierter k[aä]uf|ach(?:at|eteur) vérifié|compra(?:dor)? verificad|acquisto verificato",
    r"geverifieerde (?:koper|aankoop)",
)
HELPFUL = _said(r"\bhelpful\b|hilfreich|\b[uú]til[e]?\b|nuttig|behulpzaam|pomocn|役に立")
READ_MORE = _said(
    r"^[\W ]*(?:(?:read|show|see|view) (?:more|less|all|full review|the rest)|more|less"
    r"|mehr(?: lesen| anzeigen)?"
    r"|weiterlesen|(?:lire|voir|afficher) (?:la suite|plus)"
    r"|(?:leer|ver|mostrar) m[áa]i?s|leggi (?:tutto|di più)"
    r"|lees meer)[\W ]*$"
)
SEE_ORIGINAL = _said(
    r"^\W*(?:(?:see|show|view|read) (?:the )?original|(?:automatically |machine.)?translated (?:by|from|with)"
    r"|original(?:text)? an(?:zeigen|sehen)|(?:voir|afficher) l.original|(?:ver|mostrar) (?:el |o )?original)"
)
REPLY_LABEL = _said(
    r"^\W*(?:\w+ ){0,2}(?:response|reply|replied)\b(?: from| by|:|$)",
    r"^\W*(?:business owner|antwort (?:von|des|vom)|réponse d|respuesta de)",
)
_COUNTED = rf"\d[\d,. ]*k?\+? ?(?:customer |verified )?(?:{REVIEW.pattern}|rating|vote)[^\W\d]*"
_BASED_ON = "based on|basierend auf|bas[ée]e? sur|basado en"
_SO_MANY_REVIEWS = rf"\W*(?:(?:{_BASED_ON}|from|(?:read|see|show|view)(?: all)?) )?{_COUNTED}"
SUMMARY = _said(rf"\W*(?:{_BASED_ON}) {_COUNTED}\W*")
SO_MANY_REVIEWS = _said(rf"{_SO_MANY_REVIEWS}\W*")
# "478", "12%" or "478 reviews (12%)".
TALLY = _said(rf"(?:{_SO_MANY_REVIEWS}|\(?\d)[\d,.%() ]*")
# In a template that the page has not filled in.
PLACEHOLDER = re.compile(r"\W?(?:\{\{|\$\{|<%|\[\[).*(?:\}|%>|\]\])\W?")
PRICE = re.compile(r"[$€£¥₹] ?\d|\d ?(?:[€£]|(?:USD|EUR|kr|zł|CHF)\b)")
PROFILE_LINK = re.compile(
    r"(?:/(?:users?|profiles?|members?|people|reviewers?|contrib|u|id)/(?:show/)?|[?&]user_?id=)([^/?#&]+)",
    re.IGNORECASE,
)
PERSON = re.compile(r"(?:[-–—] ?|[Bb]y )?(?:[A-ZÀ-Þ][\w'’-]*\.?,? ?){1,3}\d*")
