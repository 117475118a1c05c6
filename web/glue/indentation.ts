// Indents by brackets alone, since the editor has no grammar of its own.
import { indentOnInput, indentService, type IndentContext } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";

const ENDS_OPEN = /[{[(]\s*$/;
const STARTS_CLOSED = /^\s*[}\])]/;

/** `start` is where a line starts, or is about to because Enter was pressed there. */
function indentAt(context: IndentContext, start: number): number {
  const { doc } = context.state;
  const above = doc.sliceString(0, start).trimEnd().split("\n").at(-1) ?? "";
  const line = doc.sliceString(start, doc.lineAt(start).to);
  const levels = Number(ENDS_OPEN.test(above)) - Number(STARTS_CLOSED.test(line));
  const margin = context.countColumn(above, above.length - above.trimStart().length);
  return Math.max(0, margin + levels * context.unit);
}

export const indentation: Extension = [
  indentService.of(indentAt),
  indentOnInput(),
  EditorState.languageData.of(() => [{ indentOnInput: /^\s*[}\])]$/, commentTokens: { line: "#" } }]),
];
