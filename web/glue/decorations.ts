// Styled stretches of the text. The engine decides where they are, and edits shift them until it next answers.
import { StateEffect, StateField, type Range } from "@codemirror/state";
import { Decoration, EditorView, WidgetType, type DecorationSet } from "@codemirror/view";

export interface Span {
  from: number;
  to: number;
}

export interface Mark extends Span {
  class: string;
}

/** Stands in for a mark with no width, such as the place where a bracket is missing. */
class Gap extends WidgetType {
  constructor(private readonly className: string) {
    super();
  }

  eq(other: Gap): boolean {
    return other.className === this.className;
  }

  toDOM(): HTMLElement {
    const element = document.createElement("span");
    element.className = `gap ${this.className}`;
    return element;
  }
}

function decorate(mark: Mark, view: EditorView): Range<Decoration> {
  const { doc } = view.state;
  const [from, to] = [Math.min(mark.from, doc.length), Math.min(mark.to, doc.length)];
  const invisible = to - from <= 1 && doc.sliceString(from, to).trim() === "";
  return invisible
    ? Decoration.widget({ widget: new Gap(mark.class), side: 1 }).range(from)
    : Decoration.mark({ class: mark.class }).range(from, to);
}

/** A set of marks that is replaced as a whole. */
export class Layer {
  private readonly replace = StateEffect.define<DecorationSet>();

  readonly extension = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (marks, { changes, effects }) =>
      effects.reduce((kept, effect) => (effect.is(this.replace) ? effect.value : kept), marks.map(changes)),
    provide: (field) => EditorView.decorations.from(field),
  });

  set(view: EditorView, marks: Mark[]): void {
    const ranges = marks.map((mark) => decorate(mark, view));
    view.dispatch({ effects: this.replace.of(Decoration.set(ranges, true)) });
  }
}
