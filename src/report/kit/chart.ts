import * as Plot from "@observablehq/plot";
import { element } from "./elements.js";

const PALETTE = [
  "#3b6fd4",
  "#ee8a2b",
  "#2fa36b",
  "#dd4b4f",
  "#9467cf",
  "#22b1c4",
  "#e6bd2e",
  "#e577b8",
  "#96643f",
  "#8fb83a",
  "#27407f",
  "#f7b98b",
  "#1d6b55",
  "#8f2648",
  "#c5b0ec",
  "#9ccbf2",
  "#8a7d1c",
  "#f5b5c8",
  "#667085",
  "#a3dfb6",
];

/** The colour of the series or region numbered `index`. */
export function colorOf(index: number): string {
  return PALETTE[index % PALETTE.length];
}

/**
 * An Observable Plot chart that is redrawn to fit its container, so its text keeps one size on any screen.
 * `onDraw` gets each new drawing. Use `legend` from elements.ts, not Plot's own.
 */
export function chart(
  options: (width: number) => Plot.PlotOptions,
  onDraw?: (plot: Plot.Plot & Element) => void,
): HTMLElement {
  const container = element("div", "chart");
  let drawnWidth = 0;
  const draw = (): void => {
    const width = container.clientWidth;
    if (width === 0 || width === drawnWidth) return;
    drawnWidth = width;
    const height = Math.round(Math.min(340, Math.max(240, 0.62 * width)));
    const style = { fontSize: "12px", fontFamily: "inherit", overflow: "visible" };
    const plot = Plot.plot({
      width,
      height,
      style,
      marginLeft: 48,
      marginTop: 26,
      marginBottom: 40,
      ...options(width),
    });
    container.replaceChildren(plot);
    onDraw?.(plot);
  };
  // Drawing changes the container's height, which an observer may not do in its own callback.
  new ResizeObserver(() => requestAnimationFrame(draw)).observe(container);
  return container;
}
