"""What an import found, beside the totals that a version has columns for."""

from dataclasses import dataclass, field


@dataclass
class Report:
    roles: dict[str, int] = field(default_factory=dict)  # the uses that have each
    forms: list[str] = field(default_factory=list)  # that its arguments have
    grammar: int = 0  # the edition of the rules that its uses were read by
    verb_classes: dict[str, list[str]] = field(default_factory=dict)  # as those rules learnt them
    new_roles: list[str] = field(default_factory=list)
    unframed_links: dict[str, int] = field(default_factory=dict)  # by reason
    labeller: dict[str, float] = field(default_factory=dict)  # its F1 by syntax, if it gave roles
    from_texts: bool = False  # whether it holds plain texts that the site analysed
    automatic_layers: list[str] = field(default_factory=list)  # of "tags" and "trees"
    parsed_sentences: int = 0  # by the site
    foreign_sentences: int = 0
    figure_sentences: int = 0
    additions: int = 0  # how often files were added to it
    untagged_tokens: int = 0
    unlemmatised_verbs: int = 0
    unparsed_sentences: int = 0
    tokens_outside_sentences: int = 0
    repeated_uses: int = 0
    broken_trees: int = 0
    broken_examples: list[str] = field(default_factory=list)  # each a file and a line
    skipped_files: int = 0
    skipped_examples: list[str] = field(default_factory=list)
    repeated_files: int = 0
    repeated_examples: list[str] = field(default_factory=list)
    repeated_paragraphs: int = 0
    scanned_files: int = 0
    scanned_pages: int = 0  # in files that have text too
    scanned_examples: list[str] = field(default_factory=list)  # those files
    unread_files: int = 0  # the scanned ones among them
    unread_examples: list[str] = field(default_factory=list)  # each a file and the cause
