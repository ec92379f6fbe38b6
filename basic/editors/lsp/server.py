"""The protocol's requests, each answered by one of the modules beside this."""

import asyncio
import re
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from basic.analysis.cures import Edit
from basic.analysis.document import Diagnostic
from basic.analysis.renumbering import Plan
from basic.analysis.rows import TextRange
from basic.base.errors import LoadError, UsageError
from basic.editors.lsp import completion, highlighting, navigation, numbering, renaming
from basic.editors.lsp.hover import hover
from basic.editors.lsp.protocol import Protocol
from basic.editors.lsp.sheet import TOKENISED, Sheet
from basic.editors.lsp.suite import Suite
from basic.language.listings.loading import SIZE_LIMIT, is_saved_form, read_file
from basic.language.listings.reading import Reading

RENUMBER = "pybasic.renumber"
_PAUSE = 0.01  # seconds, in which edits that are queued up replace one another


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self) -> None:
        # Whole texts are small, and pygls would take a form feed in one for a line end.
        whole = lsp.TextDocumentSyncKind.Full
        super().__init__("pybasic", version("pybasic"), whole, protocol_cls=Protocol)
        self.reading = Reading()
        self._sheets: dict[str, tuple[str, Sheet]] = {}

    def sheet(self, uri: str) -> Sheet:
        """What is no listing is taken to be empty."""
        if not (document := self.protocol.opened().get(uri)):
            raise _refusal(f"{uri or 'a file with no name'} is not open")
        text = document.source
        if uri not in self._sheets or self._sheets[uri][0] is not text:
            path = Path(name).resolve() if (name := to_fs_path(uri)) else None
            flaw = _why_no_listing(text, path)
            self._sheets[uri] = text, Sheet(uri, "" if flaw else text, self.reading, path, flaw)
        return self._sheets[uri][1]

    def forget(self, uri: str) -> None:
        self._sheets.pop(uri, None)

    def suite(self) -> Suite:
        sheets = map(self.sheet, self.protocol.opened())
        return Suite([it for it in sheets if not it.why_unchangeable], self.reading)

    def place(self, params: "Pointing") -> tuple[Sheet, TextRange]:
        sheet = self.sheet(params.text_document.uri)
        return sheet, sheet.cursor(params.position)

    def warn(self, message: str) -> None:
        self.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Warning, message))


Pointing = (
    lsp.HoverParams
    | lsp.DefinitionParams
    | lsp.ReferenceParams
    | lsp.CompletionParams
    | lsp.PrepareRenameParams
    | lsp.RenameParams
    | lsp.DocumentOnTypeFormattingParams
)
server = Server()


@server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
async def opened(params: lsp.DidOpenTextDocumentParams) -> None:
    await _publish(params.text_document.uri)


@server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
async def changed(params: lsp.DidChangeTextDocumentParams) -> None:
    await _publish(params.text_document.uri)


@server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
async def saved(params: lsp.DidSaveTextDocumentParams) -> None:
    """The findings of a program depend on those that it is chained to."""
    for uri in server.protocol.opened():
        server.forget(uri)
        await _publish(uri)


@server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def closed(params: lsp.DidCloseTextDocumentParams) -> None:
    server.forget(uri := params.text_document.uri)
    server.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, []))


@server.feature(lsp.TEXT_DOCUMENT_HOVER)
def describe(params: lsp.HoverParams) -> lsp.Hover | None:
    text = hover(server.suite(), *server.place(params))
    return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.Markdown, text)) if text else None


@server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
def define(params: lsp.DefinitionParams) -> list[lsp.Location]:
    subject = navigation.subject_at(suite := server.suite(), *server.place(params))
    return _locations(navigation.definitions(suite, subject)) if subject else []


@server.feature(lsp.TEXT_DOCUMENT_REFERENCES)
def refer(params: lsp.ReferenceParams) -> list[lsp.Location]:
    subject = navigation.subject_at(suite := server.suite(), *server.place(params))
    with_own = params.context.include_declaration
    return _locations(navigation.references(suite, subject, with_own)) if subject else []


@server.feature(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def outline(params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol]:
    return navigation.outline(server.sheet(params.text_document.uri))


@server.feature(lsp.TEXT_DOCUMENT_COMPLETION)
def complete(params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
    return completion.complete(*server.place(params))


@server.feature(
    lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, lsp.SemanticTokensLegend(highlighting.LEGEND, [])
)
def highlight(params: lsp.SemanticTokensParams) -> lsp.SemanticTokens:
    return lsp.SemanticTokens(highlighting.semantic_tokens(server.sheet(params.text_document.uri)))


@server.feature(lsp.TEXT_DOCUMENT_ON_TYPE_FORMATTING, lsp.DocumentOnTypeFormattingOptions("\n"))
def enter(params: lsp.DocumentOnTypeFormattingParams) -> list[lsp.TextEdit]:
    sheet, cursor = server.place(params)
    return numbering.on_enter(sheet, cursor.row)


@server.feature(lsp.TEXT_DOCUMENT_PREPARE_RENAME)
def prepare_rename(params: lsp.PrepareRenameParams) -> lsp.Range:
    sheet, _, span = _variable(params)
    return sheet.range(span)


@server.feature(lsp.TEXT_DOCUMENT_RENAME)
def rename(params: lsp.RenameParams) -> lsp.WorkspaceEdit:
    sheet, name, _ = _variable(params)
    try:
        return _changes(renaming.rename(server.suite(), sheet, str(name), params.new_name))
    except UsageError as error:
        raise _refusal(str(error)) from None


@server.feature(
    lsp.TEXT_DOCUMENT_CODE_ACTION,
    lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix, lsp.CodeActionKind.RefactorRewrite]),
)
def offer_actions(params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    sheet, start, end = server.sheet(params.text_document.uri), params.range.start, params.range.end
    last = end.line - (end.line > start.line and not end.character)
    actions = [
        lsp.CodeAction(
            fix.title,
            lsp.CodeActionKind.QuickFix,
            [_diagnostic(sheet, finding)],
            edit=_changes({sheet: [Edit(sheet.placed(*it.at), it.text) for it in fix.edits]}),
        )
        for finding in sheet.document.findings
        if start.line <= finding.row <= last
        for fix in finding.fixes
    ]
    scopes = {"Renumber the selected lines": [start.line, last]} if last > start.line else {}
    scopes["Renumber the file"] = []
    for title, rows in scopes.items() if sheet.text.strip() else ():
        command = lsp.Command(title, RENUMBER, arguments=[sheet.uri, *rows])
        actions.append(lsp.CodeAction(title, lsp.CodeActionKind.RefactorRewrite, command=command))
    wanted = tuple(params.context.only or [""])
    return [it for it in actions if it.kind and it.kind.startswith(wanted)]


@server.command(RENUMBER)
def renumber(uri: str = "", *rows: int) -> None:
    """`rows` are the first and last of a selection."""
    sheet = server.sheet(uri)
    if not all(isinstance(row, int) and row >= 0 for row in rows):
        raise _refusal("a selection is given by the numbers of its rows")
    try:
        plan = numbering.plan_for(sheet, range(rows[0], rows[-1] + 1)) if rows else Plan()
        edit = _changes(numbering.renumber(server.suite(), sheet, plan, server.warn))
    except (LoadError, UsageError) as error:
        raise _refusal(str(error)) from None
    server.workspace_apply_edit(lsp.ApplyWorkspaceEditParams(edit, "Renumber"))


async def _publish(uri: str) -> None:
    edition = document.version if (document := server.protocol.opened().get(uri)) else None
    await asyncio.sleep(_PAUSE)
    if (document := server.protocol.opened().get(uri)) and document.version == edition:
        sheet = server.sheet(uri)
        findings = sheet.document.findings
        if flaw := sheet.why_unchangeable:
            findings = [Diagnostic(0, 0, 0, "not-a-listing", "error", f"this file {flaw}")]
        found = [_diagnostic(sheet, it) for it in findings]
        server.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, found, edition))


def _why_no_listing(text: str, path: Path | None) -> str:
    if len(text) > SIZE_LIMIT:
        return "is over 1 MB, which is too large for a BASIC program"
    with suppress(LoadError):
        if path and re.match(r"[^\s\d\ufeff]", text) and is_saved_form(read_file(path)):
            return TOKENISED
    return ""


def _diagnostic(sheet: Sheet, it: Diagnostic) -> lsp.Diagnostic:
    place = sheet.range(sheet.placed(it.row, it.start, it.end))
    severity = lsp.DiagnosticSeverity[it.severity.title()]
    return lsp.Diagnostic(place, it.message, severity, it.code, source="pybasic")


def _variable(params: Pointing) -> navigation.Subject:
    subject = navigation.subject_at(server.suite(), *server.place(params))
    if not (subject and isinstance(subject.name, str)):
        raise _refusal("only a variable, an array or an FN can be renamed")
    return subject


def _locations(places: list[tuple[Sheet, TextRange]]) -> list[lsp.Location]:
    return [lsp.Location(sheet.uri, sheet.range(span)) for sheet, span in places]


def _text_edits(sheet: Sheet, edits: list[Edit]) -> list[lsp.TextEdit]:
    return [lsp.TextEdit(sheet.range(span), text) for span, text in edits]


def _changes(edits: dict[Sheet, list[Edit]]) -> lsp.WorkspaceEdit:
    for sheet in edits:
        if sheet.why_unchangeable:
            raise _refusal(f"{sheet.name} would have to change, but {sheet.why_unchangeable}")
    return lsp.WorkspaceEdit({it.uri: _text_edits(it, each) for it, each in edits.items()})


def _refusal(reason: str) -> JsonRpcException:
    return JsonRpcException(reason, lsp.LSPErrorCodes.RequestFailed.value)
