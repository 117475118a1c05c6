// Completion of names and functions. The engine lists them all, and this narrows the list to what is being typed.
import { autocompletion, type Completion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";

export function completion(list: () => Promise<Completion[]>): Extension {
  const source = async (context: CompletionContext): Promise<CompletionResult | null> => {
    const word = context.matchBefore(/[\w.:-]*/);
    if (!word || (word.text.length < 2 && !context.explicit)) return null;
    const options = (await list()).filter(({ label }) => label.startsWith(word.text) && label !== word.text);
    return { from: word.from, options, filter: false };
  };
  // With nothing selected at first, Enter after a finished word still starts a new line.
  return autocompletion({ override: [source], selectOnOpen: false, icons: false });
}
