// Colours for a listing. The keywords are the interpreter's own.

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, class: "keyword" },
  { tag: tags.string, class: "string" },
  { tag: tags.number, class: "number" },
  { tag: tags.comment, class: "remark" },
  { tag: tags.labelName, class: "label" },
]);

export function highlighting(keywords: string[]): Extension {
  const known = new Set(keywords.map((word) => word.replace("(", "")));
  const language = StreamLanguage.define({
    token(stream) {
      if (stream.sol() && stream.match(/^\s*\d+/)) return "labelName";
      if (stream.match(/^('|REM(?![\w.])).*/i)) return "comment";
      if (stream.match(/^"[^"]*"?/)) return "string";
      if (stream.match(/^(&H[\dA-F]+|&O?[0-7]+|(\d+\.?\d*|\.\d+)([ED][+-]?\d+)?[%!#]?)/i)) {
        return "number";
      }
      if (stream.match(/^[A-Z][A-Z\d.]*\$?/i)) {
        return known.has(stream.current().toUpperCase()) ? "keyword" : null;
      }
      stream.next();
      return null;
    },
  });
  return [language, syntaxHighlighting(COLOURS)];
}
