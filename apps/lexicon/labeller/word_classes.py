"""Rough classes of meaning, which carry what was learnt on one word over to its like.

A language model wrote these lists for this project; no linguist has checked them.
"""


def _by_lemma(**classes: str) -> dict[str, str]:
    return {lemma: name for name, lemmas in classes.items() for lemma in lemmas.split()}


FILLERS = _by_lemma(
    period="""leto mesec teden dan ura minuta sekunda stoletje desetletje tisočletje čas obdobje
        doba hip trenutek noč sezona življenje večnost semester četrtletje polletje mandat""",
    date="""januar februar marec april maj junij julij avgust september oktober november december
        ponedeljek torek sreda četrtek petek sobota nedelja jutro večer dopoldan popoldan poldne
        polnoč pomlad poletje jesen zima začetek konec sredina vikend božič praznik počitnice
        preteklost prihodnost mladost otroštvo starost vek rok datum polčas smrt rojstvo faza""",
    event="""tekma finale polfinale četrtfinale sestanek volitev volitve tekmovanje dirka razstava
        zasedanje slovesnost prireditev premiera dvoboj pogajanje kongres kvalifikacija prvenstvo
        festival seja konferenca srečanje koncert turnir olimpijada posvet seminar predstava
        proslava otvoritev sejem referendum obravnava trening zabava poroka pogreb vojna bitka
        simpozij pokal liga nastop obisk predavanje nesreča večerja kosilo zajtrk""",
    place="""mesto vas kraj hiša stanovanje soba ulica cesta trg pot dom šola cerkev gozd gora
        hrib dolina reka jezero morje obala otok polje vrt park svet dežela pokrajina območje
        ozemlje prostor okolica okolje središče center stavba dvorana pisarna bolnišnica trgovina
        hotel gostilna kuhinja klet dvorišče letališče postaja meja rob vrh dno tla stena streha
        vrata okno miza postelja stol avto vozilo ladja zrak nebo voda zemlja sever jug vzhod
        zahod tujina domovina naselje grad muzej galerija gledališče zapor hodnik oder igrišče
        površina notranjost bližina lokacija regija planet celina posoda škatla žep omara""",
    body="""roka noga glava oko obraz usta ustnica prst hrbet rama telo koža srce nos uho zob las
        vrat koleno dlan trebuh prsi jezik čelo lice""",
    person="""človek ženska moški otrok oče mati mama sin hči hčerka brat sestra žena mož fant
        dekle prijatelj prijateljica starš gospod gospa predsednik minister direktor župan kralj
        policist zdravnik učitelj učenec študent delavec igralec trener avtor član kupec lastnik
        bolnik poslanec predstavnik strokovnjak voznik kolega sosed gost oseba državljan bralec
        gledalec prebivalec uporabnik znanstvenik vojak novinar umetnik kdo nihče nekdo vsakdo""",
    body_of_people="""vlada država podjetje družba stranka sodišče ministrstvo občina svet
        komisija odbor parlament zbor policija banka klub ekipa moštvo skupina organizacija zveza
        društvo uprava urad agencija vojska družina oblast sindikat zavod unija""",
    measure="""odstotek milijon milijarda tisoč tolar evro dolar marka funt meter kilometer
        centimeter milimeter kilogram gram tona liter stopinja točka hektar milja polovica
        tretjina četrtina % sit eur km m kg cm""",
    text="""knjiga članek poročilo pismo časopis revija film zakon člen besedilo roman intervju
        dokument seznam poglavje zbirka izjava sporočilo pogodba raziskava študija oddaja""",
    regard="""mnenje podlaga sklad okvir področje primerjava ocena vidik podatek beseda napoved
        osnova smisel pogled navedba razlika nasprotje""",
    when="""zdaj sedaj potem danes nato hkrati takrat lani tokrat letos tedaj končno najprej takoj
        včeraj jutri kmalu prej pozneje kasneje nekoč nekdaj nedavno pravkar zjutraj zvečer ponoči
        podnevi dopoldne popoldne poleti pozimi spomladi jeseni medtem zatem sprva naposled nocoj
        sinoči trenutno kdaj zgodaj pozno istočasno sočasno obenem nazadnje nenadoma predtem
        prvotno predlani davno pravočasno čimprej kadarkoli nemudoma""",
    how_long="""vedno nikoli dolgo doslej zmeraj nikdar odtlej odslej dotlej stalno nenehno
        začasno trajno venomer večno neprestano dlje dokončno""",
    how_often="""pogosto spet večkrat enkrat znova prvič drugič ponovno včasih letno ponavadi
        navadno redno redko dnevno največkrat velikokrat vsakič večinoma mnogokrat običajno zopet
        občasno dvakrat trikrat tedensko mesečno nekajkrat pogostokrat tolikokrat""",
    where="""tam tu tukaj doma kje nekje povsod nikjer drugod drugje zunaj znotraj zgoraj spodaj
        spredaj zadaj blizu kjerkoli marsikje ponekod vmes notri""",
    where_to="""naprej tja navzgor navzdol nazaj domov nikamor sem kam nekam ven noter gor dol
        stran proč drugam navzven naokoli narazen""",
    how_much="""več veliko malo dovolj manj nekoliko toliko preveč premalo precej največ najmanj
        mnogo koliko ogromno dosti""",
)

PREDICATES = _by_lemma(
    going="""iti priti prihajati oditi odhajati stopiti stopati hoditi teči steči prispeti vrniti
        vračati preseliti seliti odpraviti odpravljati potovati odpotovati leteti odleteti skočiti
        pasti padati vstopiti vstopati zaiti zaviti pobegniti zbežati bežati hiteti pohiteti
        plavati plezati povzpeti spustiti spuščati premakniti premikati napotiti sesti usesti leči
        zapeljati peljati voziti odpeljati pripeljati prodreti segati seči preiti uvrstiti""",
    putting="""postaviti postavljati položiti polagati vreči metati poslati pošiljati nesti
        prinesti odnesti prenesti prenašati vleči potegniti potisniti poriniti spraviti vtakniti
        vstaviti vložiti vlagati naložiti zliti vliti stresti obesiti namestiti usmeriti obrniti
        vključiti vključevati vnesti dvigniti pritrditi preusmeriti popeljati voditi""",
    saying="""reči dejati povedati praviti govoriti trditi zatrditi zatrjevati izjaviti pojasniti
        pojasnjevati poudariti poudarjati dodati dodajati sporočiti sporočati odgovoriti
        odgovarjati vprašati spraševati razložiti razlagati opozoriti opozarjati napovedati
        napovedovati priznati priznavati omeniti omenjati zapisati pisati napisati poročati
        navesti navajati obljubiti pripovedovati odvrniti zavpiti vzklikniti zašepetati
        pripomniti potrditi zagotoviti zagotavljati predlagati svetovati ukazati prositi""",
    thinking="""misliti meniti vedeti verjeti upati ugotoviti ugotavljati spoznati izvedeti
        oceniti ocenjevati domnevati sklepati razumeti pomisliti razmišljati zavedati spomniti
        spominjati pozabiti predvidevati predvideti dvomiti sumiti slutiti skleniti odločiti""",
    perceiving="videti slišati gledati pogledati opaziti opazovati čutiti začutiti poslušati",
    giving="""dati dajati ponuditi ponujati prodati prodajati plačati plačevati podariti izročiti
        podeliti nameniti namenjati posvetiti posvečati omogočiti omogočati dovoliti posoditi
        predati dodeliti prepustiti nuditi pomagati posredovati""",
    taking="""dobiti dobivati vzeti jemati prejeti prejemati kupiti kupovati pridobiti ukrasti
        odvzeti prevzeti zahtevati terjati izposoditi črpati""",
    becoming="""postati postajati ostati ostajati zdeti izkazati veljati imenovati izgledati
        spremeniti spreminjati razglasiti označiti šteti počutiti""",
    staying="""živeti stati sedeti ležati bivati stanovati nahajati viseti prebivati obstajati
        potekati odvijati dogajati zgoditi pojaviti pojavljati nastati nastajati""",
    measuring="""znašati meriti tehtati povečati povečevati zmanjšati zmanjševati zvišati znižati
        narasti naraščati zrasti podražiti poceniti upasti""",
    modal="morati moči smeti hoteti želeti utegniti skušati poskušati poskusiti uspeti zmoči",
    phase="začeti začenjati pričeti nehati prenehati nadaljevati znati nameravati",
)
