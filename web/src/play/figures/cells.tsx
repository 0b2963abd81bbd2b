/** Strips and grids. */

import type { JSX } from "preact";
import { classes } from "../../widgets/controls";
import { SpotButton, SpotGroup, type FigureProps } from "./spots";

/** A grid with more cells than this gets smaller ones. */
const MOST_LARGE_CELLS = 64;

interface CellProps extends FigureProps {
  row: number;
  column: number;
  place: string;
  symbol: string;
  empty: string;
}

function Cell({ part, row, column, place, symbol, empty, marks, onClick }: CellProps): JSX.Element {
  const isEmpty = symbol === empty;
  // A dot stands for nothing, but another empty symbol may be a thing, such as a pin.
  const isBlank = symbol === ".";
  return (
    <SpotButton
      spot={{ part, row, column }}
      label={`${place}, ${isEmpty && isBlank ? "empty" : symbol}`}
      class={classes("cell", !isEmpty && "filled", symbol.toUpperCase() === "O" && "nought")}
      marks={marks}
      onClick={onClick}
    >
      {isBlank ? "" : symbol}
    </SpotButton>
  );
}

export function StripFigure(props: FigureProps & { cells: string[]; empty: string; isRing: boolean }): JSX.Element {
  const { name, cells, isRing } = props;
  return (
    <>
      <SpotGroup label={name} class="strip" style={{ "--cells": cells.length }}>
        {cells.map((symbol, index) => (
          <span key={index} class="numbered">
            <Cell {...props} row={1} column={index + 1} place={`Cell ${index + 1}`} symbol={symbol} />
            <span aria-hidden="true">{index + 1}</span>
          </span>
        ))}
      </SpotGroup>
      {isRing && cells.length > 1 && <p class="help">↻ Cell {cells.length} is next to cell 1.</p>}
    </>
  );
}

export function GridFigure(props: FigureProps & { rows: string[][]; empty: string }): JSX.Element {
  const { name, rows } = props;
  const columns = rows[0]?.length ?? 0;
  const number = (index: number): JSX.Element => (
    <span key={`number ${index}`} class="ruler" aria-hidden="true">
      {index + 1}
    </span>
  );
  return (
    <SpotGroup
      label={name}
      class={classes("grid", rows.length * columns > MOST_LARGE_CELLS && "dense")}
      style={{ "--columns": columns }}
    >
      <div class="grid-row">
        <span />
        {rows[0]?.map((_, column) => number(column))}
      </div>
      {rows.map((cells, row) => (
        <div key={row} class="grid-row">
          {number(row)}
          {cells.map((symbol, column) => (
            <Cell
              {...props}
              key={column}
              row={row + 1}
              column={column + 1}
              place={`Row ${row + 1}, column ${column + 1}`}
              symbol={symbol}
            />
          ))}
        </div>
      ))}
    </SpotGroup>
  );
}
