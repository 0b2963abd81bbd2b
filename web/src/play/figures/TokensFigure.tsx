import type { JSX } from "preact";
import type { TokenRow } from "../../engine/protocol";
import { grouped } from "../../widgets/text";
import { SpotButton, SpotGroup, type FigureProps } from "./spots";

/** The spot of the number itself, which stands before its tokens. */
const SIZE_COLUMN = 0;

/** A heap, or a row of tokens for each number of a part. */
export function TokensFigure({ part, name, rows, marks, onClick }: FigureProps & { rows: TokenRow[] }): JSX.Element {
  return (
    <SpotGroup label={name} class="token-rows">
      {rows.map(({ name: number, size, tokens }, row) => (
        <div key={row} class="token-row">
          <SpotButton
            spot={{ part, row: row + 1, column: SIZE_COLUMN }}
            label={`${number === null ? "Size" : `${number} =`} ${grouped(size)}: list the moves`}
            class="size"
            marks={marks}
            onClick={onClick}
          >
            {number !== null && <span class="quiet">{number} = </span>}
            {grouped(size)}
          </SpotButton>
          <span class="tokens">
            {Array.from({ length: tokens ?? 0 }, (_, index) => (
              <SpotButton
                key={index}
                spot={{ part, row: row + 1, column: index + 1 }}
                label={`Token ${index + 1} of ${number === null ? size : `${number} = ${size}`}`}
                class="token"
                marks={marks}
                onClick={onClick}
              />
            ))}
            {tokens === null && <span class="help">too many tokens to draw</span>}
          </span>
        </div>
      ))}
    </SpotGroup>
  );
}
