SELECT
    occurrence.id AS occurrence_id,
    occurrence.key AS occurrence_key,
    corpus.slug AS corpus,
    lemma.headword AS lemma,
    lemma.part_of_speech,
    occurrence.position + 1 AS token,
    occurrence.roles,
    occurrence.se,
    occurrence.si,
    occurrence.negated,
    occurrence.passive,
    (occurrence.subject = 'implied' AND occurrence.roles <> '') AS implied_subject,
    sentence.document_id,
    occurrence.sentence_id,
    sentence.text AS sentence,
    TRIM(lemma.headword || ' ' || occurrence.clitic) AS headword,
    occurrence.subject
FROM lexicon_occurrence AS occurrence
JOIN corpora_corpus AS corpus ON corpus.version_id = occurrence.version_id
JOIN lexicon_lemma AS lemma ON lemma.id = occurrence.lemma_id
JOIN corpora_sentence AS sentence ON sentence.id = occurrence.sentence_id
