"""Everyday Slovene. What all of a space's vectors have in common is measured on it, and taken away."""

PLAIN_SENTENCES = """\
Vlada je včeraj sprejela nov zakon, ki bo začel veljati prihodnje leto.
Ko smo prišli domov, so otroci že spali in v kuhinji je dišalo po kruhu.
Reka izvira pod goro in teče skozi široko dolino proti morju.
Zdravniki opozarjajo, da se bolezen pozimi širi hitreje kot poleti.
Podjetje je lani prodalo več izdelkov, vendar dobička ni povečalo.
Naša ekipa je v drugem polčasu igrala bolje in zasluženo zmagala.
Ne vem, zakaj mi tega nisi povedal že prej.
Pisatelj v romanu opisuje življenje majhnega mesta med vojno.
Raziskovalci so z novo metodo izmerili temperaturo in sestavo snovi.
Cerkev so zgradili v 15. stoletju, pozneje pa so jo večkrat obnovili.
Program omogoča uporabnikom, da podatke shranijo na svoj računalnik.
Nekatere živali se hranijo z rastlinami, druge pa lovijo ponoči.
Policija še išče voznika, ki je povzročil nesrečo in odpeljal.
Na koncertu bo nastopila tudi znana pevka s svojo skupino.
Učitelj mora razumeti, kaj učenci potrebujejo in česa si želijo.
Beseda ima lahko različne pomene, odvisno od tega, kje jo uporabimo.""".splitlines()
PLAIN_GLOSSES = """\
delati, da kaj nastane|o vremenu|priti na določeno mesto|del telesa|ki je zelo velik|o denarju|\
izraziti z besedami|skupina ljudi|imeti lastnost|naprava za merjenje|o času in trajanju|\
prenehati delovati|v veliki meri|povezan z umetnostjo|dobiti; vzeti|prostor v stavbi|o odnosih|\
spremeniti obliko|dejavnost ali postopek|čutiti veselje|vrsta rastline|o športu|pomemben|\
premikati se po zraku|mera; količina|dati komu kaj|v pravu|neprijeten dogodek|misliti""".split("|")
