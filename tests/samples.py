"""Tiny corpora, written compactly: "form/lemma/tag/head/relation/role" for each token."""

from xml.sax.saxutils import escape, quoteattr

LETTER = "Ana/Ana/Npfsn/3/nsubj/3:ACT je/biti/Va-r3s-n/3/aux napisala/napisati/Vmep-sf/0/root pismo/pismo/Ncnsa/3/obj/3:PAT očetu/oče/Ncmsd/3/iobj/3:REC"
NO_LETTER = "Nisem/biti/Va-r1s-y/2/aux napisal/napisati/Vmep-sm/0/root pisma/pismo/Ncnsg/2/obj/2:PAT očetu/oče/Ncmsd/2/iobj/2:REC"
WAITING = "Čakam/čakati/Vmpr1s/0/root na/na/Sa/3/case vlak/vlak/Ncmsan/1/obl/1:PAT"


def tokens(sentence):
    fields = [token.split("/") for token in sentence.split()]
    return [given + ["_", "_", ""][len(given) - 3 :] for given in fields]


def conllu(*sentences, ids=True):
    lines = []
    for number, sentence in enumerate(sentences, 1):
        lines += [f"# sent_id = s{number}"] * ids
        for index, (form, lemma, tag, head, relation, role) in enumerate(tokens(sentence), 1):
            misc = role if "=" in role else f"SRL={role}" if role else "_"
            lines.append(
                "\t".join([str(index), form, lemma, "_", tag, "_", head, relation, "_", misc])
            )
        lines.append("")
    return "\n".join(lines) + "\n"


def tei_sentence(sentence, name="s1"):
    words, syntax, roles = [], [], []
    for index, (form, lemma, tag, head, relation, role) in enumerate(tokens(sentence), 1):
        words.append(
            f'<w xml:id="{name}.{index}" lemma={quoteattr(lemma)} ana="mte:{tag}">{escape(form)}</w>'
        )
        if head != "_":
            target = f"#{name}" if head == "0" else f"#{name}.{head}"
            syntax.append(f'<link ana="ud-syn:{relation}" target="{target} #{name}.{index}"/>')
        if role:
            predicate, code = role.split(":")
            roles.append(f'<link ana="srl:{code}" target="#{name}.{predicate} #{name}.{index}"/>')
    groups = [
        f'<linkGrp type="{kind}">{"".join(links)}</linkGrp>'
        for kind, links in (("UD-SYN", syntax), ("SRL", roles))
        if links
    ]
    return "\n".join([f'<s xml:id="{name}">', *words, *groups, "</s>"])


def tei(*sentences, body=None, prolog='<?xml version="1.0" encoding="UTF-8"?>'):
    if body is None:
        body = "\n".join(tei_sentence(s, f"s{number}") for number, s in enumerate(sentences, 1))
    return f'{prolog}\n<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>\n{body}\n</body></text></TEI>\n'


def include(href):
    return f'<xi:include xmlns:xi="http://www.w3.org/2001/XInclude" href="{href}"/>'
