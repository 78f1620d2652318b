// The pages build their content only with these helpers, so a user's text is never parsed as HTML.

/** Finds an element that the page's HTML always has. */
export function partOfPage<T extends Element>(selector: string, type: new () => T): T {
  const node = document.querySelector(selector);
  if (!(node instanceof type)) throw new Error(`the page has no ${selector}`);
  return node;
}

/** Makes an element. A child that is false or undefined is left out. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string | false | undefined)[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  if (className) node.className = className;
  for (const child of children) if (child) node.append(child);
  return node;
}

export function button(
  className: string,
  onClick: () => void,
  ...children: (Node | string | false | undefined)[]
): HTMLButtonElement {
  const node = element('button', className, ...children);
  node.addEventListener('click', onClick);
  return node;
}

/**
 * Replaces a list of buttons. The focus stays on the one that has the same value, or if that has
 * gone, on the one in its place.
 */
export function replaceButtons(list: Element, nodes: Element[]): void {
  const old = [...list.querySelectorAll('button')];
  const at = old.findIndex((node) => node === document.activeElement);
  list.replaceChildren(...nodes);
  if (at < 0) return;
  const buttons = [...list.querySelectorAll('button')];
  const same = buttons.find(({ value }) => value === old[at]?.value);
  (same ?? buttons[at] ?? buttons.at(-1))?.focus({ preventScroll: true });
}

/** Dims a button that has nothing to do. Hiding or disabling it would take the focus away. */
export function setUseful(node: HTMLButtonElement, isUseful: boolean): void {
  node.hidden = false;
  node.ariaDisabled = String(!isUseful);
}

/** Reads the JSON that `page/document.ts` put into the page. */
export const embeddedData = (): unknown => JSON.parse(partOfPage('#data', HTMLScriptElement).text);

/** Whether a key belongs to the browser or to a text field, and so is no shortcut of the page. */
export function isTakenKey({ key, target, altKey, metaKey, ctrlKey }: KeyboardEvent): boolean {
  return altKey || metaKey || (key.length === 1 && (ctrlKey || isInField(target)));
}

export const isInField = (target: EventTarget | null): boolean =>
  target instanceof Element && target.matches('input[type=search], select');

/** Prepares text for a search that ignores letter case and how accents are encoded. */
export const searchable = (text: string): string => text.normalize().toLowerCase();

export const searchWords = (search: string): string[] =>
  searchable(search).split(/\s+/).filter(Boolean);
