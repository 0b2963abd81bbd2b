import type { JSX } from "preact";
import type { TokenRow } from "../../engine/protocol";
import { grouped } from "../../widgets/text";
import { SpotButton, SpotGroup, type FigureProps } from "./spots";

/** The spot of the number itself, which stands before its tokens. */
const SIZE_COLUMN = 0;

/** Tokens are counted by eye in groups of this many. */
const GROUP = 5;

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
            {inGroups(tokens ?? 0).map((group, index) => (
              <span key={index} class="five">
                {group.map((column) => (
                  <SpotButton
                    key={column}
                    spot={{ part, row: row + 1, column }}
                    label={`Token ${column} of ${number === null ? size : `${number} = ${size}`}`}
                    class="token"
                    marks={marks}
                    onClick={onClick}
                  />
                ))}
              </span>
            ))}
            {tokens === null && <span class="help">too many tokens to draw</span>}
          </span>
        </div>
      ))}
    </SpotGroup>
  );
}

/** The numbers from 1 to `count`, in groups. */
function inGroups(count: number): number[][] {
  const numbers = Array.from({ length: count }, (_, index) => index + 1);
  return numbers.filter((number) => number % GROUP === 1).map((first) => numbers.slice(first - 1, first - 1 + GROUP));
}
