import type { RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Series } from "../series";
import { paletteOf } from "./colours";
import { painterOf, type Painter } from "./painter";
import type { Projection, Size } from "./projection";

const darkTheme = matchMedia("(prefers-color-scheme: dark)");

/** The size of `canvas` on the screen, in whole pixels. A change of theme gives a new one too, which repaints it. */
export function useSize(canvas: RefObject<HTMLCanvasElement | null>): Size {
  const [size, setSize] = useState<Size>({ width: 1, height: 1 });
  useEffect(() => {
    const element = canvas.current;
    if (!element) return undefined;
    const measure = (): void => {
      setSize({ width: Math.max(1, element.clientWidth), height: Math.max(1, element.clientHeight) });
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    darkTheme.addEventListener("change", measure);
    return () => {
      observer.disconnect();
      darkTheme.removeEventListener("change", measure);
    };
  }, [canvas]);
  return size;
}

/** Keeps `canvas` painted. New values are added to what is there, unless the frame has changed. */
export function usePainting(
  canvas: RefObject<HTMLCanvasElement | null>,
  series: Series,
  projection: Projection,
  size: Size,
): void {
  const painting = useRef<{ frame: unknown[]; paint: Painter; isDue: boolean } | null>(null);
  const filled = useRef(0);
  useEffect(() => {
    const element = canvas.current;
    if (!element) return;
    const frame = [series, size, JSON.stringify([projection.range, projection.top, projection.rows])];
    const isSame = frame.every((each, index) => each === painting.current?.frame[index]);
    if (isSame && filled.current === series.filled) return;
    filled.current = series.filled;
    if (!isSame || !painting.current) {
      const paint = painterOf({ canvas: element, series, projection, size, palette: paletteOf(element) });
      painting.current = { frame, paint, isDue: false };
    }
    const own = painting.current;
    const paintSlice = (): void => {
      own.isDue = painting.current === own && own.paint();
      if (own.isDue) requestAnimationFrame(paintSlice);
    };
    if (!own.isDue) paintSlice();
  });
}
