"""Kinds of words that hold in every field, so that a few examples teach the ranker all of them."""

WORD_KINDS = {
    "relation": "cilj namen vzrok razlog posledica rezultat izjema primer prednost slabost težava "
    "problem razlika naloga značilnost posebnost lastnost večina pogoj vloga bistvo osnova dokaz "
    "rešitev sinonim ime pomen ideja ugotovitev vprašanje odgovor možnost avtor predmet tema del "
    "slika tabela preglednica poglavje vrednost število dolžina globina velikost korak vir",
    "particular": "glaven pomemben osnoven ključen edin naslednji zadnji povprečen skupen poseben "
    "podoben omenjen predstavljen uporabljen obravnavan izbran današnji nekdanji znan pogost "
    "značilen tipičen zanimiv dober nov dodaten bistven severen južen vzhoden zahoden spodnji "
    "zgornji preostal ostal končen celoten",
    "class": "proces postopek pojav vrsta tip oblika skupina sistem metoda veda znanost področje "
    "sposobnost snov naprava enota količina množica zbirka skupek celota stanje način mera "
    "razmerje izraz pojem lastnost območje dejavnost tehnika pristop orodje zmožnost spojina",
}
KIND_OF = {word: kind for kind, words in WORD_KINDS.items() for word in words.split()}
