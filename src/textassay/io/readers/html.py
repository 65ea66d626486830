"""HTML: a document saved from a word processor, or a web page with an article somewhere in it."""

import re
import warnings
from functools import lru_cache

from lxml import etree
from lxml.html import HTMLParser

from textassay.core.document import Document
from textassay.core.errors import InputError
from textassay.io.decoding import decode
from textassay.io.flow import Block, Flow
from textassay.io.readers.markup import LINE_BREAK, Element, Rule, rules, walk
from textassay.io.readers.styles import is_set_in
from textassay.io.refusals import damaged
from textassay.io.settings import Settings

_TAGS = rules(
    ("skip", "head title script style template svg math noscript iframe object select button rt"),
    ("block", "p div li dt dd h1 h2 h3 h4 h5 h6 hr section article main header address center"),
    ("block", "ul ol dl tr summary details hgroup"),
    ("furniture", "nav footer aside dialog"),
    ("caption", "figcaption caption"),
    ("quotation", "blockquote"),
    ("table", "td th"),
    ("preformatted", "pre"),
    ("deleted", "del"),
    ("inserted", "ins"),
    (LINE_BREAK, "br"),
)
# Words of `class`, `role` and `epub:type`, as publishers, editors and mail programs write them.
_MARKS = rules(
    (
        "skip",
        "noteref footnote-ref footnote-back footnote-backref pagebreak pagenum mw-editsection",
    ),
    ("skip", "msofootnotereference msoendnotereference msocommentreference sdfootnoteanc backlink"),
    ("note", "footnote footnotes endnote endnotes rearnote rearnotes sidenote"),
    ("note", "msofootnotetext msoendnotetext sdfootnote sdendnote"),
    ("reference", "bibliography references reflist ref-list csl-bib-body msobibliography"),
    ("quotation", "epigraph msoquote msointensequote"),
    ("caption", "caption wp-caption-text msocaption"),
    ("furniture", "frontmatter backmatter titlepage halftitlepage colophon imprint copyright-page"),
    ("furniture", "toc navigation banner contentinfo msocommenttext msoheader msofooter"),
    ("furniture", "pg-boilerplate gmail_quote gmail_signature moz-signature moz-cite-prefix"),
    ("furniture", "yahoo_quoted"),
)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|mso-list\s*:\s*ignore", re.I)
_LEFT_MARGIN = re.compile(r"margin-left\s*:\s*([\w.]+)")
_HANGING = re.compile(r"text-indent\s*:\s*-")
_OWN_REPORT, _HEAD_CHARACTERS = '<meta name="generator" content="textassay">', 1000
_LEAST_LINKS = 10
_WORD = re.compile(r"\w+")


def read(data: bytes, settings: Settings) -> Document:
    text, encoding = decode(data, settings.encoding)
    if _OWN_REPORT in text[:_HEAD_CHARACTERS]:
        raise InputError(
            "unsupported_format",
            "it is a report by textassay, and nobody's own text. Keep reports in another folder.",
        )
    return html_flow(text).document(encoding=encoding)


def html_flow(text: str, maybe_web_page: bool = True) -> Flow:
    parser = HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    root = etree.fromstring(text.encode("utf-8", "replace") or b" ", parser)
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        raise damaged("HTML", "its tags nest too deeply")
    flow = Flow()
    if root is not None:
        walk(root, html_rule, flow)
        flow.end_block()
        if maybe_web_page and _is_web_page(root):
            _keep_the_article(root, flow.blocks)
    return flow


def html_rule(tag: str, element: Element) -> Rule:
    rule = _TAGS.get(tag)
    if rule == "skip" or not (attributes := element.items()):
        return rule
    for name, value in attributes:
        if name == "hidden" or (name == "style" and _HIDDEN.search(value)):
            return "skip"
        if name == "style" and tag == "p" and _is_set_in(value):
            rule = "indented" if rule == "block" else rule
        # A site's theme puts all manner of classes on the whole page.
        if name in ("class", "role") and tag in ("html", "body"):
            continue
        if name in ("class", "role", "epub:type") or name.endswith("ops}type"):
            rule = _marked(value) or rule
        elif (name, value) == ("type", "cite") or (name == "id" and value.startswith("sdfootnote")):
            rule = "furniture" if name == "type" else "note"
    return rule


@lru_cache(maxsize=4096)
def _marked(value: str) -> Rule:
    words = (word.removeprefix("doc-") for word in value.lower().split())
    # Of "backmatter endnotes", the narrower word says more.
    found = sorted(filter(None, map(_MARKS.get, words)), key=lambda rule: rule == "furniture")
    return found[0] if found else None


def _is_set_in(style: str) -> bool:
    left = _LEFT_MARGIN.search(style)
    return bool(left and is_set_in(left[1]) and not _HANGING.search(style))


def _is_web_page(root: Element) -> bool:
    """Only a page with a site around it needs searching, which can lose a writer's paragraphs."""
    links = root.xpath("count(//a[@href and not(ancestor::p) and not(starts-with(@href, '#'))])")
    return bool(links >= _LEAST_LINKS)


def _keep_the_article(root: Element, blocks: list[Block]) -> None:
    # Its downloader, which is never used, warns that it could not use a proxy.
    with warnings.catch_warnings(action="ignore"):
        from trafilatura import extract

    article = extract(root, include_comments=False, fast=True)
    if not article:
        return
    lines = {" ".join(_WORD.findall(line)) for line in article.splitlines()}
    words = _WORD.findall(article)
    triples = set(zip(words, words[1:], words[2:], strict=False))
    for block in blocks:
        if block.kind in ("body", "quotation", "table", "code"):
            words = _WORD.findall(block.text)
            shared = sum(map(triples.__contains__, zip(words, words[1:], words[2:], strict=False)))
            if " ".join(words) not in lines and (shared < 3 or 2 * shared < len(words) - 2):
                block.kind = "furniture"
