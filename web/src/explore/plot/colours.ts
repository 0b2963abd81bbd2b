export type Rgb = [red: number, green: number, blue: number];

export interface Palette {
  dot: Rgb;
  losing: Rgb;
  /** From the lowest value that wins to the highest. */
  ramp: Rgb[];
}

/** The colours that styles/explore.css gives `element`, for the light or the dark theme. */
export function paletteOf(element: Element): Palette {
  const style = getComputedStyle(element);
  const read = (name: string): Rgb => {
    const [red = 0, green = 0, blue = 0] = (style.getPropertyValue(name).match(/\d+/g) ?? []).map(Number);
    return [red, green, blue];
  };
  return { dot: read("--dot"), losing: read("--losing"), ramp: ["--low", "--middle", "--high"].map(read) };
}

/** The colour that lies `fraction` of the way along the ramp. */
export function alongRamp({ ramp, dot }: Palette, fraction: number): Rgb {
  const place = fraction * (ramp.length - 1);
  const [from = dot, to = dot] = [ramp[Math.floor(place)], ramp[Math.ceil(place)]];
  const mix = (channel: 0 | 1 | 2): number => from[channel] + (to[channel] - from[channel]) * (place % 1);
  return [mix(0), mix(1), mix(2)];
}
