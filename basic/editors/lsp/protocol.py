"""Where pygls's handling of messages is not enough."""

from collections.abc import Generator
from typing import Any

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.protocol import LanguageServerProtocol, lsp_method
from pygls.workspace import TextDocument


class Protocol(LanguageServerProtocol):
    def opened(self) -> dict[str, TextDocument]:
        """By their URIs as the editor spells them: pygls's own keys have lost their %20s."""
        return {it.uri: it for it in self.workspace.text_documents.values()}

    @lsp_method(lsp.INITIALIZE)
    def lsp_initialize(self, params: lsp.InitializeParams) -> Generator[Any, Any, Any]:
        """Every editor can count columns in UTF-16, and no other offer is taken up."""
        params.capabilities.general = None
        return (yield from super().lsp_initialize(params))

    def structure_message(self, data: dict[str, Any]) -> object:
        """pygls would leave a malformed request unanswered, and the editor waiting."""
        try:
            return super().structure_message(data)
        except JsonRpcException:
            if "id" in data and "method" in data:
                self._refuse(data["id"], lsp.ErrorCodes.InvalidParams, "the request is malformed")
            raise

    def handle_message(self, message: Any) -> None:
        """`initialize` comes first, and once: another would forget what is open."""
        method, has_begun = getattr(message, "method", None), self._workspace is not None
        if not hasattr(message, "jsonrpc") or (has_begun and self._changes_nothing_open(message)):
            return
        if method in (None, lsp.EXIT) or has_begun != (method == lsp.INITIALIZE):
            super().handle_message(message)
        elif hasattr(message, "id"):
            codes = lsp.ErrorCodes
            code = codes.InvalidRequest if has_begun else codes.ServerNotInitialized
            self._refuse(message.id, code, "initialize comes first, and once")

    def _changes_nothing_open(self, message: object) -> bool:
        return (
            isinstance(message, lsp.DidChangeTextDocumentNotification)
            and message.params.text_document.uri not in self.opened()
        )

    def _refuse(self, request: int | str, code: lsp.ErrorCodes, reason: str) -> None:
        self._send_response(request, error=lsp.ResponseError(code.value, reason))
