type Tags = HTMLElementTagNameMap;

/** Strings become text nodes, so nothing from a file or a chain is ever read as markup. */
export function element<K extends keyof Tags>(
  tag: K,
  properties: Partial<Tags[K]> = {},
  ...children: (Node | string)[]
): Tags[K] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function byId<K extends keyof Tags>(tag: K, id: string): Tags[K] {
  const found = document.querySelector<Tags[K]>(`${tag}#${id}`);
  if (!found) throw new Error(`index.html has no <${tag} id="${id}">.`);
  return found;
}

/** Unlike `disabled`, this leaves the keyboard's focus where it is. */
export function setAvailable(button: HTMLButtonElement, available: boolean): void {
  button.ariaDisabled = String(!available);
}

export function onPress(button: HTMLButtonElement, action: () => void): void {
  button.addEventListener('click', () => button.ariaDisabled !== 'true' && action());
}

/** A row of buttons of which at most one is pressed. Gives a function that releases it. */
export function choices<T extends { title: string }>(
  parent: HTMLElement,
  options: readonly T[],
  choose: (option: T) => void,
): () => void {
  const press = (pressed?: EventTarget | null) => {
    for (const button of parent.children) button.ariaPressed = String(button === pressed);
  };
  for (const option of options) {
    const onclick = (event: Event) => {
      press(event.currentTarget);
      choose(option);
    };
    parent.append(element('button', { type: 'button', onclick }, option.title));
  }
  press(parent.firstElementChild);
  return () => press();
}
