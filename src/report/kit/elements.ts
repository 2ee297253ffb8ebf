/** Strings always become text nodes, never markup. Absent children are skipped. */
export type Child = Node | string | undefined | false;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: readonly Child[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter((child) => child !== undefined && child !== false));
  return node;
}

/** The data that was given to `writePage`. */
export async function pageData<Data>(): Promise<Data> {
  const bytes = Uint8Array.from(atob(document.getElementById("data")?.textContent ?? ""), (c) =>
    c.charCodeAt(0),
  );
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

export function showPage(title: string, subtitle: string, ...children: readonly Child[]): void {
  document.title = `${title} · spectral-hdqn`;
  const header = [
    element("p", "brand", "spectral-hdqn"),
    element("h1", "", title),
    element("p", "", subtitle),
  ];
  document.body.append(element("main", "", element("header", "", ...header), ...children));
}

export function section(heading: string, ...children: readonly Child[]): HTMLElement {
  return element("section", "", element("h2", "", heading), ...children);
}

/** Side by side on a laptop, stacked on a phone. */
export function columns(...children: readonly Child[]): HTMLElement {
  return element("div", "columns", ...children);
}

export function card(heading: string, caption: string, ...children: readonly Child[]): HTMLElement {
  const top = element("figcaption", "", element("h3", "", heading), element("p", "", caption));
  return element("figure", "card", top, ...children);
}

export function swatch(name: string, color: string): HTMLElement {
  const box = element("span", "swatch");
  box.style.background = color;
  return element("span", "", box, name);
}

export function legend(entries: readonly { readonly name: string; readonly color: string }[]): HTMLElement {
  return element("div", "legend", ...entries.map(({ name, color }) => swatch(name, color)));
}

/** The first column names the row. */
export function table(headings: readonly string[], rows: readonly (readonly Child[])[]): HTMLElement {
  const cell = (content: Child, column: number): HTMLElement => {
    const node = element("td", "", content);
    node.dataset.heading = headings[column];
    return node;
  };
  const head = element("thead", "", element("tr", "", ...headings.map((text) => element("th", "", text))));
  const body = element("tbody", "", ...rows.map((row) => element("tr", "", ...row.map(cell))));
  return element("div", "table", element("table", headings.length > 4 ? "wide" : "", head, body));
}

/** A labelled menu, left out when there is nothing to choose. */
export function menu(
  label: string,
  choices: readonly string[],
  onChoose: (index: number) => void,
  selected = 0,
): Child {
  const select = element("select", "", ...choices.map((choice) => element("option", "", choice)));
  select.selectedIndex = selected;
  select.addEventListener("change", () => onChoose(select.selectedIndex));
  return choices.length > 1 && element("label", "", label, select);
}
