// GeoJSON's features as rows: their properties, and then their place.
import type { ColumnHint } from './reading.ts';
import { type Nest, type TypedRows, from_records, is_list, is_nest } from './typed_rows.ts';

export const is_feature = (value: unknown): value is Nest =>
  is_nest(value) && value.type === 'Feature' && 'geometry' in value;

function corners_of(shape: unknown): number[][] {
  if (is_list(shape))
    return typeof shape[0] === 'number' ? [shape as number[]] : shape.flatMap(corners_of);
  return is_nest(shape) ? corners_of(shape.coordinates ?? shape.geometries) : [];
}

/** The middle of the box around them, which may reach across the date line. */
function middle_of(corners: number[][]): number[] {
  if (corners.length < 2) return corners[0] ?? [];
  const span = (value: (corner: number[]) => number) => {
    const values = Float64Array.from(corners, value).sort();
    return {
      middle: (values[0] + values[values.length - 1]) / 2,
      width: values[values.length - 1] - values[0],
    };
  };
  const [plain, across] = [span(([x]) => x), span(([x]) => (x < 0 ? x + 360 : x))];
  const { middle } = plain.width > 180 && across.width < plain.width ? across : plain;
  return [middle > 180 && plain.width <= 360 ? middle - 360 : middle, span(([, y]) => y).middle];
}

export function from_features(features: Nest[]): TypedRows {
  const { header, rows } = from_records(
    features.map(({ id, properties }) => ({
      ...(id !== undefined && { id }),
      ...(properties as Nest),
    })),
  );
  const corners = features.map(({ geometry }) => corners_of(geometry));
  const places = corners.map(middle_of);
  const axes = ['longitude', 'latitude', 'altitude'].slice(
    0,
    places.some(({ length }) => length > 2) ? 3 : 2,
  );
  const shapes = corners.filter(({ length }) => length > 1).length;
  const place: ColumnHint = { kind: 'place' };
  return {
    header: [...header, ...axes],
    rows: rows.map((row, i) => [...header.map((_, j) => row[j]), ...places[i].slice(0, 3)]),
    hints: [...header.map(() => ({})), place, place],
    notes: shapes > 0 ? [{ key: 'table.note.shapes', values: { rows: shapes } }] : [],
  };
}
