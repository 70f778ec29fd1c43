"""The signals on model-written reviews in the languages other than English."""

import pytest

from tests.backend.judging.listing import codes, detector, flagged, judge, judge_one
from unshill.core.reviews import Review
from unshill.judging.analysis import Analyser
from unshill.judging.rows import judge_rows
from unshill.judging.typical_phrases import typical_phrases
from unshill.models.detector import TextScore

# One review, and the same lightly reworded.
COPIES = {
    "de": (
        "Meine Großmutter schwört, dass er schneller kocht als ihr alter Kupferkessel. Der Ausguss tropft"
        " nie, der Griff bleibt kühl und das Pfeifen weckt morgens niemanden. Für die Hütte kauften wir "
        "einen zweiten.",
        "Der Ausguss tropft nicht, der Griff bleibt kalt und das Pfeifen weckt morgens keinen. Meine Oma "
        "schwört, dass er schneller kocht als ihr Kupferkessel. Für die Hütte bestellten wir einen "
        "zweiten.",
    ),
    "fr": (
        "Ma grand-mère jure qu’elle chauffe plus vite que sa vieille casserole en cuivre. Le bec ne "
        "goutte jamais, la poignée reste froide et le sifflet ne réveille personne. Nous en avons pris "
        "une autre pour le chalet.",
        "Le bec ne goutte pas, la poignée reste fraîche et le sifflet ne réveille personne. Ma mamie jure"
        " qu’elle chauffe plus vite que sa casserole en cuivre. Nous en avons acheté une autre pour le "
        "chalet.",
    ),
    "es": (
        "Mi abuela jura que hierve antes que su viejo cazo de cobre. El pico nunca gotea, el asa se queda"
        " fría y el silbido no despierta a nadie por la mañana. Compramos otro para la cabaña del pueblo.",
        "El pico no gotea, el asa se mantiene fría y el silbido no despierta a nadie por la mañana. Mi "
        "abuela dice que hierve antes que su cazo de cobre. Pedimos otro para la cabaña del pueblo.",
    ),
    "it": (
        "Mia nonna giura che bolle prima del suo vecchio pentolino di rame. Il beccuccio non gocciola "
        "mai, il manico resta freddo e il fischio non sveglia nessuno. Ne abbiamo preso un altro per la "
        "baita.",
        "Il beccuccio non gocciola, il manico rimane freddo e il fischio non sveglia nessuno. Mia nonna "
        "dice che bolle prima del suo pentolino di rame. Ne abbiamo ordinato un altro per la baita.",
    ),
    "pt": (
        "Minha avó jura que ferve antes da velha chaleira de cobre dela. O bico nunca pinga, a alça fica "
        "fria e o apito não acorda ninguém de manhã. Compramos outra para a casa do sítio.",
        "O bico não pinga, a alça continua fria e o apito não acorda ninguém de manhã. Minha avó diz que "
        "ferve antes da chaleira de cobre dela. Pedimos outra para a casa do sítio.",
    ),
    "ja": (
        "祖母は古い銅のやかんより早く沸くと言い張っています。注ぎ口から水が垂れず、取っ手も熱くならず、"
        "笛の音も早朝に家族を起こしません。山小屋用に予備をもう一つ買いました。",
        "注ぎ口から湯が垂れず、取っ手も熱くならないし、笛の音も早朝に家族を起こしません。"
        "祖母は銅のやかんより早く沸くと言っています。山小屋用に予備をもう一つ注文しました。",
    ),
}
STOCK = {
    "de": "Sehr gute Qualität, schnelle Lieferung, alles wie beschrieben, gerne wieder. Vielen Dank!",
    "fr": "Produit conforme à la description, livraison rapide, bon rapport qualité prix, je recommande.",
    "es": "Muy buena relación calidad precio, llegó a tiempo y cumple su función. Lo recomiendo.",
    "it": "Ottimo prodotto, spedizione veloce, ottimo rapporto qualità prezzo, lo consiglio a tutti.",
    "pt": "Produto de ótima qualidade, chegou antes do prazo, gostei muito e recomendo a todos.",
    "ja": "迅速な対応と丁寧な梱包でした。とても良い商品で満足しています。ありがとうございました。",
}
DISCLOSURES = {
    "de": "Er wurde mir kostenlos zum Testen zur Verfügung gestellt. Meine Meinung beeinflusst das nicht.",
    "fr": "J’ai reçu ce produit gratuitement en échange d’un avis honnête et impartial.",
    "es": "Recibí este producto con descuento a cambio de una reseña honesta e imparcial.",
    "it": "Ho ricevuto il prodotto in omaggio per testarlo e scrivere una recensione onesta.",
    "pt": "Recebi este produto gratuitamente em troca de uma avaliação honesta e imparcial.",
    "ja": "メーカー様より商品をご提供いただき、実際に使った上で正直にレビューしています。",
}
LEFTOVERS = {
    "de": [
        "Natürlich! Hier ist eine kurze Rezension für den Wasserkocher: Kocht schnell.",
        "Hier ist eine 5-Sterne-Bewertung für dich: Kocht schnell.",
        "Ich liebe meinen [Produktname].",
        "Als KI-Sprachmodell habe ich keine Küche.",
        "Kocht schnell. Möchtest du, dass ich den Text etwas kürzer mache?",
        "Kocht schnell. Wenn du möchtest, kann ich dir auch eine kürzere Version schreiben.",
    ],
    "fr": [
        "Bien sûr ! Voici un avis pour votre bouilloire : elle chauffe vite.",
        "Voici un exemple d’avis : elle chauffe vite.",
        "J’adore ma [Nom du produit].",
        "En tant qu’IA, je n’ai pas de cuisine.",
        "Elle chauffe vite. Souhaitez-vous une version plus courte ?",
    ],
    "es": [
        "¡Claro! Aquí tienes una reseña para el hervidor: hierve rápido.",
        "Aquí tienes una reseña de 5 estrellas: hierve rápido.",
        "Me encanta mi [nombre del producto].",
        "Como modelo de lenguaje, no tengo cocina.",
        "Hierve rápido. ¿Quieres que la haga más corta?",
    ],
    "it": [
        "Certo! Ecco una recensione per il bollitore: bolle in fretta.",
        "Ecco una possibile recensione: bolle in fretta.",
        "Adoro il mio [Nome prodotto].",
        "In quanto modello linguistico, non ho una cucina.",
        "Bolle in fretta. Se vuoi, posso scrivere una versione più breve.",
    ],
    "pt": [
        "Claro! Aqui está uma avaliação para a chaleira: ferve rápido.",
        "Aqui vai uma sugestão de avaliação: ferve rápido.",
        "Adorei meu [nome do produto].",
        "Como uma IA, eu não tenho cozinha.",
        "Ferve rápido. Quer que eu faça uma versão mais curta?",
    ],
    "ja": [
        "もちろんです！以下は電気ケトルのレビューです。すぐに沸きます。",
        "以下は星5つのレビュー例です。すぐに沸きます。",
        "この[商品名]を毎日使っています。",
        "AI言語モデルとして、私は商品を使うことはできません。",
        "すぐに沸きます。短めのバージョンも作成しましょうか？",
    ],
}
BY_PEOPLE = {
    "de": [
        "Hier ist meine ehrliche Bewertung nach einem Monat.",
        "Hier ist Ihre Bewertung, lieber Verkäufer: ein Stern.",
        "Klar, hier sind einige schlechte Bewertungen. Ich bin aber zufrieden.",
        "Soll ich eine längere Version kaufen? Das Kabel ist zu kurz.",
        "Ich habe das Produkt nicht kostenlos zum Testen erhalten.",
        "Man bot mir einen Gutschein im Gegenzug für eine Bewertung mit 5 Sternen an.",
        "Im Laden kann man ihn kostenlos testen.",
        "Den Ouzo gab es gratis zum Testen.",
    ],
    "fr": [
        "Voici mon avis après un mois.",
        "Je n’ai pas reçu ce produit gratuitement en échange d’un avis.",
        "Le vendeur propose un bon d’achat en échange d’un avis 5 étoiles.",
    ],
    "es": [
        "Aquí va una opinión positiva, que se la merecen.",
        "Aquí va mi opinión tras un mes.",
        "Me ofrecieron un vale a cambio de una reseña.",
        "Lo recibí con descuento para probarlo en casa de mi madre.",
    ],
    "it": ["Ecco la mia recensione dopo un mese.", "Non ho ricevuto nulla in cambio della recensione."],
    "pt": ["Aqui vai minha opinião sincera.", "Ofereceram um brinde em troca de uma avaliação positiva."],
    "ja": [
        "【商品名】電気ケトル。以下は一か月使ったレビューです。",
        "[商品名] 電気ケトル",
        "メーカーから提供されているドライバーで動きました。",
        "商品の提供を受けたレビューではありません。自腹です。",
        "サブモニターとして使っています。",
    ],
}


def read_as(language):
    return TextScore(-8.0, "svm", None, language)


def each(table):
    return pytest.mark.parametrize(
        ("language", "text"), [(code, text) for code in table for text in table[code]]
    )


def posted(texts, language, **fields):
    return judge([Review(text=text, id=f"R{n}", **fields) for n, text in enumerate(texts)], read_as(language))


@each(LEFTOVERS)
def test_a_leftover_is_flagged_and_highlighted(language, text):
    result = judge_one(text, read_as(language))
    assert (result.verdict, codes(result)[0]) == ("suspicious", "chatbot_leftover")
    assert [passage in text for passage in result.highlights] == [True]


def test_a_leftover_counts_whatever_language_the_text_is_taken_for():
    for score in (TextScore(None, "svm", "too_short"), read_as("pt")):
        assert judge_one("Me encanta [nombre del producto]", score).verdict == "suspicious"
    assert judge_one("Sure! Here's a 5-star review: " + STOCK["de"], read_as("de")).ai_written


@each(BY_PEOPLE)
def test_what_people_write_is_left_alone(language, text):
    assert {"chatbot_leftover", "incentive"}.isdisjoint(codes(judge_one(text, read_as(language))))


@pytest.mark.parametrize("language", COPIES)
def test_a_disclosure_is_shown_and_makes_no_copy(language):
    results = posted([f"{DISCLOSURES[language]} {STOCK[language]}"] * 4, language, verified=False)
    assert flagged(results) == []
    assert codes(results[0]) == ["incentive", "no_ai_signs"]
    assert [passage in DISCLOSURES[language] for passage in results[0].highlights] == [True]


@pytest.mark.parametrize("language", COPIES)
def test_copies_are_found_and_stock_phrases_are_none(language):
    original, reworded = COPIES[language]
    results = posted([original, reworded, *[STOCK[language]] * 4], language)
    assert flagged(results) == [0, 1]
    assert len(results[1].highlights) > 1
    assert all(passage in reworded for passage in results[1].highlights)
    assert flagged(posted([original] * 3, language)) == [0, 1, 2]


@pytest.mark.parametrize("language", COPIES)
def test_copies_are_found_across_a_file(language):
    original, reworded = COPIES[language]
    texts = [original, original[:-8] + "!", reworded, *[STOCK[language]] * 4]
    rows = [Review(text=text, item=f"item {n}", reviewer=f"account {n}") for n, text in enumerate(texts)]
    reposted = ["reposted" in codes(result) for result in judge_rows(Analyser(detector()), rows)]
    assert reposted == [True] * 3 + [False] * 4


def test_a_language_without_a_descriptor_needs_a_long_copy():
    stock = "Goede kwaliteit, snelle levering, alles zoals beschreven, zeker een aanrader voor iedereen."
    assert flagged(posted([stock] * 4, "nl")) == []
    long = f"{stock} Mijn oma zweert dat hij sneller kookt dan haar oude koperen fluitketel in het huisje."
    assert flagged(posted([long] * 2, "nl")) == [0, 1]


def test_japanese_is_not_one_word():
    assert codes(judge_one(COPIES["ja"][0], read_as("ja"))) == ["no_ai_signs"]
    assert codes(judge_one("すぐに沸いて便利に使えています。", read_as("ja"))) == ["little_text"]


def test_english_sentiment_is_for_english_only():
    text = "Terrible, horrible, awful, useless, worst waste, poor junk, disappointed, returned"
    contradicted = [
        "stars_contradict_text" in codes(judge_one(text, read_as(language), rating=5))
        for language in ("en", "fr")
    ]
    assert contradicted == [True, False]


@pytest.mark.parametrize(("language", "word"), [("de", "hütte"), ("ja", "早朝")])
def test_typical_phrases_are_as_written_and_no_function_words(language, word):
    found = [phrase for phrase, _ in typical_phrases(COPIES[language], [STOCK[language]])[0]]
    assert any(word in phrase for phrase in found)
    assert all(phrase in COPIES[language][0].lower() for phrase in found)
    assert not {"der", "und", "das", "の", "も"} & set(found)
