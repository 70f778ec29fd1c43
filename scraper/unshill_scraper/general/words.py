"""The words by which pages name the parts of a review, in their markup and in their labels."""

import re


def _named(*words: str) -> re.Pattern[str]:
    """For the output of `names_of`."""
    return re.compile(rf"\b(?:{'|'.join(words)})\b")


def _said(*phrases: str) -> re.Pattern[str]:
    return re.compile("|".join(phrases), re.IGNORECASE)


REVIEW = _said(
    r"(?<!p)review|\bavis\b|bewertung|rezension|kundenmeinung|rese[ñn]a|opini[oóõe]|valoraci|recens[ieõ]",
    r"(?:customer|product) (?:feedback|ratings)|product comment",
    r"(?:customers|buyers|people) (?:say|think|are saying)",
    r"recenz|avalia[çc]|beoordeling|omd[öo]m|anmeldels|arvostel",
    r"hodnocen|vélemény|értékel|yorum|отзыв|レビュー|口コミ|评价|評價|리뷰|상품평|후기",
    r"değerlendirme|đánh giá|ulasan|penilaian|รีวิว|відгук|αξιολ[οό]γ|تقييم|مراجعات|ביקורות|חוות דעת",
)
ONE_REVIEW = _named(r"\w*(?<!p)review")
# As in "text-lg" and "text-gray-500", which any part may have.
_STYLE = "xs|sm|base|md|lg|xl|left|right|center|start|end|muted|black|white|gr[ae]y|slate|neutral|heading"
BODY = _named(
    *(r"\w*(?:body|content)", rf"\w*text(?! (?:{_STYLE})\b)"),
    *("description", "comment", "message", "quote", "blockquote", "q"),
)
# As in "user-comment". "Text" and "body" also name styles of type.
SURELY_BODY = _named(
    "description", r"comment(?! (?:author|user|meta|name|by))$", "(?:review|post) (?:text|body|content)$"
)
TITLE = _named(r"\w*title", "headline", "heading", "subject", "summary", "strong", "b")
# As in "heading-text" and "content__title", though these name a body too.
SURELY_TITLE = _named(r"(?:title|headline|heading)(?!.* (?:body|description))")
AUTHOR = _named("author", "reviewer", r"(?:user|nick)?name", "user", "byline", "avatar", "profile", "cite")
AVATAR = _named("avatar", "author", "reviewer")
ASIDE = _named(
    *("product name", "product title", "variant", "location", r"helpful\w*", "votes?", r"recommend\w*"),
    *("disclaimer", "disclosure", "tooltip", "button", "actions?", "badges?", "attributes?", "tags?", "sku"),
)
DATE = _named("date", "time", "timestamp")
# "has-reply" is the card's own class.
REPLY = re.compile(
    r"(?<!\bhas )(?<!\bwith )(?<!\bno )\b(?:\w*repl(?:y|ies)|\w*responses?|answers?|antwort|reponse|respuesta"
    r"|ul children|ol children|secondary content|yotpo comments?|(?:merchant|seller|owner|admin) comment)\b"
)
# Praise that the seller picked, or that no customer wrote.
NOT_REVIEWS = _named(
    r"testimonials?",
    "(?:press|critics?|expert|editorial) (?:quote|review|mention)s?",
    "(?:jdgm|yotpo|loox|stamped|oke)(?: \\w+)? \\w*carousel",
)
PICKED = _said(r"^\W*(?:\w+ )?(?:testimonials|témoignages|testimonios)\W*$|^as seen (?:in|on)")
SLIDER = _named(r"\w*(?:slider|carousel)", "slides?", "slideshow", "swiper", "splide", "slick", "marquee")
GALLERY = _named("gallery", "lightbox")
QUESTION = _named("questions?", "faq")
ASKED = _said(r"^\W*(?:\w+ ){0,2}(?:questions|q ?& ?a|faqs?|fragen|preguntas|domande|perguntas|vragen)\b")
BYLINE = re.compile(r"(?:By|Von|Par|Por) [A-ZÀ-Þ]\w+ [A-ZÀ-Þ][\w'’-]+")
# In the main heading of an article about one thing.
EDITORS_REVIEW = _said(r"(?<!a )(?<!your )\breview\b|\btestbericht\b|\bim test\b")
STARS = _named(r"\w*stars?", r"rat(?:e|ing)", "note", "grade")
COMMENT = _named("comments?", "post(?:s|bit)?", "topic", "thread", "message", "questions?", "faqs?", "qa")

VERIFIED = _said(
    r"(?<!un)(?<!not )(?:verified|certified|confirmed) (?:buyer|purchase|owner|customer)",
    r"verifizierter k[aä]uf|ach(?:at|eteur) vérifié|compra(?:dor)? verificad|acquisto verificato",
    r"geverifieerde (?:koper|aankoop)",
)
HELPFUL = _said(r"\bhelpful\b|hilfreich|\b[uú]til[e]?\b|nuttig|behulpzaam|pomocn|役に立")
FOUND_HELPFUL = _said(rf"(?:\d.* (?:f[io]u?nd|fanden|trouv)|this review).*(?:{HELPFUL.pattern})")
RECOMMENDS = _said(r"(?:yes|no), I (?:would |do )?(?:not )?recommend this product\W*$")
READ_MORE = _said(
    r"^[\W ]*(?:(?:read|show|see|view) (?:more|less|all|full review|the rest)|more|less|expand|collapse"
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
    r"^\W*(?:\w+ ){0,2}(?:response|reply|replied|responded)\b(?: from| by|:|$)",
    r"^\W*(?:\w+ ){1,3}(?:replied on|responded on|antwortete am|a répondu le|respondió el|ha risposto il) ",
    r"^\W*(?:business owner|antwort (?:von|des|vom)|réponse d|respuesta de|r[ei]sposta d|ответ магазина)",
)
# The same, where the answer follows on the label's line.
REPLY_START = _said(
    r"(?:(?:our|unsere?|notre|nuestra|store|shop|seller|owner|admin).?s? )"
    r"(?:comment|kommentar|reply|response|antwort|réponse|respuesta) ?:"
)
# What a site says of where a review came from.
NOTICE = _said(
    r"(?:review )?originally (?:posted|published|reviewed)|incentivi[sz]ed review|review collected"
)
# The heading of a box that the reviewer wrote in.
SECTION = _said(
    r"(?:pros|cons|likes|dislikes|(?:dis)?advantages|strengths|weaknesses|other thoughts|comments?"
    r"|(?:your|overall) review|advice to management|vorteile|nachteile|pro|[ck]ontra|kommentar"
    r"|points (?:forts|faibles|positifs|négatifs)|avantages|inconvénients|(?:des)?ventajas|contras"
    r"|prós|contro|pluspunten|minpunten|zalety|wady|достоинства|недостатки|комментарий) ?:?"
)
# "Colour: Black", but not "Pros: quiet".
DETAIL = _said(r"(?!pros|cons|comment|review)[^\W\d]+(?: [^\W\d]+){0,2} ?[:：]")
_COUNTED = rf"\d[\d,. ]*k?\+? ?(?:customer |verified )?(?:{REVIEW.pattern}|rating|vote)[^\W\d]*"
_BASED_ON = "based on|basierend auf|bas[ée]e? sur|basado en"
_SO_MANY_REVIEWS = rf"\W*(?:(?:{_BASED_ON}|from|(?:read|see|show|view)(?: all)?) )?{_COUNTED}"
COUNTED = _said(_COUNTED)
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
INITIALLED = re.compile(r"[A-ZÀ-Þ][a-zß-ÿ]+ [A-ZÀ-Þ]\.")
# Or a masked name, such as "A** K**".
HANDLE = re.compile(r"@?[A-Za-z]+[\d_*][A-Za-z\d_*.]*|\w*\*\*+\w*(?: \w*\*\*+\w*){0,2}")
# A review of one word looks like a name.
JUDGING = _said(
    r"(?:great|good|nice|fine|ok(?:ay)?|perfe[ckt]\w*|parfait|excel+ente?|eccellente|awesome|amazing|fantasti\w+"
    r"|love(?:ly|d)?|beautiful|wonderful|brilliant|super\w?|top|very|five|best|bad|poor|terrible|awful|recommended"
    r"|gut|prima|klasse|bien|buen[oa]?|bo[mn]|genial|ottimo|[óo]timo|goed|conforme|thanks)\b"
)
# How a shop begins its answer.
THANKS = _said(
    r"(?:(?:dear|hi|hello|hallo|liebe\w?|bonjour|hola|ciao|olá)\b[^,!]{0,30}[,!] ?)?"
    r"(?:thanks?(?: you)?(?: (?:so|very) much)? for (?:your|the|taking|sharing|leaving)"
    r"|we(?:.re| are) (?:\w+ )?(?:sorry|glad|happy|thrilled|delighted) (?:to hear|(?:that )?you)"
    r"|(?:vielen |herzlichen )?danke? für|(?:nous vous remercions|merci)(?: beaucoup)? (?:pour|de|d.avoir) "
    r"|(?:muchas )?gracias por|grazie (?:mille )?per|obrigad[oa] pel)"
)
# On a forum, stars are a member's rank.
POST_COUNT = _said(
    r"(?:posts|messages|beiträge|mensajes|messaggi|сообщений) ?(?::|$)|[\d,.]+k? (?:posts|messages)$",
    r"reaction score|likes received|join date|(?:reply with |multi.?)?quote$",
)
RANK = _named("rank", "ranks", "reputation")
# On an editor's pick, or an entry in a directory.
BUYING = _said(
    r"\W*(?:(?:buy|book) now|(?:check|see|view|get) (?:the )?(?:price|deal|offer)"
    r"|(?:view|buy|shop) (?:at|from) "
    r"|add to (?:cart|basket|bag)|zum angebot|in den warenkorb|ajouter au panier|voir l.offre)"
)
# The same, but a review may have these too.
SELLING = _said(
    r"\W*(?:(?:our|editor.?s.?|expert) (?:rating|score|verdict|choice)|visit (?:web)?site"
    r"|(?:check|see|view|get) (?:the )?(?:profile|product|details))"
)
