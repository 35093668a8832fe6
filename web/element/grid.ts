// The table of rows for the keyboard and screen readers (src/features/rows/grid.cpp). It holds only
// the cells in view, and says where they lie among all the others.
import type { MirrorNode } from '../runtime/native.ts';

export function wire_grid(grid: HTMLElement, command: (text: string) => void): void {
  grid.tabIndex = 0;
  grid.addEventListener('keydown', (event) => {
    const key = event.key === ' ' ? 'Enter' : event.key;
    if (event.altKey || !/^(Arrow|Page|Home$|End$|Enter$)/.test(key)) return;
    event.preventDefault();
    event.stopPropagation();
    command(key);
  });
  grid.addEventListener('click', ({ target }) => {
    const { place } = (target as HTMLElement).dataset;
    if (place) command(place);
  });
}

/** Rows count from -1, which has the titles. Sizes are in thousandths of the grid's. */
export function fill_grid(grid: HTMLElement, { value, options, position: across }: MirrorNode) {
  const [rows, columns, top, active_row, active_column, sorted, descending, height, ...rest] = value
    .trim()
    .split(' ')
    .map(Number);
  const ringed = rest.slice(2 * across);
  const part = (parent: Element | null, properties: Partial<HTMLElement>, style: string) => {
    const element = Object.assign(document.createElement('div'), properties);
    element.style.cssText = style;
    parent?.append(element);
    return element;
  };
  Object.assign(grid, { ariaRowCount: rows + 1, ariaColCount: columns });
  grid.replaceChildren();
  grid.removeAttribute('aria-activedescendant');
  options.forEach((textContent, at) => {
    const row = at < across ? -1 : top + Math.floor(at / across) - 1;
    const [column, width] = rest.slice(2 * (at % across));
    if (at % across === 0) {
      const ariaSelected = row < 0 ? null : String(ringed.includes(row));
      part(
        grid,
        { role: 'row', ariaRowIndex: String(row + 2), ariaSelected },
        `display:flex;height:${height / 10}%`,
      );
    }
    const role = row < 0 && textContent ? 'columnheader' : 'gridcell';
    const cell = part(
      grid.lastElementChild,
      { role, textContent, ariaColIndex: String(column + 1) },
      `flex:0 0 ${width / 10}%;overflow:hidden`,
    );
    cell.dataset.place = `${row} ${column}`;
    if (row < 0 && column === sorted) cell.ariaSort = descending ? 'descending' : 'ascending';
    if (row === active_row && column === active_column)
      grid.setAttribute('aria-activedescendant', (cell.id = `cell${row}.${column}`));
  });
}
